"""What a query's words are also called, in each language. The names are in the vocabularies."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from reader.language import Language, by_language
from reader.language.folding import plain
from reader.search.index import Form, Forms
from reader.search.query import Wording
from reader.search.words.terms import terms_for, without_umlauts, words_of

_OPENING = 3  # letters that all inflections of a word share


def notions_in(
    wording: Wording, language: Language, lacks: Callable[[str], bool]
) -> Iterator[tuple[str, list[str], Language]]:
    """Each notion that it names, the words that do, and their language. The text is in `language`.

    "Location" is a lease only in French. So a name counts in the text's language, in the
    wording's, or if the text `lacks` one of its words.
    """
    words = [word.lower() for word in wording.words]
    for own in by_language("GLOSSARY"):
        openings = dict.fromkeys(without_umlauts(word)[:_OPENING] for word in words)
        names = [name for opening in openings for name in _by_opening(own).get(opening, ())]
        if not names:
            continue
        terms = terms_for(own)
        kept = [word for word in words if terms[word]]
        said = [terms[word] for word in kept]
        spans = {
            (notion, range(at, at + len(form)))
            for notion, name in names
            if (form := _form(name, own))[0] in said
            for at in range(len(said))
            if sorted(said[at : at + len(form)]) == sorted(form)
        }
        for notion, span in sorted(spans, key=lambda found: (found[1].start, found[0])):
            named = kept[span.start : span.stop]
            inside = any({*span} < {*other} for _, other in spans)
            if not inside and (own in (language, wording.language) or any(map(lacks, named))):
                yield notion, named, own


@cache
def forms_of(notion: str, language: Language) -> Forms:
    return tuple(dict.fromkeys(_form(name, language) for name in _names(language).get(notion, ())))


@cache
def number_forms(language: Language) -> dict[str, Forms]:
    """The small numbers that are written as one word, by their digits."""
    found: dict[str, Forms] = {}
    for word, number in by_language("NUMBERS").get(language, {}).items():
        if number in range(2, 100) and word.isalpha() and (term := terms_for(language)[word]):
            found[str(number)] = (*found.get(str(number), ()), (term,))
    return found


@cache
def statement_of(notion: str) -> str | None:
    """The financial statement that this notion is, or has its figure in."""
    statements: dict[str, str] = by_language("STATEMENTS")["en"]
    holding = (name for name, lines in statements.items() if notion in [name, *lines.split(", ")])
    return next(holding, None)


@cache
def _names(language: Language) -> dict[str, list[str]]:
    lines = re.sub(r",\s+", ",", by_language("GLOSSARY").get(language, "")).splitlines()
    entries = (line.strip().partition(": ") for line in lines)
    return {notion: names.split(",") for notion, _, names in entries if names}


@cache
def _by_opening(language: Language) -> dict[str, list[tuple[str, str]]]:
    """So that a query has only the few names stemmed that may be among its words."""
    found = defaultdict(list)
    for notion, names in _names(language).items():
        for name in names:
            for word in dict.fromkeys(re.split(r"\W+", name)[:2]):
                found[without_umlauts(plain(word))[:_OPENING]].append((notion, name))
    return found


@cache
def _form(name: str, language: Language) -> Form:
    return tuple(filter(None, map(terms_for(language).__getitem__, words_of(name)))) or (name,)
