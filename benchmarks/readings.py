"""Records what is read from each file: `python -m benchmarks.readings FOLDER RECORD [GLOB...]`.

RECORD gets one text file for each file of FOLDER. Record before and after a change of a rule, and
`diff -r` shows every reading that it changed.
"""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.in_process import NO_CAP, new_reader
from reader import Reader, ReaderError, Reply
from reader.formats import kind_of

MOST_ROWS = 2_000  # of one table; its headers describe the rest
DOCUMENT_SHEETS = ("sections", "figures", "links", "terms", "tables")


def record(folder: Path, destination: Path, globs: list[str]) -> None:
    files = sorted({file for glob in globs for file in folder.glob(glob) if file.is_file()})
    with new_reader(folder, **NO_CAP) as reader:
        for file in files:
            name = file.relative_to(folder).as_posix()
            if kind_of(name) == "other":
                continue
            read = _document if kind_of(name) == "document" else _tables
            text = "\n".join(read(reader, name))
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            (destination / f"{name}.txt").write_text(text + "\n", encoding="utf-8")


def _document(reader: Reader, name: str) -> Iterator[str]:
    yield from _lines("pages", partial(reader.read_pages, name, "1-"))
    for sheet in DOCUMENT_SHEETS:
        yield from _lines(sheet, partial(reader.filter_rows, name, sheet=sheet))
    for number in range(1, _table_count(reader, name) + 1):
        sheet = f"table {number}"
        yield from _lines(sheet, partial(reader.filter_rows, name, sheet=sheet, limit=MOST_ROWS))


def _table_count(reader: Reader, name: str) -> int:
    try:
        return reader.filter_rows(name, sheet="tables", limit=1).total
    except ReaderError:
        return 0


def _tables(reader: Reader, name: str) -> Iterator[str]:
    yield from _lines("headers", partial(reader.read_headers, name))
    for sheet in _sheet_names(reader, name):
        rows = partial(reader.filter_rows, name, sheet=sheet, limit=MOST_ROWS)
        yield from _lines(sheet or "rows", rows)


def _sheet_names(reader: Reader, name: str) -> list[str | None]:
    try:
        return [sheet["name"] for sheet in reader.read_headers(name).data["sheets"]] or [None]
    except (ReaderError, KeyError):
        return [None]


def _lines(title: str, call: Callable[[], Reply]) -> Iterator[str]:
    """A reply's text, less its result id, which differs from one state folder to the next."""
    yield f"=== {title}"
    try:
        reply = call()
    except ReaderError as error:
        yield json.dumps(str(error), ensure_ascii=False)
    else:
        yield reply.text.replace(reply.result, "")


if __name__ == "__main__":
    record(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:] or ["**/*"])
