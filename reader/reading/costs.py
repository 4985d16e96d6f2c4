"""The tokens that a document and each of its sections take to read."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from reader.call import Call
from reader.pages.document import Document
from reader.workspace.jobs import Job
from reader.workspace.source import Source

# Costs are cached for each encoding, which shows only in what it makes of a text.
_PROBES = ("Kündigungsfrist; délai de résiliation", "通知期間は十四か月 🙂", "1234567    \n\n\tend")


class Costs(NamedTuple):
    whole: int
    sections: list[int]  # subsections included


def read_costs(call: Call, source: Source, document: Document) -> Costs:
    def build(folder: Path, job: Job) -> None:
        (folder / "costs.json").write_text(json.dumps(_count(call, document)), encoding="utf-8")

    encoding = [call.cost(probe) for probe in _PROBES]
    return call.cached(source, f"costs-{document.edition}-{encoding}", build, _load)


def _load(folder: Path) -> Costs:
    return Costs(*json.loads((folder / "costs.json").read_bytes()))


def _count(call: Call, document: Document) -> Costs:
    """Each character is counted once, in the stretches between all the places where a cut falls."""
    pages, sections = document.pages, document.sections
    cuts: Sequence[tuple[int, int]] = sorted(
        {(page.number, offset) for page in pages for offset in (0, len(page.text))}
        | {place for section in sections for place in (section.start, section.end)}
    )
    stretches = (
        call.cost(pages[page - 1].text[start:end]) if page == end_page else 0
        for (page, start), (end_page, end) in pairwise(cuts)
    )
    before = dict(zip(cuts, accumulate(stretches, initial=0), strict=True))
    return Costs(before[cuts[-1]], [before[s.end] - before[s.start] for s in sections])
