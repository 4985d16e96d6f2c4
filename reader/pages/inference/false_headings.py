"""What only looks like a heading: a table of contents, a mention, a list, a recurring caption."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

from reader.pages.inference.headings import MUCH_LARGER, Candidate
from reader.pages.inference.setting import LARGER
from reader.pages.numbering import FIRST_LETTER, Label

LOOK_AHEAD = 14  # numbered lines: the longest list that may interrupt a numbering

Number = tuple[int, ...]

_PAGED = re.compile(r"(.*[^\W\d_]{3}.*?)[ …]+\d{1,4}")
_DIGIT = re.compile(r"\d")


def drop_false_headings(candidates: list[Candidate]) -> list[Candidate]:
    candidates = _without_captions(_rejoined(_tell_letters(candidates)))
    candidates = _without_mentions(_without_contents(_without_entries(candidates)))
    dropped = set()
    for kind in ("decimal", "roman", "letter", "bracket"):
        dropped |= _out_of_sequence(candidates, kind)
    for kind in ("article", "section", "paragraph", "item", "note"):
        dropped |= _interruptions(candidates, kind)
    return [candidate for index, candidate in enumerate(candidates) if index not in dropped]


def name_of(candidate: Candidate) -> tuple[object, ...]:
    """The same for two lines that name one section."""
    if not (label := candidate.label):
        return (candidate.title.lower(),)
    word = candidate.title[:3].lower() if label.kind == "annex" else ""  # Schedule 1, Exhibit 1
    return label.kind, label.number, label.inserted, word


def _tell_letters(candidates: list[Candidate]) -> list[Candidate]:
    """After "H.", "I." is a letter."""
    told, last = [], ""
    for candidate in candidates:
        label, first = candidate.label, candidate.title[0]
        if label and label.kind in ("roman", "letter"):
            if label.end == 2 and last == chr(ord(first) - 1):
                letter = Label("letter", (FIRST_LETTER + ord(first) - ord("A"),), "", 2)
                candidate = candidate._replace(label=letter)
            last = first
        told.append(candidate)
    return told


def _rejoined(candidates: list[Candidate]) -> list[Candidate]:
    """A number alone finds its title on the next page, or gives way to its full heading below."""
    joined: list[Candidate] = []
    for candidate in candidates:
        last = joined[-1] if joined else None
        if last and last.label and last.label.end == len(last.title):
            if not candidate.label and candidate.position == last.position + 1:
                title = f"{last.title} {candidate.title}"
                joined[-1] = last._replace(
                    title=title, length=2, scale=candidate.scale, bold=candidate.bold, titled=True
                )
                continue
            if candidate.page == last.page and name_of(candidate) == name_of(last):
                joined.pop()
        joined.append(candidate)
    return joined


def _without_captions(candidates: list[Candidate]) -> list[Candidate]:
    """What comes again and again in modest type ("Warning", "Example 3") divides nothing."""

    def stem(candidate: Candidate) -> str:
        return _DIGIT.split(candidate.title.lower(), maxsplit=1)[0]

    counts = Counter(stem(candidate) for candidate in candidates if not candidate.label)
    return [
        c
        for c in candidates
        if c.label or c.statement or c.scale >= MUCH_LARGER or counts[stem(c)] < 5
    ]


def _without_entries(candidates: list[Candidate]) -> list[Candidate]:
    """Contents without leaders: a title and a number, where that title comes later without it."""
    last_page = {_letters(candidate.title): candidate.page for candidate in candidates}
    entries = [
        candidate
        for candidate in candidates
        if (match := _PAGED.fullmatch(candidate.title))
        and last_page.get(_letters(match[1]), 0) > candidate.page
    ]
    pages = {page for page, count in Counter(entry.page for entry in entries).items() if count > 1}
    return [c for c in candidates if not (c.page in pages and _PAGED.fullmatch(c.title))]


def _letters(title: str) -> str:
    return "".join(filter(str.isalnum, title.lower()))


def _without_contents(candidates: list[Candidate]) -> list[Candidate]:
    """Contents without page numbers and lists of annexes: headings with nothing under them."""
    last_seen = {name_of(candidate): candidate for candidate in candidates}
    runs: list[list[Candidate]] = []
    for candidate in candidates:
        if not runs or candidate.position - runs[-1][-1].position - runs[-1][-1].length > 1:
            runs.append([])
        runs[-1].append(candidate)
    listed: set[int] = set()
    for run in (run for run in runs if len(run) > 1):
        numbered = [c for c in run if c.label]
        annexes = [c for c in run if c.label and c.label.kind == "annex"]
        # Two short annexes may share a page; a list is longer, or names what comes later.
        crowds = Counter(c.page for c in annexes)
        named_later = {c.page for c in annexes if last_seen[name_of(c)] != c}
        listed.update(c.position for c in annexes if crowds[c.page] + (c.page in named_later) > 2)
        again = [c for c in numbered if c.titled and _comes_again(c, last_seen[name_of(c)])]
        if len(again) >= 3 and len(again) * 2 > len(numbered):
            # The text may start right after its contents, in the same run.
            listed.update(c.position for c in numbered if c.position <= again[-1].position)
    return [candidate for candidate in candidates if candidate.position not in listed]


def _comes_again(entry: Candidate, last: Candidate) -> bool:
    if last.position == entry.position:
        return False
    first, second = ("".join(filter(str.isalpha, c.title.lower()))[:24] for c in (entry, last))
    return first.startswith(second) or second.startswith(first)


def _without_mentions(candidates: list[Candidate]) -> list[Candidate]:
    """Where a kind of heading is set to stand out, the same in ordinary type is a mention."""
    kinds = [(c, (c.label.kind, len(c.label.number))) for c in candidates if c.label]
    total = Counter(kind for _, kind in kinds)
    large = Counter(kind for c, kind in kinds if c.scale >= LARGER)
    bold = Counter(kind for c, kind in kinds if c.bold)

    def is_mention(candidate: Candidate, label: Label) -> bool:
        if label.kind == "annex":
            # "Exhibit 10.2" at the very top is the whole file's number in a filing.
            return candidate.position < 6 and label.number[0] in range(4, 100)
        if candidate.bold or candidate.scale >= LARGER or label.end == len(candidate.title):
            return False
        kind = label.kind, len(label.number)
        if label.kind == "decimal":
            return large[kind] >= max(3, total[kind] / 4)
        if not candidate.titled and total[kind] < 3 and label.number[0] > 2:
            return True
        usual = max(large[kind], bold[kind]) >= max(3, 0.7 * total[kind])
        return usual and not candidate.title.isupper()

    return [c for c in candidates if not (c.label and is_mention(c, c.label))]


def _follows(before: Number, after: Number, missed: int = 1) -> bool:
    """Whether `after` may come next, allowing for headings that were missed."""
    shared = 0
    while shared < min(len(before), len(after)) and before[shared] == after[shared]:
        shared += 1
    if not before or shared == len(after) or not all(map(_is_early, after[shared + 1 :])):
        return False
    if shared == len(before):
        return _is_early(after[shared])
    return 0 < after[shared] - before[shared] <= 1 + missed


def _is_early(count: int) -> bool:
    return count <= 2 or FIRST_LETTER <= count <= FIRST_LETTER + 1


def _out_of_sequence(candidates: Sequence[Candidate], kind: str) -> set[int]:
    """A bare number counts only as part of a numbering, which no list inside it may break."""
    # "Article 12" is followed by "12.1", and an annex counts afresh.
    outer = ("annex", "article", "chapter", "section") if kind == "decimal" else ()
    counted = [
        (index, c.label)
        for index, c in enumerate(candidates)
        if c.label and c.label.kind in (kind, *outer)
    ]
    dropped = set()
    current: Number = ()
    for place, (index, label) in enumerate(counted):
        number = label.number
        if label.kind != kind:
            current = () if label.kind == "annex" else number
        elif _follows(current, number) or (label.inserted and number == current):
            current = number
        else:
            later = (each for _, each in counted[place + 1 : place + 1 + LOOK_AHEAD])
            ahead = [each.number for each in takewhile(lambda each: each.kind == kind, later)]
            resumes = kind == "decimal" and any(
                _follows(current, b) and not _follows(a, b, 0)
                for a, b in pairwise([number, *ahead])
            )
            candidate = candidates[index]
            prominent = candidate.scale >= LARGER or (candidate.bold and _is_early(number[-1]))
            if not resumes and (prominent or any(_follows(number, each) for each in ahead[:3])):
                current = number
            else:
                dropped.add(index)
    return dropped


def _interruptions(candidates: Sequence[Candidate], kind: str) -> set[int]:
    """In ordinary type between articles 75 and 76, "Article 72" is quoted or cited."""
    counted = [
        (i, c.label.number) for i, c in enumerate(candidates) if c.label and c.label.kind == kind
    ]
    return {
        index
        for (_, before), (index, number), (_, after) in zip(
            counted, counted[1:], counted[2:], strict=False
        )
        if _follows(before, after) and not before <= number <= after
        if not candidates[index].bold and candidates[index].scale < LARGER
    }
