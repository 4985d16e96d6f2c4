"""Scores a folder of labelled files: `python -m benchmarks.cases FOLDER [GLOB...]`.

Its `manifest.json` lists cases, each a `file` with `calls`: a `tool`, its `arguments`, and what the
whole reply must be like (`rows`, `count`, `contains`, `lacks`, `in_order`, `doubtful`). With
`or_doubt`, any doubtful reply is right. `table_with` picks a document's table by its words.
"""

import json
import math
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.measure import ours
from fixtures.session import Answer, Session


@dataclass(frozen=True)
class Outcome:
    case: Mapping[str, Any]
    call: Mapping[str, Any]
    fault: str  # empty if the reply is right
    replies: list[Answer]


def outcomes(folder: Path, globs: Sequence[str] = ("*",)) -> Iterator[Outcome]:
    with ours(folder) as run:
        for case in json.loads((folder / "manifest.json").read_bytes()):
            if any(fnmatch(case["file"], glob) for glob in globs):
                for call in case["calls"]:
                    yield Outcome(case, call, *_judge(run.session, call))


def _judge(session: Session, call: Mapping[str, Any]) -> tuple[str, list[Answer]]:
    """What is wrong with the reply, if anything, and the reply."""
    arguments = dict(call["arguments"])
    if "table_with" in call:
        arguments["sheet"] = _table_with(session, arguments["file"], call["table_with"])
    replies = session.follow(call["tool"], **{"format": "text"} | arguments)
    if replies[-1].is_error:
        return replies[-1].text, replies
    doubtful = bool(replies[0].meta.get("doubtful"))
    if doubtful and call.get("or_doubt"):
        return "", replies
    faults = _faults_of_text(call, _spaced("\n".join(reply.text for reply in replies)))
    if doubtful != call.get("doubtful", doubtful):
        faults.append(f"is {'doubtful' if doubtful else 'not doubtful'}: {replies[0].text}")
    if "rows" in call or "count" in call:
        parts = session.follow(call["tool"], **arguments | {"format": "json"})
        rows = [row for part in parts for row in part.data["rows"]]
        if len(rows) != call.get("count", len(rows)) or not _same(rows, call.get("rows", rows)):
            faults.append(f"{len(rows)} rows: {rows[:6]}")
    return "; ".join(faults), replies


def _table_with(session: Session, file: str, words: str) -> str:
    """The sheet of the first table that holds these words, or else one that does not exist."""
    for sheet in (f"table {number}" for number in count(1)):
        replies = session.follow("filter_rows", file=file, sheet=sheet, header_row=0)
        if replies[-1].is_error or any(_spaced(words) in _spaced(part.text) for part in replies):
            break
    return sheet


def _faults_of_text(call: Mapping[str, Any], text: str) -> list[str]:
    faults = [f"lacks {s!r}" for s in call.get("contains", ()) if _spaced(s) not in text]
    faults += [f"has {s!r}" for s in call.get("lacks", ()) if _spaced(s) in text]
    if not re.search(".*".join(re.escape(_spaced(s)) for s in call.get("in_order", ())), text):
        faults.append(f"not in the order {call['in_order']}")
    return faults


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _same(got: Any, wanted: Any) -> bool:
    if isinstance(got, list) and isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(_same, got, wanted))
    if isinstance(got, int | float) and isinstance(wanted, int | float):
        return math.isclose(got, wanted, rel_tol=1e-9, abs_tol=1e-6)
    return got == wanted


def right_files(folder: Path, globs: Sequence[str] = ("*",)) -> tuple[int, int]:
    """How many files are right, out of how many. Faults are printed."""
    files, wrong = set(), set()
    for outcome in outcomes(folder, globs):
        files.add(name := outcome.case["file"])
        if outcome.fault:
            wrong.add(name)
            print(f"{name}, {outcome.call['tool']}: {outcome.fault[:300]}")
    return len(files - wrong), len(files)


def scores(corpus: Path) -> dict[str, float]:
    folders = {"Layouts read rightly": "layouts", "Paperwork read rightly": "paperwork"}
    return {name: right_files(corpus.resolve() / folder)[0] for name, folder in folders.items()}


if __name__ == "__main__":
    right, files = right_files(Path(sys.argv[1]), sys.argv[2:] or ["*"])
    print(f"{right} of {files} files are right.")
