"""One table that was read, as the rows of a query or as a part of a stack."""

from dataclasses import dataclass
from typing import Any

from reader.rows.query.fields import Field, Origin
from reader.sheets.table import RowMark, Table
from reader.workspace.memory import Memory
from reader.workspace.source import Source


@dataclass(frozen=True)
class SourceTable:
    """One table that was read, and where from."""

    source: Source
    table: Table
    memory: Memory[Any]

    @property
    def fields(self) -> list[Field]:
        frame, key = self.table.frame, self.table.key
        return [
            Field(**vars(c), origin=Origin(key, frame, c.name, self.memory) if key else None)
            for c in self.table.columns
        ]

    def label(self, one_file: bool) -> str:
        """The shortest name that tells it from the other parts of a stack."""
        name, sheet = self.source.name, self.table.sheet
        if sheet is None:
            return name
        return sheet if one_file else f"{name}#sheet={sheet}"

    def marks(self, label: str = "", offset: int = 0) -> list[RowMark]:
        """The table's marks by POSITION, each with a text that names its row."""
        return [
            RowMark(row + offset, kind, f"{label} {text or f'row {row}'}".strip())
            for row, kind, text in self.table.marks
        ]


def count_entries(table: Table) -> int:
    return table.height - len(table.left_out)
