"""Input past each stated limit: how soon a newly launched server is done with it, in what memory.

python -m benchmarks.limits
"""

import gzip
import os
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import docx
import openpyxl
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, NameObject, NumberObject

from benchmarks.measure import Targets, ours, peak_memory, scratch, spell, timed
from fixtures.pdfs import amend, heading, prose, write_pdf

SECONDS = 2
MEGABYTES = 500
ZEROS = b"0,0\n" * 2**24  # 64 MiB


def main() -> None:
    targets = Targets()
    with scratch() as folder:
        root = Path(folder)
        (root / "small.csv").write_text("Code,Stock\nA,1\n")
        for name, (expected, tool, arguments) in cases(root).items():
            with peak_memory() as peak, ours(root) as run:
                seconds, answer = timed(run.session.call, tool, **arguments)
                alive = not run.session.call("filter_rows", file="small.csv").is_error
            outcome = "refused" if answer.is_error else "read"
            measured = f"{outcome} in {spell(seconds, 's')}, {peak.megabytes:.0f} MB"
            met = expected in answer.text and seconds < SECONDS and peak.megabytes < MEGABYTES
            targets.note(name, measured, "", f"{SECONDS} s, {MEGABYTES} MB", met and alive)
    sys.exit(bool(targets.missed))


def cases(root: Path) -> dict[str, tuple[str, str, dict[str, Any]]]:
    """Each with words that its reply must hold, and its call."""

    def file(name: str, write: Callable[[Path], object]) -> dict[str, str]:
        write(root / name)
        return {"file": name}

    def where(condition: dict[str, Any]) -> dict[str, Any]:
        return {"file": "small.csv", "where": [condition]}

    nested: dict[str, Any] = {"column": "Stock", "op": "eq", "value": 1}
    for _ in range(60):
        nested = {"any": [nested]}
    pattern = {"column": "Code", "op": "matches", "value": "(a+)+" * 2000}
    rows, pages = "filter_rows", "read_outline"
    found = {
        "A file of 3 GB": ("limit", rows, file("huge.csv", huge)),
        "A workbook that unpacks to 4 GB": ("limit", rows, file("bomb.xlsx", workbook_bomb)),
        "A Word file that unpacks to 4 GB": ("limit", pages, file("bomb.docx", word_bomb)),
        "A gzip that unpacks to 4 GB": ("limit", rows, file("bomb.csv.gz", gzip_bomb)),
        "One cell at XFD1048576": ("XFD1048576", rows, file("far.xlsx", far_cell)),
        "Cells scattered over a sheet": ("limit", rows, file("wide.xlsx", scattered)),
        "A PDF of 20,001 pages": ("limit", pages, file("long.pdf", endless_pages)),
        "A looping outline": ("2 sections", pages, file("loop.pdf", looping_outline)),
        "Conditions nested 60 deep": ("nested", rows, where(nested)),
        "A pattern of 10,000 characters": ("1,000", rows, where(pattern)),
    }
    if hasattr(os, "mkfifo"):
        found["A FIFO in a root"] = ("pipe", rows, file("pipe.csv", os.mkfifo))
    return found


def huge(path: Path) -> None:
    with path.open("wb") as file:
        file.truncate(3 * 10**9)


def workbook(path: Path, *places: tuple[int, int]) -> None:
    book = openpyxl.Workbook()
    for row in (["Item", "Qty"], ["bolt", 4]):
        book.active.append(row)
    for place in places:
        book.active.cell(*place, "x")
    book.save(path)


def far_cell(path: Path) -> None:
    workbook(path, (1_048_576, 16_384))


def scattered(path: Path) -> None:
    workbook(path, *((step * 3000, step * 50) for step in range(1, 300)))


def inflate(path: Path, member: str) -> None:
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as package,
        package.open(member, "w", force_zip64=True) as content,
    ):
        for _ in range(60):
            content.write(ZEROS)


def workbook_bomb(path: Path) -> None:
    workbook(path)
    inflate(path, "xl/worksheets/sheet2.xml")


def word_bomb(path: Path) -> None:
    docx.Document().save(str(path))
    inflate(path, "word/footnotes.xml")


def gzip_bomb(path: Path) -> None:
    path.write_bytes(gzip.compress(ZEROS) * 60)


def endless_pages(path: Path) -> None:
    def multiply(pdf: PdfWriter) -> None:
        tree = pdf.root_object["/Pages"]
        tree[NameObject("/Kids")] = ArrayObject(list(tree["/Kids"]) * 20_001)
        tree[NameObject("/Count")] = NumberObject(20_001)

    write_pdf(path, [["Text."]])
    amend(path, multiply)


def looping_outline(path: Path) -> None:
    def loop(pdf: PdfWriter) -> None:
        outlines = pdf.root_object["/Outlines"]
        outlines["/Last"][NameObject("/Next")] = outlines.raw_get("/First")

    write_pdf(path, [[*heading(title, bookmark=1), *prose(1)] for title in ("Rent", "Term")])
    amend(path, loop)


if __name__ == "__main__":
    main()
