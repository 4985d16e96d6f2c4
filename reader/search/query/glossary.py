"""What a query's words are also called, in each language. The names are in the vocabularies.

A notion, like the notice period, has names in each language: "préavis", "délai de congé".
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from reader.language import Language, by_language
from reader.language.folding import plain
from reader.search import thresholds
from reader.search.query.compounds import Compounds
from reader.search.query.parse import QueryWording
from reader.search.terms import Form, Forms, terms_for, without_umlauts, words_of


class NamedNotion(NamedTuple):
    notion: str
    words: list[str]  # those of a wording that name it
    language: Language  # in which they do


def notions_in(
    wording: QueryWording, text_language: Language, compounds: Compounds
) -> Iterator[NamedNotion]:
    """Each notion that the wording names.

    "Location" is a lease only in French. So a name counts in the text's main language, in the
    wording's, or if one of its words is in a passage of that language or nowhere in the text.
    """
    words = [word.lower() for word in wording.words]
    lacking = set(filter(compounds.text_lacks, words))
    for language in by_language("GLOSSARY"):
        if language in (text_language, wording.language):
            yield from _notions_named(words, language)
        elif telling := lacking.union(compounds.found_in(language, words)):
            found = _notions_named(words, language)
            yield from (named for named in found if telling.intersection(named.words))


@cache
def forms_of(notion: str, language: Language) -> Forms:
    """The terms of each name that a notion has in this language."""
    return tuple(dict.fromkeys(_form(name, language) for name in _names(language).get(notion, ())))


@cache
def number_forms(language: Language) -> dict[str, Forms]:
    """The small numbers that are written as one word, by their digits."""
    found: dict[str, Forms] = {}
    for word, number in by_language("NUMBERS").get(language, {}).items():
        is_small_word = number in thresholds.SPELLED_NUMBERS and word.isalpha()
        if is_small_word and (term := terms_for(language)[word]):
            found[str(number)] = (*found.get(str(number), ()), (term,))
    return found


def spelled(digits: str, language: Language) -> Forms:
    """The terms of a small number as a word; none for other numbers."""
    return number_forms(language).get(digits, ())


@cache
def statement_of(notion: str) -> str | None:
    """The financial statement that this notion is, or has its figure in."""
    statements: dict[str, str] = by_language("STATEMENTS")["en"]
    holding = (name for name, lines in statements.items() if notion in [name, *lines.split(", ")])
    return next(holding, None)


def _notions_named(words: Sequence[str], language: Language) -> Iterator[NamedNotion]:
    """The notions that these words name in one language, but none inside a longer name."""
    names = _names_opening_like(words, language)
    if not names:
        return
    terms = terms_for(language)
    key_words = [word for word in words if terms[word]]
    typed = [terms[word] for word in key_words]
    places = {
        (start, notion, end)
        for notion, name in names
        for start, end in _spans_of(_form(name, language), typed)
    }
    spans = [set(range(start, end)) for start, _, end in places]
    for start, notion, end in sorted(places):
        if not any(set(range(start, end)) < span for span in spans):
            yield NamedNotion(notion, key_words[start:end], language)


def _spans_of(form: Form, typed: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The start and end of each run of typed terms that are the form's, in any order."""
    if form[0] not in typed:
        return
    for start in range(len(typed)):
        if sorted(typed[start : start + len(form)]) == sorted(form):
            yield start, start + len(form)


def _names_opening_like(words: Sequence[str], language: Language) -> list[tuple[str, str]]:
    """The notions and names that may be among the words, so that few names need stemming."""
    by_opening = _names_by_opening(language)
    openings = dict.fromkeys(map(_opening, words))
    return [name for opening in openings for name in by_opening.get(opening, ())]


def _opening(word: str) -> str:
    return without_umlauts(word)[: thresholds.SHARED_OPENING]


@cache
def _names(language: Language) -> dict[str, list[str]]:
    """The names of each notion."""
    lines = re.sub(r",\s+", ",", by_language("GLOSSARY").get(language, "")).splitlines()
    entries = (line.strip().partition(": ") for line in lines)
    return {notion: names.split(",") for notion, _, names in entries if names}


@cache
def _names_by_opening(language: Language) -> dict[str, list[tuple[str, str]]]:
    """Each notion and name, under the openings of the name's first two words."""
    found = defaultdict(list)
    for notion, names in _names(language).items():
        for name in names:
            for word in dict.fromkeys(re.split(r"\W+", name)[:2]):
                found[_opening(plain(word))].append((notion, name))
    return found


@cache
def _form(name: str, language: Language) -> Form:
    """A name's terms; the name itself if it has only stop words."""
    terms = terms_for(language)
    return tuple(terms[word] for word in words_of(name) if terms[word]) or (name,)
