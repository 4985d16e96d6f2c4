"""How well each installed OCR engine reads amounts: `python -m benchmarks.ocr FOLDER`.

A scan or a photo in the folder has the amounts of its first page in NAME.txt. A PDF without such a
file is printed to a poor scan, and its own text says what should be read.
"""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from benchmarks.measure import scratch
from reader.formats.pdf.batches import read_whole
from reader.formats.pdf.ocr import ENGINES
from reader.formats.pdf.ocr.engine import OcrEngine
from reader.formats.pdf.ocr.recognition import recognise_page
from reader.formats.pdf.view.page_image import render_page
from reader.pages.draft import DraftPage

RESOLUTION, TILT, JPEG_QUALITY = 100, 1.2, 50  # of the poor scan: pixels an inch, and degrees

_AMOUNT = re.compile(r"(?<![\d.,])\d[\d'’.,]*[.,]\d\d(?![.,]?\d)")


def amounts(text: str) -> Counter[str]:
    """The amounts in a text, by their digits."""
    return Counter(re.sub(r"\D", "", amount) for amount in _AMOUNT.findall(text))


def text_of(page: DraftPage) -> str:
    return "\n".join(line.text for line in page.lines)


def labelled_scans(folder: Path, printed: Path) -> Iterator[tuple[str, Path, Counter[str]]]:
    """Each scan's kind, its path, and the amounts on it."""
    for path in sorted(folder.iterdir()):
        if path.suffix == ".txt":
            continue
        if (label := path.with_suffix(".txt")).exists():
            yield "real", path, amounts(label.read_text("utf-8"))
            continue
        image = render_page(path, 1, RESOLUTION).convert("L")
        image = image.rotate(TILT, Image.Resampling.BICUBIC, fillcolor="white")
        image.save(scan := printed / f"{path.stem}.jpg", quality=JPEG_QUALITY)
        yield "printed", scan, amounts(text_of(read_whole(path).pages[0]))


def cpu_seconds() -> float:
    """The time of this process, and of the programs that it has run."""
    used = os.times()
    return used.user + used.system + used.children_user + used.children_system


def score(engine: OcrEngine, scan: Path, expected: Counter[str]) -> Counter[str]:
    started = cpu_seconds()
    recognised = recognise_page(scan, 1, engine)
    page = recognised.page if recognised else DraftPage(())
    read, unsure = amounts(text_of(page)), amounts(" ".join(page.unsure))
    right, wrong = read & expected, read - expected
    return Counter(
        {
            "pages": 1,
            "amounts": expected.total(),
            "right": right.total(),
            "right but unsure": sum(right[amount] for amount in unsure),
            "wrong": wrong.total(),
            "wrong and unsure": sum(wrong[amount] for amount in unsure),
            "CPU seconds": round(cpu_seconds() - started),
        }
    )


def main(folder: Path) -> None:
    with scratch() as printed:
        scans = list(labelled_scans(folder, printed))
        for engine in filter(None, (find() for find in ENGINES.values())):
            totals: dict[str, Counter[str]] = {}
            for kind, scan, expected in scans:
                totals.setdefault(kind, Counter()).update(score(engine, scan, expected))
            for kind, total in totals.items():
                print(f"{engine.name}, {kind}:", ", ".join(f"{n} {of}" for of, n in total.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
