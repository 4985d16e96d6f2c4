"""The Tesseract program, where it is installed."""

import io
import os
import shutil
import signal
import subprocess
import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reader.errors import Disturbed
from reader.formats.pdf.geometry import PageArea
from reader.formats.pdf.ocr.engine import ScannedWord
from reader.formats.pdf.thresholds import CAPITAL_HEIGHT, DARK_PHOTOGRAPH, PAPER, TAIL_DEPTH
from reader.language import by_language

if TYPE_CHECKING:
    from PIL.Image import Image

LANGUAGES_SECONDS = 20
RESOLUTION = 300  # pixels an inch, which the program is told that every image has
LEAST_SIDE, MOST_ENLARGED = 2000, 3  # it misreads small type, so a smaller image is enlarged
TSV_COLUMNS, WORD_LEVEL = 12, "5"  # of its output, in which a row is a block, a line or a word
LOCAL_THRESHOLDS = 2  # Sauvola's method, which on an ordinary scan loses small print
FROM_OUTSIDE = (-1, -2, -9, -15)  # signals that no fault raises; Windows cannot tell
SET_PARENT_DEATH_SIGNAL = 1  # an option of Linux's prctl

_TAILED = frozenset("gjpqyQç,;()[]|/")


class _Row(NamedTuple):
    """A word as the program gives it."""

    line: tuple[str, ...]  # the numbers of its block, paragraph and line
    text: str
    area: PageArea
    confidence: float


class Tesseract(NamedTuple):
    program: str
    languages: tuple[str, ...]
    sure: float = 0.75
    memory: int = 2**28

    @property
    def name(self) -> str:
        return "-".join(["tesseract", *self.languages])

    def read(self, image: "Image") -> list[ScannedWord] | None:
        scale = min(max(LEAST_SIDE / max(image.size), 1), MOST_ENLARGED)
        data = io.BytesIO()
        image.resize((round(image.width * scale), round(image.height * scale))).save(data, "PPM")
        command = [self.program, "stdin", "stdout", "-l", "+".join(self.languages)]
        command += ["--dpi", str(RESOLUTION), "--psm", "3", "-c", "tessedit_create_tsv=1"]
        if _is_photograph(image):
            command += ["-c", f"thresholding_method={LOCAL_THRESHOLDS}"]
        if (table := _recognise(command, data.getvalue())) is None:
            return None
        rows = (_read_row(row, scale) for row in unicodedata.normalize("NFC", table).splitlines())
        lines = groupby(filter(None, rows), attrgetter("line"))
        return [word for number, (_, line) in enumerate(lines) for word in _words(number, [*line])]


def find_tesseract() -> Tesseract | None:
    """The program on the PATH, if it has one of our languages.

    It is never sought in the current folder, which may be a root, as Windows would for a bare name.
    """
    name = "tesseract.exe" if sys.platform == "win32" else "tesseract"
    paths = (Path(folder.strip('"'), name) for folder in os.get_exec_path())
    program = next((str(p) for p in paths if p.is_absolute() and shutil.which(str(p))), None)
    return _ask_languages(program) if program else None


@lru_cache(maxsize=4)
def _ask_languages(program: str) -> Tesseract | None:
    try:
        listed = subprocess.run(
            [program, "--list-langs"], input=b"", capture_output=True, timeout=LANGUAGES_SECONDS
        )
    except (OSError, subprocess.SubprocessError):
        return None
    installed = listed.stdout.decode("utf-8", "replace").split()
    languages = tuple(name for name in by_language("TESSERACT").values() if name in installed)
    return Tesseract(program, languages) if languages else None


def _is_photograph(image: "Image") -> bool:
    """Whether much of the image is darker than paper, so that no one shade parts ink from it."""
    return sum(image.histogram()[:PAPER]) > DARK_PHOTOGRAPH * image.width * image.height


def _read_row(row: str, scale: float) -> _Row | None:
    """The word in one row of the output, if it holds one, on the image before it was enlarged."""
    cells = row.split("\t")
    if len(cells) != TSV_COLUMNS:
        return None
    level, _page, *line, _word, left, top, width, height, percent, text = cells
    if level != WORD_LEVEL or not text.strip():
        return None
    x, y, wide, high = (int(pixels) / scale for pixels in (left, top, width, height))
    return _Row(tuple(line), text.strip(), PageArea(x, y, x + wide, y + high), float(percent) / 100)


def _words(line: int, rows: Sequence[_Row]) -> Iterator[ScannedWord]:
    """The words of one line. Its size is told by those without tails; the taller have capitals."""
    plain = [row for row in rows if _TAILED.isdisjoint(row.text)]
    heights = sorted(row.area.bottom - row.area.top for row in plain or rows)
    size = heights[len(heights) * 2 // 3] / (CAPITAL_HEIGHT + (0 if plain else TAIL_DEPTH))
    for row in rows:
        tail = 0 if row in plain else TAIL_DEPTH * size
        yield ScannedWord(row.text, row.area, row.area.bottom - tail, size, line, row.confidence)


def _recognise(command: list[str], image: bytes, again: bool = False) -> str | None:
    """The command's output, or None if it fails. The worker's time limit ends one that hangs.

    None is cached as the page's failure, so a failure must repeat, and must not come from outside.
    """
    # Pages are recognised side by side; Tesseract's own threads would only fight over the cores.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command, input=image, capture_output=True, env=environment, preexec_fn=_tie_to_parent()
        )
    except OSError:
        return None
    if done.returncode == 0:
        return done.stdout.decode("utf-8", "replace")
    if again and done.returncode in FROM_OUTSIDE:
        raise Disturbed(
            "could not be read: Tesseract was stopped from outside. Call again; if this "
            "repeats, the machine may be short of memory."
        )
    return None if again else _recognise(command, image, again=True)


def _tie_to_parent() -> Callable[[], object] | None:
    """What a child calls so that Linux ends it with its parent, even one that is killed."""
    if sys.platform != "linux":
        return None
    import ctypes

    return partial(ctypes.CDLL(None).prctl, SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
