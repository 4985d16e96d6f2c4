"""The changes between two documents and between their attachments, as one result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from reader.call import Call
from reader.documents.attachments import attachments_of, open_attachment
from reader.documents.compare.records import ChangeRow, kind_of_change, shortened
from reader.documents.compare.thresholds import MOST_TABLE_CHANGES
from reader.documents.compare.wording import compare_wording
from reader.errors import Disturbed, Pending, ReaderError
from reader.formats import kind_of
from reader.notes import Note
from reader.pages.document import Document
from reader.pages.ranges import write_ranges
from reader.paging.results import STRAY, Rows
from reader.phrases import counted
from reader.reading.coverage import Coverage
from reader.reading.documents import read_document
from reader.reading.members import Member
from reader.reading.sheets import list_sheets
from reader.sheets.table import ROW, Column
from reader.workspace.source import Source

COLUMNS = (
    Column("change", "text"),
    Column("section", "text"),
    Column("page", "integer"),
    Column("other_page", "integer"),
    Column("before", "text"),
    Column("after", "text"),
)
_CUT = Note(
    "omission", "Long passages are cut at […]; filter_rows on this result gives them whole."
)

CompareTables = Callable[[Source, Source], Rows]


def compare_documents(call: Call, first: Source, second: Source, tables: CompareTables) -> Rows:
    """The changes from the first document to the second. `tables` compares attached tables."""
    comparer = _Comparer(call, tables)
    rows, coverage = comparer.with_attachments(first, second), comparer.coverage
    if rows:  # beside other changes, nobody takes what is unlisted for the same
        notes = [*coverage.notes(claims_all=True), *comparer.notes, *comparer.unlisted]
        summary = f"changes in {second.ref()}"
    else:
        coverage.add_gaps(comparer.unlisted)
        notes = [*coverage.notes(claims_all=True), *comparer.notes]
        same = f"{second.ref()} has the same wording, whatever its formatting and shapes"
        summary = f"({coverage.negative('no change')}: {same})"
    return _result(rows, notes, first.ref(), summary)


class _Comparer:
    """Lists the changes of one pair of files after another, and gathers what to say of them."""

    def __init__(self, call: Call, tables: CompareTables) -> None:
        self._call, self._compare_tables = call, tables
        self.coverage = Coverage("compared")
        self.notes: list[Note] = []
        self.unlisted: list[Note] = []  # on what may differ, and gets no row

    def with_attachments(self, first: Source, second: Source) -> list[ChangeRow]:
        rows = self._documents(first, second)
        if first.digest == second.digest:
            return rows
        old, new = (attachments_of(self._call, one, self._read(one)) for one in (first, second))
        for name, other_name in _paired(old, new):
            section = f"Attachment {name or other_name}"
            if name != other_name:
                change = kind_of_change(name, other_name)
                rows.append(ChangeRow(change, section, None, None, name, other_name))
            if name and other_name:
                changes = self._contents(old[name], new[other_name])
                rows += (_inside(section, row) for row in changes)
        return rows

    def _read(self, source: Source) -> Document:
        return read_document(self._call, source, with_scans=True)

    def _documents(self, first: Source, second: Source) -> list[ChangeRow]:
        old, new = self._read(first), self._read(second)
        if (first.digest, old.edition) == (second.digest, new.edition):
            return []
        changes = compare_wording(self._call, first, second, old, new)
        of_both = first.name if first.holder else ""  # only an attachment needs naming
        names = {"file": first.name, "other": second.name, "": of_both}
        self._record_unread(first, old)
        self._record_unread(second, new)
        for gap in changes.gaps:
            self.coverage.add_gaps([gap._replace(of="")], names[gap.of])
        self.notes += [note._replace(of=names[note.of]) for note in changes.notes]
        self.unlisted += [Note("omission", says, of=of_both) for says in changes.unlisted]
        return list(changes.rows)

    def _record_unread(self, source: Source, document: Document) -> None:
        self.coverage.add_pages(document, source.name)
        if recognised := [page.number for page in document.pages if page.state == "ocr"]:
            says = f"OCR may invent or hide changes: pages {write_ranges(recognised, 12)}."
            self.coverage.add_gaps([Note("omission", says)], source.name)

    def _contents(self, old: Member, new: Member) -> list[ChangeRow]:
        if (old.digest and old.digest == new.digest) or not (old.size or new.size):
            return []
        try:
            first, second = open_attachment(old), open_attachment(new)
            if kind_of(first) == "document":
                return self._documents(first, second)
            return self._tables(first, second)
        except (Pending, Disturbed):
            raise
        except ReaderError as error:
            differs = "differs in its bytes" if old.digest and new.digest else "may differ"
            says = f"The attachment {old.own_name} {differs}, and was not compared: {error}"
            self.coverage.add_gaps([Note("omission", says)])
            return []

    def _tables(self, first: Source, second: Source) -> list[ChangeRow]:
        """The changed cells and rows of two tables whose bytes differ."""
        changes = self._compare_tables(first, second)
        cells = changes.take(0, MOST_TABLE_CHANGES).rows(named=True)
        gaps = [note for note in changes.notes if note.kind in ("doubt", "omission")]
        has_more_sheets = any(len(list_sheets(self._call, one)) > 1 for one in (first, second))
        if not cells or len(cells) < changes.count or has_more_sheets:
            says = (
                f"Its bytes differ, and the {counted(len(cells), 'change')} listed of it may not "
                f'be all: compare each sheet with "{second.name}".'
            )
            gaps.append(Note("omission", says))
        self.coverage.add_gaps(gaps, first.name)
        return list(map(_table_row, cells))


def _table_row(cells: dict[str, Any]) -> ChangeRow:
    """A table's change as a document's: its keys and its column stand in `section`."""
    shown = {name: str(cell) for name, cell in cells.items() if cell is not None and name != ROW}
    before, after = (shown.pop(side, shown.pop(STRAY + side, None)) for side in ("before", "after"))
    del shown["change"]
    return ChangeRow(cells["change"], ", ".join(shown.values()), None, None, before, after)


def _inside(section: str, row: ChangeRow) -> ChangeRow:
    return row._replace(section=f"{section} > {row.section}" if row.section else section)


def _paired(
    old: Mapping[str, Member], new: Mapping[str, Member]
) -> Iterator[tuple[str | None, str | None]]:
    """The names of two versions' attachments, paired by name, by their bytes, or as a renaming."""
    added = [name for name in new if name not in old]
    by_digest = {new[name].digest: name for name in added if new[name].digest}
    twins = {
        name: name if name in new else by_digest.pop(member.digest, None)
        for name, member in old.items()
    }
    removed = [name for name, twin in twins.items() if twin is None]
    added = [name for name in added if name not in twins.values()]
    if len(removed) == len(added) == 1 and _is_renamed(removed[0], added[0]):
        twins[removed[0]] = added.pop()
    yield from twins.items()
    yield from ((None, name) for name in added)


def _is_renamed(old: str, new: str) -> bool:
    """Whether one document's name begins like the other's, as `lease.pdf` and `lease v2.pdf`."""
    stems = [PurePath(name).stem.lower().rstrip("0123456789 _-()v") for name in (old, new)]
    shorter, longer = sorted(stems, key=len)
    return kind_of(old) == kind_of(new) == "document" and longer.startswith(shorter)


def _result(rows: Sequence[ChangeRow], notes: list[Note], ref: str, summary: str) -> Rows:
    """The rows as the reply shows them, shortened. A query on the result gets them whole."""
    from reader.sheets.dtypes import rows_of, table_of

    whole = replace(table_of(rows, COLUMNS), notes=notes)
    shown = shortened(rows)
    pairs = zip(rows, shown, strict=True)
    is_cut = any(row != short for row, short in pairs if row.change != "moved")
    result = rows_of(table_of(shown, COLUMNS), ref, summary)
    return replace(result, notes=[*notes, _CUT] if is_cut else notes, table=lambda: whole)
