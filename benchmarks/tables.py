"""How many real files are read wholly right, beside polars' defaults and DuckDB's sniffer.

python -m benchmarks.tables CORPUS

A file is right when its column names, its row count and its checked cells all are. A wrong
reading that comes with no error and no note is a silent misread.
"""

import json
import math
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from benchmarks.in_process import all_items, new_reader
from benchmarks.measure import heading, row
from reader import Reader

Entry = Mapping[str, Any]
VERDICTS = RIGHT, REFUSED, NOTED, SILENT = "right", "refused", "wrong with a note", "silent misread"


@dataclass(frozen=True)
class Reading:
    columns: Sequence[str]
    rows: Mapping[int, Sequence[Any]]  # by the row that a spreadsheet shows
    noted: bool = False


def through_reader(reader: Reader, entry: Entry) -> Reading:
    reply = reader.filter_rows(entry["file"], sheet=entry["sheet"])
    rows = {number: cells for number, *cells in all_items(reader, reply)}
    return Reading(reply.data["columns"][1:], rows, noted=bool(reply.data.get("notes")))


def through_polars(folder: Path, entry: Entry) -> Reading:
    path = folder / entry["file"]
    frame = pl.read_excel(path, sheet_name=entry["sheet"]) if entry["sheet"] else pl.read_csv(path)
    return _numbered(frame.columns, frame.rows(), entry)


def through_duckdb(folder: Path, entry: Entry) -> Reading:
    found = duckdb.connect().execute("FROM read_csv(?)", [str(folder / entry["file"])])
    return _numbered([column[0] for column in found.description], found.fetchall(), entry)


def _numbered(columns: Sequence[str], rows: Sequence[Sequence[Any]], entry: Entry) -> Reading:
    """A peer's reading. It gives no row numbers, so they are counted from the expected header."""
    return Reading(columns, dict(enumerate(rows, (entry["header_row"] or 0) + 1)))


def has_names(reading: Reading, names: Sequence[str]) -> bool:
    """Whether the columns are as expected. An empty or repeated name may become any other."""
    return len(names) == len(reading.columns) and all(
        not name or names.count(name) > 1 or name == given.strip()
        for name, given in zip(names, reading.columns, strict=True)
    )


def faults(reading: Reading, entry: Entry) -> list[str]:
    found = []
    if entry["columns"] and not has_names(reading, entry["columns"]):
        found.append(f"columns {list(reading.columns)[:6]}")
    if entry["rows"] not in (None, len(reading.rows)):
        found.append(f"{len(reading.rows)} rows, not {entry['rows']}")
    for cell in entry["cells"]:
        cells = reading.rows.get(cell["row"], ())
        value = cells[cell["column"]] if cell["column"] < len(cells) else None
        if not _equal(value, cell["value"]):
            found.append(f"row {cell['row']}: {value!r}, not {cell['value']!r}")
    return found


def _equal(value: Any, expected: Any) -> bool:
    if isinstance(expected, str):
        return (value.isoformat() if isinstance(value, date) else value) == expected
    return isinstance(value, int | float | Decimal) and math.isclose(value, expected, rel_tol=1e-9)


def judge(read: Callable[[Entry], Reading], entry: Entry) -> tuple[str, list[str]]:
    """The verdict on one file, and its faults."""
    try:
        reading = read(entry)
    except Exception as error:  # the peers have no common class for a refusal
        return REFUSED, [str(error)]
    if found := faults(reading, entry):
        return NOTED if reading.noted else SILENT, found
    return RIGHT, []


def our_verdicts(folder: Path, entries: Sequence[Entry]) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    with new_reader(folder) as reader:
        for entry in entries:
            verdict, found = judge(partial(through_reader, reader), entry)
            verdicts[verdict] += 1
            if found:
                print(f"{entry['file']}: {verdict}: {'; '.join(found)}")
    return verdicts


def scores(corpus: Path) -> dict[str, float]:
    entries = json.loads((corpus / "tables" / "manifest.json").read_bytes())
    return {"Public tables read right": our_verdicts(corpus / "tables", entries)[RIGHT]}


def main() -> None:
    warnings.simplefilter("ignore")
    folder = Path(sys.argv[1]) / "tables"
    entries = json.loads((folder / "manifest.json").read_bytes())
    texts = [entry for entry in entries if not entry["sheet"]]
    by_reader = {"paged-reader": our_verdicts(folder, entries)}
    for name, read, files in (
        ("polars, defaults", through_polars, entries),
        ("DuckDB, sniffer (CSV only)", through_duckdb, texts),
    ):
        by_reader[name] = Counter(judge(partial(read, folder), entry)[0] for entry in files)
    heading("Reader", "Files", *VERDICTS)
    for name, counts in by_reader.items():
        row([name, counts.total(), *(counts[verdict] for verdict in VERDICTS)])


if __name__ == "__main__":
    main()
