"""The changes between two documents and between their attachments, as one result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from reader.call import Call
from reader.documents.attachments import Attached, open_attachments
from reader.documents.compare.records import ChangeRow, shortened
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
    rows, coverage = comparer.documents(first, second), comparer.coverage
    # Beside other changes, nobody takes the comments for the same.
    differing = [Note("omission", says) for says in comparer.differing]
    if not rows:
        coverage.add_gaps(differing)
    notes = [*coverage.notes(claims_all=True), *comparer.notes, *(differing if rows else ())]
    summary = f"changes in {second.ref()}"
    if not rows:
        summary = f"({coverage.negative('no change')}: {second.ref()} has the same wording)"
    return _result(rows, notes, first.ref(), summary)


class _Comparer:
    """Lists the changes of one pair of files after another, and gathers what to say of them."""

    def __init__(self, call: Call, tables: CompareTables) -> None:
        self._call, self._compare_tables = call, tables
        self.coverage = Coverage("compared")
        self.notes: list[Note] = []
        self.differing: list[str] = []  # a sentence on each thing that differs and has no row

    def documents(self, first: Source, second: Source) -> list[ChangeRow]:
        old, new = (read_document(self._call, one, with_scans=True) for one in (first, second))
        if (first.digest, old.edition) == (second.digest, new.edition):
            return []
        changes = compare_wording(self._call, first, second, old, new)
        names = {"file": first.name, "other": second.name, "": first.name if first.holder else ""}
        self._record_unread(first, old)
        self._record_unread(second, new)
        for gap in changes.gaps:
            self.coverage.add_gaps([gap._replace(of="")], names[gap.of])
        self.notes += [note._replace(of=names[note.of]) for note in changes.notes]
        where = f" of {first.name}" if first.holder else ""
        self.differing += [
            f"The {things}{where} differ, and are not compared." for things in changes.differing
        ]
        attached = (open_attachments(self._call, *one) for one in ((first, old), (second, new)))
        return [*changes.rows, *(row for pair in _paired(*attached) for row in self._pair(*pair))]

    def _record_unread(self, source: Source, document: Document) -> None:
        self.coverage.add_pages(document, source.name)
        if recognised := [page.number for page in document.pages if page.state == "ocr"]:
            says = f"OCR may invent or hide changes: pages {write_ranges(recognised, 12)}."
            self.notes.append(Note("doubt", says, of=source.name))

    def _pair(self, old: Attached | None, new: Attached | None) -> list[ChangeRow]:
        """The rows for an attachment that came or went, or that is in both versions."""
        name = next(one.name for one in (old, new) if one)
        section = f"Attachment {name}"
        if not old:
            return [ChangeRow("added", section, None, None, None, name)]
        if not new:
            return [ChangeRow("removed", section, None, None, name, None)]
        rows = [
            row._replace(section=f"{section} > {row.section}" if row.section else section)
            for row in self._contents(old, new)
        ]
        if old.name != new.name:
            rows.insert(0, ChangeRow("changed", section, None, None, old.name, new.name))
        return rows

    def _contents(self, old: Attached, new: Attached) -> list[ChangeRow]:
        if old.digest and old.digest == new.digest:
            return []
        try:
            first, second = old.open(), new.open()
            if kind_of(first) == "document":
                return self.documents(first, second)
            return self._tables(first, second)
        except (Pending, Disturbed):
            raise
        except ReaderError as error:
            differs = "differs in its bytes" if old.digest and new.digest else "may differ"
            says = f"The attachment {old.name} {differs}, and was not compared: {error}"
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


def _paired(
    old: Sequence[Attached], new: Sequence[Attached]
) -> list[tuple[Attached | None, Attached | None]]:
    """The attachments of two versions, paired by their names or else by their bytes."""
    unpaired = {one.name: one for one in new}
    namesakes = [unpaired.pop(one.name, None) for one in old]
    pairs: list[tuple[Attached | None, Attached | None]] = []
    for one, twin in zip(old, namesakes, strict=True):
        copies = (other for other in unpaired.values() if one.digest and other.digest == one.digest)
        if twin is None and (twin := next(copies, None)):
            del unpaired[twin.name]
        pairs.append((one, twin))
    return pairs + [(None, one) for one in unpaired.values()]


def _result(rows: Sequence[ChangeRow], notes: list[Note], ref: str, summary: str) -> Rows:
    """The rows as the reply shows them, shortened. A query on the result gets them whole."""
    from reader.sheets.dtypes import rows_of, table_of

    whole = replace(table_of(rows, COLUMNS), notes=notes)
    shown = shortened(rows)
    pairs = zip(rows, shown, strict=True)
    is_cut = any(row != short for row, short in pairs if row.change != "moved")
    result = rows_of(table_of(shown, COLUMNS), ref, summary)
    return replace(result, notes=[*notes, _CUT] if is_cut else notes, table=lambda: whole)
