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
LANGUAGES_SECONDS = 20
TSV_COLUMNS, WORD_LEVEL = 12, "5"  # of Tesseract's output, in which a row is a block, line or word
FROM_OUTSIDE = (-1, -2, -9, -15)  # signals that no fault raises; Windows cannot tell


class Scan(NamedTuple):
    image: bytes
    width: int
    height: int
    resolution: int


class ScannedWord(NamedTuple):
    text: str
    area: Area  # in pixels
    paragraph: tuple[int, int]
    line: int  # in that paragraph

    def shares_line_with(self, other: "ScannedWord") -> bool:
        return (self.paragraph, self.line) == (other.paragraph, other.line)


class Tesseract(NamedTuple):
    program: str
    languages: tuple[str, ...]
    turns_pages: bool  # it has the data that tells which way up a scan is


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
    installed = (_run([program, "--list-langs"], b"", LANGUAGES_SECONDS) or "").split()
    languages = tuple(
        language for language in by_language("TESSERACT").values() if language in installed
    )
    return Tesseract(program, languages, "osd" in installed) if languages else None


def read_words(tesseract: Tesseract, scan: Scan, seconds: float) -> list[ScannedWord] | None:
    """The words of the scan in reading order; None if Tesseract fails."""
    command = [tesseract.program, "stdin", "stdout", "-l", "+".join(tesseract.languages)]
    mode = "1" if tesseract.turns_pages else "3"
    command += ["--dpi", str(scan.resolution), "--psm", mode, "-c", "tessedit_create_tsv=1"]
    if (table := _run(command, scan.image, seconds)) is None:
        return None
    rows = unicodedata.normalize("NFC", table).splitlines()
    return [word for row in rows if (word := _read_word(row.split("\t")))]


def _read_word(cells: list[str]) -> ScannedWord | None:
    """The word in one row of Tesseract's output, if it holds one."""
    if len(cells) != TSV_COLUMNS:
        return None
    level, _page, *numbers, _confidence, text = cells
    if level != WORD_LEVEL or not text.strip():
        return None
    block, paragraph, line, _word, left, top, width, height = map(int, numbers)
    area = Area(left, top, left + width, top + height)
    return ScannedWord(text.strip(), area, (block, paragraph), line)


def _run(command: list[str], data: bytes, seconds: float, again: bool = False) -> str | None:
    """The command's output, or None if it fails.

    None is cached as the page's failure, so a failure must repeat, and must not come from outside.
    """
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
