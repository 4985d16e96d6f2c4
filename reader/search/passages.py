"""Passages in another language than their document's: a page, a column, a line or a word.

All words of a document have a term in its main language. The words of such a passage have a second
term at the same position, under their language's tag: "de:kundig". A query looks for both.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from reader.language import Language, by_language, languages, words
from reader.search import thresholds
from reader.search.terms import Forms, IndexVocabulary, terms_for, words_of

_PASSAGE_END = re.compile(r"[\n\t|/.;:()]|  ")


def foreign_terms(text: str, terms: Sequence[str], main: Language) -> Iterator[tuple[int, str]]:
    """A page's second terms, each with its position among `terms`, which are the page's first.

    A language's bare tag is a term too, by which an index tells that it has the language.
    """
    found = _foreign_words(text, main)
    for language, passage in _foreign_passages(text, main):
        found.setdefault(language, []).append(passage)
    for language, passages in sorted(found.items()):
        tag, seconds = tag_of(language, main), defaultdict(set)
        main_terms, other_terms = terms_for(main), terms_for(language)
        for word in set(words_of(" ".join(passages))):
            if other_terms[word]:
                seconds[main_terms[word]].add(tag + other_terms[word])
        if terms:
            yield 0, tag
        for position, term in enumerate(terms):
            for second in sorted(seconds.get(term, ())):
                yield position, second


def telling_terms(tokens: Mapping[str, Sequence[str]], main: Language) -> set[str]:
    """The terms of those tokens that hint at another language. A page without one has no other."""
    telling = [word for word, language in _telling_words().items() if language != main]
    for found in _foreign_words(" ".join(tokens), main).values():
        telling += found
    return {term for token in telling for term in tokens.get(token, ())}


def tag_of(language: Language, main: Language) -> str:
    """What stands before a language's terms, in the index of a text in the `main` language."""
    return "" if language == main else f"{language}:"


def split_tag(term: str) -> tuple[str, str]:
    """A term's tag, which is empty in the main language, and the rest of it."""
    language, colon, rest = term.rpartition(":")
    return language + colon, rest


def languages_in(vocabulary: IndexVocabulary) -> list[Language]:
    """A text's main language, and then those of its passages."""
    main = vocabulary.language
    others = (other for other in languages() if vocabulary.holds([tag_of(other, main)]))
    return [main, *others]


def in_each_language(vocabulary: IndexVocabulary, forms_in: Callable[[Language], Forms]) -> Forms:
    """The forms that `forms_in` gives for each of a text's languages, with their tags."""
    return tuple(
        tuple(tag_of(language, vocabulary.language) + term for term in form)
        for language in languages_in(vocabulary)
        for form in forms_in(language)
    )


def _foreign_words(text: str, main: Language) -> dict[Language, list[str]]:
    """The words that have a letter of one other language, like "Kündigungsfrist"."""
    return {
        language: list(filter(re.compile(f"[{letters}]").search, text.split()))
        for language, letters in by_language("TELLING_LETTERS").items()
        if language != main and any(letter in text for letter in letters)
    }


def _foreign_passages(text: str, main: Language) -> Iterator[tuple[Language, str]]:
    """The passages of a page, each with every other language that it may be in.

    A passage that tells no language, like a heading, may be in any that its page has.
    """
    counts = _count_telling_words(text)
    enough = min(thresholds.TELLING_PAGE_WORDS, counts[main] + 1)
    on_page = {language for language, count in counts.items() if count >= enough} - {main}
    if on_page:
        for passage in _PASSAGE_END.split(text):
            for language in on_page.intersection(_count_telling_words(passage) or on_page):
                yield language, passage


def _count_telling_words(text: str) -> Counter[Language]:
    """How many different small words of each language a text has."""
    telling = _telling_words()
    found = {word.lower() for word in filter(telling.__contains__, text.split())}
    return Counter(map(telling.__getitem__, found))


@cache
def _telling_words() -> dict[str, Language]:
    """The small words that only one language has, with that language. In capitals, none tells."""
    listed = {
        language: {*by_language("STOP_WORDS")[language].split(), *common.split()}
        for language, common in by_language("COMMON").items()
    }
    uses = Counter(word for small_words in listed.values() for word in small_words)
    uses.update(words("LIKE_FOREIGN"))
    return {
        spelling: language
        for language, small_words in listed.items()
        for word in small_words
        if uses[word] == 1 and not (len(word) == 1 and word.isascii())
        for spelling in (word, word.capitalize())
    }
