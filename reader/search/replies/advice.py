"""The notes of a search on what it did not find, and on what to try next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from reader.language import Language
from reader.language.folding import plain
from reader.language.small_words import FRAMING, LANGUAGE_NAMES
from reader.notes import Note
from reader.phrases import clip, counted, some
from reader.reading.coverage import Coverage
from reader.search import thresholds
from reader.search.query.parse import SearchQuery
from reader.search.query.plan import SearchPlan
from reader.search.ranking.best_pages import RankedPage
from reader.search.ranking.searched import SearchedDocument

_WORD_ROOM, _LIST_ROOM = 40, 200  # characters that a note quotes of one word, and of a list


@dataclass(frozen=True)
class QueryGaps:
    """What all the documents of a search lack of its query."""

    query: SearchQuery
    coverage: Coverage  # through which each negative is worded
    plans: Mapping[Language, SearchPlan]  # by the main language of the documents that have text
    absent: Sequence[str]  # the words of `query` itself that stand nowhere in any form
    absent_phrases: Sequence[str]
    samples: Callable[[], Sequence[SearchedDocument]]  # documents whose words may be offered
    is_folder: bool = False
    has_tables: bool = False  # in which no word is looked for by itself

    @staticmethod
    def of_document(searched: SearchedDocument, coverage: Coverage) -> "QueryGaps":
        words = searched.plan.words[0].items()
        absent = [word for word, number in words if not searched.postings[number].positions]
        plans = {searched.index.language: searched.plan} if searched.index.counts else {}
        phrases = [one for one in searched.query.wordings[0].phrases if not searched.phrases[one]]
        return QueryGaps(searched.query, coverage, plans, absent, phrases, lambda: [searched])

    def denial(self, claim: str) -> str:
        """A claim like "Absent", limited to the text in which the words were looked for."""
        return self.coverage.negative(f"{claim} in the documents" if self.has_tables else claim)


def rule_of_mentions(query: SearchQuery, in_contents: int) -> list[Note]:
    """Hints on what counts as a mention."""
    wording, rules = query.wordings[0], []
    if len(wording.key_words) > 1 and not wording.phrases:
        words = clip(", ".join(wording.key_words), _LIST_ROOM)
        others = "; or all the words of another wording" if len(query.wordings) > 1 else ""
        rules.append(f"A mention has all of these in one sentence: {words}{others}.")
    if in_contents:
        rules.append(f"Left out: {counted(in_contents, 'mention')} on pages of contents.")
    return [Note("hint", rule) for rule in rules]


def cautions_on_hits(gaps: QueryGaps, best: Sequence[RankedPage]) -> list[Note]:
    """Notes on what the best pages lack of the query."""
    if not best:
        return []
    absent = [word for word in gaps.absent if word not in FRAMING]
    notes, is_weak = [], best[0].is_weak() and not _are_only_numbers(absent)
    # A long question, or one of several wordings, always has some words that are absent.
    is_brief = len(absent) <= thresholds.MOST_ABSENT_WORDS and len(gaps.query.wordings) == 1
    lacking = _described(gaps, absent, with_nearest=is_weak) if is_brief else []
    lacking += [f'"{phrase}"' for phrase in gaps.absent_phrases]
    if lacking:
        says = f"{gaps.denial('Not found')}: {clip(', '.join(lacking), _LIST_ROOM)}."
        notes.append(Note("caution", says))
    if is_weak:
        notes.append(Note("caution", "The best hit is weak: check it, or add wordings."))
    if absent and _is_asked_in_another_language(gaps):
        notes.append(Note("hint", f"{_languages(gaps)}: give wordings in that language."))
    return notes


def advice_on_no_hit(gaps: QueryGaps) -> list[Note]:
    """Notes on why nothing matched."""
    if not gaps.plans:
        return [Note("hint", "There is no text to search.")]
    hints, wording, negative = [], gaps.query.wordings[0], gaps.coverage.negative
    if _is_asked_in_another_language(gaps):
        hints.append(f"{_languages(gaps)}: give wordings in that language.")
    elif _may_be_in_another_language(gaps):
        hints.append(f"{_languages(gaps)}.")
    if gaps.absent:
        words = _described(gaps, gaps.absent, with_nearest=True)
        hints.append(f"{gaps.denial('Absent')}: {some(words, len(words), len(gaps.absent))}.")
    elif wording.phrases:
        lacks = negative("The exact phrase is not there")
        hints.append(f"{lacks}; without quotes, any form and order match.")
    elif wording.key_words:
        lacks = negative("no sentence has them all")
        hints.append(f"Each word is there, but {lacks}: drop a word, or leave out all.")
    return [Note("hint", hint) for hint in hints]


def _are_only_numbers(absent: Sequence[str]) -> bool:
    """Whether all that is absent is numbers, which no other wording would find."""
    return bool(absent) and not any(map(str.isalpha, absent))


def _is_asked_in_another_language(gaps: QueryGaps) -> bool:
    """Whether the query is in a language of no document, and has no other wording."""
    first, *others = gaps.query.wordings
    return not others and first.language is not None and first.language not in gaps.plans


def _may_be_in_another_language(gaps: QueryGaps) -> bool:
    """Whether words are absent whose language nothing tells. Plain letters pass for English."""
    if any(wording.language in gaps.plans for wording in gaps.query.wordings):
        return False
    is_english = gaps.query.text.isascii() and list(gaps.plans) == ["en"]
    return any(map(str.isalpha, gaps.absent)) and not is_english


def _languages(gaps: QueryGaps) -> str:
    languages = ", ".join(sorted(LANGUAGE_NAMES[language] for language in gaps.plans))
    subject = "The documents are" if gaps.is_folder else "The document is"
    has_others = any(
        other not in gaps.plans for plan in gaps.plans.values() for other in plan.languages
    )
    return f"{subject} mostly in {languages}" if has_others else f"{subject} in {languages}"


def _described(gaps: QueryGaps, absent: Sequence[str], *, with_nearest: bool) -> list[str]:
    """The first absent words as typed, each with the text's words that are nearly the same."""
    words, tokens = absent[: thresholds.MOST_ABSENT_WORDS], []
    if with_nearest and any(map(str.isalpha, words)):
        spellings = " ".join(searched.index.spellings for searched in gaps.samples())
        tokens = list(dict.fromkeys(spellings.split()))
    described = []
    for word in words:
        typed, nearest = clip(gaps.query.as_typed(word), _WORD_ROOM), _nearest(word, tokens)
        described.append(f"{typed} (the text has {', '.join(nearest)})" if nearest else typed)
    return described


def _nearest(word: str, tokens: Sequence[str]) -> list[str]:
    """The tokens that the word may be a misspelling of: "injury" is none for "jury"."""
    if not word.isalpha():
        return []
    alike = _roughly_alike(word, tokens)[: thresholds.MOST_COMPARED_SPELLINGS]
    by_letters = {plain(token): token for token in alike if plain(token[:1]) == word[0]}
    close = get_close_matches(word, by_letters, thresholds.NEAREST_WORDS, thresholds.LEAST_LIKENESS)
    return [by_letters[letters] for letters in close]


def _roughly_alike(word: str, tokens: Sequence[str]) -> list[str]:
    """The tokens of a like length that share pairs of letters: a sieve before the comparison."""
    pairs = {word[at : at + 2] for at in range(len(word) - 1)}
    least_shared = len(pairs) / thresholds.LETTER_PAIRS_PER_SHARED
    return [
        _bare(token)
        for token in tokens
        if len(token) - len(word) in thresholds.NEAR_LENGTHS
        and len(list(filter(token.lower().__contains__, pairs))) >= least_shared
    ]


def _bare(token: str) -> str:
    """The token without punctuation, or an elided article like "l'"."""
    return token.strip('.,;:!?()[]“”«»"').replace("’", "'").rpartition("'")[2]
