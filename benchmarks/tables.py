"""How many real files are read wholly right, beside polars' defaults and DuckDB's sniffer.

python -m benchmarks.tables CORPUS_FOLDER

A file is right when its column names, its row count and its checked cells all are. A wrong
reading that comes with no error and no note is a silent misread.
"""

import json
import math
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from reader import Reader

Entry = Mapping[str, Any]
VERDICTS = ("right", "refused", "wrong with a note", "silent misread")


@dataclass(frozen=True)
class Reading:
    columns: Sequence[str]
    rows: Mapping[int, Sequence[Any]]  # by the row that a spreadsheet shows
    noted: bool = False


def through_reader(reader: Reader, entry: Entry) -> Reading:
    sheet = {"sheet": entry["sheet"]} if entry["sheet"] else {}
    reply = reader.filter_rows(file=entry["file"], format="json", **sheet)
    first, rows = reply.data, list(reply.data["rows"])
    while reply.next_cursor:
        reply = reader.read_more(cursor=reply.next_cursor)
        rows += reply.data["rows"]
    return Reading(
        first["columns"][1:], {row[0]: row[1:] for row in rows}, bool(first.get("notes"))
    )


def through_polars(folder: Path, entry: Entry) -> Reading:
    path = folder / entry["file"]
    frame = pl.read_excel(path, sheet_name=entry["sheet"]) if entry["sheet"] else pl.read_csv(path)
    return _numbered(frame.columns, frame.rows(), entry)


def through_duckdb(folder: Path, entry: Entry) -> Reading:
    found = duckdb.connect().execute("FROM read_csv(?)", [str(folder / entry["file"])])
    return _numbered([column[0] for column in found.description], found.fetchall(), entry)


def _numbered(columns: Sequence[str], rows: Sequence[Sequence[Any]], entry: Entry) -> Reading:
    """The peers give no row numbers, so theirs are counted from the expected header."""
    return Reading(columns, dict(enumerate(rows, (entry["header_row"] or 0) + 1)))


def faults(reading: Reading, entry: Entry) -> list[str]:
    found = []
    if (names := entry["columns"]) and not (
        len(names) == len(reading.columns)
        and all(
            not name or names.count(name) > 1 or name == given.strip()
            for name, given in zip(names, reading.columns, strict=True)
        )
    ):
        found.append(f"columns {list(reading.columns)[:6]}")
    if entry["rows"] not in (None, len(reading.rows)):
        found.append(f"{len(reading.rows)} rows, not {entry['rows']}")
    for cell in entry["cells"]:
        row = reading.rows.get(cell["row"], ())
        value = row[cell["column"]] if cell["column"] < len(row) else None
        if not _equal(value, cell["value"]):
            found.append(f"row {cell['row']}: {value!r}, not {cell['value']!r}")
    return found


def _equal(value: Any, expected: Any) -> bool:
    if isinstance(expected, str):
        return (value.isoformat() if isinstance(value, date) else value) == expected
    return isinstance(value, int | float | Decimal) and math.isclose(value, expected, rel_tol=1e-9)


def judge(read: Callable[[Entry], Reading], entry: Entry) -> tuple[str, list[str]]:
    try:
        reading = read(entry)
    except Exception as error:
        return "refused", [str(error)]
    found = faults(reading, entry)
    return "right" if not found else VERDICTS[2 if reading.noted else 3], found


def scores(corpus: Path) -> dict[str, float]:
    entries = json.loads((corpus / "tables" / "manifest.json").read_text(encoding="utf-8"))
    with (
        tempfile.TemporaryDirectory() as state,
        Reader([corpus / "tables"], state_dir=state) as own,
    ):
        verdicts = [judge(lambda entry: through_reader(own, entry), entry)[0] for entry in entries]
    return {"Public tables read right": verdicts.count("right")}


def main() -> None:
    warnings.simplefilter("ignore")
    folder = Path(sys.argv[1]) / "tables"
    entries = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    texts = [entry for entry in entries if not entry["sheet"]]
    print("| reader | files |", " | ".join(VERDICTS), "|\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as state:
        reader = Reader([folder], state_dir=state)
        contenders = (
            ("paged-reader", lambda entry: through_reader(reader, entry), entries),
            ("polars, defaults", lambda entry: through_polars(folder, entry), entries),
            ("DuckDB, sniffer (CSV only)", lambda entry: through_duckdb(folder, entry), texts),
        )
        verdicts = {
            name: {entry["file"]: judge(read, entry) for entry in files}
            for name, read, files in contenders
        }
    for name, by_file in verdicts.items():
        counts = Counter(verdict for verdict, _ in by_file.values())
        print(f"| {name} | {len(by_file)} |", " | ".join(str(counts[v]) for v in VERDICTS), "|")
    for file, (verdict, found) in verdicts["paged-reader"].items():
        if found:
            print(f"{file}: {verdict}: {'; '.join(found)}")


if __name__ == "__main__":
    main()
