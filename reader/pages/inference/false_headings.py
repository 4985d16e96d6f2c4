"""What only looks like a heading: a table of contents, a mention, a list, a recurring caption."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from reader.pages import thresholds
from reader.pages.inference.headings import HeadingCandidate
from reader.pages.inference.sequence import in_sequence
from reader.pages.numbering import Label, letter_count

_PAGED = re.compile(r"(?P<title>.*[^\W\d_]{3}.*?)[ …]+\d{1,4}")
_QUANTITY = re.compile(r"\d+ [^\W\d]")
_NO_LETTERS_OR_DIGITS = re.compile(r"[\W_]+")
_DIGIT = re.compile(r"\d")

_LastSeen = Mapping[tuple[object, ...], HeadingCandidate]  # by identity, and by opening letters


def drop_false_headings(candidates: list[HeadingCandidate]) -> list[HeadingCandidate]:
    """The candidates that are headings. The first two steps only mend how they were read."""
    for step in (
        _with_letters_recognised,
        _with_numbers_rejoined,
        _without_captions,
        _without_paged_entries,
        _without_listed_headings,
        _without_mentions,
        in_sequence,
    ):
        candidates = step(candidates)
    return candidates


def _with_letters_recognised(candidates: list[HeadingCandidate]) -> list[HeadingCandidate]:
    """The candidates, with an "I." after "H." read as a letter and not as a Roman number."""
    mended, last = [], ""
    for candidate in candidates:
        label, first = candidate.label, candidate.title[0]
        if label and label.kind in ("roman", "letter"):
            if label.end == len("I.") and last == chr(ord(first) - 1):
                letter = Label("letter", (letter_count(first),), "", label.end)
                candidate = candidate._replace(label=letter)
            last = first
        mended.append(candidate)
    return mended


def _with_numbers_rejoined(candidates: list[HeadingCandidate]) -> list[HeadingCandidate]:
    """The candidates, with a lone number joined to its title, or replaced by its full heading."""
    joined: list[HeadingCandidate] = []
    for candidate in candidates:
        number = joined[-1] if joined and joined[-1].is_number_alone else None
        if number and not candidate.label and candidate.position == number.position + 1:
            joined[-1] = _with_title(number, candidate)
        elif number and candidate.page == number.page and candidate.identity == number.identity:
            joined[-1] = candidate
        else:
            joined.append(candidate)
    return joined


def _with_title(number: HeadingCandidate, title: HeadingCandidate) -> HeadingCandidate:
    whole = f"{number.title} {title.title}"
    return number._replace(title=whole, length=2, scale=title.scale, bold=title.bold, titled=True)


def _without_captions(candidates: list[HeadingCandidate]) -> list[HeadingCandidate]:
    """The candidates less what recurs in modest type, like "Warning" or "Example 3"."""

    def stem(candidate: HeadingCandidate) -> str:
        return _DIGIT.split(candidate.title.lower(), maxsplit=1)[0]

    def is_caption(candidate: HeadingCandidate) -> bool:
        if candidate.label or candidate.statement or candidate.scale >= thresholds.MUCH_LARGER:
            return False
        return times[stem(candidate)] >= thresholds.CAPTION_TIMES

    times = Counter(stem(candidate) for candidate in candidates if not candidate.label)
    return [candidate for candidate in candidates if not is_caption(candidate)]


def _without_paged_entries(candidates: list[HeadingCandidate]) -> list[HeadingCandidate]:
    """The candidates less contents without leaders, whose titles come later without a number."""
    paged = {each: title for each in candidates if (title := _title_before_page(each.title))}
    if len(paged) < thresholds.PAGED_ENTRIES:
        return candidates
    last_page = {_letters_and_digits(each.title): each.page for each in candidates}
    entries = Counter(
        candidate.page
        for candidate, title in paged.items()
        if last_page.get(_letters_and_digits(title), 0) > candidate.page
    )
    pages = {page for page, count in entries.items() if count >= thresholds.PAGED_ENTRIES}
    return [each for each in candidates if not (each.page in pages and each in paged)]


def _title_before_page(text: str) -> str:
    """The words before a last number, or nothing if the text is not like "Rent … 4"."""
    match = _PAGED.fullmatch(text) if text[-1:].isdecimal() else None
    return match["title"] if match else ""


def _letters_and_digits(title: str) -> str:
    return _NO_LETTERS_OR_DIGITS.sub("", title.lower())


def _without_listed_headings(candidates: list[HeadingCandidate]) -> list[HeadingCandidate]:
    """The candidates less lists of clauses or annexes, which have no text under each."""
    last_seen = {candidate.identity: candidate for candidate in candidates}
    last_seen |= {(_opening_letters(each.title),): each for each in candidates if each.label}
    listed: set[HeadingCandidate] = set()
    for run in _runs(candidates):
        if len(run) > 1:
            listed.update(_listed_annexes(run, last_seen), _listed_clauses(run, last_seen))
    return [candidate for candidate in candidates if candidate not in listed]


def _runs(candidates: Sequence[HeadingCandidate]) -> list[list[HeadingCandidate]]:
    """The runs of candidates that follow each other with at most one line between them."""
    runs: list[list[HeadingCandidate]] = []
    end = None
    for candidate in candidates:
        if end is None or candidate.position > end + 1:
            runs.append([])
        runs[-1].append(candidate)
        end = candidate.position + candidate.length
    return runs


def _listed_annexes(
    run: Sequence[HeadingCandidate], last_seen: _LastSeen
) -> list[HeadingCandidate]:
    """The annexes that are only listed: too many for one page, or named again later."""
    annexes = [each for each in run if each.label and each.label.kind == "annex"]
    on_page = Counter(annex.page for annex in annexes)
    named_later = {annex.page for annex in annexes if last_seen[annex.identity] != annex}

    def has_list(page: int) -> bool:
        count = on_page[page]
        return count >= thresholds.LISTED_ANNEXES or (count > 1 and page in named_later)

    return [annex for annex in annexes if has_list(annex.page)]


def _listed_clauses(
    run: Sequence[HeadingCandidate], last_seen: _LastSeen
) -> list[HeadingCandidate]:
    """The numbered lines of a run, if most of them come again further on."""
    numbered = [each for each in run if each.label]
    again = [each for each in numbered if _comes_again(each, last_seen)]
    if len(again) < thresholds.CONTENTS_ENTRIES or len(again) <= len(numbered) / 2:
        return []
    # The text may start right after its contents, in the same run.
    return [each for each in numbered if each.position <= again[-1].position]


def _comes_again(entry: HeadingCandidate, last_seen: _LastSeen) -> bool:
    """Whether a later line has its number and title, or its title alone: "4 Rent" may be a page."""
    if not entry.titled:
        return False
    letters, same_number = _opening_letters(entry.title), last_seen[entry.identity]
    if last_seen[(letters,)].page > entry.page:
        return True
    other = _opening_letters(same_number.title)
    return same_number != entry and (letters.startswith(other) or other.startswith(letters))


def _opening_letters(title: str) -> str:
    return "".join(filter(str.isalpha, title.lower()))[: thresholds.COMPARED_LETTERS]


def _without_mentions(candidates: list[HeadingCandidate]) -> list[HeadingCandidate]:
    """The candidates less those in ordinary type, where others of their kind stand out."""
    kinds: dict[tuple[str, int], list[HeadingCandidate]] = {}
    for candidate in candidates:
        if label := candidate.label:
            kinds.setdefault((label.kind, len(label.number)), []).append(candidate)
    mentions = {each for (kind, _), peers in kinds.items() for each in _mentions(kind, peers)}
    return [candidate for candidate in candidates if candidate not in mentions]


def _mentions(kind: str, peers: Sequence[HeadingCandidate]) -> list[HeadingCandidate]:
    """The mere mentions among `peers`, which are all the candidates of one kind and depth."""
    if kind == "annex":
        return list(filter(_is_filing_number, peers))
    ordinary = [each for each in peers if not (each.stands_out or each.is_number_alone)]
    if kind == "decimal":
        large = [each for each in peers if each.is_large]
        if _set_the_style(large, peers, thresholds.LARGE_DECIMAL_SHARE):
            return ordinary
        has_style = len(peers) - len(ordinary) >= thresholds.STYLE_HEADINGS
        return list(filter(_may_be_quantity, ordinary)) if has_style else []
    if _mostly_stand_out(peers):
        return [each for each in ordinary if not each.title.isupper()]
    return list(filter(_is_stray, ordinary)) if len(peers) < thresholds.STYLE_HEADINGS else []


def _may_be_quantity(candidate: HeadingCandidate) -> bool:
    """Whether the title opens with a whole number and no stop, as "2 Tents" does."""
    return bool(_QUANTITY.match(candidate.title)) and not candidate.title.isupper()


def _mostly_stand_out(peers: Sequence[HeadingCandidate]) -> bool:
    large = [each for each in peers if each.is_large]
    bold = [each for each in peers if each.bold]
    return _set_the_style(max(large, bold, key=len), peers, thresholds.PROMINENT_SHARE)


def _set_the_style(
    some: Sequence[HeadingCandidate], peers: Sequence[HeadingCandidate], share: float
) -> bool:
    """Whether `some` are enough of their `peers` to show how that kind of heading is set."""
    return len(some) >= max(thresholds.STYLE_HEADINGS, share * len(peers))


def _is_filing_number(annex: HeadingCandidate) -> bool:
    """Whether the annex is the whole file's number in a filing: "Exhibit 10.2" at the very top."""
    if annex.label is None or annex.position >= thresholds.FILING_LINES:
        return False
    return annex.label.number[0] in thresholds.FILING_EXHIBITS


def _is_stray(candidate: HeadingCandidate) -> bool:
    """Whether the candidate has no title, and too high a number to be the first of its kind."""
    label = candidate.label
    return label is not None and not candidate.titled and label.number[0] > thresholds.EARLY_COUNT
