"""A page cut into sentences and headings, the units that are ranked and quoted."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from reader.language import Language
from reader.language.quotes import Span
from reader.language.small_words import ABBREVIATIONS
from reader.pages.document import Section

LONGEST_HEADING = 80
LONGEST_SENTENCE = 900  # beyond it, the text is a table or a list, and is cut at line ends
_ROWS = 300
_SMALL_WORD = 4

_STOP = re.compile(
    r"[.!?。](?P<after_long_word>(?<=[a-zà-ÿ]{5}.))?[\"”’»)]*\s+"
    r"(?=[(\[\"“«„§•A-ZÀ-Ý]|\d+[.)]|\d+\s[A-ZÀ-Ý])"
)
_ABBREVIATION = re.compile(rf"(?i)(?:[a-z]{{1,5}}['’])?(?:{ABBREVIATIONS})|(?:[a-z]\.)*[a-z]")
_NUMBERING = re.compile(r"\s*(?:\w+\.? |§ ?)?\(?[\dIVX]+[\dA-Za-z.]*")
_ORDINAL = re.compile(r" (?:de[mnrs]|am|vom|zum|bis|ab|per|und|oder)\s\d\d?$")  # "am 1. April"
_FIGURES = re.compile(r"\d[,']\d{3}|\d\)?\s+[$(]*\s*\d+\)?$|[a-z] \w+[\s.]+(?:F-)?\d{1,3}$")
_ROW_OF_FIGURES = re.compile(r"(?:\t[-–—$€£ (]*(?:\d[\d,.' ]*[)%]*)?){2}$")
_PAGE_NUMBER = re.compile(r"[^\d\s$,][\s.]+(\d{1,4})$")


def title_span(text: str, section: Section) -> Span:
    """Where a section's title stands on its page; empty if the page words it otherwise."""
    start = section.start[1]
    words = section.title.lower().split()
    # A statement starts with the company's name, above its title.
    if not start:
        start = text.find(f"\n{section.title}\n", 0, 200 + len(section.title)) + 1
    head = text[start : start + len(section.title) + 12].lower()
    # The last word may come again, in the title or in the first sentence under it.
    ends = [found.end() for found in re.finditer(re.escape(words[-1]), head)] if words else []
    length = min(ends, key=lambda end: abs(end - len(section.title)), default=0)
    if not length or 2 * length < len(section.title):
        return start, start
    end = start + length
    while end < len(text) and not text[end].isspace():
        end += 1
    return start, end


def sentence_starts(
    text: str, titles: Sequence[Span], language: Language, wrapped: bool
) -> list[int]:
    """Offsets in rising order, each at the start of a word. A title stays in one piece."""
    if wrapped:
        starts = {0, *_short_lines(text, language)}
    else:
        starts = {0, *(end.end() for end in re.finditer("\n+", text))}
    starts.update(
        stop.end()
        for stop in _STOP.finditer(text)
        if stop.lastgroup or _ends_sentence(text, stop.start())
    )
    for start, end in titles:
        starts.difference_update(range(start, end))
        starts.update((start, len(text) - len(text[end:].lstrip())))
    found = []
    for start, end in pairwise([*sorted(s for s in starts if s < len(text)), len(text)]):
        found.append(start)
        if end - start > LONGEST_SENTENCE:
            found.extend(_rows(text, start, end))
    return found


def is_heading(sentence: str, language: Language) -> bool:
    """Short, mostly with capital initials, and neither a row of figures nor a pointer to a page."""
    if len(sentence) > LONGEST_HEADING or (sentence[12:].islower() and sentence.count(" ", 12) > 2):
        return False
    words = sentence.split()
    initials = [word[0] for word in words if len(word) >= _SMALL_WORD]
    if not 3 * sum(map(str.isupper, initials)) >= 2 * sum(map(str.isalpha, initials)) > 0:
        return False
    if words[-1].endswith("."):
        # German gives capitals to all nouns, so any short sentence of it looks like a title.
        lower = sum([word[0].islower() for word in words])
        if lower and (language == "de" or 2 * lower > sum([word[0].isalpha() for word in words])):
            return False
    may_count = words[-1].rstrip(")")[-1:].isdigit() or "," in sentence or "'" in sentence
    return not (may_count and _FIGURES.search(sentence.rstrip()))


def lists_pages(text: str) -> bool:
    """Whether many lines end in page numbers that rise, as in a table of contents."""
    lines = text.split("\n")
    ends = [line[-16:] for line in lines if line[-1:].isdigit()]
    if len(ends) < max(4, len(lines) / 4):
        return False
    numbers = [int(found[1]) for end in ends if (found := _PAGE_NUMBER.search(end))]
    rising = sum(a <= b for a, b in pairwise(numbers))
    return len(numbers) >= max(4, len(lines) / 4) and rising >= 0.85 * (len(numbers) - 1)


def _ends_sentence(text: str, dot: int) -> bool:
    tail = text[max(dot - 16, 0) : dot]
    word = (tail.split() or [""])[-1].lstrip("(")
    if _ABBREVIATION.fullmatch(word):
        return False
    numbers_a_line = ("\n" in tail or dot <= 16) and _NUMBERING.fullmatch(tail.rpartition("\n")[2])
    return not numbers_a_line and not _ORDINAL.search(tail)


def _short_lines(text: str, language: Language) -> Iterable[int]:
    """Where lines that stand alone, such as titles and the ends of paragraphs, begin or end."""
    lines = text.split("\n")
    full = sorted(map(len, lines))[len(lines) * 4 // 5]
    limit = min(LONGEST_HEADING, max(0.75 * full, 45))
    offset = 0
    for line, following in pairwise(lines):
        start, offset = offset, offset + len(line) + 1
        if "\t" in line and _ROW_OF_FIGURES.search(line):
            yield from (start, offset)
        if len(line) >= limit or (following[:1].islower() and not is_heading(line, language)):
            continue
        if not line or line.endswith((".", ":", ";")):
            yield offset
        elif not line[0].islower() and not line.endswith(","):
            yield offset
            if is_heading(line, language):
                yield start


def _rows(text: str, start: int, end: int) -> Iterable[int]:
    while end - start > 2 * _ROWS:
        window = (start + _ROWS, start + 2 * _ROWS)
        cuts = (text.find(mark, *window) + len(mark) for mark in (";\n", "\n", " "))
        start = next((cut for cut in cuts if cut > window[0]), window[1])
        yield start
