"""Corrections to what pdfium reads: loose accents, spaced letters, raised figures, glyph codes."""

import re
import unicodedata
from collections.abc import Sequence

from reader.formats.pdf.geometry import CharSpan, Piece
from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.text.corrected import CorrectedText
from reader.formats.pdf.thresholds import (
    ACCENT_REACH,
    CELL_GAP,
    INSIDE_LIGATURE,
    LONE_LETTER_GAP,
    LOOSEST_SPACING,
    NO_SPACE,
    RISE,
    SPACED_GAPS,
    SPACED_LETTERS,
    TIGHTEST_SPACING,
    TITLE_LENGTH,
    UNDER_ACCENT,
)
from reader.pages.markers import PICTURE, RAISED, remark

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
_SPACED = re.compile(r"(?:\S\S? +){7,}\S\S?")
# Three codes that no letter has. One that repeats is a tall bracket in a formula.
_WORD_OF_CODES = re.compile(r"([\x01-\x08\x0b\x0c\x0e-\x1f])(?!\1)[\x01-\x08\x0b\x0c\x0e-\x1f]{2}")
_AFTER_LIGATURE = re.compile(r" (?:(?<=f[filt] )|(?<=Th ))(?=[a-zß-ÿ])")
_COMBINING_BEFORE_LETTER = re.compile(r"[\u0300-\u036f](?<=\w.)(?=\w)")
_UNITS = re.compile(r"\b(?:[kcdm]?m|ft|in|s)\Z")


def mark_unreadable(
    characters: Characters, corrected: CorrectedText, lines: Sequence[Piece]
) -> None:
    """Points to the page's image where a line's font does not say which letters its glyphs are."""
    if not _WORD_OF_CODES.search(characters.text):
        return
    for line in lines:
        if _WORD_OF_CODES.search(line.text) and (
            codes := characters.lacking_a_map(range(*line.span))
        ):
            corrected.edits |= dict.fromkeys(codes, "")
            corrected.edits[codes[0]] = remark(PICTURE, "see view_page")


def join_accents(characters: Characters, corrected: CorrectedText) -> None:
    """Puts on its letter an accent that is drawn over it as a character of its own, as TeX does."""
    text = corrected.text
    if not any(map(text.__contains__, _ACCENTS)):
        return
    found = [match.start() for match in _ACCENT.finditer(text)]
    measures = characters.inks(found), characters.baselines(found), characters.sizes(found)
    for index, ink, y, size in zip(found, *measures, strict=True):
        under = characters.at(
            (ink.left + ink.right) / 2, y - UNDER_ACCENT * size, ACCENT_REACH * size
        )
        if not 0 <= under < len(text) or text[under] in _ACCENTS:
            continue
        letter = corrected.at(under).replace("ı", "i") + _ACCENTS[text[index]]
        if len(letter := unicodedata.normalize("NFC", letter)) == 1:
            corrected.edits |= {under: letter, index: ""}
            _close_up(characters, corrected, index, size)


def _close_up(characters: Characters, corrected: CorrectedText, accent: int, size: float) -> None:
    """Removes the spaces that pdfium took the step to or from an accent for."""
    text = corrected.text
    before = accent - 2 if text[accent - 1] == " " else accent - 1
    after = accent + 2 if text[accent + 1 : accent + 2] == " " else accent + 1
    has_space = (before, after) != (accent - 1, accent + 1)
    if has_space and before >= 0 and after < len(text):
        [right], [left] = characters.rights([before]), characters.lefts([after])
        if abs(left - right) < NO_SPACE * size:
            corrected.edits |= dict.fromkeys(range(before + 1, after), "")


def join_ligatures(characters: Characters, corrected: CorrectedText) -> None:
    """Removes the space that InDesign draws inside a ligature, which would give "defi nition"."""
    if not (spaces := [match.start() for match in _AFTER_LIGATURE.finditer(characters.text)]):
        return
    ends = zip(characters.rights([at - 1 for at in spaces]), characters.rights(spaces), strict=True)
    for at, (letter_end, space_end) in zip(spaces, ends, strict=True):
        if space_end < letter_end + INSIDE_LIGATURE and not characters.is_guessed(at):
            corrected.edits[at] = ""


def part_after_accents(characters: Characters, corrected: CorrectedText) -> None:
    """Puts back the space that pdfium loses after a combining accent."""
    if corrected.is_intact:
        return
    for match in _COMBINING_BEFORE_LETTER.finditer(characters.text):
        at = match.start()
        [right], [left] = characters.rights([at - 1]), characters.lefts([at + 1])
        [size] = characters.sizes([at + 1])
        if left - right > NO_SPACE * size > 0:
            corrected.edits[at] = match[0] + " "


def mark_raised(characters: Characters, corrected: CorrectedText) -> None:
    """Parts a power or a note's mark from the word or figure beside it: 4500² is not 45002."""
    spans = _figures_with_neighbours(corrected.text)
    firsts = characters.baselines([start for start, _ in spans])
    lasts = characters.baselines([end - 1 for _, end in spans])
    for span, first, last in zip(spans, firsts, lasts, strict=True):
        if abs(first - last) <= RISE:
            continue
        at = _first_off_baseline(characters, span, first)
        size_before, size_after = characters.sizes([span[0], at])
        if abs(first - last) > max(size_before, size_after):  # they are on two lines
            continue
        if first > last:
            _mark_rise(corrected, at)
        elif size_before < size_after:
            _part_opening_mark(corrected, at)


def _figures_with_neighbours(text: str) -> list[CharSpan]:
    """Each figure with the letters that touch it, unless that is only one character in all."""
    spans = []
    for start, end in map(re.Match.span, _DIGITS.finditer(text)):
        if text[start - 1 : start].isalpha():
            start -= 1
        if text[end : end + 1].isalpha():
            end += 1
        if end - start > 1:
            spans.append((start, end))
    return spans


def _first_off_baseline(characters: Characters, span: CharSpan, baseline: float) -> int:
    indexes = [index for index in range(*span) if characters.text[index] != " "]
    ys = zip(indexes, characters.baselines(indexes), strict=True)
    return next(index for index, y in ys if abs(y - baseline) > RISE)


def _mark_rise(corrected: CorrectedText, at: int) -> None:
    """Marks the text as raised from here on. "1er" and "m2" stay as people type them."""
    text = corrected.text
    if text[at].isalpha() or _UNITS.search(text, max(at - 3, 0), at):
        return
    if text[at - 1] == " ":
        corrected.edits[at - 1] = RAISED
    else:
        corrected.edits[at] = RAISED + text[at]


def _part_opening_mark(corrected: CorrectedText, at: int) -> None:
    """Parts a raised figure from the text that it opens, which starts here."""
    text = corrected.text
    if text[at - 1].isdigit():
        # "2 450" would be one number too.
        corrected.edits[at] = (") " if text[at].isdigit() else " ") + corrected.at(at)


def join_spaced_titles(
    characters: Characters, corrected: CorrectedText, lines: Sequence[Piece]
) -> dict[int, float]:
    """Makes words of the lines that have a space after each letter, and more after each word.

    For each such line's index it gives the widest gap, in points, that only parts two words.
    """
    widest = {}
    for index, line in enumerate(lines):
        if not (" " in line.text[1:3] and line.size and _is_letter_by_letter(line.text)):
            continue
        gaps = _letter_gaps(characters, line.span, line.size)
        usual = sorted(gaps.values())[len(gaps) // 2]
        inner = [at for at, gap in gaps.items() if gap < usual + NO_SPACE]
        if usual < LOOSEST_SPACING and len(inner) < len(gaps):
            corrected.edits |= {at + 1: "" for at in inner if characters.text[at + 1] == " "}
            widest[index] = (CELL_GAP + 2 * usual) * line.size
    return widest


def _is_letter_by_letter(text: str) -> bool:
    """Whether nearly all of a text's words are single characters, and most of them letters."""
    if not _SPACED.fullmatch(text):
        return False
    words = text.split()
    return sum(len(word) == 1 and word.isalpha() for word in words) > SPACED_LETTERS * len(words)


def join_letters(
    characters: Characters, corrected: CorrectedText, lines: Sequence[Piece], *, mixed: bool
) -> None:
    """Removes the spaces that pdfium puts in some or all of the gaps of a letter-spaced word."""
    text = corrected.text
    stretches = [(line.span, line.size) for line in _titles_with_lone_letters(lines)]
    if mixed and _LETTERS.search(text):
        stretches += [(run.span(), p.size) for p in lines for run in _RUN.finditer(text, *p.span)]
    for span, size in stretches:
        if size:
            corrected.edits |= dict.fromkeys(_false_spaces(characters, span, size), "")


def _titles_with_lone_letters(lines: Sequence[Piece]) -> list[Piece]:
    titles = [line for line in lines if len(line.text) < TITLE_LENGTH and line.text[-1] != "."]
    return [line for line in titles if _LONE_LETTER.search(line.text)]


def _false_spaces(characters: Characters, span: CharSpan, size: float) -> list[int]:
    """The spaces that pdfium guessed in this span, and that are too narrow to part two words."""
    text, (start, end) = characters.text, span
    guessed = [i for i in range(start, end) if text[i] == " " and characters.is_guessed(i)]
    if not guessed:
        return []
    gaps = _letter_gaps(characters, span, size)
    usual = sorted(gaps.values())[len(gaps) // 2]
    if TIGHTEST_SPACING < usual < LOOSEST_SPACING and len(gaps) >= SPACED_GAPS:
        limit = usual + NO_SPACE
    else:  # one letter that is set a little apart
        limit = min(LONE_LETTER_GAP, max(gaps.values()) / 2)
        guessed = [i for i in guessed if _LONE_LETTER.match(text, i - 1, end)]
    return [i for i in guessed if i - 1 in gaps and gaps[i - 1] < limit]


def _letter_gaps(characters: Characters, span: CharSpan, size: float) -> dict[int, float]:
    """The gap after each letter but the last, in type sizes, by the letter's index."""
    letters = [index for index in range(*span) if characters.text[index] != " "]
    sides = zip(
        letters, characters.rights(letters[:-1]), characters.lefts(letters[1:]), strict=False
    )
    return {index: (left - right) / size for index, right, left in sides}
