"""Whether compare_files finds seeded edits and invents none, and what that costs.

    python -m benchmarks.versions CORPUS [--seed N]
    python -m benchmarks.versions --time

Each contract is compared with a copy that has ten edits, other numbers and another layout, as a PDF
and as a Word file in turn.
"""

import argparse
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.in_process import all_items, new_reader
from benchmarks.measure import Targets, answered, in_turns, ours, scratch, timed
from fixtures.lease import write_lease
from fixtures.versions import Edit, edited, paragraphs_of, renumbered, write_version
from reader import Reader

MOST_TOKENS = 1_500
MARGINS = ("Running header", "Running footer")  # sections that differ, since each copy has its own


class Row(NamedTuple):
    """A row of `compare_files`."""

    change: str
    section: str | None
    page: int | None
    other_page: int | None
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Trial:
    name: str
    edits: int
    missed: list[Edit]
    invented: list[Row]
    tokens: int


def paragraphs_in(reader: Reader, file: str) -> list[str]:
    pages: dict[int, str] = {}
    for page in all_items(reader, reader.read_pages(file), "pages"):
        pages[page["page"]] = pages.get(page["page"], "") + page["text"]
    return paragraphs_of(list(pages.values()))


def judge(reader: Reader, file: str, other: str, edits: Sequence[Edit]) -> Trial:
    """Compares two versions. A row that shows none of the edits is invented."""
    reply = reader.compare_files(file, other)
    rows = [Row(*cells[1:]) for cells in all_items(reader, reader.filter_rows(reply.result))]
    rows = [row for row in rows if not (row.section or "").startswith(MARGINS)]
    missed = []
    for edit in edits:
        if row := next((row for row in rows if _shows(row, edit)), None):
            rows.remove(row)
        else:
            missed.append(edit)
    # The copy lacks the original's hidden text, so a row on that is true, though nobody seeded it.
    rows = [row for row in rows if "[Hidden: " not in (row.before or "")]
    return Trial(other, len(edits), missed, rows, reply.tokens)


def _shows(row: Row, edit: Edit) -> bool:
    """Whether the row is of the edit's kind, and holds its words."""
    return (
        row.change == edit.change
        and _bare(edit.before) in _bare(row.before or "")
        and _bare(edit.after) in _bare(row.after or "")
    )


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def second_version(reader: Reader, path: Path, seed: int, suffix: str) -> tuple[str, list[Edit]]:
    paragraphs, edits = edited(paragraphs_in(reader, path.name), seed)
    paragraphs = renumbered(paragraphs, 3 + seed % 5)
    text = "".join(paragraphs)
    if text.encode("cp1252", "ignore").decode("cp1252") != text:  # the PDF's font lacks a sign
        suffix = ".docx"
    name = f"{path.stem}-{seed}{suffix}"
    header = f"Draft {seed} – subject to contract"
    return write_version(path.with_name(name), paragraphs, 80 + seed % 30, header=header), edits


def trials(corpus: Path, seed: int = 1) -> Iterator[Trial]:
    with scratch() as folder, new_reader(folder) as reader:
        lease = write_lease(folder).path
        contracts = sorted((corpus / "documents" / "cuad").glob("*.pdf"))
        copies = [Path(shutil.copy(path, folder)) for path in contracts]
        for number, path in enumerate([lease, lease, *copies]):
            suffix = (".pdf", ".docx")[(number + seed) % 2]
            other, edits = second_version(reader, path, 100 * seed + number, suffix)
            yield judge(reader, path.name, other, edits)


def _scores(done: Sequence[Trial]) -> dict[str, float]:
    edits = sum(trial.edits for trial in done)
    found = edits - sum(len(trial.missed) for trial in done)
    invented = sum(len(trial.invented) for trial in done)
    return {
        "seeded edits found": 100 * found / edits,
        "rows that are a seeded edit": 100 * found / (found + invented),
    }


def scores(corpus: Path) -> dict[str, float]:
    return _scores(list(trials(corpus)))


def _time() -> None:
    with scratch() as folder:
        path = write_lease(folder).path
        with new_reader(folder) as reader:
            paragraphs, _ = edited(paragraphs_in(reader, path.name), seed=1)
        paragraphs = renumbered(paragraphs, first=3, references=True)
        other = write_version(folder / "new.pdf", paragraphs, width=92, height=32)

        def cold(*calls: tuple[str, dict]) -> float:
            with ours(folder, read_ahead=False) as run:
                return sum(timed(answered, run.session, tool, **given)[0] for tool, given in calls)

        comparing, reading = in_turns(
            5,
            partial(cold, ("compare_files", {"file": path.name, "other": other})),
            partial(cold, *(("read_pages", {"file": f, "pages": "1"}) for f in (path.name, other))),
        )
    Targets().within(
        "Compare two 400-page PDFs, none read yet", comparing, 2, reading, "reading both"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Score compare_files on documents.")
    parser.add_argument("corpus", type=Path, nargs="?")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--time", action="store_true")
    given = parser.parse_args()
    if given.time or not given.corpus:
        _time()
        return
    done = []
    for trial in trials(given.corpus, given.seed):
        done.append(trial)
        print(f"{trial.name}: {trial.edits} edits, {trial.tokens:,} tokens")
        for fault in (*trial.missed, *trial.invented[:6]):
            print("   ", "missed" if isinstance(fault, Edit) else "invented", str(fault)[:420])
    for name, score in _scores(done).items():
        print(f"{name}: {score:.1f}%")
    costs = [trial.tokens for trial in done]
    print(
        f"{sum(trial.edits for trial in done)} edits in {len(done)} pairs; tokens: median "
        f"{median(costs):,.0f}, most {max(costs):,} (target: under {MOST_TOKENS:,})"
    )


if __name__ == "__main__":
    main()
