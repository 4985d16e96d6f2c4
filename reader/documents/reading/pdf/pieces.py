"""A page's text as pieces: pdfium's lines, cut where a gap parts two cells or two columns."""

import re
import unicodedata
from itertools import pairwise

from reader.documents.reading.draft import BREAK, Line
from reader.documents.reading.layout import CELL_GAP, FIGURE_GAP
from reader.documents.reading.pdf.characters import Characters

# In type sizes a character. Prose is denser, so only wider lines are searched for gaps.
SPARSE = 0.56

_LINE = re.compile(rf"\S(?:[^\r\n{BREAK}]*[^\s{BREAK}])?{BREAK}?")
_SPACES = re.compile(r"\s+")
_ODD = re.compile("[\0-\x1f\x7f-\x9f\xad\u200b\ufeff\ud800-\uf8ff\ufb00-\ufb06\uffff]")
_MENDED: dict[int, str | None] = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0xAD, 0x200B, 0xFEFF, 0xFFFF]),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **dict.fromkeys([0xF0A7, 0xF0B7, 0xF0D8], "•"),  # the bullets of Symbol and Wingdings
}


def read_pieces(characters: Characters) -> list[Line]:
    text = characters.text
    spans = [match.span() for match in _LINE.finditer(text)]
    # A gutter is too narrow to make a line sparse, so two long lines are searched for one.
    long = [span for span in spans if span[1] - span[0] > 60]
    gutter = any(
        len(_cut(characters, start + 20, end - 20, characters.size(start))) > 1
        for start, end in long[len(long) // 3 :: len(long) // 3 + 1]
    )
    pieces = []
    for start, end in spans:
        line = _piece(characters, start, end)
        sparse = line.right - line.left > SPARSE * line.size * (end - start)
        cuts = (
            _cut(characters, start, end, line.size)
            if sparse or gutter or "\xa0\xa0\xa0" in text[start:end]
            else []
        )
        if len(cuts) > 1:
            pieces += [_piece(characters, *span) for span in cuts]
        else:
            pieces.append(line)
    return [piece for piece in pieces if piece.text]


def _cut(characters: Characters, start: int, end: int, size: float) -> list[tuple[int, int]]:
    text = characters.text
    edges = [start]
    for match in _SPACES.finditer(text, start, end) if size else ():
        before, after = match.start() - 1, match.end()
        if before < start or after >= end:
            continue
        gap = (characters.left(after) - characters.right(before)) / size
        if after - before > 2 and gap < 2.5:
            continue  # typed spaces, as a typewriter justifies with
        if gap > CELL_GAP or (gap > FIGURE_GAP and (text[before] + text[after]).isdigit()):
            edges += before + 1, after
    return list(pairwise([*edges, end]))[::2]


def _piece(characters: Characters, start: int, end: int) -> Line:
    text = characters.text
    # The middle speaks for the line: its ends may be a footnote's mark or a run-in heading.
    middle = (start + end) // 2
    while text[middle].isspace():
        middle -= 1
    bold = characters.bold(middle) and characters.bold(end - 1 - (end - start > 3))
    return Line(
        _clean(text[start:end]),
        characters.baseline(middle),
        characters.size(middle),
        bold,
        characters.left(start),
        characters.right(end - 1),
    )


def _clean(text: str) -> str:
    text = " ".join(text.split())
    if _ODD.search(text):
        soft = "\xad" if text.endswith("\xad") else ""
        whole = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        text = " ".join(whole.translate(_MENDED).split()) + soft
    return unicodedata.normalize("NFC", text)
