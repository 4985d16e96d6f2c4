"""A query as typed, with its other wordings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from itertools import filterfalse

from reader.errors import ReaderError
from reader.language import Language, pattern, patterns
from reader.language.dates import read_period
from reader.language.figures import YEAR
from reader.language.folding import fold, plain
from reader.language.quotes import letters
from reader.language.small_words import FRAMING, STOP_WORDS
from reader.search import thresholds
from reader.search.numbers import close_references
from reader.search.terms import LABELS, words_of

# A mark opens a phrase only at the start of a word: elsewhere it is an apostrophe, or inches.
_DOUBLE_QUOTES = '"“”„‟«»‹›'
_PHRASE = re.compile(
    rf"(?<!\w)[{_DOUBLE_QUOTES}]([^{_DOUBLE_QUOTES}]+)[{_DOUBLE_QUOTES}]"
    r"|(?<!\w)['‘‚](\w(?:[^'‘’]|(?<=\w)['’](?=\w))*)['’‘](?!\w)"
)
# The letter of "Annexe A", or of "annexe a" at the end of a wording.
_LABEL = re.compile(
    rf"(?P<capital>(?<=\w )(?:{'|'.join(LABELS)})|\bIT)(?![\w'’])|(?<=\w )(?P<last>[a-z])\W*$"
)
# The digits of 2026-0412, RE-48213 or a long reference, but no span of years.
_SERIAL = re.compile(
    rf"(?<!\d)(?<!\d[.,'/-])(?!{YEAR}[-/](?:{YEAR}|\d\d)\b)"
    r"((?=(?:\d[-/]?){6})\d+(?:[-/]\d+)+|(?<=[^\W\d]-)\d{5,}"
    rf"|\d{{{thresholds.SURE_REFERENCE},}})(?![.,']?\d)"
)
# A reference, or an amount with its cents. Quote marks around it would only tie it to one spelling.
_QUOTED_FIGURE = re.compile(
    rf"[{_DOUBLE_QUOTES}](\w*\d{{{thresholds.SURE_REFERENCE}}}\w*|\d[\d',]*[.,]\d\d)"
    rf"[{_DOUBLE_QUOTES}]"
)
_CODE = re.compile(r"(?=.*\d)\S{5,}")  # has a digit, and is longer than a year
_AROUND_CODE = re.compile(rf"^(?:{pattern('NUMBER_SIGNS')}|\W)+|\W+$")
_DURATION = re.compile(rf"\d (?:{'|'.join(patterns('TIME_UNITS').values())})\b")
_ASKING = re.compile(rf"(?i)\b{pattern('ASKING')}\b(?=.*\w)")
_ANY_STOP_WORDS = frozenset().union(*STOP_WORDS.values())
_SHORT_FISCAL_YEAR = re.compile(rf"(?i)\b({pattern('FISCAL_YEAR')}) ?'?(?=\d\d\b)")


@dataclass(frozen=True)
class QueryWording:
    """One way of putting a query."""

    text: str
    words: Sequence[str]  # with the stop words, unless they tell its language
    phrases: Sequence[str]  # what stands between quote marks
    unquoted: frozenset[str]  # the words outside the phrases
    language: Language | None  # if its stop words tell
    serials: frozenset[str]  # of its words, those like 2026-0412: a page must have one

    @cached_property
    def key_words(self) -> list[str]:
        """Its words that are a stop word in no language."""
        return [word for word in dict.fromkeys(self.words) if word not in _ANY_STOP_WORDS]

    @property
    def subject_words(self) -> list[str]:
        """Its key words, without those like "clause", unless it has no others."""
        return [word for word in self.key_words if word not in FRAMING] or self.key_words

    def phrases_in(self, language: Language) -> Sequence[str]:
        """Its phrases. A wording of stop words alone is a phrase, since no index has them."""
        if self.phrases:
            return self.phrases
        only_stop_words = STOP_WORDS[language].issuperset(word.lower() for word in self.words)
        return [self.text.strip()] if only_stop_words else []

    @property
    def quotes_inside_question(self) -> bool:
        """Whether its phrases are only terms inside a question, which a page need not have."""
        return bool(self.phrases) and len(self.unquoted) >= thresholds.QUESTION_WORDS


@dataclass(frozen=True)
class SearchQuery:
    wordings: Sequence[QueryWording]  # the first is `query` itself
    asked_figure: str | None  # the kind of figure that would answer it, like "duration"

    @property
    def text(self) -> str:
        return self.wordings[0].text

    def as_typed(self, word: str) -> str:
        """A folded word with the capitals and accents that the query gives it."""
        typed = re.findall(r"\w+", self.text)
        return next((spelling for spelling in typed if words_of(spelling) == [word]), word)


class CellAttempt(IntEnum):
    """What of a wording is looked for in a table's rows. Each is tried if those before fail."""

    WHOLE = 0
    WORDS = 1
    CODES = 2


Attempts = dict[CellAttempt, list[list[str]]]  # in each, a row must have all the words of one list


def parse_query(text: str, wordings: Sequence[str] = ()) -> SearchQuery:
    """A query for documents. Other wordings that have no word are left out."""
    if len(wordings) > thresholds.MOST_WORDINGS:
        raise ReaderError(
            f"wordings has {len(wordings):,}; give the best {thresholds.MOST_WORDINGS}."
        )
    first, *others = map(_parse_wording, dict.fromkeys([text, *wordings]))
    if not first.words:
        raise ReaderError("query has no letter or digit. Give words to look for, or a question.")
    return SearchQuery([first, *(other for other in others if other.words)], _asked_figure(text))


def parse_attempts(wordings: Sequence[str]) -> Attempts:
    """A query for tables. A wording in quote marks is only looked for whole."""
    attempts: Attempts = {attempt: [] for attempt in CellAttempt}
    for typed in dict.fromkeys(map(fold, wordings)):
        text = typed.strip(f"{_DOUBLE_QUOTES} ")
        if not text:
            continue
        attempts[CellAttempt.WHOLE].append([text])
        if (closed := close_references(text)) != text:
            attempts[CellAttempt.WHOLE].append([closed])
        if text != typed:
            continue
        words = list(dict.fromkeys(closed.split()))
        if 1 < len(words) <= thresholds.MOST_ROW_WORDS:
            attempts[CellAttempt.WORDS].append(words)
        if (codes := _codes_among(words)) and codes != words:
            attempts[CellAttempt.CODES].append(codes)
    return attempts


def _codes_among(words: Sequence[str]) -> list[str]:
    """The words like "2026-0412", without punctuation or a number sign around them."""
    return list(filter(_CODE.fullmatch, (_AROUND_CODE.sub("", word) for word in words)))


def _asked_figure(text: str) -> str | None:
    """The kind of figure that the text asks for. "3 months" gives a duration, and asks for none."""
    folded = plain(text)
    kind = next((kind for kind, asks in _asking_patterns().items() if asks.search(folded)), None)
    if kind == "duration" and "?" not in text and _DURATION.search(text.lower()):
        return None
    return kind


@cache
def _asking_patterns() -> dict[str, re.Pattern[str]]:
    return {kind: re.compile(rf"\b(?:{asks})\b") for kind, asks in patterns("ASKS").items()}


def _parse_wording(text: str) -> QueryWording:
    if len(text) > thresholds.LONGEST_QUERY:
        raise ReaderError(
            f"query or a wording has {len(text):,} characters; the limit is "
            f"{thresholds.LONGEST_QUERY:,}. Give its key words, or check a long passage with "
            "verify_quote."
        )
    text = _with_bare_figures(text)
    phrases, unquoted = _phrases(text), _PHRASE.sub(" ", text)
    serials = frozenset(filterfalse(read_period, _SERIAL.findall(unquoted)))
    words = _words_with_labels(text if phrases else _subject(text), serials)
    language = _language_by_stop_words(words, is_question="?" in text)
    # Asked in French, an English document must not match "de" and "le".
    if language and not STOP_WORDS[language].issuperset(words):
        words = [word for word in words if word not in STOP_WORDS[language]]
    return QueryWording(text, words, phrases, serials.union(words_of(unquoted)), language, serials)


def _with_bare_figures(text: str) -> str:
    """The text with each reference in one piece, unless it is part of a longer phrase."""

    def bare(quoted: re.Match[str]) -> str:
        figure = _QUOTED_FIGURE.fullmatch(close_references(quoted[0]))
        return figure[1] if figure else quoted[0]

    text = _PHRASE.sub(bare, text)
    return text if _PHRASE.search(text) else close_references(text)


def _phrases(text: str) -> list[str]:
    quoted = (double or single for double, single in _PHRASE.findall(text))
    return list(dict.fromkeys(phrase.strip() for phrase in quoted if letters(phrase)))


def _subject(text: str) -> str:
    """The text without words that only ask, like "how much", and with "FY24" as "FY2024"."""
    return _SHORT_FISCAL_YEAR.sub(r"\g<1>20", _ASKING.sub(" ", text))


def _words_with_labels(text: str, serials: frozenset[str]) -> list[str]:
    """The words, in which a label is in capitals, so that it is not taken for a stop word."""
    words: list[str] = []
    end = 0
    for found in _LABEL.finditer(text):
        label = found["capital"] or found["last"]
        words += _words_with_serials(text[end : found.start()], serials)
        words.append(label.upper() if label.upper() in LABELS else label)
        end = found.end()
    return words + _words_with_serials(text[end:], serials)


def _words_with_serials(text: str, serials: frozenset[str]) -> list[str]:
    """The words, in which a serial number stays in one piece."""
    words: list[str] = []
    for part in _SERIAL.split(text):
        words += [part] if part in serials else words_of(part)
    return words


def _language_by_stop_words(words: Sequence[str], is_question: bool) -> Language | None:
    """Two stop words tell a language, and so does one that opens a question in no other."""
    counts = {name: len(stop_words.intersection(words)) for name, stop_words in STOP_WORDS.items()}
    likeliest = max(counts, key=counts.__getitem__)
    if counts[likeliest] >= thresholds.TELLING_STOP_WORDS:
        return likeliest
    of_first_word = [name for name in STOP_WORDS if words and words[0] in STOP_WORDS[name]]
    return likeliest if is_question and len(of_first_word) == 1 else None
