"""Reads a model in full, and then the files like it as one table. It runs in a worker."""

import json
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

import polars as pl

from reader.errors import ReaderError
from reader.notes import doubts_in
from reader.paging.results import STRAY
from reader.phrases import clip
from reader.reading.daily_files import SLICES
from reader.reading.daily_files.outline import Line, Outline, SmallFile, SplitFile, load_small_file
from reader.reading.daily_files.proofs import Cells, Proof, Proofs
from reader.sheets.build import build_first, build_table
from reader.sheets.grid import Grid
from reader.sheets.sides import side_column
from reader.sheets.store import load_table, save_table
from reader.sheets.table import ROW, ReadOptions, Table
from reader.workspace.source import Source
from reader.workspace.worker import advance

LEAST_ALIKE = 5  # files: a model and a joint table cost as much as three that are read alone
MOST_MODELS = 6  # that are tried: one may be an odd file, and a layout may change within the year
MODEL_RANK = 0.75  # by size: a long file proves most, but the longest is often an odd one

_WIDER = {"integer": "number", "date": "datetime"}


def build(sources: Sequence[Source], folder: Path) -> None:
    """Writes a subfolder for each model that enough files are like."""
    files = []
    for number, source in enumerate(sources):
        if file := load_small_file(number, source):
            files.append(file)
        advance()
    files.sort(key=lambda file: len(file.lines))
    for attempt in range(MOST_MODELS):
        if len(files) < LEAST_ALIKE:
            return
        model = files.pop(int(MODEL_RANK * len(files)))
        (subfolder := folder / str(attempt)).mkdir()
        read: set[int] = set()
        with suppress(ReaderError):  # reading the model alone tells what is wrong with it
            read = _read_like(model, files, subfolder)
        if not read:
            shutil.rmtree(subfolder)
        files = [file for file in files if file.number not in read]


def _read_like(model: SmallFile, others: Sequence[SmallFile], folder: Path) -> set[int]:
    """Writes the joint table of the model and the files like it, and gives their numbers."""
    build_first(model.grid, model.sheet, ReadOptions(), folder)
    table = load_table(folder)
    rows = table.frame.select(ROW).collect()[ROW].to_list()
    left_out = {row.row for row in table.left_out}
    if not (entry_rows := [row for row in rows if row not in left_out]) or not _is_clear(table):
        return set()
    outline = Outline(model, table, entry_rows)
    alike = [parts for file in (model, *others) if (parts := outline.split(file))]
    has_only_entries_between = [line.row for line in outline.model.entries] == entry_rows
    if not (has_only_entries_between and outline.split(model)) or len(alike) < LEAST_ALIKE:
        return set()
    joint = JointTable(table, alike, folder)
    if not joint.is_read_like_the_model():
        return set()
    slices = joint.slices()
    joint.save()
    (folder / SLICES).write_text(json.dumps(slices), encoding="utf-8")
    return {facts["number"] for facts in slices}


def _is_clear(table: Table) -> bool:
    """Whether the table is the file's only one, has a header, and raises no doubt of its own."""
    running = table.balances and (table.balances.column,)
    remarks = [note for note in table.checks if note.kind != "check" and note.columns != running]
    doubts = [note for note in doubts_in(table.notes) if note.argument != "read_as"]
    return bool(table.header_rows) and not (remarks or doubts or table.regions or table.marks)


class JointTable:
    """The rows of files of one outline, typed as one table under the model's header."""

    def __init__(self, model: Table, files: Sequence[SplitFile], folder: Path) -> None:
        """The first of `files` is the model."""
        self._model, self._files, self._folder = model, files, folder
        # The lines in the margins that are rows of the table, by their places there.
        kinds = {row.row: row for row in model.left_out}
        margins = files[0].margins
        self._left_out = {n: kinds[line.row] for n, line in enumerate(margins) if line.row in kinds}
        self._leading = sum(n < len(files[0].top) for n in self._left_out)
        self._lines = [self._rows_of(parts) for parts in files]
        self._starts = list(accumulate(map(len, self._lines), initial=0))
        build_table(self._grid(), None, ReadOptions(), folder)
        self._table = load_table(folder)
        self._frame = self._table.frame.collect()

    def _rows_of(self, parts: SplitFile) -> list[Line]:
        """The lines of a file that are rows of its table."""
        others = [parts.margins[number] for number in self._left_out]
        return [*others[: self._leading], *parts.entries, *others[self._leading :]]

    def _grid(self) -> Grid:
        """The model's lines down to its header, and under them the rows of all files."""
        model, first = self._files[0], self._lines[0][0].row
        heading = [line for line in model.top if line.row < first]
        body = [line for lines in self._lines for line in lines]
        positions = sorted({at for line in (*heading, *body) for at in line.cells}, key=int)
        cells = pl.DataFrame(
            {at: [line.cells.get(at) for line in (*heading, *body)] for at in positions},
            schema=dict.fromkeys(positions, pl.String),
        )
        numbers = pl.Series(
            ROW, [*(line.row for line in heading), *range(first, first + len(body))]
        )
        return replace(
            model.file.grid,
            pieces=lambda: iter([cells.with_columns(numbers)]),
            merges=[merge for merge in model.file.grid.merges if merge.bottom < first],
            all_entries=True,
            cut_row=lambda: None,
        )

    def is_read_like_the_model(self) -> bool:
        """Whether it has the model's columns and notes. Its many rows may settle a guess."""
        joint, model = self._table, self._model
        if joint.height != self._starts[-1] or joint.header_rows != model.header_rows:
            return False
        if [column.name for column in joint.columns] != [column.name for column in model.columns]:
            return False
        cells = model.frame.collect()
        have_its_types = all(
            wide.type in (narrow.type, _WIDER.get(narrow.type)) or not cells[narrow.name].count()
            for wide, narrow in zip(joint.columns, model.columns, strict=True)
        )
        settled = {*model.notes} - {*joint.notes}
        are_settled = all(note.argument == "read_as" for note in settled)
        return have_its_types and are_settled and {*joint.notes} <= {*model.notes}

    def slices(self) -> list[dict[str, Any]]:
        """The facts of each file whose figures hold as the model's do."""
        columns, cells = self._table.columns, self._frame.to_dict(as_series=False)
        side = side_column(self._frame.head(len(self._lines[0])), {c.name: c for c in columns})
        proofs = Proofs(self._model, columns, side, self._files[0], self._entries(cells, 0))
        slices = []
        for index, parts in enumerate(self._files if proofs.are_complete else ()):
            if proof := proofs.of(parts, self._entries(cells, index)):
                slices.append(self._facts(cells, index, proof))
            advance(0)
        return slices

    def _entries(self, cells: Cells, index: int) -> Cells:
        start = self._starts[index] + self._leading
        end = start + len(self._files[index].entries)
        return {name: column[start:end] for name, column in cells.items()}

    def _facts(self, cells: Cells, index: int, proof: Proof) -> dict[str, Any]:
        parts, (start, end) = self._files[index], self._starts[index : index + 2]
        counterparts = {
            line.row: other
            for line, other in zip(self._files[0].margins, parts.margins, strict=True)
        }

        def in_this_file(lines: Sequence[tuple[int, str]]) -> list[tuple[int, str]]:
            return [(counterparts[row].row, counterparts[row].text) for row, _ in lines]

        return {
            "number": parts.file.number,
            "start": start,
            "height": end - start,
            "sheet": parts.file.sheet,
            "strays": [
                sum(cell is not None for cell in cells.get(STRAY + column.name, ())[start:end])
                for column in self._table.columns
            ],
            "above": in_this_file(self._model.above),
            "below": in_this_file(self._model.below),
            "left_out": [
                (counterparts[row].row, kind, _label(counterparts[row], label))
                for row, kind, label in self._model.left_out
            ],
            **proof._asdict(),
        }

    def save(self) -> None:
        """Writes the table with each file's own row numbers, and with the model's checks."""
        numbers = pl.Series(ROW, [line.row for lines in self._lines for line in lines])
        frame = self._frame.with_columns(numbers).lazy()
        save_table(self._folder, replace(self._table, frame=frame, checks=self._model.checks))


def _label(line: Line, in_model: str) -> str:
    """The label of a row that is no entry: the model's, unless that has its own date or number."""
    if not any(character.isdigit() for character in in_model):
        return in_model
    return clip(" ".join(text for text in line.texts if any(map(str.isalpha, text))))
