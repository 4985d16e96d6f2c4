"""A query as typed, with its other wordings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse

from reader.errors import ReaderError
from reader.language import Language, pattern, patterns
from reader.language.dates import read_period
from reader.language.folding import fold, plain
from reader.language.quotes import letters
from reader.language.small_words import STOP_WORDS
from reader.search.words.terms import LABELS, words_of

LONGEST_QUERY = 2_000  # characters, of each wording
MOST_WORDINGS = 20
MOST_ROW_WORDS = 8
QUESTION_WORDS = 6  # outside quote marks

# A mark opens a phrase only at the start of a word: elsewhere it is an apostrophe, or inches.
_DOUBLE = '"“”„‟«»‹›'
_PHRASE = re.compile(
    rf"(?<!\w)[{_DOUBLE}]([^{_DOUBLE}]+)[{_DOUBLE}]"
    r"|(?<!\w)['‘‚](\w(?:[^'‘’]|(?<=\w)['’](?=\w))*)['’‘](?!\w)"
)
_LABEL = re.compile(rf"((?<=\w )(?:{'|'.join(LABELS)})|\bIT)(?![\w'’])|(?<=\w )([a-z])\W*$")
_CODE = re.compile(r"(?=.*\d)\S{5,}")  # longer than a year
# The digits of 2026-0412 or RE-48213, but no span of years.
_SERIAL = re.compile(
    r"(?<!\d)(?<!\d[.,'/-])(?!(?:19|20)\d\d[-/](?:19|20)?\d\d\b)"
    r"((?=(?:\d[-/]?){6})\d+(?:[-/]\d+)+|(?<=[^\W\d]-)\d{5,})(?![.,']?\d)"
)
_DURATION = re.compile(rf"\d (?:{'|'.join(patterns('TIME_UNITS').values())})\b")
_AROUND = re.compile(r"^(?:n[o°]\.|nr\.|n°|\W)+|\W+$")
_ASKING = re.compile(rf"(?i)\b{pattern('ASKING')}\b(?=.*\w)")
_FISCAL_YEAR = re.compile(r"(?i)\bfy ?'?(?=\d\d\b)")

Attempts = Sequence[Sequence[Sequence[str]]]  # in each, a row has all the words of one list


@dataclass(frozen=True)
class Wording:
    text: str
    words: Sequence[str]  # with the stop words, unless they tell its language
    phrases: Sequence[str]
    loose: frozenset[str]  # the words outside the phrases
    language: Language | None  # if its small words tell
    serials: frozenset[str]  # of its words, those like 2026-0412: a page must have one

    def phrases_in(self, language: Language) -> Sequence[str]:
        """An index lacks stop words, but the text has them: alone, they are a phrase."""
        small = STOP_WORDS[language].issuperset(word.lower() for word in self.words)
        return self.phrases or ([self.text.strip()] if small else [])

    @property
    def question(self) -> bool:
        """Its phrases are only terms inside a question, which a page need not have."""
        return bool(self.phrases) and len(self.loose) >= QUESTION_WORDS


@dataclass(frozen=True)
class Query:
    wordings: Sequence[Wording]  # the first is `query` itself
    asked: str | None  # the kind of figure that would answer it

    @property
    def text(self) -> str:
        return self.wordings[0].text


def parse_query(text: str, wordings: Sequence[str] = ()) -> Query:
    if len(wordings) > MOST_WORDINGS:
        raise ReaderError(f"wordings has {len(wordings):,}; give the best {MOST_WORDINGS}.")
    first, *others = map(_wording, dict.fromkeys([text, *wordings]))
    if not first.words:
        raise ReaderError("query has no letter or digit. Give words to look for, or a question.")
    folded = plain(text)
    asked = next((kind for kind, asks in _asks().items() if asks.search(folded)), None)
    if asked == "duration" and "?" not in text and _DURATION.search(text.lower()):
        asked = None  # it gives one, and asks for none
    return Query([first, *(other for other in others if other.words)], asked)


@cache
def _asks() -> dict[str, re.Pattern[str]]:
    return {kind: re.compile(rf"\b(?:{asks})\b") for kind, asks in patterns("ASKS").items()}


def _wording(text: str) -> Wording:
    if len(text) > LONGEST_QUERY:
        raise ReaderError(
            f"query or a wording has {len(text):,} characters; the limit is {LONGEST_QUERY:,}. "
            "Give its key words, or check a long passage with verify_quote."
        )
    phrases = [p.strip() for found in _PHRASE.findall(text) for p in found if letters(p)]
    subject = text if phrases else _FISCAL_YEAR.sub("FY20", _ASKING.sub(" ", text))
    serials = frozenset(filterfalse(read_period, _SERIAL.findall(_PHRASE.sub(" ", text))))
    words = [
        word
        for at, piece in enumerate(_LABEL.split(subject))  # text, capital, last letter, text...
        for part in _SERIAL.split(piece or "")
        for word in ([part] if part in serials else words_of(part))
        for word in [word.upper() if at % 3 and word.upper() in LABELS else word]
    ]
    # Asked in French, an English document must not match "de" and "le". Two small words tell a
    # language, or one of its own that opens a question.
    likeliest = max(STOP_WORDS, key=lambda name: len(STOP_WORDS[name].intersection(words)))
    stop_words = STOP_WORDS[likeliest]
    opens = "?" in text and sum(not own.isdisjoint(words[:1]) for own in STOP_WORDS.values()) == 1
    language = likeliest if len(stop_words.intersection(words)) >= (1 if opens else 2) else None
    if language and not stop_words.issuperset(words):
        words = [word for word in words if word not in stop_words]
    loose = serials.union(words_of(_PHRASE.sub(" ", text)))
    return Wording(text, words, list(dict.fromkeys(phrases)), loose, language, serials)


def attempts(wordings: Sequence[str]) -> Attempts:
    """What a table's row may hold: a whole wording; failing that its words; or else its codes."""
    whole, words, codes = [], [], []
    for typed in dict.fromkeys(map(fold, wordings)):
        if text := typed.strip(f"{_DOUBLE} "):
            whole.append([text])
            own = list(dict.fromkeys(text.split())) if text == typed else []
            words += [own] * (1 < len(own) <= MOST_ROW_WORDS)
            found = [code for word in own if _CODE.fullmatch(code := _AROUND.sub("", word))]
            codes += [found] if found and found != own else []
    return whole, words, codes
