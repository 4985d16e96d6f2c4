"""What a search says of all that it did not search or did not find."""

import re
from collections.abc import Sequence

from reader.errors import Pending, ReaderError
from reader.language.small_words import FRAMING, LANGUAGE_NAMES
from reader.notes import Note
from reader.phrases import clip, closest, counted, some
from reader.reading.unread import unread_notes
from reader.search.searched import Searched
from reader.search.words.terms import words_of
from reader.workspace.roots import File

MOST_NAMED = 10  # files in one note
MOST_WORDS = 4
MOST_COMPARED = 20_000  # spellings, when looking for the nearest ones


def named(names: Sequence[str]) -> str:
    return some(names, MOST_NAMED)


def unread_pages(documents: Sequence[Searched], several: bool) -> list[Note]:
    partial = [searched for searched in documents if searched.document.unread]
    notes = [
        note.about(searched.source.name) if several else note
        for searched in partial[:MOST_NAMED]
        for note in unread_notes(searched.document, "searched")
    ]
    if others := [searched.source.name for searched in partial[MOST_NAMED:]]:
        notes.append(Note("omission", f"Some pages were not searched either in {named(others)}."))
    return notes


def skipped_files(failures: Sequence[tuple[File, ReaderError]], tables: int) -> list[Note]:
    late = [file.name for file, error in failures if isinstance(error, Pending)]
    broken = [(file, error) for file, error in failures if not isinstance(error, Pending)]
    notes = [f"Not searched: {clip(str(error), 200)}" for _, error in broken[:MOST_NAMED]]
    if others := [file.name for file, _ in broken[MOST_NAMED:]]:
        notes.append(f"Unreadable too, and not searched: {named(others)}.")
    if late:
        notes.append(
            f"Not indexed yet, so not searched: {counted(len(late), 'document')} ({named(late)}). "
            "The work goes on: call again."
        )
    if tables:
        notes.append(f"Not searched: {counted(tables, 'table')}. Give one as file to search it.")
    return [Note("omission", note) for note in notes]


def _absent_words(documents: Sequence[Searched]) -> list[str]:
    """The query's words that no document has in any form."""
    asked = dict.fromkeys(word for searched in documents for word in searched.lookup.words)
    found = {word for searched in documents for word, at in searched.lookup.words.items() if at}
    return [word for word in asked if word not in found]


def _as_typed(word: str, documents: Sequence[Searched]) -> str:
    typed = re.findall(r"\w+", documents[0].query.text)
    return next((spelling for spelling in typed if words_of(spelling) == [word]), word)


def not_found(documents: Sequence[Searched]) -> list[Note]:
    """What the hits lack. A long question always has absent words, so those are not listed."""
    absent = [word for word in _absent_words(documents) if word not in FRAMING]
    lacking = [_as_typed(word, documents) for word in absent if len(absent) <= MOST_WORDS]
    phrases = documents[0].query.phrases
    lacking += [f'"{p}"' for p in phrases if not any(s.phrases[p] for s in documents)]
    notes = [Note("doubt", f"Not found: {clip(', '.join(lacking), 120)}.")] if lacking else []
    asked_in = documents[0].query.language
    if absent and asked_in and all(s.document.language != asked_in for s in documents):
        notes.append(Note("hint", _languages(documents)))
    return notes


def no_hit(documents: Sequence[Searched]) -> list[Note]:
    if not any(searched.index.terms for searched in documents):
        return [Note("omission", "There is no text to search.")]
    notes = [_languages(documents)]
    absent = _absent_words(documents)[:MOST_WORDS]
    if absent:
        notes.append(_nearest(absent, documents))
    elif documents[0].query.phrases:
        notes.append("The exact phrase is not there; without quotes, any form and order match.")
    elif any(searched.lookup.words for searched in documents):
        notes.append(
            "Each word is there, but no sentence has them all: drop a word, or leave out all."
        )
    return [Note("hint", note) for note in notes]


def _languages(documents: Sequence[Searched]) -> str:
    languages = sorted({LANGUAGE_NAMES[s.document.language] for s in documents if s.index.terms})
    subject = "The document is" if len(documents) == 1 else "The documents are"
    return f"{subject} in {', '.join(languages)}; words are matched, not translated."


def _nearest(absent: Sequence[str], documents: Sequence[Searched]) -> str:
    spellings = dict.fromkeys(" ".join(s.index.spellings for s in documents).split())
    tokens = [spelling.strip('.,;:!?()[]“”«»"') for spelling in spellings]
    words = [token.replace("’", "'").rpartition("'")[2] for token in tokens]
    described = []
    for word in absent:
        pairs = {word[at : at + 2] for at in range(len(word) - 1)}
        alike = [w for w in words if abs(len(w) - len(word)) <= 4 and _shares(w.lower(), pairs)]
        near = closest(word, (w for w in alike[:MOST_COMPARED] if words_of(w)), 3)
        typed = clip(_as_typed(word, documents), 40)
        described.append(f"{typed} ({', '.join(near) or 'none is close'})")
    return f"Absent, with the nearest words: {'; '.join(described)}."


def _shares(word: str, pairs: set[str]) -> bool:
    """A quick sieve before the costly comparison."""
    return 3 * sum(map(word.__contains__, pairs)) >= len(pairs)
