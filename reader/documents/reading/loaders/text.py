"""Plain text. It declares no headings, so they are inferred."""

from functools import partial
from pathlib import Path

from reader.documents.reading.draft import Draft, Drafter
from reader.documents.reading.parts import Paragraph, cut_into_parts
from reader.errors import ReaderError
from reader.workspace.jobs import Job

MAX_BYTES = 50_000_000


def load(job: Job, path: Path) -> Drafter:
    return partial(_read, path)


def _read(path: Path) -> Draft:
    return cut_into_parts(map(Paragraph, read_lines(path)))


def read_lines(path: Path) -> list[str]:
    import charset_normalizer

    if path.stat().st_size > MAX_BYTES:
        raise ReaderError(f"is over the limit of {MAX_BYTES // 10**6} MB for text. Split it.")
    data = path.read_bytes()
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise ReaderError("is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(text).splitlines()
