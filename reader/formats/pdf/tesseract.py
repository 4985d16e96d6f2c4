"""The Tesseract program, where it is installed."""

import os
import shutil
import subprocess
import sys
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from reader.errors import Disturbed
from reader.formats.pdf.geometry import Area
from reader.language import by_language

WORDS_SECONDS = 25  # a call waits for this
FROM_OUTSIDE = (-1, -2, -9, -15)  # signals that no fault raises; Windows cannot tell


class Scan(NamedTuple):
    image: bytes
    width: int
    height: int
    resolution: int


class Word(NamedTuple):
    text: str
    area: Area  # in pixels
    paragraph: tuple[int, int]
    line: int  # in that paragraph


class Tesseract(NamedTuple):
    program: str
    languages: tuple[str, ...]
    turns_pages: bool  # it has the data that tells which way up a scan is


def find_tesseract() -> Tesseract | None:
    """Never in the current folder, which may be a root: on Windows a bare name is sought there."""
    name = "tesseract.exe" if sys.platform == "win32" else "tesseract"
    paths = (Path(folder.strip('"'), name) for folder in os.get_exec_path())
    program = next((str(p) for p in paths if p.is_absolute() and shutil.which(str(p))), None)
    return _ask_languages(program) if program else None


@lru_cache(maxsize=4)
def _ask_languages(program: str) -> Tesseract | None:
    installed = (_run([program, "--list-langs"], b"", 20) or "").split()
    languages = tuple(
        language for language in by_language("TESSERACT").values() if language in installed
    )
    return Tesseract(program, languages, "osd" in installed) if languages else None


def read_words(tesseract: Tesseract, scan: Scan, seconds: float) -> list[Word] | None:
    """In reading order."""
    command = [tesseract.program, "stdin", "stdout", "-l", "+".join(tesseract.languages)]
    mode = "1" if tesseract.turns_pages else "3"
    command += ["--dpi", str(scan.resolution), "--psm", mode, "-c", "tessedit_create_tsv=1"]
    if (table := _run(command, scan.image, seconds)) is None:
        return None
    words = []
    for row in unicodedata.normalize("NFC", table).splitlines():
        cells = row.split("\t")
        if len(cells) == 12 and cells[0] == "5" and cells[11].strip():  # the level of words
            block, paragraph, line, _, left, top, width, height = map(int, cells[2:10])
            area = Area(left, top, left + width, top + height)
            words.append(Word(cells[11].strip(), area, (block, paragraph), line))
    return words


def _run(command: list[str], data: bytes, seconds: float, again: bool = False) -> str | None:
    """None is kept as the page's own failure, so it must repeat, and not come from outside."""
    # Pages are recognised side by side; Tesseract's own threads would only fight over the cores.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, env=environment, timeout=seconds, check=True
        )
    except subprocess.CalledProcessError as error:
        if again and error.returncode in FROM_OUTSIDE:
            raise Disturbed(
                "could not be read: Tesseract was stopped from outside. Call again; if this "
                "repeats, the machine may be short of memory."
            ) from None
        return None if again else _run(command, data, seconds, again=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode("utf-8", "replace")
