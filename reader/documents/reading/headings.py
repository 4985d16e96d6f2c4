"""The lines that look like headings, by their number, their type or their place."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reader.documents.reading.draft import Line, body_size, line_pitch
from reader.documents.reading.numbering import Label, read_label

MAX_TITLE = 130
LARGER = 1.12  # times the size of the text
OPENING_WORDS = 7  # stand for the title of a clause that has none

_CONTENTS_LINE = re.compile(r"(?:\. ?\. ?\.[ .]*|[^\d\s§]\s)(?:[A-Z]-)?(?:\d{1,4}|[ivx]{1,5})$")
_LEADER = re.compile(r"(?:\. ?\. ?\.\s?|\t)(?:[A-Z]-)?(?:\d{1,4}|[ivx]{1,5})$")
_SEPARATOR = " \t.:-–—)"
_RUN_IN = re.compile(r"(?<!\b[A-Z])(?<!\bNo)(?<!\bInc)(?:\s?[.:](?:\s|$)|\.\s?[-–—])")
_WORD = re.compile(r"[^\W\d_]{2,}")
_CAPTION = re.compile(r"(?i:table|tableau|tabelle|tabella|fig\w*\.?|abbildung|abb\.) ?\d")
_CONTINUED = re.compile(r"(?i:\b(?:continued|cont['’]d|suite|fortsetzung|segue)\)?)$")
_STATEMENT = re.compile(
    r"(?:notes to (?:the )?)?(?:(?:condensed|consolidated|combined|group|unaudited) )*"
    r"(?:statements? of [\w ,’'()/&-]{4,70}|balance sheets?|(?:income|cash flows?) statements?"
    r"|(?<=ed )financial statements)"
    r"|(?:bilan|compte de résultat|tableau des flux de trésorerie)(?: consolidés?)?"
    r"|(?:konzern-?)?(?:bilanz|gewinn- und verlustrechnung|erfolgsrechnung|kapitalflussrechnung)"
    r"|(?:stato patrimoniale|conto economico|rendiconto finanziario)(?: consolidato)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Candidate:
    title: str
    page: int
    line: int
    position: int  # among all the lines of the document
    length: int  # in lines
    label: Label | None
    scale: float  # its type size over that of the text
    bold: bool
    capitals: bool
    titled: bool = True  # False for a numbered clause that is known by its first words
    statement: bool = False  # the title of a financial statement


def find_headings(pages: Sequence[Sequence[Line]]) -> list[Candidate]:
    sample = [line for lines in pages[:: len(pages) // 60 + 1] for line in lines if line.size]
    size = body_size(sample)
    widths = sorted(len(line.text) for line in sample) or [0]
    setting = _Setting(
        size=size,
        pitch=line_pitch(sample, size),
        full=max(min(widths[len(widths) * 3 // 4], 100), 50),
        bold_tells=sum(line.bold for line in sample) <= 0.6 * len(sample),
    )
    found: list[Candidate] = []
    position = 0
    for number, lines in enumerate(pages, 1):
        found += _Page(number, lines, position, setting).headings()
        position += len(lines)
    # "Warning", "Example 3": what comes again and again in small type divides nothing.
    repeats = Counter(_stem(c.title) for c in found if not c.label)
    return [
        c for c in found if c.label or c.statement or c.scale > 1.25 or repeats[_stem(c.title)] < 5
    ]


def _stem(title: str) -> str:
    return re.split(r"\d", title.lower(), maxsplit=1)[0]


@dataclass(frozen=True)
class _Setting:
    """How the document's ordinary text is set."""

    size: float
    pitch: float
    full: int  # the characters of a full line
    bold_tells: bool


class _Page:
    def __init__(self, number: int, lines: Sequence[Line], position: int, setting: _Setting):
        self._number, self._position, self._setting = number, position, setting
        self._indexes = [index for index, line in enumerate(lines) if line.size]
        self._lines = [lines[index] for index in self._indexes]

    def headings(self) -> Iterator[Candidate]:
        lines = self._lines
        entries = sum(
            bool(_CONTENTS_LINE.search(line.text[-16:]))
            and bool(_LEADER.search(line.text[-16:]) or read_label(line.text))
            and line.text.count("\t") < 3
            and line.text.count(" ") > 1
            for line in lines
            if line.text[-1] in "0123456789ivx"
        )
        contents = entries >= 5 and entries * 5 >= len(lines) * 2
        at, after_heading = 0, False
        while at < len(lines):
            text = lines[at].text.strip()
            found = None
            if text and not text[0].islower() and not _LEADER.search(text[-16:]):
                label = read_label(text)
                if label and not contents:
                    found = self._numbered(at, text, label, after_heading)
                elif not label:
                    found = self._unnumbered(at, text, after_heading)
            if found and not _CONTINUED.search(found.title):
                yield found
            after_heading = bool(found and found.titled)
            at += found.length if found else 1

    def _stands_out(self, line: Line) -> bool:
        setting = self._setting
        return line.size >= LARGER * setting.size or (line.bold and setting.bold_tells)

    def _spaced(self, at: int) -> bool:
        """Whether white space, or the top of a column, lies above this line."""
        if not 0 < at < len(self._lines):
            return True
        step = self._lines[at].y - self._lines[at - 1].y
        larger = max(self._lines[at].size / self._setting.size, 1)
        return step < 0 or step > 1.2 * self._setting.pitch * larger

    def _opens_paragraph(self, at: int) -> bool:
        if self._spaced(at):
            return True
        before = self._lines[at - 1].text.rstrip()
        return (
            before.endswith((".", ":", ";", "”", '"', "]"))
            or len(before) < 0.6 * self._setting.full
        )

    def _wrapped(self, at: int) -> list[str]:
        """The further lines of a title that stands out and is too long for one."""
        first, more = self._lines[at], []
        for index in range(at + 1, min(at + 3, len(self._lines))):
            line, before = self._lines[index], self._lines[index - 1]
            alike = (line.size, line.bold) == (first.size, first.bold)
            filled = len(before.text) * before.size > 0.55 * self._setting.full * self._setting.size
            if not (alike and self._stands_out(line) and (filled or line.text[0].islower())):
                break
            if self._spaced(index) or read_label(line.text) or before.text.endswith("."):
                break
            if first.text.isupper() != line.text.isupper() or _STATEMENT.fullmatch(line.text):
                break
            more.append(line.text)
        return more

    def _numbered(self, at: int, text: str, label: Label, after_heading: bool) -> Candidate | None:
        line = self._lines[at]
        number, rest = text[: label.end], text[label.end :].lstrip(_SEPARATOR)
        bare = label.kind in ("decimal", "roman", "letter")
        stands_out = self._stands_out(line)
        if not (stands_out or after_heading or self._opens_paragraph(at)):
            return None
        if line.size < 0.85 * self._setting.size or rest.count("\t") > 1:
            return None
        if not rest:
            return self._number_alone(at, text, label)
        # "Section 5 of this Agreement", "Article 6, paragraphe 1", "30 days": a sentence runs on.
        if not stands_out and (
            rest[0].islower() or rest[0] in ",;" or re.match(r"\(\w{1,3}\)", rest)
        ):
            return None
        if bare and not _WORD.search(rest) and "*" not in rest:
            return None
        lead = text[: len(text) - len(rest)]
        more = self._wrapped(at)
        whole = " ".join([rest, *more])
        title = _RUN_IN.split(whole, maxsplit=1)[0]
        ends = title != whole or len(text) < 0.85 * self._setting.full or self._spaced(at + 1)
        if stands_out and len(title) <= 2 * MAX_TITLE:
            return self._candidate(lead + title, at, 1 + len(more), label)
        if len(title) <= MAX_TITLE and _reads_as_title(title, whole, ends, worded=not bare):
            following = self._lines[at + 1].text if at + 1 < len(self._lines) else ""
            if title != whole or not following[:1].islower():
                return self._candidate(lead + title, at, 1, label)
        if label.kind in ("article", "paragraph", "section") or len(label.number) > 1:
            if not bare and lead.strip() == number and len(label.number) == 1:
                return None
            words = rest.split()
            opening = " ".join(words[:OPENING_WORDS]) + "…" * (len(words) > OPENING_WORDS)
            return self._candidate(lead + opening, at, 1, label, titled=False)
        return None

    def _number_alone(self, at: int, text: str, label: Label) -> Candidate | None:
        """ "Article 6" on a line of its own takes the next line for its title, if that is one."""
        line = self._lines[at]
        bare = label.kind in ("decimal", "roman", "letter")
        if not at and text.endswith(".") and not (self._stands_out(line) or text.isupper()):
            if not self._spaced(1) and not bare:
                return None  # the last words of a sentence from the page before
        if at + 1 < len(self._lines):
            below = self._lines[at + 1]
            title = below.text.strip()
            short = len(title) < 0.7 * self._setting.full and title[-1:] not in ".,;:"
            beyond = self._lines[at + 2].text if at + 2 < len(self._lines) else ""
            prominent = self._stands_out(below) or title.isupper()
            if (
                _WORD.match(title.lstrip('([“«" '))
                and len(title) <= 2 * MAX_TITLE
                and not read_label(title)
                and (prominent or (short and not bare and not beyond[:1].islower()))
                and (not bare or "." in text or line.size >= LARGER * self._setting.size)
            ):
                more = self._wrapped(at + 1)
                whole = " ".join([text, title, *more])
                return self._candidate(whole, at, 2 + len(more), label, like=below)
        return None if bare else self._candidate(text, at, 1, label)

    def _unnumbered(self, at: int, text: str, after_heading: bool) -> Candidate | None:
        line = self._lines[at]
        stands_out = self._stands_out(line)
        if not (stands_out or text.isupper()) or len(text) > MAX_TITLE or "\t" in text:
            return None
        if _STATEMENT.fullmatch(text):
            return self._candidate(text, at, 1, None, statement=True)
        larger = line.size >= LARGER * self._setting.size
        if (
            not (larger or after_heading or self._spaced(at))
            or line.size < 0.95 * self._setting.size
        ):
            return None
        more = self._wrapped(at)
        title = " ".join([text, *more])
        letters = sum(map(len, _WORD.findall(title)))
        if letters < max(3, 0.6 * len(title)) or len(title) > MAX_TITLE or _CAPTION.match(title):
            return None
        if (
            not title[0].isalnum()
            or title.endswith((",", ";"))
            or (title.endswith(".") and not larger)
        ):
            return None
        below = self._lines[at + 1 + len(more) :][:3]
        if below and below[0].text[0].islower() and not larger:
            return None
        if not stands_out and (
            len(title) > 0.7 * self._setting.full
            or (below and below[0].text.isupper() and not self._spaced(at + 1))
        ):
            return None
        # Names in a signature block and the headings of a table have no prose under them.
        prose = any(
            b.text.count(" ") >= 6 and "\t" not in b.text and not b.text.isupper()
            for b in below[:2]
        )
        if (
            not prose
            and line.size < 1.25 * self._setting.size
            and not (
                below
                and self._stands_out(below[0])
                and len(below) > 1
                and below[1].text.count(" ") >= 6
            )
        ):
            return None
        return self._candidate(title, at, 1 + len(more), None)

    def _candidate(
        self,
        title: str,
        at: int,
        length: int,
        label: Label | None,
        *,
        like: Line | None = None,
        titled: bool = True,
        statement: bool = False,
    ) -> Candidate:
        line, index = like or self._lines[at], self._indexes[at]
        title = " ".join(title.split()).rstrip(" :")
        return Candidate(
            title,
            self._number,
            index,
            self._position + index,
            length,
            label,
            round(line.size / self._setting.size, 2),
            line.bold and self._setting.bold_tells,
            title.isupper(),
            titled,
            statement,
        )


def _reads_as_title(title: str, whole: str, ends: bool, *, worded: bool) -> bool:
    """For a numbered line in ordinary type: whether `title`, its first phrase, names it."""
    words = title.split()
    if not ends or not words or title.endswith((",", ";")):
        return False
    long = [word for word in _WORD.findall(title) if len(word) > 3]
    if long and sum(word[0].isupper() for word in long) >= 0.75 * len(long):
        return len(words) <= 16
    if whole.endswith((".", ":")) and len(whole) <= len(title) + 2:
        return len(words) <= (8 if worded else 3)  # more is a short sentence
    return len(words) <= (6 if title != whole else 16 if worded else 9)
