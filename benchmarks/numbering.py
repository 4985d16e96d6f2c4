"""Checks outlines by unbroken numbering: `python -m benchmarks.numbering FOLDER`.

A PDF labels itself where PDFium's own lines open with "Article 1", "Article 2" and so on, without
a gap. Each of those numbers must then open a section.
"""

import re
import sys
from pathlib import Path

import pypdfium2 as pdfium

from benchmarks.in_process import NO_CAP, new_reader, page_texts
from reader import ReaderError

FEWEST_CLAUSES = 5

_OPENING = re.compile(r"(?m)^\s*(?i:art(?:icle|ikel|icolo|\.)|§)\s*(\d{1,3})\b(?!,|\.\d| [a-z])")


def unbroken_count(path: Path) -> int:
    """How far the file's articles count from 1 without a gap."""
    count = 0
    for number in map(int, _OPENING.findall("\n".join(page_texts(path)))):
        if number == count + 1:
            count = number
    return count


def main(folder: Path) -> None:
    files = whole = clauses = found = 0
    with new_reader(folder, **NO_CAP) as reader:
        for path in sorted(folder.rglob("*.pdf")):
            try:
                if (count := unbroken_count(path)) < FEWEST_CLAUSES:
                    continue
                outline = reader.read_outline(path).text
            except (pdfium.PdfiumError, ReaderError):
                continue
            titles = outline.partition("\n")[2].lower()  # as shown, with the numbers as printed
            outlined = {*map(int, re.findall(r"(?m)^\W*(?:art\w*\.?|§)?\s*(\d+)", titles))}
            if missed := sorted({*range(1, count + 1)} - outlined):
                print(f"{path.name}: {missed} of {count}")
            files, whole = files + 1, whole + (not missed)
            clauses, found = clauses + count, found + count - len(missed)
    print(f"{found} of {clauses} articles are in the outline; {whole} of {files} files have all.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
