"""A query as typed, and the positions in one document where each of its words stands."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

from reader.errors import ReaderError
from reader.language import Language
from reader.language.quotes import letters
from reader.language.small_words import FRAMING, STOP_WORDS
from reader.search.answers import Asked, asked_for, without_asking
from reader.search.glossary import other_names
from reader.search.index import Index
from reader.search.words.terms import JOINED, LABELS, Terms, without_umlauts, words_of

LONGEST_QUERY = 2_000  # characters
QUESTION_WORDS = 6  # outside quote marks
FRAMING_WEIGHT = 0.3
OTHER_NAME_WEIGHT = 0.7
SHORTEST_PART = 4  # letters in a part of a compound

# A mark opens a phrase only at the start of a word: elsewhere it is an apostrophe, or inches.
_DOUBLE = '"“”„‟«»‹›'
_PHRASE = re.compile(
    rf"(?<!\w)[{_DOUBLE}]([^{_DOUBLE}]+)[{_DOUBLE}]"
    r"|(?<!\w)['‘‚](\w(?:[^'‘’]|(?<=\w)['’](?=\w))*)['’‘](?!\w)"
)
_LABEL = re.compile(rf"((?<=\w )(?:{'|'.join(LABELS)})|\bIT)(?![\w'’])|(?<=\w )([a-z])\W*$")
# A notice period goes by either name, and a question tends to use the first.
_ALSO_CALLED = {"delai": "preavis", "termine": "preavviso"}


@dataclass(frozen=True)
class Query:
    text: str
    words: Sequence[str]  # with the stop words, since those depend on the document
    phrases: Sequence[str]  # each must stand on a page as it is...
    question: bool  # ...unless they are only words quoted inside a whole question
    loose: frozenset[str]  # the words outside the phrases
    asked: Asked | None
    language: Language | None  # if its small words tell


def parse_query(text: str) -> Query:
    if len(text) > LONGEST_QUERY:
        raise ReaderError(
            f"query has {len(text):,} characters; the limit is {LONGEST_QUERY:,}. "
            "Give its key words, or check a long passage with verify_quote."
        )
    pieces = _LABEL.split(without_asking(text))  # text, capital, last letter, text...
    words = [
        word
        for at, piece in enumerate(pieces)
        for word in words_of(piece or "")
        for word in [word.upper() if at % 3 and word.upper() in LABELS else word]
    ]
    if not words:
        raise ReaderError("query has no letter or digit. Give words to look for, or a question.")
    phrases = [p.strip() for found in _PHRASE.findall(text) for p in found if letters(p)]
    loose = frozenset(words_of(_PHRASE.sub(" ", text)))
    question = bool(phrases) and len(loose) >= QUESTION_WORDS
    # Asked in French, an English document must not match "de" and "le".
    likeliest = max(STOP_WORDS, key=lambda name: len(STOP_WORDS[name].intersection(words)))
    stop_words = STOP_WORDS[likeliest]
    language = likeliest if len(stop_words.intersection(words)) >= 2 else None
    if language and not stop_words.issuperset(words):
        words = [word for word in words if word not in stop_words]
    phrases = list(dict.fromkeys(phrases))
    return Query(text, words, phrases, question, loose, asked_for(text), language)


@dataclass(frozen=True)
class Wanted:
    """One thing that a query looks for."""

    name: str  # the same in every document, so that its rarity can be judged over them all
    positions: Sequence[int]  # rising
    weight: float = 1.0


@dataclass
class Lookup:
    words: dict[str, Sequence[int]] = field(default_factory=dict)  # each word, in any form
    wanted: list[Wanted] = field(default_factory=list)
    pairs: list[tuple[int, int]] = field(default_factory=list)  # of `wanted`: side by side if asked


def look_up(query: Query, index: Index) -> Lookup:
    terms = Terms(index.language)
    words = [word for word in query.words if word in LABELS or terms[word]]
    keys = [word if word in LABELS else terms[word] for word in words]
    joined = _written_as_one(query.words, terms, index)
    lookup = Lookup()
    numbers: dict[str, int] = {}
    for key, count in Counter(keys).items():
        word = words[keys.index(key)]
        own = _merged([_spelled_any_way(word, key, terms, index), *joined.get(word, ())])
        forms = _merged([own, *map(index.positions_of, _compounds_of(key, index))])
        lookup.words[word] = forms
        if word in _ALSO_CALLED:
            forms = _merged([forms, index.positions_of(terms[_ALSO_CALLED[word]])])
        numbers[key] = len(lookup.wanted)
        weight = FRAMING_WEIGHT if word in FRAMING else count**0.5
        if len(forms) == len(own) or not own:
            lookup.wanted.append(Wanted(word, forms, weight))
        else:
            lookup.wanted += [
                Wanted(word, forms, 0.6 * weight),
                Wanted(f"={word}", own, 0.4 * weight),
            ]
        if parts := _parts_of(word, terms, index):
            lookup.pairs.append((len(lookup.wanted), len(lookup.wanted) + 1))
            for part in parts:
                holding = map(index.positions_of, [part, *_compounds_of(part, index)])
                lookup.wanted.append(Wanted(f"+{part}", _merged(holding), 0.6))
    neighbours = dict.fromkeys((numbers[a], numbers[b]) for a, b in pairwise(keys) if a != b)
    lookup.pairs += neighbours
    for name in other_names(query.text, index.language) if not query.phrases else ():
        _add_name([terms[word] for word in name if terms[word]], index, numbers, lookup)
    return lookup


def _add_name(name: list[str], index: Index, numbers: dict[str, int], lookup: Lookup) -> None:
    """Only where it stands whole, in either order: its words alone mean something else."""
    first, *others = map(index.positions_of, name)
    near = [
        {at + step for at in other for step in range(-len(name), len(name))} for other in others
    ]
    found = [at for at in first if all(at in places for places in near)]
    if found and not numbers.keys() >= set(name):
        lookup.wanted.append(Wanted(" ".join(name), found, OTHER_NAME_WEIGHT * len(name)))


def only_stop_words(query: Query, language: Language) -> bool:
    return STOP_WORDS[language].issuperset(word.lower() for word in query.words)


def _merged(lists: Iterable[Sequence[int]]) -> Sequence[int]:
    filled = [positions for positions in lists if positions]
    return filled[0] if len(filled) == 1 else sorted(set(chain.from_iterable(filled)))


def _spelled_any_way(word: str, term: str, terms: Terms, index: Index) -> Sequence[int]:
    if term[0].isdigit():
        return _merged([index.positions_of(term), _in_groups(term, index)])
    if term not in index and JOINED + term not in index:
        term = terms[without_umlauts(word)]  # a German name in another language's text
    return _merged([index.positions_of(term), index.positions_of(JOINED + term)])


def _in_groups(number: str, index: Index) -> list[int]:
    """Where 12500 is written "12 500"."""
    if not number.isdecimal() or not 4 <= len(number) <= 15:
        return []
    first, *groups = f"{int(number):,}".split(",")
    found = set(index.positions_of(first))
    for step, group in enumerate(groups, 1):
        found.intersection_update(position - step for position in index.positions_of(group))
    return sorted(found)


def _written_as_one(
    words: Sequence[str], terms: Terms, index: Index
) -> dict[str, list[Sequence[int]]]:
    """Where "noncompete" stands for both words of "non-compete", and 12'500 for "12 500"."""
    found: dict[str, list[Sequence[int]]] = {}
    for a, b in pairwise(words):
        joins = (a + b).isalpha() or ((a + b).isdecimal() and len(b) == 3)
        if joins and terms[a + b] not in (terms[a], terms[b]) and terms[a + b] in index:
            for word in (a, b):
                found.setdefault(word, []).append(index.positions_of(terms[a + b]))
    return found


def _compounds_of(term: str, index: Index) -> list[str]:
    """German words that hold this one: Kündigungsfrist and Teilkündigung for Kündigung."""
    if index.language != "de" or len(term) < SHORTEST_PART or not term.isalpha():
        return []
    return [
        other
        for other in index.terms_holding(term)
        if len(other) >= len(term) + 3
        and not other.startswith(JOINED)
        and (len(term) > SHORTEST_PART or other.startswith(term) or other.endswith(term))
    ]


def _parts_of(word: str, terms: Terms, index: Index) -> tuple[str, ...]:
    """The two terms of a German compound, split where the document knows both."""
    if index.language != "de" or not word.isalpha() or len(word) > 60:
        return ()
    splits = [
        (terms[word[:cut]], terms[word[cut:]])
        for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
    ]

    def known(part: str) -> int:
        return 2 if part in index else bool(_compounds_of(part, index))

    likely = [
        (known(a) + known(b), min(len(a), len(b)), a, b)
        for a, b in splits
        if min(len(a), len(b)) >= SHORTEST_PART and (a in index or b in index)
    ]
    best = max(likely, default=None)
    return best[2:] if best and best[0] >= 3 else ()
