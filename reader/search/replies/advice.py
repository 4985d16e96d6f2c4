"""The notes of a search: what it did not search or did not find, and what to try next."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from reader.errors import Pending, ReaderError
from reader.formats import kind_of
from reader.language import Language
from reader.language.divisions import HEADING_KINDS
from reader.language.folding import plain
from reader.language.small_words import FRAMING, LANGUAGE_NAMES, STOP_WORDS
from reader.notes import Note
from reader.pages.markers import REMARK
from reader.phrases import clip, closest, counted, some
from reader.search import thresholds
from reader.search.query.parse import QueryWording, SearchQuery
from reader.search.ranking.best_pages import RankedPage
from reader.search.ranking.searched import SearchedDocument
from reader.search.terms import terms_for, words_of

# Characters that a note quotes of one word, of a name or a few words, and of a message or a list.
_WORD_ROOM, _NAME_ROOM, _MESSAGE_ROOM = 40, 120, 200
_SUBJECT = re.compile(rf"[^\W\d_]{{{thresholds.SHORTEST_SUBJECT},}}")


@dataclass(frozen=True)
class Coverage:
    """What a search has learnt of all the documents that it covers."""

    query: SearchQuery
    languages: Sequence[Language]  # of the documents that have text
    absent: Sequence[str]  # the words of `query` itself that stand nowhere in any form
    samples: Callable[[], Sequence[SearchedDocument]]  # documents whose words may be offered
    is_folder: bool

    @staticmethod
    def of_document(searched: SearchedDocument) -> "Coverage":
        words = searched.plan.words[0].items()
        absent = [word for word, number in words if not searched.postings[number].positions]
        languages = [searched.index.language] if searched.index.counts else []
        return Coverage(searched.query, languages, absent, lambda: [searched], is_folder=False)


def some_files(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    most = thresholds.MOST_NAMED_FILES
    return some([clip(name, _NAME_ROOM) for name in names[:most]], most, len(names))


def key_words(wording: QueryWording) -> list[str]:
    """The wording's words that are a stop word in no language."""
    stop_words = frozenset().union(*STOP_WORDS.values())
    return [word for word in dict.fromkeys(wording.words) if word not in stop_words]


def rule_of_mentions(query: SearchQuery) -> list[Note]:
    """A hint on what counts as a mention, where the query has several words."""
    wording = query.wordings[0]
    words = key_words(wording)
    if len(words) <= 1 or wording.phrases:
        return []
    rule = f"A mention has all of these in one sentence: {clip(', '.join(words), _MESSAGE_ROOM)}"
    rule += "; or all the words of another wording." if len(query.wordings) > 1 else "."
    return [Note("hint", rule)]


def skipped_files(failures: Mapping[str, ReaderError], huge: Sequence[str]) -> list[Note]:
    """Notes on the files that are unreadable, not indexed yet, or too big to index."""
    late = [name for name, error in failures.items() if isinstance(error, Pending)]
    broken = [name for name, error in failures.items() if not isinstance(error, Pending)]
    most = thresholds.MOST_NAMED_FILES
    notes = [f"Not searched: {clip(str(failures[name]), _MESSAGE_ROOM)}" for name in broken[:most]]
    if others := broken[most:]:
        notes.append(f"Unreadable too, and not searched: {some_files(others)}.")
    if late:
        noun = "file" if "table" in map(kind_of, late) else "document"
        notes.append(
            f"Not indexed yet, so not searched: {counted(len(late), noun)} ({some_files(late)}). "
            "The work goes on: call again."
        )
    if huge:
        notes.append(
            f"Not searched, for their size: {counted(len(huge), 'table')} ({some_files(huge)}). "
            "Give one as file to search it."
        )
    return [Note("omission", note) for note in notes]


def doubts_on_hits(coverage: Coverage, best: Sequence[RankedPage]) -> list[Note]:
    """Notes on what the best pages lack of the query."""
    if not best:
        return []
    absent = [word for word in coverage.absent if word not in FRAMING]
    notes = []
    if lacking := _words_not_found(coverage, absent) + _phrases_not_found(coverage, best):
        notes.append(Note("doubt", f"Not found: {clip(', '.join(lacking), _NAME_ROOM)}."))
    if best[0].is_weak() and not _are_only_numbers(absent):
        notes.append(_weak_hit(coverage, absent, best[0].scores.searched))
    if absent and _is_asked_in_another_language(coverage):
        notes.append(Note("hint", _language_hint(coverage)))
    return notes


def advice_on_no_hit(coverage: Coverage) -> list[Note]:
    """Notes on why nothing matched."""
    if not coverage.languages:
        return [Note("omission", "There is no text to search.")]
    hints, wording = [_language_hint(coverage)], coverage.query.wordings[0]
    if coverage.absent:
        hints += _absent_word_hints(coverage)
    elif wording.phrases:
        hints.append("The exact phrase is not there; without quotes, any form and order match.")
    elif key_words(wording):
        hints.append(
            "Each word is there, but no sentence has them all: drop a word, or leave out all."
        )
    return [Note("hint", hint) for hint in hints]


def _words_not_found(coverage: Coverage, absent: Sequence[str]) -> list[str]:
    """The absent words to name. A long question, or one of several wordings, always has some."""
    if len(absent) > thresholds.MOST_ABSENT_WORDS or len(coverage.query.wordings) > 1:
        return []
    return [_as_typed(word, coverage.query) for word in absent]


def _phrases_not_found(coverage: Coverage, best: Sequence[RankedPage]) -> list[str]:
    """The query's phrases, in quote marks, that no document with a hit has."""
    return [
        f'"{phrase}"'
        for phrase in coverage.query.wordings[0].phrases
        if not any(ranked.scores.searched.phrases[phrase] for ranked in best)
    ]


def _are_only_numbers(absent: Sequence[str]) -> bool:
    """Whether all that is absent is numbers, which no other wording would find."""
    return bool(absent) and not any(map(str.isalpha, absent))


def _is_asked_in_another_language(coverage: Coverage) -> bool:
    """Whether the query is in a language of no document, and has no other wording."""
    first, *others = coverage.query.wordings
    return not others and first.language is not None and first.language not in coverage.languages


def _weak_hit(coverage: Coverage, absent: Sequence[str], searched: SearchedDocument) -> Note:
    """The doubt on a weak best hit, which offers words of its document."""
    offered = []
    for nearest in _nearest_words(absent, coverage).values():
        offered += nearest[: thresholds.NEAREST_WORDS_IF_WEAK]
    offered = list(dict.fromkeys(offered + _subjects(searched)))[: thresholds.MOST_OFFERED_WORDS]
    says = "The best hit is weak: its page has little of what was asked. Add wordings"
    if offered:
        says += f"; the text speaks of {', '.join(offered)}"
    return Note("doubt", f"{says}.")


def _absent_word_hints(coverage: Coverage) -> list[str]:
    described = []
    for word, nearest in _nearest_words(coverage.absent, coverage).items():
        typed = clip(_as_typed(word, coverage.query), _WORD_ROOM)
        described.append(f"{typed} ({', '.join(nearest) or 'none is close'})")
    hints = [f"Absent, with the nearest words: {'; '.join(described)}."]
    samples = coverage.samples()
    if samples and (subjects := _subjects(samples[0])):
        hints.append(f"The text speaks of {', '.join(subjects)}.")
    return hints


def _as_typed(word: str, query: SearchQuery) -> str:
    """A folded word with the capitals and accents that the query gives it."""
    typed = re.findall(r"\w+", query.text)
    return next((spelling for spelling in typed if words_of(spelling) == [word]), word)


def _language_hint(coverage: Coverage) -> str:
    languages = ", ".join(sorted(LANGUAGE_NAMES[language] for language in coverage.languages))
    subject = "The documents are" if coverage.is_folder else "The document is"
    return f"{subject} in {languages}: give wordings in that language."


def _nearest_words(absent: Sequence[str], coverage: Coverage) -> dict[str, list[str]]:
    """For each of the first absent words, the documents' words that are spelled most like it."""
    nearest: dict[str, list[str]] = {word: [] for word in absent[: thresholds.MOST_ABSENT_WORDS]}
    if words := list(filter(str.isalpha, nearest)):
        spellings = " ".join(searched.index.spellings for searched in coverage.samples())
        tokens = list(dict.fromkeys(spellings.split()))
        for word in words:
            alike = _roughly_alike(word, tokens)[: thresholds.MOST_COMPARED_SPELLINGS]
            nearest[word] = closest(word, filter(words_of, alike), thresholds.NEAREST_WORDS)
    return nearest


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


def _subjects(searched: SearchedDocument) -> list[str]:
    """The document's commonest words, other than those that were looked for."""
    asked = {form[0] for wanted in searched.plan.wanted for form in wanted.forms}
    commonest = searched.index.remembered("subjects", lambda: _commonest_words(searched), len)
    subjects = [word for term, word in commonest.items() if term not in asked]
    return subjects[: thresholds.MOST_OFFERED_WORDS]


def _commonest_words(searched: SearchedDocument) -> dict[str, str]:
    """By term, the words that a document's headings use most, or its text if it has few."""
    index, terms = searched.index, terms_for(searched.index.language)
    has_many_headings = len(index.headings) > thresholds.MOST_OFFERED_WORDS
    sentences = index.headings if has_many_headings else range(index.sentence_count)
    step = len(sentences) // thresholds.SUBJECT_SENTENCES + 1
    text = " ".join(map(searched.sentence, sentences[::step]))
    tokens = Counter(_SUBJECT.findall(REMARK.sub(" ", text)))
    words: dict[str, str] = {}
    for token, _ in tokens.most_common(thresholds.SUBJECT_CANDIDATES):
        folded = plain(token)
        if terms[folded] and folded not in HEADING_KINDS:
            words.setdefault(terms[folded], token.lower() if token.isupper() else token)
    return words
