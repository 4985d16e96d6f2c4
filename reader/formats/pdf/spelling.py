"""Corrections to what pdfium reads: accents drawn apart, spaced letters, raised figures."""

import re
import unicodedata
from collections.abc import Sequence

from reader.formats.pdf.characters import Characters
from reader.formats.pdf.geometry import Piece
from reader.formats.pdf.wording import Wording
from reader.pages.markers import RAISED

RISE = 1.5  # points
TITLE = 50  # characters
NO_SPACE = 0.12  # in type sizes: a smaller gap parts no words

_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¨¸ˇ˘˚˙¯˝˛ˋˊ",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0308\u0327\u030c\u0306\u030a\u0307\u0304\u030b"
        "\u0328\u0300\u0301",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_DIGITS = re.compile(r"[0-9](?:[0-9.,'’−–-]*[0-9])?(?:(?<=10) [−–-]?[0-9]+| ?\(\w\))?")
_LONE_LETTER = re.compile(r"[^\W\d_] [^\W\d_](?: |$)|^[^\W\d_] ")
_LETTERS = re.compile(r" [^\W\d_] [^\W\d_] [^\W\d_]\b")
_RUN = re.compile(r"(?<!\S)(?:[^\W\d_] +){3,}[^\W\d_](?!\w)")
_UNITS = re.compile(r"\b(?:[kcdm]?m|ft|in|s)\Z")


def join_accents(characters: Characters, wording: Wording) -> None:
    """TeX draws an accent as a character of its own, over its letter."""
    text = wording.text
    if not any(map(text.__contains__, _ACCENTS)):
        return
    found = [match.start() for match in _ACCENT.finditer(text)]
    measures = characters.inks(found), characters.baselines(found), characters.sizes(found)
    for index, ink, y, size in zip(found, *measures, strict=True):
        under = characters.at((ink.left + ink.right) / 2, y - 0.2 * size, 0.1 * size)
        if not 0 <= under < len(text) or text[under] in _ACCENTS:
            continue
        letter = wording.at(under).replace("ı", "i") + _ACCENTS[text[index]]
        if len(letter := unicodedata.normalize("NFC", letter)) == 1:
            wording.edits |= {under: letter, index: ""}
            _close_up(characters, wording, index, size)


def _close_up(characters: Characters, wording: Wording, accent: int, size: float) -> None:
    """pdfium may have taken the step to or from an accent for a space."""
    text = wording.text
    before = accent - 1 - (text[accent - 1] == " ")
    after = accent + 1 + (text[accent + 1 : accent + 2] == " ")
    if after - before > 2 and before >= 0 and after < len(text):
        gap = characters.sides([after], right=False)[0][0]
        if abs(gap - characters.sides([before], right=True)[0][0]) < NO_SPACE * size:
            wording.edits |= dict.fromkeys(range(before + 1, after), "")


def mark_raised(characters: Characters, wording: Wording) -> None:
    """4500² is not 45002, and a note's mark is no part of the word or figure beside it."""
    text = wording.text
    spans = [
        (start - text[start - 1 : start].isalpha(), end + text[end : end + 1].isalpha())
        for start, end in map(re.Match.span, _DIGITS.finditer(text))
    ]
    spans = [span for span in spans if span[1] - span[0] > 1]
    firsts = characters.baselines([start for start, _ in spans])
    lasts = characters.baselines([end - 1 for _, end in spans])
    for (start, end), first, last in zip(spans, firsts, lasts, strict=True):
        if abs(first - last) <= RISE:
            continue
        indexes = [index for index in range(start, end) if text[index] != " "]
        ys = zip(indexes, characters.baselines(indexes), strict=True)
        at = next(index for index, y in ys if abs(y - first) > RISE)
        before, after = characters.sizes([start, at])
        if abs(first - last) > max(before, after):
            continue
        if first > last and not text[at].isalpha() and not _UNITS.search(text, max(at - 3, 0), at):
            space = text[at - 1] == " "
            wording.edits[at - space] = RAISED + text[at] * (not space)
        elif first < last and before < after and text[at - 1].isdigit():
            # "2 450" would be one number too.
            wording.edits[at] = (") " if text[at].isdigit() else " ") + wording.at(at)


def join_letters(
    characters: Characters, wording: Wording, lines: Sequence[Piece], mixed: bool
) -> None:
    """In letter-spaced words, pdfium takes some or all of the gaps for spaces."""
    text = wording.text
    spans = [(p.span, p.size) for p in lines if len(p.text) < TITLE and p.text[-1] != "."]
    spans = [each for each in spans if _LONE_LETTER.search(text[slice(*each[0])])]
    if mixed and _LETTERS.search(text):
        spans += [(run.span(), p.size) for p in lines for run in _RUN.finditer(text, *p.span)]
    for (start, end), size in spans:
        guessed = [i for i in range(start, end) if text[i] == " " and characters.is_guessed(i)]
        if not (guessed and size):
            continue
        letters = [index for index in range(start, end) if text[index] != " "]
        rights = characters.sides(letters[:-1], right=True)[0]
        lefts = characters.sides(letters[1:], right=False)[0]
        gaps = {i: (b - a) / size for i, a, b in zip(letters, rights, lefts, strict=False)}
        usual = sorted(gaps.values())[len(gaps) // 2]
        if 0.05 < usual < 0.6 and len(gaps) > 2:
            limit = usual + NO_SPACE
        else:  # one letter that is set a little apart
            limit = min(0.2, max(gaps.values()) / 2)
            guessed = [i for i in guessed if _LONE_LETTER.match(text, i - 1, end)]
        wording.edits |= {i: "" for i in guessed if gaps.get(i - 1, 1) < limit}
