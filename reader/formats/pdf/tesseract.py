"""The Tesseract program, where it is installed."""

import os
import shutil
import subprocess
from functools import lru_cache
from typing import NamedTuple

from reader.formats.pdf.images import Box
from reader.language import by_language

WORDS_SECONDS = 25  # a call waits for this


class Scan(NamedTuple):
    image: bytes
    width: int
    height: int
    resolution: int


class Tesseract(NamedTuple):
    program: str
    languages: tuple[str, ...]
    turns_pages: bool  # it has the data that tells which way up a scan is


def find_tesseract() -> Tesseract | None:
    program = shutil.which("tesseract")
    return _ask_languages(program) if program else None


@lru_cache(maxsize=4)
def _ask_languages(program: str) -> Tesseract | None:
    installed = (_run([program, "--list-langs"], b"", 20) or "").split()
    languages = tuple(
        language for language in by_language("TESSERACT").values() if language in installed
    )
    return Tesseract(program, languages, "osd" in installed) if languages else None


def find_words(tesseract: Tesseract, scan: Scan) -> list[tuple[str, Box]]:
    """Each word of a scan, with its place in the image."""
    table = read_scan(tesseract, scan, WORDS_SECONDS, "-c", "tessedit_create_tsv=1") or ""
    words = []
    for row in table.splitlines():
        cells = row.split("\t")
        if len(cells) == 12 and cells[0] == "5":  # the level of words
            left, top, width, height = map(int, cells[6:10])
            right, bottom = left + width, top + height
            box = left / scan.width, top / scan.height, right / scan.width, bottom / scan.height
            words.append((cells[11], box))
    return words


def read_scan(tesseract: Tesseract, scan: Scan, seconds: float, *options: str) -> str | None:
    command = [tesseract.program, "stdin", "stdout", "-l", "+".join(tesseract.languages)]
    command += ["--dpi", str(scan.resolution), "--psm", "1" if tesseract.turns_pages else "3"]
    return _run([*command, *options], scan.image, seconds)


def _run(command: list[str], data: bytes, seconds: float) -> str | None:
    # Pages are recognised side by side; Tesseract's own threads would only fight over the cores.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, env=environment, timeout=seconds, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode("utf-8", "replace")
