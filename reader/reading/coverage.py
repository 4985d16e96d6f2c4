"""What a search, a comparison or a verification covered, and what it did not.

An operation reports each thing that it could not read to one `Coverage`. It words "no hit", "no
change" or "not found" only through `negative`, and says what was left out only through `notes`, so
that no reply claims more than was read.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from reader.errors import Pending, ReaderError
from reader.formats import advice_on
from reader.notes import Note
from reader.pages.document import Document
from reader.pages.ranges import write_pages
from reader.phrases import clip, counted, some
from reader.reading.unread import MAX_RANGES, unread_notes

NAMED_FILES = 3  # of each cause; the others are counted
LONGEST_NAME, LONGEST_ERROR = 120, 200  # characters

SkipCause = Literal["other kind", "attachment", "pending", "too big"]

_SKIPPED: dict[SkipCause, tuple[str, str]] = {  # the noun that counts them, and the note
    "other kind": ("file", "Not {verb}, as of a kind that is not read: {files}."),
    "attachment": ("attachment", "Not {verb}: {files}. Give one as file."),
    "pending": ("file", "Not indexed yet, so not {verb}: {files}. The work goes on: call again."),
    "too big": ("table", "Not {verb}, for their size: {files}. Give one as file."),
}


class Coverage:
    """The record of what one operation left unread. `verb` is what it does: "searched"."""

    def __init__(self, verb: str) -> None:
        self.verb = verb
        self._gaps: dict[str, list[Note]] = {}  # by the file that has them; "" if it needs no name
        self._skipped: dict[SkipCause, dict[str, None]] = {}
        self._errors: dict[str, str] = {}
        self._pictures: list[str] = []  # where they are, as a note words it

    def add_pages(self, document: Document, of: str = "") -> None:
        """Records the document's unread pages, if it has any. `of` names it among several."""
        self.add_gaps(unread_notes(document, self.verb), of)

    def add_pictures(self, numbers: Sequence[int], of: str = "") -> None:
        """Records a document's pages that show a picture. `of` names it among several."""
        if numbers:
            pages = write_pages(numbers, MAX_RANGES)
            self._pictures.append(f"{pages} of {clip(of, LONGEST_NAME)}" if of else pages)

    def add_files_with_pictures(self, names: Sequence[str]) -> None:
        if names:
            self._pictures.append(_files(names, "file"))

    def add_gaps(self, notes: Iterable[Note], of: str = "") -> None:
        """Records notes that each name something unread, in the file `of` or in the whole."""
        for note in notes:
            if note not in self._gaps.setdefault(of, []):
                self._gaps[of].append(note)

    def add_skipped(self, cause: SkipCause, names: Iterable[str]) -> None:
        """Records whole files that were not opened."""
        for name in names:
            self._skipped.setdefault(cause, {})[name] = None

    def add_failures(self, failures: Mapping[str, ReaderError]) -> None:
        """Records the files whose reading failed, or is still under way."""
        for name, error in failures.items():
            if isinstance(error, Pending):
                self.add_skipped("pending", [name])
            else:
                self._errors[name] = str(error)

    @property
    def is_complete(self) -> bool:
        return not (self._gaps or self._skipped or self._errors)

    @property
    def files_left_out(self) -> list[str]:
        """The files of which nothing was read."""
        return [*self._errors, *(name for names in self._skipped.values() for name in names)]

    def negative(self, claim: str, of: str | None = None) -> str:
        """A claim like "no hit", limited to what was read of the whole or of the file `of`."""
        holds = self.is_complete if of is None else of not in self._gaps
        return claim if holds else f"{claim} in what could be read"

    def notes(self, *, claims_all: bool) -> list[Note]:
        """What was left out. It casts doubt on a reply that `claims_all`.

        A negative answer, a count and a list of changes claim that there is no more. A hit does
        not, and stands whatever else is unread.
        """
        notes = [*self._gap_notes(), *self._error_notes(), *self._skip_notes()]
        if not claims_all:
            return [note._replace(kind="omission") for note in notes]
        return [*(note._replace(kind="doubt") for note in notes), *self._picture_notes()]

    def _picture_notes(self) -> list[Note]:
        """A note that is no doubt: most folders have pictures, and few pictures hold text."""
        if not self._pictures:
            return []
        where = some(self._pictures, NAMED_FILES)
        return [Note("omission", f"Words inside pictures were not {self.verb}: {where}.")]

    def _gap_notes(self) -> list[Note]:
        names = [name for name in self._gaps if name]
        notes = list(self._gaps.get("", ()))
        notes += [note.about(name) for name in names[:NAMED_FILES] for note in self._gaps[name]]
        if others := names[NAMED_FILES:]:
            says = f"Pages were not {self.verb} either in {_files(others, 'file')}."
            notes.append(Note("omission", says))
        return notes

    def _error_notes(self) -> list[Note]:
        errors = list(self._errors.values())[:NAMED_FILES]
        says = [f"Not {self.verb}: {clip(error, LONGEST_ERROR)}" for error in errors]
        if others := list(self._errors)[NAMED_FILES:]:
            says.append(f"Unreadable too, and not {self.verb}: {_files(others, 'file')}.")
        return [Note("omission", one) for one in says]

    def _skip_notes(self) -> list[Note]:
        notes = []
        for cause, names in self._skipped.items():
            noun, says = _SKIPPED[cause]
            files = _files(list(names), noun)
            says = says.format(verb=self.verb, files=files)
            if cause == "other kind":
                says += " " + (advice_on(list(names)) or "Save one that matters as PDF or CSV.")
            notes.append(Note("omission", says))
        return notes


def _files(names: Sequence[str], noun: str) -> str:
    """A count with the first names: "15 files (a.dwg, b.dwg, c.dwg and 12 more)"."""
    return f"{counted(len(names), noun)} ({some_files(names)})"


def some_files(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    first = [clip(name, LONGEST_NAME) for name in names[:NAMED_FILES]]
    return some(first, NAMED_FILES, len(names))
