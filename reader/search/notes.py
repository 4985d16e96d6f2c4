"""What a search says of all that it did not search or did not find."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from reader.errors import Pending, ReaderError
from reader.facts.remarks import REMARK
from reader.formats import kind_of
from reader.language import Language
from reader.language.divisions import HEADING_KINDS
from reader.language.folding import plain
from reader.language.small_words import FRAMING, LANGUAGE_NAMES, STOP_WORDS
from reader.notes import Note
from reader.phrases import clip, closest, counted, some
from reader.search.query import Query, Wording
from reader.search.ranking import Ranked
from reader.search.searched import Searched
from reader.search.words.terms import terms_for, words_of

MOST_NAMED = 3  # files in one note
MOST_WORDS = 4
MOST_OFFERED = 8
MOST_COMPARED = 20_000  # spellings, when looking for the nearest ones


@dataclass(frozen=True)
class Seen:
    """What a search has learnt of all that it covers."""

    query: Query
    languages: Sequence[Language]  # of the documents that have text
    several: bool
    absent: Sequence[str]  # the words of `query` itself that stand nowhere in any form
    samples: Callable[[], Sequence[Searched]]  # documents whose words may be offered

    @staticmethod
    def in_document(searched: Searched) -> "Seen":
        words = searched.plan.words[0].items()
        absent = [word for word, number in words if not searched.found[number].positions]
        languages = [searched.index.language] * bool(searched.index.counts)
        return Seen(searched.query, languages, False, absent, lambda: [searched])


def named(names: Sequence[str]) -> str:
    return some([clip(name, 120) for name in names[:MOST_NAMED]], MOST_NAMED, len(names))


def key_words(wording: Wording) -> list[str]:
    small = frozenset().union(*STOP_WORDS.values())
    return [word for word in dict.fromkeys(wording.words) if word not in small]


def skipped_files(failures: Mapping[str, ReaderError], huge: Sequence[str]) -> list[Note]:
    late = [name for name, error in failures.items() if isinstance(error, Pending)]
    broken = [name for name, error in failures.items() if not isinstance(error, Pending)]
    notes = [f"Not searched: {clip(str(failures[name]), 200)}" for name in broken[:MOST_NAMED]]
    if others := broken[MOST_NAMED:]:
        notes.append(f"Unreadable too, and not searched: {named(others)}.")
    if late:
        noun = "file" if "table" in map(kind_of, late) else "document"
        notes.append(
            f"Not indexed yet, so not searched: {counted(len(late), noun)} ({named(late)}). "
            "The work goes on: call again."
        )
    if huge:
        notes.append(
            f"Not searched, for their size: {counted(len(huge), 'table')} ({named(huge)}). "
            "Give one as file to search it."
        )
    return [Note("omission", note) for note in notes]


def doubts(seen: Seen, best: Sequence[Ranked]) -> list[Note]:
    """What the hits lack. A long question always has absent words, so those are not listed."""
    if not best:
        return []
    top, first = best[0], seen.query.wordings[0]
    absent = [word for word in seen.absent if word not in FRAMING]
    others = len(seen.query.wordings) > 1
    foreign = absent and first.language and first.language not in seen.languages and not others
    language = [Note("hint", _languages(seen))] if foreign else []
    lacking = [_as_typed(word, seen) for word in absent if len(absent) <= MOST_WORDS and not others]
    quoted = [ranked.scores.searched.phrases for ranked in best]
    lacking += [f'"{p}"' for p in first.phrases if not any(own[p] for own in quoted)]
    notes = [Note("doubt", f"Not found: {clip(', '.join(lacking), 120)}.")] if lacking else []
    if top.scores.weak(top.page) and any(map(str.isalpha, absent) if absent else [True]):
        near = [word for own in _nearest(absent[:MOST_WORDS], seen).values() for word in own[:2]]
        words = [*dict.fromkeys([*near, *_subjects(top.scores.searched)])][:MOST_OFFERED]
        says = "The best hit is weak: its page has little of what was asked. Add wordings"
        notes.append(
            Note(
                "doubt", f"{says}; the text speaks of {', '.join(words)}." if words else f"{says}."
            )
        )
    return notes + language


def no_hit(seen: Seen) -> list[Note]:
    if not seen.languages:
        return [Note("omission", "There is no text to search.")]
    notes = [_languages(seen)]
    if nearest := _nearest(seen.absent[:MOST_WORDS], seen):
        described = [
            f"{clip(_as_typed(word, seen), 40)} ({', '.join(near) or 'none is close'})"
            for word, near in nearest.items()
        ]
        notes.append(f"Absent, with the nearest words: {'; '.join(described)}.")
        if words := [word for own in seen.samples()[:1] for word in _subjects(own)]:
            notes.append(f"The text speaks of {', '.join(words)}.")
    elif seen.query.wordings[0].phrases:
        notes.append("The exact phrase is not there; without quotes, any form and order match.")
    elif key_words(seen.query.wordings[0]):
        notes.append(
            "Each word is there, but no sentence has them all: drop a word, or leave out all."
        )
    return [Note("hint", note) for note in notes]


def _as_typed(word: str, seen: Seen) -> str:
    typed = re.findall(r"\w+", seen.query.text)
    return next((spelling for spelling in typed if words_of(spelling) == [word]), word)


def _languages(seen: Seen) -> str:
    languages = ", ".join(sorted(LANGUAGE_NAMES[language] for language in seen.languages))
    subject = "The documents are" if seen.several else "The document is"
    return f"{subject} in {languages}: give wordings in that language."


def _nearest(absent: Sequence[str], seen: Seen) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {word: [] for word in absent}
    if wanted := [word for word in absent if word.isalpha()]:
        tokens = dict.fromkeys(" ".join(own.index.spellings for own in seen.samples()).split())
        for word in wanted:
            pairs = {word[at : at + 2] for at in range(len(word) - 1)}
            sized = (token for token in tokens if -4 <= len(token) - len(word) <= 7)
            alike = [_bare(token) for token in sized if _shares(token.lower(), pairs)]
            found[word] = closest(word, filter(words_of, alike[:MOST_COMPARED]), 3)
    return found


def _subjects(searched: Searched) -> list[str]:
    """The document's own words, other than those that were looked for."""
    asked = {form[0] for one in searched.plan.wanted for form in one.forms}
    spelled = searched.index.kept("subjects", lambda: _commonest(searched), len)
    return [word for term, word in spelled.items() if term not in asked][:MOST_OFFERED]


def _commonest(searched: Searched) -> dict[str, str]:
    """By term, the words that its headings use most, or its text if it has few."""
    index, terms = searched.index, terms_for(searched.index.language)
    many = len(index.headings) > MOST_OFFERED
    sample = index.headings if many else range(len(index.sentence_offsets))
    text = " ".join(map(searched.sentence, sample[:: len(sample) // 300 + 1]))
    tokens = Counter(re.findall(r"[^\W\d_]{5,}", REMARK.sub(" ", text)))
    spelled: dict[str, str] = {}
    for token, _ in tokens.most_common(5 * MOST_OFFERED):
        if (term := terms[word := plain(token)]) and word not in HEADING_KINDS:
            spelled.setdefault(term, token.lower() if token.isupper() else token)
    return spelled


def _bare(token: str) -> str:
    return token.strip('.,;:!?()[]“”«»"').replace("’", "'").rpartition("'")[2]


def _shares(word: str, pairs: set[str]) -> bool:
    """A quick sieve before the costly comparison."""
    return 3 * sum(map(word.__contains__, pairs)) >= len(pairs)
