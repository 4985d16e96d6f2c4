"""How well documents are read: `python -m benchmarks.outline CORPUS`.

Outlines: each PDF that has bookmarks is copied without them, and the top two levels of its inferred
outline are compared with theirs. Phrases: each one in the manifest must be read on its page and
found there by search.
"""

import json
import re
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium

from benchmarks.in_process import all_items, new_reader
from benchmarks.measure import scratch
from benchmarks.tally import Tally, print_tallies
from reader import Reader

LEVELS = 2
SET_ASIDE = {"right-to-left", "user-password"}  # traits in the manifest


class Title(NamedTuple):
    words: str
    page: int


def scores(corpus: Path) -> dict[str, float]:
    folder = corpus.resolve() / "documents"
    manifest = json.loads((folder / "manifest.json").read_bytes())
    entries = [entry for entry in manifest if SET_ASIDE.isdisjoint(entry.get("traits", ()))]
    with scratch() as copies, new_reader(folder, copies) as reader:
        outlines = count_headings(reader, [folder / entry["file"] for entry in entries], copies)
        phrases = [
            is_read_and_found(reader, folder / entry["file"], phrase["page"], phrase["text"])
            for entry in entries
            for phrase in entry.get("phrases", ())
        ]
    print_tallies(outlines)
    print(f"{sum(phrases)} of {len(phrases)} phrases are read and found on their page.")
    return {"All outlines": outlines["all"].right, "Phrases read and found": sum(phrases)}


def count_headings(reader: Reader, paths: list[Path], copies: Path) -> dict[str, Tally]:
    """The tally of each file that has bookmarks, and of "all"."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    for path in paths:
        if wanted := bookmarks(path):
            inferred = inferred_headings(reader, without_bookmarks(path, copies))
            right = sum(any(same(title, other) for other in inferred) for title in wanted)
            for group in ("all", path.name):
                tallies[group].add(len(wanted), len(inferred), right)
    return tallies


def bookmarks(path: Path) -> list[Title]:
    with pdfium.PdfDocument(path) as pdf:
        return [
            Title(words_of(mark.get_title()), target.get_index() + 1)
            for mark in pdf.get_toc()
            if mark.level < LEVELS and (target := mark.get_dest())
        ]


def without_bookmarks(path: Path, folder: Path) -> Path:
    with pdfium.PdfDocument(path) as pdf, pdfium.PdfDocument.new() as copy:
        copy.import_pages(pdf)
        copy.save(folder / path.name)
    return folder / path.name


def inferred_headings(reader: Reader, path: Path) -> list[Title]:
    reply = reader.read_outline(path)
    assert reply.data["inferred"], f"{path.name} still has its bookmarks"
    return [
        Title(words_of(section["title"]), section["first_page"])
        for section in all_items(reader, reply, "sections")
        if section["level"] <= LEVELS
    ]


def words_of(text: str) -> str:
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold()))


def same(bookmark: Title, heading: Title) -> bool:
    """Whether the heading is the bookmark's. It may show a number that the bookmark leaves out."""
    return bookmark.page == heading.page and f" {heading.words}".endswith(f" {bookmark.words}")


def is_read_and_found(reader: Reader, path: Path, page: int, text: str) -> bool:
    [shown] = reader.read_pages(path, page).data["pages"]
    is_read = " ".join(text.split()) in " ".join(shown["text"].split())
    is_found = any(hit["page"] == page for hit in reader.search(f'"{text}"', path).data["hits"])
    if not (is_read and is_found):
        print(f"{path.name} page {page}: read {is_read}, found {is_found}: {text}")
    return is_read and is_found


if __name__ == "__main__":
    scores(Path(sys.argv[1]))
