"""A text file, gzipped or not, as UTF-8 in pieces of whole lines."""

import codecs
import gzip
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

from reader.errors import ReaderError
from reader.formats.format import decoded
from reader.sheets import limits

PIECE_BYTES = 16 << 20
_LINE_BYTES = 1 << 20  # read past a block, at most, to reach the end of its last line
_WIDTH_SAMPLE_BYTES = 4096  # a zero among them shows an encoding of two bytes
_END_OF_FILE = b"\x1a"  # the mark that old exports end with

NOT_TEXT = "is damaged, or is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8."


def find_encoding(path: Path) -> str:
    """The name of the file's encoding."""
    # ASCII says nothing about the encoding, so the sample is the first piece that has more.
    sample = next((block for block, _ in _blocks(path) if not block.isascii()), b"")
    if (match := decoded(sample)) is None:
        raise ReaderError(NOT_TEXT)
    return match.encoding


def read_pieces(path: Path, encoding: str) -> Iterator[bytes]:
    """The file as UTF-8. Every piece ends with a line feed, the only line end left."""
    decoder = codecs.getincrementaldecoder(encoding)()
    rest = b""
    for index, (block, is_last) in enumerate(_blocks(path)):
        try:
            text = block if encoding == "utf_8" else decoder.decode(block).encode()
        except UnicodeError:
            raise ReaderError(NOT_TEXT) from None
        if not index:
            text = text.removeprefix(codecs.BOM_UTF8)
        # A last CR waits for the next block, which may begin with its LF.
        end = text.rfind(b"\n") + 1 or text.rfind(b"\r", 0, -1) + 1
        lines, rest = (rest + text[:end], b"") if end else (b"", rest)
        rest += text[end:]
        if len(rest) > limits.MAX_ROW_BYTES:
            raise ReaderError(
                f"has a row over the limit of {limits.MAX_ROW_BYTES // 10**6} MB. "
                "Check that it is a table with one row a line."
            )
        # A small file must be one piece, since only the first is searched for tables.
        if is_last and rest.strip(_END_OF_FILE):
            lines += rest.rstrip(b"\r") + b"\n"
        if lines:
            yield _with_line_feeds(lines)


def _with_line_feeds(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def _rest_of_line(stream: BufferedIOBase, *, wide: bool) -> bytes:
    """What a block lacks to end with a whole character, in an encoding of one byte or two."""
    rest = stream.readline(_LINE_BYTES)
    while wide and len(rest) % 2 and (more := stream.read(1)):
        rest += more if more.isascii() else more + stream.readline(_LINE_BYTES)
    return rest


def _blocks(path: Path) -> Iterator[tuple[bytes, bool]]:
    """The unpacked bytes in blocks, each with whether it is the last."""
    with path.open("rb") as file:
        packed = file.peek(2).startswith(b"\x1f\x8b")
        stream = gzip.GzipFile(fileobj=file) if packed else file
        try:
            while block := stream.read(PIECE_BYTES):
                block += _rest_of_line(stream, wide=b"\0" in block[:_WIDTH_SAMPLE_BYTES])
                if packed:
                    limits.check_unpacked(stream.tell(), file.tell(), limits.MAX_GZIP_BYTES)
                yield block, not stream.peek(1)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise ReaderError("is a damaged or incomplete gzip file. Get it again.") from None
