"""The title that starts on a line, if one does: after a number, or known by its type alone."""

import re
from itertools import takewhile
from typing import NamedTuple

from reader.language import pattern
from reader.pages import thresholds
from reader.pages.captions import is_numbered_caption
from reader.pages.inference.setting import PageSetting
from reader.pages.numbering import BARE, Label, read_label

_SEPARATORS = " \t.:-–—)"  # between a number and its title
# The stop after a title whose clause runs on in the same line: "2.1 Rent. The tenant pays".
_RUN_IN = re.compile(r"[.:](?<!\b[A-Z]\.)(?<!\bNo\.)(?<!\bInc\.)(?<!Corp\.)(?:\s|$|[-–—])")
_WORD = re.compile(r"[^\W\d_]{2,}")
_CITATION = re.compile(rf"[,;]|\(\w{{1,3}}\)|{pattern('CITATION_GOES_ON')}\b")
_INITIAL = re.compile(r"[A-Z]\. ")
_STATEMENT = re.compile(pattern("STATEMENT_TITLES"), re.IGNORECASE)


class Title(NamedTuple):
    """The wording of a heading, as it is read from one line or several."""

    text: str  # with its number
    label: Label | None = None
    length: int = 1  # in lines
    titled: bool = True  # False for a number alone, or a clause that is known by its first words
    words_below: int = 0  # how many lines under its number the words begin


def is_statement(title: str) -> bool:
    """Whether the title names a financial statement, which is a heading in any type."""
    return bool(_STATEMENT.fullmatch(title))


def title_on_three_lines(page: PageSetting, at: int) -> Title | None:
    """The title that a manual sets as "CHAPTER", "TWO" and its words, on a line each."""
    if not (page.stands_out(at + 1) and page.stands_out(at + 2)):
        return None
    number = f"{page.text(at)} {page.text(at + 1)}"
    label = read_label(number)
    if label is None or label.end < len(number):
        return None
    return Title(f"{number} {page.text(at + 2)}", label, length=3, words_below=2)


# == After a number


def numbered_title(page: PageSetting, at: int, label: Label) -> Title | None:
    """The title of a line that opens with this label, unless the number is not a heading's."""
    text = page.text(at)
    words = text[label.end :].lstrip(_SEPARATORS)
    if _is_note_row_or_item(page, at, label, words):
        return None
    if not words:
        return _under_number(page, at, label)
    if _is_mention(page, at, words) or _is_figure_or_name(label, words):
        return None
    number = text.removesuffix(words)
    stands_out = page.stands_out(at)
    more = page.further_lines(at) if stands_out else []
    whole = " ".join([words, *more])
    phrase = _RUN_IN.split(whole, maxsplit=1)[0]
    if stands_out and len(phrase) <= thresholds.PROMINENT_TITLE_LENGTH:
        return Title(number + phrase, label, length=1 + len(more))
    ends = phrase != whole or _is_line_by_itself(page, at, label, words)
    if ends and _reads_as_title(phrase, whole, label):
        return Title(number + phrase, label)
    return _untitled_clause(number, words, label)


def _is_note_row_or_item(page: PageSetting, at: int, label: Label, words: str) -> bool:
    """Whether the number opens a footnote, a table's row, or an item of a list: "(3)"."""
    if page.is_smaller(at, thresholds.FOOTNOTE_SCALE) or words.count("\t") > 1:
        return True
    return label.kind == "bracket" and not page.stands_out(at)


def _is_mention(page: PageSetting, at: int, words: str) -> bool:
    """Whether a sentence runs on: "Section 5 of this Agreement", "Article 6, al. 1", "30 days"."""
    if page.is_large(at) or not (words[0].islower() or _CITATION.match(words)):
        return False
    # A line that is bold to its end, after white space, is no sentence however long it is.
    opens = page.has_space_above(at) and words.lstrip(", ")[:1].isupper()
    set_off = opens or page.is_shorter(at, thresholds.TITLE_LINE)
    return not (page.is_bold(at) and set_off)


def _is_figure_or_name(label: Label, words: str) -> bool:
    """Whether the number is a figure among others, or the initial of "J. P. Morgan"."""
    redacted = "*" in words
    if label.kind in BARE and not redacted and not _WORD.search(words):
        return True
    return label.kind in ("letter", "roman") and bool(_INITIAL.match(words))


def _is_line_by_itself(page: PageSetting, at: int, label: Label, words: str) -> bool:
    """Whether the words end with their line, and are not the start of a paragraph."""
    if page.starts_lower(at + 1):
        return False
    if page.is_shorter(at, thresholds.NUMBERED_TITLE_LINE) or page.has_space_above(at + 1):
        return True
    return words.isupper() and not label.has_levels


def _reads_as_title(phrase: str, whole: str, label: Label) -> bool:
    """Whether the first phrase of a numbered line in ordinary type is the name of a clause."""
    count = phrase.count(" ") + 1
    too_long = count > thresholds.TITLE_WORDS or len(phrase) > thresholds.TITLE_LENGTH
    if too_long or phrase.endswith((",", ";")):
        return False
    return _is_capitalised(phrase) or count <= _most_words(whole[len(phrase) :], label.kind in BARE)


def _is_capitalised(phrase: str) -> bool:
    long = [word for word in _WORD.findall(phrase) if len(word) > thresholds.SMALL_WORD]
    capitalised = [word for word in long if word[0].isupper()]
    return bool(long) and len(capitalised) >= thresholds.CAPITALISED_SHARE * len(long)


def _most_words(after: str, bare: bool) -> int:
    """How long a title without capitals may be, given what follows it. Longer is a sentence."""
    if not after:
        return thresholds.BARE_TITLE_WORDS if bare else thresholds.TITLE_WORDS
    if len(after) > len(". "):
        return thresholds.RUN_IN_WORDS
    return thresholds.BARE_STOPPED_TITLE_WORDS if bare else thresholds.STOPPED_TITLE_WORDS


def _untitled_clause(number: str, words: str, label: Label) -> Title | None:
    """A clause without a title goes by its first words, if its number is surely a clause's."""
    if not _numbers_a_clause(number, label):
        return None
    opening = words.split(maxsplit=thresholds.OPENING_WORDS)
    if len(opening) > thresholds.OPENING_WORDS:
        words = " ".join(opening[:-1]) + "…"
    return Title(number + words, label, titled=False)


def _numbers_a_clause(number: str, label: Label) -> bool:
    """Whether the number is like "§ 4", "Article 4." or "4.1", unlike "Article 4" in prose."""
    punctuated = bool(number[label.end :].strip())
    if label.kind == "paragraph" or (punctuated and label.kind in ("article", "section")):
        return True
    return label.has_levels and label.kind != "annex"


def _under_number(page: PageSetting, at: int, label: Label) -> Title | None:
    """A number on a line of its own takes the next line for its title, if that is one."""
    number, bare = page.text(at), label.kind in BARE
    if _is_wording(page.text(at + 1)) and _is_title_of_number(page, at, bare):
        lines = [number, page.text(at + 1), *page.further_lines(at + 1)]
        return Title(" ".join(lines), label, length=len(lines), words_below=1)
    return None if bare else Title(number, label, titled=False)


def _is_prominent(page: PageSetting, at: int) -> bool:
    return page.stands_out(at) or page.text(at).isupper()


def _is_wording(text: str) -> bool:
    """Whether a line is words, few enough for a title, and has no number of its own."""
    if len(text) > thresholds.PROMINENT_TITLE_LENGTH or not _WORD.search(text):
        return False
    return text.lstrip('([“«" ')[:1].isalpha() and not read_label(text)


def _is_title_of_number(page: PageSetting, at: int, bare: bool) -> bool:
    """Whether the line under a number is its title. A bare "12" may be a page's number."""
    prominent = _is_prominent(page, at + 1)
    if bare:
        return prominent and ("." in page.text(at) or page.is_large(at))
    unfinished = page.text(at + 1).endswith((".", ",", ";", ":")) or page.starts_lower(at + 2)
    return prominent or (page.is_shorter(at + 1, thresholds.TITLE_LINE) and not unfinished)


# == Without a number


def unnumbered_title(page: PageSetting, at: int, under_title: bool) -> Title | None:
    """The title that a line is by its type and place. `under_title` says that one stands above."""
    text = page.text(at)
    if is_statement(text):
        return Title(text)
    if not _is_set_as_title(page, at, under_title):
        return None
    more = list(takewhile(lambda line: not is_statement(line), page.further_lines(at)))
    title = Title(" ".join([text, *more]), length=1 + len(more))
    if not _is_worded_as_title(title.text):
        return None
    if page.scale(at) >= thresholds.MUCH_LARGER:
        return title
    if _is_part_of_paragraph(page, at, title):
        return None
    return title if page.is_large(at) or _prose_follows(page, at + title.length) else None


def _is_set_as_title(page: PageSetting, at: int, under_title: bool) -> bool:
    """Whether the line is large, or else bold or in capitals at the start of a paragraph."""
    too_small = page.is_smaller(at, thresholds.SMALLER)
    if too_small or "\t" in page.text(at) or not _is_prominent(page, at):
        return False
    opens_paragraph = page.has_space_above(at) and page.follows_sentence(at)
    return page.is_large(at) or under_title or opens_paragraph


def _is_worded_as_title(text: str) -> bool:
    """Whether the text is mostly letters, and neither a caption nor the middle of a sentence."""
    letters = sum(map(len, _WORD.findall(text)))
    least = max(thresholds.TITLE_LETTERS, thresholds.TITLE_LETTER_SHARE * len(text))
    if letters < least or len(text) > thresholds.TITLE_LENGTH:
        return False
    return text[0].isalnum() and not text.endswith((",", ";")) and not is_numbered_caption(text)


def _is_part_of_paragraph(page: PageSetting, at: int, title: Title) -> bool:
    """Whether the title is only a sentence in bold, or a line of a disclaimer in capitals."""
    below = at + title.length
    if title.text.endswith(".") or page.starts_lower(below):
        return True
    if page.stands_out(at):
        return False
    capitals_go_on = page.text(below).isupper() and not page.has_space_above(below)
    return capitals_go_on or not page.is_shorter(at, thresholds.TITLE_LINE)


def _prose_follows(page: PageSetting, at: int) -> bool:
    """Whether prose begins here, as it does under no signature and no header of a table."""
    first = at + 1 if page.stands_out(at) else at  # a subtitle may come between
    return page.is_prose(first) or page.is_prose(first + 1)
