"""Which of the lines that look like headings form an outline, and which lies inside which."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from reader.documents.reading.draft import Heading
from reader.documents.reading.headings import LARGER, Candidate
from reader.documents.reading.numbering import Label

LOOK_AHEAD = 14  # numbered lines: the longest list that may interrupt the numbering

_ORDER = (
    *("annex", "part", "book", "title", "chapter", "item", "roman", "section", "subsection"),
    *("article", "statement", "note", "paragraph", "decimal", "letter", "plain"),
)


class _Style(NamedTuple):
    """Headings of one style are siblings."""

    rank: float  # lower holds higher
    scale: float = 0  # for those without a number
    emphasis: int = 0


def nest(candidates: Sequence[Candidate]) -> list[Heading]:
    kept = _in_sequence(_without_strays(_without_lists(_tell_letters(candidates))))
    styles = _styles(kept)
    pages: dict[_Style, set[int]] = defaultdict(set)
    for candidate, style in zip(kept, styles, strict=True):
        pages[style].add(candidate.page)

    headings = []
    path: list[tuple[Candidate, _Style]] = []
    for candidate, style in zip(kept, styles, strict=True):
        if any(_repeats(candidate, outer) for outer, _ in path):
            continue
        open_styles = [each for _, each in path]
        if style in open_styles:
            del path[open_styles.index(style) :]
        while path and not _holds(*path[-1], candidate, style, len(pages[path[-1][1]]) > 1):
            path.pop()
        path.append((candidate, style))
        headings.append(Heading(candidate.title, len(path), candidate.page, candidate.line))
    return headings


def _name(candidate: Candidate) -> tuple[object, ...]:
    label = candidate.label
    if not label:
        return (candidate.title.lower(),)
    word = candidate.title[:3].lower() if label.kind == "annex" else ""  # Schedule 1, Exhibit 1
    return label.kind, label.number, label.inserted, word


def _repeats(candidate: Candidate, outer: Candidate) -> bool:
    """An open section's heading at the top of a later page starts nothing."""
    return (
        candidate.line < 4
        and candidate.page > outer.page
        and _name(candidate) == _name(outer)
        and (
            candidate.title.lower() in outer.title.lower()
            or not candidate.titled
            or (candidate.label is not None and candidate.label.kind in ("annex", "item", "part"))
        )
    )


def _tell_letters(candidates: Sequence[Candidate]) -> list[Candidate]:
    """ "I." after "H." is a letter."""
    told, last = [], ""
    for candidate in candidates:
        label = candidate.label
        if label and label.kind in ("roman", "letter"):
            first = candidate.title[0]
            if label.kind == "roman" and label.end == 2 and last == chr(ord(first) - 1):
                label = Label("letter", (1001 + ord(first) - ord("A"),), "", label.end)
                candidate = replace(candidate, label=label)
            last = first
        told.append(candidate)
    return told


def _without_lists(candidates: list[Candidate]) -> list[Candidate]:
    """Drops tables of contents and lists of annexes: headings with nothing under them."""
    last_seen = {_name(candidate): index for index, candidate in enumerate(candidates)}
    runs: list[list[int]] = []
    for index, candidate in enumerate(candidates):
        before = candidates[index - 1]
        if runs and candidate.position - before.position - before.length <= 1:
            runs[-1].append(index)
        else:
            runs.append([index])
    listed: set[int] = set()
    for run in runs:
        labelled = [(i, label) for i in run if (label := candidates[i].label)]
        annexes = [i for i, label in labelled if label.kind == "annex"]
        if max(Counter(candidates[i].page for i in annexes).values(), default=0) > 1:
            listed.update(annexes)
        again = [
            i
            for i, _ in labelled
            if (later := last_seen[_name(candidates[i])]) > i
            and candidates[i].titled
            and _same_words(candidates[i], candidates[later])
        ]
        if len(again) >= 4 and len(again) * 2 > len(labelled):
            # The text may start right after its contents, in the same run.
            listed.update(i for i, _ in labelled if i <= again[-1])
    return [candidate for index, candidate in enumerate(candidates) if index not in listed]


def _same_words(a: Candidate, b: Candidate) -> bool:
    first, second = ("".join(filter(str.isalpha, c.title.lower()))[:24] for c in (a, b))
    return first.startswith(second) or second.startswith(first)


def _without_strays(candidates: list[Candidate]) -> list[Candidate]:
    """Where a kind of heading is set to stand out, the same in ordinary type is a mention."""

    def kind(label: Label) -> tuple[str, int]:
        return label.kind, len(label.number)

    total = Counter(kind(c.label) for c in candidates if c.label)
    large = Counter(kind(c.label) for c in candidates if c.label and c.scale >= LARGER)
    bold = Counter(kind(c.label) for c in candidates if c.label and c.bold)

    def stray(candidate: Candidate, label: Label) -> bool:
        if label.kind == "annex" and candidate.page == 1 and candidate.line < 4:
            return len(label.number) > 1  # "Exhibit 10.2": the whole file's number in a filing
        if candidate.bold or candidate.scale >= LARGER or label.kind == "annex":
            return False
        key = kind(label)
        if label.kind == "decimal":
            return large[key] >= max(3, total[key] / 4)
        return max(large[key], bold[key]) >= max(3, 0.7 * total[key]) and not candidate.capitals

    return [c for c in candidates if not (c.label and stray(c, c.label))]


def _follows(before: tuple[int, ...], after: tuple[int, ...]) -> bool:
    """Whether `after` may come next, allowing for a heading that was missed."""
    shared = 0
    while shared < min(len(before), len(after)) and before[shared] == after[shared]:
        shared += 1
    if shared == len(after):
        return False
    step = after[shared] - (before[shared] if shared < len(before) else 0)
    fresh = all(part % 1000 <= 2 for part in after[shared + 1 :])
    return fresh and (0 < step <= 2 or (shared == len(before) and step % 1000 <= 2))


def _in_sequence(candidates: list[Candidate]) -> list[Candidate]:
    """A bare number counts only as part of a numbering, which no list inside it may break."""
    dropped = set()
    for kind in ("decimal", "roman", "letter"):
        counted = [
            (index, c.label)
            for index, c in enumerate(candidates)
            if c.label
            and (
                c.label.kind == kind
                or (
                    kind == "decimal" and c.label.kind in ("annex", "article", "chapter", "section")
                )
            )
        ]
        current: tuple[int, ...] = ()
        for place, (index, label) in enumerate(counted):
            if label.kind != kind:
                current = () if label.kind == "annex" else label.number
                continue
            ahead = []
            for _, later in counted[place + 1 : place + 1 + LOOK_AHEAD]:
                if later.kind != kind:
                    break
                ahead.append(later.number)
            number = label.number
            continues = bool(current) and (_follows(current, number) or bool(label.inserted))
            resumes = (
                kind == "decimal"
                and bool(current)
                and any(
                    _follows(current, n) and not _follows(p, n)
                    for p, n in zip([number, *ahead], ahead, strict=False)
                )
            )
            leads = any(_follows(number, later) for later in ahead[:3])
            candidate = candidates[index]
            prominent = candidate.scale >= LARGER or (candidate.bold and number[-1] % 1000 == 1)
            if continues or (not resumes and (leads or prominent)):
                current = number
            else:
                dropped.add(index)
    return [candidate for index, candidate in enumerate(candidates) if index not in dropped]


def _styles(candidates: list[Candidate]) -> list[_Style]:
    ranks: dict[str, float] = {kind: rank for rank, kind in enumerate(_ORDER)}
    counts = Counter(c.label.kind for c in candidates if c.label and len(c.label.number) == 1)
    # Sections hold articles in European law; in American contracts articles hold sections.
    if counts["section"] > counts["article"] > 0:
        ranks["section"] = ranks["article"] + 0.5
    first = next((c.label.kind for c in candidates if c.label and c.label.kind != "annex"), "")
    if (
        first not in ("roman", "part", "item")
        and counts["roman"] < counts["decimal"] + counts["article"] > 0
        and counts[first] > 1
        and first in ("decimal", "article", "section")
    ):
        ranks["roman"] = ranks["letter"]

    def numbered(candidate: Candidate) -> _Style | None:
        label = candidate.label
        if not label:
            return _Style(ranks["statement"]) if candidate.statement else None
        dotted = "." in candidate.title[1 : label.end - 1].split(" ")[-1]
        if label.kind == "decimal" or (
            label.kind not in ("annex", "item") and dotted and len(label.number) > 1
        ):
            return _Style(ranks["decimal"] + min(len(label.number), 9) / 10)
        return _Style(ranks[label.kind])

    styles = [numbered(candidate) for candidate in candidates]
    # A preface set like the chapters is their sibling.
    looks: dict[tuple[float, bool], Counter[_Style]] = defaultdict(Counter)
    for candidate, style in zip(candidates, styles, strict=True):
        if style and candidate.label and candidate.scale >= LARGER:
            looks[candidate.scale, candidate.bold][style] += 1

    def plain(candidate: Candidate) -> _Style:
        if alike := looks.get((candidate.scale, candidate.bold)):
            return alike.most_common(1)[0][0]
        scale = round(candidate.scale, 1) if candidate.scale >= LARGER else 1
        return _Style(ranks["plain"], scale, 2 * candidate.capitals + candidate.bold)

    return [style or plain(c) for c, style in zip(candidates, styles, strict=True)]


def _holds(outer: Candidate, style: _Style, inner: Candidate, other: _Style, recurs: bool) -> bool:
    """Whether `inner` lies inside `outer`. A style used on one page only is a title page's."""
    filing = any(
        c.label and c.label.kind in ("item", "note") or c.statement for c in (outer, inner)
    ) or (inner.label is not None and inner.label.kind in ("part", "annex"))
    if style.scale and other.scale:
        return recurs and (style.scale, style.emphasis) > (other.scale, other.emphasis)
    if style.scale:
        return recurs and not filing and outer.scale >= LARGER * inner.scale
    if other.scale:
        return filing or inner.scale < 1.25 * outer.scale
    return style.rank < other.rank
