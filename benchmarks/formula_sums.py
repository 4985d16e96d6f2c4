"""Sums real workbooks against their own formulas: `python -m benchmarks.formula_sums FOLDER`.

Each sheet is read as it is, and saved as CSV. The labels and the copies are made once, in `--work`.
"""

import argparse
import json
import math
import shutil
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from benchmarks.formula_labels import Label, labelled_sheets, write_csv
from benchmarks.in_process import NO_CAP, new_reader
from reader import Reader, ReaderError

FORMS = ("workbook", "csv")


@dataclass(frozen=True)
class Outcome:
    right: bool
    doubtful: bool
    agrees: bool
    reply: str

    @property
    def verdict(self) -> str:
        if self.right:
            return "right, with a doubt" if self.doubtful else "right"
        if self.doubtful:
            return "wrong, with a doubt"
        return 'wrong, under "agrees"' if self.agrees else "wrong, with no doubt"


def prepare(folder: Path, work: Path) -> list[dict]:
    """Every labelled sheet once, however many workbooks hold the same figures."""
    listing = work / "labels.json"
    if listing.exists():
        return json.loads(listing.read_bytes())
    work.mkdir(parents=True, exist_ok=True)
    cases: dict[tuple, dict] = {}
    for path in sorted(folder.rglob("*.xls[xm]")):
        try:
            sheets = list(labelled_sheets(path))
        except Exception as error:  # openpyxl has no common class for the files that it refuses
            print(f"No label for {path.name}: {error!r:.80}")
            continue
        for label, rows in sheets:
            if (figures := tuple(label.entries.values())) in cases:
                continue
            files = {"workbook": f"{len(cases)}{path.suffix}", "csv": f"{len(cases)}.csv"}
            shutil.copyfile(path, work / files["workbook"])
            write_csv(rows, work / files["csv"])
            source = path.relative_to(folder).as_posix()
            cases[figures] = files | {"source": source, "label": asdict(label)}
    listing.write_text(json.dumps(list(cases.values())), encoding="utf-8")
    return json.loads(listing.read_bytes())


def judge(reader: Reader, file: str, sheet: str | None, label: Label) -> Outcome:
    """Sums the column that holds most of the label's entries, in whichever table it stands."""
    try:
        tables = reader.read_headers(file, sheet).data["tables"]
        sheets = [table["sheet"] for table in tables] or [sheet]
        columns = [found for name in sheets for found in _columns(reader, file, name, label)]
        held, sheet, column = max(columns, key=lambda found: found[0], default=(0, None, ""))
        if not held:
            return Outcome(False, False, False, "No column holds the entries.")
        reply = reader.aggregate_rows(file, sheet=sheet, measures=[f"sum({column})"])
    except ReaderError as error:
        return Outcome(False, True, False, str(error))  # a refusal is wrong, but not silent
    right = _equal(reply.data["rows"][0][0], label.total)
    return Outcome(right, bool(reply.data.get("doubtful")), "agree" in reply.text, reply.text)


def _columns(reader: Reader, file: str, sheet: str | None, label: Label) -> list[tuple]:
    """For each column of a table: how many of the entries it holds, the table and its name."""
    table = reader.filter_rows(file, sheet=sheet).data
    figures = label.entries | {str(label.total_row): label.total}  # which tells look-alikes apart
    rows = [row for row in table["rows"] if str(row[0]) in figures]
    return [
        (sum(_equal(row[at], figures[str(row[0])]) for row in rows), sheet, name)
        for at, name in reversed(list(enumerate(table["columns"])))
        if at
    ]


def _equal(cell: object, figure: float) -> bool:
    return isinstance(cell, int | float) and math.isclose(cell, figure, rel_tol=1e-9, abs_tol=0.005)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--work", type=Path, help="by default, in benchmarks/.work")
    parser.add_argument("--only", nargs="+", help="these copies alone, such as 12.csv")
    parser.add_argument("--show", action="store_true", help="print each reply that is not right")
    options = parser.parse_args()
    work = options.work or Path(__file__).parent / ".work" / f"sums-{options.folder.name}"
    cases = prepare(options.folder, work)
    counts: Counter[tuple[str, str]] = Counter()
    with new_reader(work, **NO_CAP) as reader:
        for case, form in ((case, form) for form in FORMS for case in cases):
            if options.only and case[form] not in options.only:
                continue
            label = Label(**case["label"])
            outcome = judge(reader, case[form], label.sheet if form == "workbook" else None, label)
            counts[form, outcome.verdict] += 1
            if options.show and outcome.verdict != "right":
                place = f"{label.sheet}!{label.column}{label.total_row}"
                print(
                    f"{case[form]} {place} = {label.total:g}: {outcome.verdict}\n{outcome.reply}\n"
                )
    for (form, verdict), count in sorted(counts.items()):
        print(f"{form}, {verdict}: {count}")


if __name__ == "__main__":
    main()
