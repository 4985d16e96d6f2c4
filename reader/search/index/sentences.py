"""A page cut into the units that are ranked and quoted: sentences, headings and rows."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from reader.language import Language, by_language
from reader.language.quotes import Span
from reader.pages.running.remarks import MARGIN_LINE
from reader.pages.sentences import sentence_breaks
from reader.search import thresholds

# An amount in thousands, two figures at the end, or a page number after words.
_FIGURES = re.compile(r"\d[,']\d{3}|\d\)?\s+[$(]*\s*\d+\)?$|[a-z] \w+[\s.]+(?:F-)?\d{1,3}$")
_ROW_OF_FIGURES = re.compile(r"(?:\t[-–—$€£ (]*(?:\d[\d,.' ]*[)%]*)?){2}$")


def title_span(text: str, title: str, start: int) -> Span:
    """Where the title of the section at `start` stands; empty if the page words it otherwise."""
    if not start:  # a statement starts with the company's name, above its title
        start = text.find(f"\n{title}\n", 0, thresholds.TITLE_DEPTH + len(title)) + 1
    length = _printed_length(title, text[start : start + len(title) + thresholds.TITLE_SLACK])
    if not length or length < thresholds.LEAST_PRINTED_TITLE * len(title):
        return start, start
    end = start + length
    while end < len(text) and not text[end].isspace():
        end += 1
    return start, end


def sentence_starts(
    text: str, titles: Sequence[Span], language: Language, wrapped: bool
) -> list[int]:
    """Offsets in rising order, each at the start of a word. A title stays in one piece."""
    starts = {0, *(start for _, start in sentence_breaks(text))}
    if wrapped and not MARGIN_LINE.match(text):
        starts.update(_breaks_between_lines(text, language))
    else:
        starts.update(line_end.end() for line_end in re.finditer("\n+", text))
    for start, end in titles:
        starts.difference_update(range(start, end))
        starts.update((start, len(text) - len(text[end:].lstrip())))
    found = []
    for start, end in pairwise([*sorted(at for at in starts if at < len(text)), len(text)]):
        found.append(start)
        if end - start > thresholds.LONGEST_SENTENCE:
            found.extend(_cuts_of_long_sentence(text, start, end))
    return found


def is_heading(sentence: str, language: Language) -> bool:
    """Whether a sentence looks like a heading, though the outline may not have it."""
    if len(sentence) > thresholds.LONGEST_HEADING or _goes_on_in_lower_case(sentence):
        return False
    words = sentence.split()
    return (
        not MARGIN_LINE.match(sentence)
        and _has_capital_initials(words)
        and not _is_short_statement(words, language)
        and not _has_figures(sentence)
    )


def _goes_on_in_lower_case(sentence: str) -> bool:
    """Whether several words without any capital follow its start: a quick test for prose."""
    rest = sentence[thresholds.HEADING_LABEL :]
    return rest.islower() and rest.count(" ") > thresholds.MOST_LOWER_CASE_SPACES


def _has_capital_initials(words: Sequence[str]) -> bool:
    """Whether most of the longer words have a capital."""
    shortest = thresholds.SHORTEST_CAPITALISED
    initials = [word[0] for word in words if len(word) >= shortest and word[0].isalpha()]
    capitals = list(filter(str.isupper, initials))
    return bool(initials) and len(capitals) / len(initials) >= thresholds.LEAST_CAPITALISED_SHARE


def _is_short_statement(words: Sequence[str], language: Language) -> bool:
    """Whether the words end in a full stop, and have too many small initials for a title.

    German gives capitals to all nouns, so there one small initial is too many.
    """
    if not words[-1].endswith("."):
        return False
    initials = [word[0] for word in words if word[0].isalpha()]
    small = list(filter(str.islower, initials))
    if by_language("CAPITAL_NOUNS").get(language):
        return bool(small)
    return len(small) > len(initials) / 2


def _has_figures(sentence: str) -> bool:
    """Whether the sentence is a row of figures, or points to a page."""
    text = sentence.rstrip()
    may_have = text.rstrip(")")[-1:].isdigit() or "," in text or "'" in text  # spares the pattern
    return may_have and bool(_FIGURES.search(text))


def _printed_length(title: str, head: str) -> int:
    """How much of `head` the title takes, going by its last word; 0 if that is not there.

    The word may come again, in the title or in the first sentence under it.
    """
    words = title.lower().split()
    if not words:
        return 0
    *before_each, _ = head.lower().split(words[-1])
    ends = accumulate(len(before) + len(words[-1]) for before in before_each)
    return min(ends, key=lambda end: abs(end - len(title)), default=0)


def _breaks_between_lines(text: str, language: Language) -> Iterator[int]:
    """In wrapped text, the offsets around rows and headings, and after a paragraph's last line."""
    lines = text.split("\n")
    short = _short_line_length(lines)
    end = 0
    for line, following in pairwise(lines):
        start, end = end, end + len(line) + 1
        if "\t" in line and _ROW_OF_FIGURES.search(line):
            yield from (start, end)
        elif len(line) < short:
            yield from _breaks_at_short_line(line, following, (start, end), language)


def _short_line_length(lines: Sequence[str]) -> float:
    """The characters under which a line of this page did not end for lack of room."""
    full = sorted(map(len, lines))[int(len(lines) * thresholds.FULL_LINE_QUANTILE)]
    short = max(thresholds.SHORT_LINE_SHARE * full, thresholds.ALWAYS_SHORT_LINE)
    return min(short, thresholds.LONGEST_HEADING)


def _breaks_at_short_line(
    line: str, following: str, span: Span, language: Language
) -> tuple[int, ...]:
    """No break if the sentence goes on, one after a paragraph's end, and two around a heading."""
    start, end = span
    if following[:1].islower() and not is_heading(line, language):
        return ()
    if not line or line.endswith((".", ":", ";")):
        return (end,)
    if line[0].islower() or line.endswith(","):
        return ()
    return (start, end) if is_heading(line, language) else (end,)


def _cuts_of_long_sentence(text: str, start: int, end: int) -> Iterator[int]:
    """Offsets that cut a table or a list into pieces: after an item, a line or else a word."""
    piece = thresholds.SHORTEST_PIECE
    while end - start > 2 * piece:
        earliest, latest = start + piece, start + 2 * piece
        cuts = (text.find(mark, earliest, latest) + len(mark) for mark in (";\n", "\n", " "))
        start = next((cut for cut in cuts if cut > earliest), latest)
        yield start
