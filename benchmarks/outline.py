"""How well documents are read: `python -m benchmarks.outline CORPUS_FOLDER`.

Outlines: each PDF that has bookmarks is copied without them, and its inferred outline is compared
with them. Phrases: each one in the manifest must be read on its page and found there by search.
"""

import argparse
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium

from benchmarks.measure import scratch
from reader import Reader

SET_ASIDE = {"right-to-left", "user-password"}


class Title(NamedTuple):
    words: str
    page: int


def scores(corpus: Path) -> dict[str, float]:
    found, phrases = _run(corpus)
    return {"All outlines": found, "Phrases read and found": phrases}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    _run(parser.parse_args().corpus)


def _run(corpus: Path) -> tuple[int, int]:
    folder = corpus / "documents"
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    entries = [entry for entry in manifest if not SET_ASIDE & set(entry.get("traits", ()))]
    with scratch() as copies, scratch() as state, Reader([folder, copies], state) as reader:
        found = score_outlines(reader, [folder / e["file"] for e in entries], Path(copies))
        return found, check_phrases(reader, folder, entries)


def score_outlines(reader: Reader, paths: list[Path], copies: Path) -> int:
    print("Top two levels: bookmarks found on the right page, and inferred headings that are one")
    print(f"{'file':32}{'recall':>16}{'precision':>16}")
    totals = [0, 0, 0, 0]
    for path in paths:
        with closing(pdfium.PdfDocument(path)) as pdf:
            marks = [
                (mark.level, Title(words_of(mark.get_title()), target.get_index() + 1))
                for mark in pdf.get_toc()
                if (target := mark.get_dest())
            ]
            if not marks:
                continue
            with closing(pdfium.PdfDocument.new()) as bare:
                bare.import_pages(pdf)
                bare.save(copies / path.name)
        wanted = [title for level, title in marks if level < 2]
        inferred = [
            Title(words_of(section["title"]), section["first_page"])
            for section in outline_of(reader, copies / path.name)
            if section["level"] <= 2
        ]
        found = sum(any(same(title, other) for other in inferred) for title in wanted)
        right = sum(any(same(title, other) for title in wanted) for other in inferred)
        counts = [found, len(wanted), right, len(inferred)]
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        print_row(path.name, *counts)
    print_row("all", *totals)
    return totals[0]


def print_row(name: str, found: int, wanted: int, right: int, inferred: int) -> None:
    shares = (f"{a}/{b} {a / max(b, 1):4.0%}" for a, b in ((found, wanted), (right, inferred)))
    print(f"{name:32}" + "".join(share.rjust(16) for share in shares))


def outline_of(reader: Reader, path: Path) -> Iterator[dict[str, Any]]:
    reply = reader.read_outline(file=str(path))
    assert reply.data["inferred"], f"{path.name} still has its bookmarks"
    yield from reply.data["sections"]
    while reply.next_cursor:
        reply = reader.read_more(cursor=reply.next_cursor)
        yield from reply.data["sections"]


def words_of(text: str) -> str:
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold()))


def same(bookmark: Title, heading: Title) -> bool:
    """A heading may show a number that its bookmark leaves out."""
    return bookmark.page == heading.page and f" {heading.words}".endswith(f" {bookmark.words}")


def check_phrases(reader: Reader, folder: Path, entries: list[dict[str, Any]]) -> int:
    phrases = [(entry["file"], phrase) for entry in entries for phrase in entry.get("phrases", ())]
    read = found = 0
    for name, phrase in phrases:
        file, page, text = str(folder / name), phrase["page"], phrase["text"]
        [shown] = reader.read_pages(file=file, pages=str(page)).data["pages"]
        is_read = " ".join(text.split()) in " ".join(shown["text"].split())
        hits = reader.search(query=f'"{text}"', file=file).data["hits"]
        is_found = any(hit["page"] == page for hit in hits)
        read, found = read + is_read, found + is_found
        if not (is_read and is_found):
            print(f"{name} page {page}: read {is_read}, found {is_found}: {text}")
    print(f"\nOf {len(phrases)} phrases, {read} are read and {found} are found on their page")
    return min(read, found)


if __name__ == "__main__":
    main()
