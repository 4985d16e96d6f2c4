"""The lines that look like headings, by their number, their type or their place."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from reader.pages.draft import Line
from reader.pages.inference.setting import LARGER, Setting, ordinary_text
from reader.pages.numbering import BARE, Label, read_label

MAX_TITLE = 130
MUCH_LARGER = 1.25
OPENING_WORDS = 7  # stand for the title of a clause that has none

_SEPARATORS = " \t.:-–—)"
_RUN_IN = re.compile(r"[.:](?<!\b[A-Z]\.)(?<!\bNo\.)(?<!\bInc\.)(?<!Corp\.)(?:\s|$|[-–—])")
_WORD = re.compile(r"[^\W\d_]{2,}")
_CITATION = re.compile(r"[,;]|\(\w{1,3}\)|(?:Abs|Absatz|Satz|Nr|Ziff|Buchst)\b")
_INITIAL = re.compile(r"[A-Z]\. ")
_CAPTION = re.compile(r"(?i:table|tableau|tabelle|tabella|fig\w*\.?|abbildung|abb\.) ?\d")
_CONTINUED = re.compile(r"(?i:\b(?:continued|cont['’]d|\(suite|fortsetzung|\(segue)\)?)$")
_STATEMENT = re.compile(
    r"(?:notes to (?:the )?)?(?:(?:condensed|consolidated|combined|group|unaudited) )*"
    r"(?:statements? of (?:consolidated )?(?:income|operations|earnings|cash|comprehensive|profit"
    r"|financial (?:position|condition)|changes|stockholders|share(?:holders|owners)|equity)"
    r"[\w ,’'()/&-]{0,60}|balance sheets?|(?:income|cash flows?) statements?"
    r"|(?:(?<=ed )|(?<=to )|(?<=the ))financial statements)"
    r"|(?:bilan|compte de résultat|tableau des flux de trésorerie)(?: consolidés?)?"
    r"|(?:konzern-?)?(?:bilanz|gewinn- und verlustrechnung|erfolgsrechnung|kapitalflussrechnung)"
    r"|(?:stato patrimoniale|conto economico|rendiconto finanziario)(?: consolidato)?",
    re.IGNORECASE,
)


class Candidate(NamedTuple):
    title: str
    page: int
    line: int
    position: int  # among all the lines of the document
    length: int  # in lines
    label: Label | None
    scale: float  # its type size over that of ordinary text
    bold: bool
    titled: bool  # False for a number alone, or a clause that is known by its first words
    statement: bool  # the title of a financial statement
    letterhead: bool  # only the company's name stands above that title, and belongs with it


class _Title(NamedTuple):
    text: str
    length: int = 1
    titled: bool = True
    below: int = 0  # how many lines down its words begin


def find_headings(pages: Sequence[Sequence[Line]]) -> list[Candidate]:
    ordinary = ordinary_text(pages)
    found = []
    position = 0
    for number, lines in enumerate(pages, 1):
        indexes = [index for index, line in enumerate(lines) if line.size and line.text.strip()]
        page = Setting([lines[index] for index in indexes], ordinary)
        for at, label, title in _titles(page):
            text = " ".join(title.text.split()).rstrip(" :")
            scale, bold = round(page.scale(at + title.below), 2), page.bold(at + title.below)
            statement = not label and bool(_STATEMENT.fullmatch(text))
            place = (number, indexes[at], position + at, title.length)
            named = statement and at <= 2 and all(_is_name(page, above) for above in range(at))
            found.append(
                Candidate(text, *place, label, scale, bold, title.titled, statement, named)
            )
        position += len(indexes)
    return found


def _is_name(page: Setting, at: int) -> bool:
    return (page.stands_out(at) or page.text(at).isupper()) and "\t" not in page.text(at)


def _titles(page: Setting) -> Iterator[tuple[int, Label | None, _Title]]:
    contents = page.contents()
    free, after_title = 0, -1
    for at, line in enumerate(page.lines):
        if line.text[0].islower() or at < free or at in contents:
            continue
        text = line.text.strip()
        if label := read_label(text):
            opens = at == after_title or page.spaced(at) or page.after_sentence(at)
            title = _numbered(page, at, label) if opens or page.stands_out(at) else None
        elif text.isalpha() and (label := _label_on_two_lines(page, at)):
            title = _Title(" ".join(page.text(at + n) for n in range(3)), 3, below=2)
        elif len(text) <= MAX_TITLE and (at < 4 or page.stands_out(at) or text.isupper()):
            title = _unnumbered(page, at, at == after_title)
        else:
            continue
        if title:
            free = at + title.length
            after_title = free if title.titled or text == title.text else -1
            if not _CONTINUED.search(title.text[-14:]):
                yield at, label, title


def _label_on_two_lines(page: Setting, at: int) -> Label | None:
    """Manuals set "CHAPTER", "TWO" and the title on a line each."""
    both = f"{page.text(at)} {page.text(at + 1)}"
    label = read_label(both) if page.stands_out(at + 1) and page.stands_out(at + 2) else None
    return label if label and label.end == len(both) else None


def _numbered(page: Setting, at: int, label: Label) -> _Title | None:
    text, stands_out, bare = page.text(at), page.stands_out(at), label.kind in BARE
    rest = text[label.end :].lstrip(_SEPARATORS)
    if (
        page.scale(at) < 0.85
        or rest.count("\t") > 1
        or (label.kind == "bracket" and not stands_out)
    ):
        return None
    if not rest:
        return _number_alone(page, at, bare)
    # "Section 5 of this Agreement", "Article 6, paragraphe 1", "30 days": a sentence runs on.
    # A line that is bold to its end, after white space, is no sentence however long it is.
    set_off = page.short(at, 0.7) or (page.spaced(at) and rest.lstrip(", ")[:1].isupper())
    prominent = page.scale(at) >= LARGER or (stands_out and set_off)
    if not prominent and (rest[0].islower() or _CITATION.match(rest)):
        return None
    if bare and not _WORD.search(rest) and "*" not in rest:
        return None
    if label.kind in ("letter", "roman") and _INITIAL.match(rest):
        return None  # a person's name
    lead = text[: -len(rest)]
    more = page.wrapped(at) if stands_out else []
    whole = " ".join([rest, *more])
    phrase = _RUN_IN.split(whole, maxsplit=1)[0]
    if stands_out and len(phrase) <= 2 * MAX_TITLE:
        return _Title(lead + phrase, 1 + len(more))
    alone = page.short(at, 0.85) or page.spaced(at + 1) or (rest.isupper() and not label.number[1:])
    ends = phrase != whole or (alone and not page.text(at + 1)[:1].islower())
    if ends and _reads_as_title(phrase, whole, bare):
        return _Title(lead + phrase)
    punctuated = label.kind in ("article", "paragraph", "section") and lead[label.end :].strip()
    if punctuated or label.kind == "paragraph" or (label.number[1:] and label.kind != "annex"):
        words = rest.split(maxsplit=OPENING_WORDS)[:-1]
        cut = len(words) == OPENING_WORDS
        return _Title(lead + (" ".join(words) + "…" if cut else rest), titled=False)
    return None


def _reads_as_title(phrase: str, whole: str, bare: bool) -> bool:
    """For a numbered line in ordinary type: whether its first phrase names it."""
    count = phrase.count(" ") + 1
    if count > 16 or len(phrase) > MAX_TITLE or phrase.endswith((",", ";")):
        return False
    long = [word for word in _WORD.findall(phrase) if len(word) > 3]
    if long and sum(word[0].isupper() for word in long) >= 0.75 * len(long):
        return True
    if phrase == whole:
        return not bare or count <= 9
    return count <= (6 if len(whole) > len(phrase) + 2 else 3 if bare else 8)  # or a sentence


def _number_alone(page: Setting, at: int, bare: bool) -> _Title | None:
    """A number on a line of its own takes the next line for its title, if that is one."""
    text, below = page.text(at), page.text(at + 1)
    prominent = page.stands_out(at + 1) or below.isupper()
    if text.endswith(".") and not (
        at or bare or prominent or page.stands_out(at) or text.isupper()
    ):
        return None  # the last words of a sentence from the page before
    worded = (
        below.lstrip('([“«" ')[:1].isalpha() and _WORD.search(below) and len(below) <= 2 * MAX_TITLE
    )
    if worded and not read_label(below):
        if bare:
            fits = prominent and ("." in text or page.scale(at) >= LARGER)
        else:
            unfinished = below[-1] in ".,;:" or page.text(at + 2)[:1].islower()
            fits = prominent or (page.short(at + 1, 0.7) and not unfinished)
        if fits:
            more = page.wrapped(at + 1)
            return _Title(" ".join([text, below, *more]), 2 + len(more), below=1)
    return None if bare else _Title(text, titled=False)


def _unnumbered(page: Setting, at: int, after_title: bool) -> _Title | None:
    text, scale, stands_out = page.text(at), page.scale(at), page.stands_out(at)
    if _STATEMENT.fullmatch(text):
        return _Title(text)
    if "\t" in text or scale < 0.95 or not (stands_out or text.isupper()):
        return None
    if scale < LARGER and not (after_title or (page.spaced(at) and page.after_sentence(at))):
        return None
    more = list(takewhile(lambda line: not _STATEMENT.fullmatch(line), page.wrapped(at)))
    title, below = " ".join([text, *more]), at + 1 + len(more)
    if sum(map(len, _WORD.findall(title))) < max(3, 0.6 * len(title)) or len(title) > MAX_TITLE:
        return None
    if _CAPTION.match(title) or not title[0].isalnum() or title.endswith((",", ";")):
        return None
    if scale >= MUCH_LARGER:
        return _Title(title, 1 + len(more))
    if title.endswith(".") or page.text(below)[:1].islower():
        return None
    in_capitals = page.text(below).isupper() and not page.spaced(below)
    if not stands_out and (in_capitals or not page.short(at, 0.7)):
        return None
    # The names in a signature block and the headings of a table have no prose under them.
    below += page.stands_out(below)
    introduces = page.is_prose(below) or page.is_prose(below + 1) or scale >= LARGER
    return _Title(title, 1 + len(more)) if introduces else None
