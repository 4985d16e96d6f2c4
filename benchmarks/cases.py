"""Scores a folder of labelled files: `python -m benchmarks.cases FOLDER`.

Its `manifest.json` lists cases, each a `file` with `calls`: a `tool`, its `arguments`, and what the
whole reply must be like (`rows`, `count`, `contains`, `lacks`, `in_order`).
"""

import json
import math
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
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


def outcomes(folder: Path) -> Iterator[Outcome]:
    with ours(folder) as run:
        for case in json.loads((folder / "manifest.json").read_bytes()):
            for call in case["calls"]:
                yield Outcome(case, call, *_judge(run.session, call))


def _judge(session: Session, call: Mapping[str, Any]) -> tuple[str, list[Answer]]:
    def ask(format: str) -> list[Answer]:
        while True:
            replies = session.follow(call["tool"], **call["arguments"] | {"format": format})
            if not replies[-1].meta.get("pending"):
                return replies

    replies = ask(call["arguments"].get("format", "text"))
    if replies[-1].is_error:
        return replies[-1].text, replies
    if "rows" in call or "count" in call:
        rows = [row for reply in ask("json") for row in reply.data["rows"]]
        if len(rows) != call.get("count", len(rows)) or not _same(rows, call.get("rows", rows)):
            return f"{len(rows)} rows: {rows[:6]}", replies
    text = _spaced("\n".join(reply.text for reply in replies))
    faults = [f"lacks {s!r}" for s in call.get("contains", ()) if _spaced(s) not in text]
    faults += [f"has {s!r}" for s in call.get("lacks", ()) if _spaced(s) in text]
    if not re.search(".*".join(re.escape(_spaced(s)) for s in call.get("in_order", ())), text):
        faults.append(f"not in the order {call['in_order']}")
    return "; ".join(faults), replies


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _same(got: Any, wanted: Any) -> bool:
    if isinstance(got, list) and isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(_same, got, wanted))
    if isinstance(got, int | float) and isinstance(wanted, int | float):
        return math.isclose(got, wanted, rel_tol=1e-9, abs_tol=1e-6)
    return got == wanted


def right_files(folder: Path) -> tuple[int, int]:
    """How many files are right, out of how many. Faults are printed."""
    files, wrong = set(), set()
    for outcome in outcomes(folder):
        files.add(name := outcome.case["file"])
        if outcome.fault:
            wrong.add(name)
            print(f"{name}, {outcome.call['tool']}: {outcome.fault[:300]}")
    return len(files - wrong), len(files)


if __name__ == "__main__":
    print("{} of {} files are right.".format(*right_files(Path(sys.argv[1]))))
