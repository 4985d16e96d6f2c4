"""Input past each stated limit: how soon a newly launched server is done with it, in what memory.

python -m benchmarks.limits
"""

import gzip
import os
import sys
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import docx
import openpyxl
import pptx
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, NameObject, NumberObject

from benchmarks.measure import Targets, ours, peak_memory, scratch, spell, timed
from fixtures.mail import eml, zipped
from fixtures.pdfs import amend, heading, prose, write_pdf

SECONDS = 2
MEGABYTES = 500
ZEROS, REPEATS = b"0,0\n" * 2**24, 60  # 64 MiB, and how often that makes 4 GB


def main() -> None:
    targets = Targets()
    with scratch() as root:
        (root / "small.csv").write_text("Code,Stock\nA,1\n")
        for name, (expected, tool, arguments) in cases(root).items():
            with peak_memory() as peak, ours(root) as run:
                seconds, answer = timed(run.session.call, tool, **arguments)
                alive = not run.session.call("filter_rows", file="small.csv").is_error
            outcome = "refused" if answer.is_error else "read"
            measured = f"{outcome} in {spell(seconds)}, {peak.megabytes:.0f} MB"
            right = expected in answer.text and alive
            if not right:
                measured += f"; the reply lacks {expected!r}" if alive else "; the next call failed"
            met = right and seconds < SECONDS and peak.megabytes < MEGABYTES
            targets.note(name, measured, f"{SECONDS} s, {MEGABYTES} MB", met=met)
    sys.exit(bool(targets.missed))


def cases(root: Path) -> dict[str, tuple[str, str, dict[str, Any]]]:
    """Writes the inputs. Each has the words that its reply must hold, its tool and arguments."""

    def file(name: str, write: Callable[[Path], object]) -> dict[str, str]:
        write(root / name)
        return {"file": name}

    def where(condition: dict[str, Any]) -> dict[str, Any]:
        return {"file": "small.csv", "where": [condition]}

    def member(name: str, write: Callable[[Path], object], *way_in: str) -> dict[str, str]:
        return {"file": "#attachment=".join([file(name, write)["file"], *way_in])}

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
        "Slides that unpack to 4 GB": ("limit", pages, file("bomb.pptx", slides_bomb)),
        "An odt that unpacks to 4 GB": ("limit", pages, file("bomb.odt", odt_bomb)),
        "A member that unpacks to 4 GB": ("limit", rows, member("bomb.zip", zip_bomb, "z.csv")),
        "A zip of 50,000 files": ("limit", rows, member("many.zip", many_members, "1.csv")),
        "Zips nested 50 deep": ("limit", rows, member("deep.zip", deep_zips, *["in.zip"] * 50)),
        "A mail of 300 MB": ("limit", pages, file("big.eml", big)),
        "Mail parts nested 5,000 deep": ("nests", pages, file("deep.eml", deep_parts)),
        "HTML of 300 MB": ("limit", pages, file("big.html", big)),
        "A doc of 300 MB": ("limit", pages, file("big.doc", big)),
        "JSON of 300 MB": ("limit", rows, file("big.json", partial(big, start=b'[{"a": 1},'))),
        "MT940 of 300 MB": ("limit", rows, file("big.sta", partial(big, start=b":20:A\n"))),
        "A picture of 400 megapixels": ("pixels", pages, file("vast.png", vast_picture)),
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


def big(path: Path, start: bytes = b"") -> None:
    with path.open("wb") as file:
        file.write(start)
        file.truncate(300 * 10**6)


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
        for _ in range(REPEATS):
            content.write(ZEROS)


def workbook_bomb(path: Path) -> None:
    workbook(path)
    inflate(path, "xl/worksheets/sheet2.xml")


def word_bomb(path: Path) -> None:
    docx.Document().save(str(path))
    inflate(path, "word/footnotes.xml")


def slides_bomb(path: Path) -> None:
    pptx.Presentation().save(str(path))
    inflate(path, "ppt/slides/slide1.xml")


def odt_bomb(path: Path) -> None:
    inflate(path, "content.xml")


def zip_bomb(path: Path) -> None:
    inflate(path, "z.csv")


def many_members(path: Path) -> None:
    path.write_bytes(zipped({f"{number}.csv": b"A" for number in range(50_000)}))


def deep_zips(path: Path) -> None:
    content = zipped({})
    for _ in range(50):
        content = zipped({"in.zip": content})
    path.write_bytes(content)


def deep_parts(path: Path) -> None:
    part = b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n"
    path.write_bytes(b"".join(part % (n, n) for n in range(5000)) + eml("Deep", "Text."))


def vast_picture(path: Path) -> None:
    Image.new("1", (20_000, 20_000)).save(path)


def gzip_bomb(path: Path) -> None:
    path.write_bytes(gzip.compress(ZEROS) * REPEATS)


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
