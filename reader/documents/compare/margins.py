"""One version's running headers and footers: each line once, without its page number."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from reader.documents.compare.layout import page_span
from reader.documents.compare.version_text import VersionText, split_words
from reader.facts.prose import Prose
from reader.language.quotes import Span
from reader.pages.document import Document, RunningLine
from reader.pages.running.leftovers import Leftover
from reader.pages.running.page_numbers import without_page_number
from reader.pages.running.remarks import MARGIN_LINE


@dataclass(eq=False)
class MarginLine:
    text: str
    phrase: str  # as `phrase_of` gives it
    at_foot: bool
    pages: list[int] = field(default_factory=list)  # as a RunningLine has them
    spans: list[Span] = field(default_factory=list)  # of the prose that it runs over, if known

    @property
    def words(self) -> list[str]:
        return self.phrase.split()

    @property
    def section(self) -> str:
        """What rows call its place."""
        return "Running footer" if self.at_foot else "Running header"

    def runs_over(self, offset: int) -> bool:
        """Whether it may run over this offset of the prose."""
        after = bisect_right(self.spans, offset, key=lambda span: span[0])
        return not self.spans or (after > 0 and offset < self.spans[after - 1][1])


class Margins:
    """The headers and footers of a version, whether taken out of its text or left over."""

    def __init__(self, version: VersionText, leftovers: Sequence[Leftover]) -> None:
        self.version, self.document = version, version.prose.document
        running = [*self.document.running_lines, *map(self._as_running, leftovers)]
        self._by_phrase = _merged(version.prose, running)
        self.lines = list(self._by_phrase.values())
        # Word's first pages have theirs in the text, and are compared there.
        in_text = (line[0] for line in MARGIN_LINE.finditer(version.prose.text))
        self._of_first_pages = phrase_of(" ".join(in_text))
        self._all_words = phrase_of(" ".join(line.text for line in self.lines))
        self.chapter_names = _chapter_names(self.document, self.lines)

    def _as_running(self, line: Leftover) -> RunningLine:
        page = self.document.pages[line.page - 1]
        text = without_page_number(line.text, [str(page.number), page.label or ""])
        return RunningLine(text, [page.number], at_foot=line.start > len(page.text) - line.end)

    def has(self, line: MarginLine) -> bool:
        """Whether the line's words stand in a row anywhere in these margins.

        One format gives as a single line what another gives as several.
        """
        return line.phrase in self._all_words or line.phrase in self._of_first_pages

    def twins_of(self, line: MarginLine) -> list[MarginLine]:
        """The lines here that are this line, or else that hold it or a part of it."""
        if twin := self._by_phrase.get(line.phrase):
            return [twin]
        if not self.has(line) or line.phrase in self._of_first_pages:
            return []
        return [one for one in self.lines if one.phrase in line.phrase or line.phrase in one.phrase]

    @property
    def are_placed(self) -> bool:
        """Whether the file tells where each line runs. The only header or footer needs no place."""
        sides = [line.at_foot for line in self.lines]
        return all(line.spans or sides.count(line.at_foot) == 1 for line in self.lines)


def phrase_of(text: str) -> str:
    """The words of a text, with a space on each side of each. Their case is mere style."""
    return " ".join(["", *split_words(text.casefold()), ""])


def _merged(prose: Prose, running: Iterable[RunningLine]) -> dict[str, MarginLine]:
    """The lines that have words, by their phrase, in reading order."""
    lines: dict[str, MarginLine] = {}
    for one in sorted(running, key=lambda line: line.pages[0]):
        if (phrase := phrase_of(one.text)).strip():
            line = lines.setdefault(phrase, MarginLine(one.text, phrase, one.at_foot))
            line.pages += one.pages
            line.spans += _spans(prose, one)
    for line in lines.values():
        line.spans.sort()
    return lines


def _spans(prose: Prose, line: RunningLine) -> list[Span]:
    if prose.document.paginated:
        return [page_span(prose, page) for page in line.pages]
    return [(prose.offset(*start), prose.offset(*end)) for start, end in line.stretches]


def _chapter_names(document: Document, lines: Sequence[MarginLine]) -> set[MarginLine]:
    """The lines that name the chapter at hand, in a document whose pages do so."""
    headings = {phrase_of(section.heading) for section in document.sections}
    names = {line for line in lines if line.phrase in headings}
    return names if document.paginated and len(names) > 1 else set()
