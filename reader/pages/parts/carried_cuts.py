"""The cuts in a measured text, moved to the same words in the text that is shown.

This keeps stored references working when a format is read better: see `stable_cuts`.
"""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from itertools import islice

from reader.pages.markers import OURS
from reader.pages.parts.paragraphs import Paragraph
from reader.pages.parts.stable_cuts import PART, Cut

_FARTHEST_CUT = 4 * PART  # characters from one cut to the next, at most
_NEW_OPENING = 80  # characters of numbers and signs that may have come to open a line
_PHRASE_LENGTHS = (32, 12, 4)  # characters by which a place is recognised, from the surest
_PHRASE_STARTS = 12  # words after a cut at which such a phrase may start
_NEW_WORDS = 19  # words that may have come between a cut and that phrase
_LONGEST_WORD = 99  # characters

_WORD = re.compile(r"\w+")


def split_shown(
    shown: Sequence[Paragraph], measured: Sequence[Paragraph], cuts: list[Cut]
) -> list[list[Paragraph]]:
    """Each part's share of the shown lines: its text, and then its notes."""
    texts = _shares(shown, measured, cuts, floats=False)
    notes = _shares(shown, measured, cuts, floats=True)
    return [text + its_notes for text, its_notes in zip(texts, notes, strict=True)]


def _shares(
    shown: Sequence[Paragraph], measured: Sequence[Paragraph], cuts: list[Cut], *, floats: bool
) -> list[list[Paragraph]]:
    """Each part's share of the lines that float, or of those that do not."""
    old, old_cuts = _of_one_kind(measured, cuts, floats)
    lines = [line for line in shown if line.floats == floats]
    new = "".join(f"{line.text}\n" for line in lines)
    return _split(lines, _carried(old_cuts, old, new))


def _of_one_kind(
    measured: Sequence[Paragraph], cuts: list[Cut], floats: bool
) -> tuple[str, list[Cut]]:
    """The text of the lines that float or of the others, and all the cuts as they fall in it."""
    text, start = "", 0
    moved: list[Cut] = []
    for line in measured:
        end = start + len(line.text) + 1
        inside = cuts[bisect_left(cuts, (start,)) : bisect_left(cuts, (end,))]
        if line.floats == floats:
            moved += [cut._replace(at=len(text) + cut.at - start) for cut in inside]
            text += f"{line.text}\n"
        else:
            moved += [cut._replace(at=len(text)) for cut in inside]
        start = end
    return text, moved


def _carried(cuts: list[Cut], old: str, new: str) -> list[Cut]:
    """The cuts in `old`, moved to the same words in `new`."""
    if old == new:
        return cuts
    moved, before, place = [], 0, 0
    reach = max(len(new) - len(old), 0) + _FARTHEST_CUT
    for at, opens_part in cuts:
        if at == len(old):
            place = len(new)
        elif at > before:
            place += _same_place(old[before : at + PART], at - before, new[place : place + reach])
        moved.append(Cut(place, opens_part))
        before = at
    return moved


def _same_place(old: str, at: int, new: str) -> int:
    """Where `at` of the old text lies in the new, going by the first unchanged words after it."""
    line = old[at:].partition("\n")[0]
    words = list(islice(_WORD.finditer(line), _PHRASE_STARTS))
    for length in _PHRASE_LENGTHS:
        for word in words:
            phrase = line[word.start() : word.start() + length]
            uses = re.compile(f"(?={re.escape(phrase)})")
            earlier = len(uses.findall(old, 0, at + word.start() + len(phrase))) - 1
            if found := next(islice(uses.finditer(new), earlier, None), None):
                return _start_of_phrase(new[: found.start()], _last_word(old[:at]))
    return min(at, len(new))


def _last_word(text: str) -> str:
    words = _WORD.findall(text[-_LONGEST_WORD:])
    return words[-1] if words else ""


def _start_of_phrase(head: str, last_word: str) -> int:
    """Where to cut `head`, the text before the phrase: after the word that preceded the cut."""
    line_start = head.rfind("\n") + 1
    words = list(_WORD.finditer(head, max(line_start, len(head) - PART)))
    for word in reversed(words[-_NEW_WORDS:]):
        if word[0] == last_word:
            space = head.find(" ", word.end())
            return space + 1 if space >= 0 else len(head)
    return line_start if len(head) - line_start < _NEW_OPENING else len(head)


def _split(lines: Sequence[Paragraph], cuts: list[Cut]) -> list[list[Paragraph]]:
    """The lines, cut at these places, by part."""
    parts: list[list[Paragraph]] = [[]]
    ahead, start = deque(cuts), 0
    for line in lines:
        inside = []
        while ahead and ahead[0].at - start < max(len(line.text), 1):
            cut = ahead.popleft()
            inside.append(cut._replace(at=cut.at - start))
        _add_in_pieces(parts, line, inside)
        start += len(line.text) + 1
    return parts + [[] for cut in ahead if cut.opens_part]


def _add_in_pieces(parts: list[list[Paragraph]], line: Paragraph, cuts: list[Cut]) -> None:
    """Adds a line to the last part, and to new ones where a cut in it opens one."""
    text, done, reopened = line.text, 0, ""
    for cut in cuts:
        if cut.at > done:
            piece, reopened = _close_remark(reopened + text[done : cut.at])
            done = cut.at
            if piece:
                parts[-1].append(line._replace(text=piece))
                line = line._replace(level=0, rows=())  # these start in the first piece only
        if cut.opens_part:
            parts.append([])
    parts[-1].append(line._replace(text=reopened + text[done:]))


def _close_remark(piece: str) -> tuple[str, str]:
    """A piece that may end inside a remark, with that closed; and what opens it again."""
    inside = piece[piece.rfind("]") + 1 :].partition(OURS)[2]
    opening = f"{OURS}{inside.partition(':')[0]}: " if inside else ""
    piece = piece.removesuffix(opening)
    unclosed = piece.rfind(OURS) > piece.rfind("]")
    return (f"{piece.rstrip()}]" if unclosed else piece), opening
