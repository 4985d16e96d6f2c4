"""Text that a reader of the page does not see. Colours and places only raise the suspicion."""

import operator
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import compress

import pypdfium2.raw as raw

from reader.formats.pdf.batches import Layers
from reader.formats.pdf.characters import Characters
from reader.formats.pdf.drawing import Drawing
from reader.formats.pdf.geometry import Area, Piece, clusters
from reader.formats.pdf.objects import BLACK, NOT_TEXT, WHITE, Colour, Objects
from reader.formats.pdf.sight import FAINT, Sight
from reader.formats.pdf.wording import LEFT_OUT, Wording
from reader.pages.markers import HIDDEN

TINY = 3  # points
UNPAINTED = raw.FPDF_TEXTRENDERMODE_INVISIBLE

_WORD = re.compile(r"\S+")


def mark_unseen(
    sight: Sight, drawing: Drawing, covers: Sequence[Area], layers: Layers, wording: Wording
) -> None:
    """`covers` lie over all the text."""
    objects = sight.objects
    doubted = {*_faint(objects, drawing), *_covered(objects, drawing, covers), *objects.clipped()}
    doubted.update(objects.faded())
    unpainted = set()
    if max(objects.modes) >= UNPAINTED:
        # Text that only clips shows whatever is painted through it afterwards.
        painted = max((i for i, mode in enumerate(objects.modes) if mode == NOT_TEXT), default=-1)
        unpainted = {
            index
            for index, mode in enumerate(objects.modes)
            if mode == UNPAINTED or (mode == raw.FPDF_TEXTRENDERMODE_CLIP and index > painted)
        }
    if unseen := unpainted | doubted:
        recognised = _recognised(objects, drawing, sight.page, unseen)
        wording.label(sight.drawn_by(unpainted - recognised), HIDDEN)
        wording.label(sight.unseen(doubted - recognised - unpainted), HIDDEN)
    if tiny := _tiny(objects):
        wording.label(sight.drawn_by(tiny), HIDDEN)
    groups = objects.layers() if layers.content else []
    if layers.forms:
        groups += [
            [i for i in inside if objects.modes[i] != NOT_TEXT] for _, inside in objects.forms
        ]
    for group in groups:
        plain = sorted(set(group) - unseen - tiny, key=lambda index: objects.area(index).surface)
        if plain and not sight.shows(plain[-3:]):
            wording.label(sight.drawn_by(set(group)), LEFT_OUT)


def leave_out_margins(
    characters: Characters, objects: Objects, lines: Sequence[Piece], wording: Wording
) -> None:
    """The words that lie wholly outside the crop box."""
    page = characters.page
    if (
        page.left <= min(objects.lefts)
        and page.top <= min(objects.tops)
        and max(objects.rights) <= page.right
        and max(objects.bottoms) <= page.bottom
    ):
        return
    for line in lines:
        if line.size and page.holds(line.left, line.y) and page.holds(line.right, line.y):
            continue
        start, words = line.span[0], list(map(re.Match.span, _WORD.finditer(line.text)))
        firsts, lasts = (
            characters.inks([start + word[at] - at for word in words]) for at in (0, 1)
        )
        for (begin, end), *ends in zip(words, firsts, lasts, strict=True):
            if not any(ink.meets(page) for ink in ends):
                wording.label(range(start + begin, start + end), LEFT_OUT)


def _is_like(colour: Colour, ground: Colour) -> bool:
    difference = max(abs(a - b) for a, b in zip(colour[:3], ground[:3], strict=True))
    return difference * colour[3] / 255 < FAINT


def _faint(objects: Objects, drawing: Drawing) -> Iterator[int]:
    """Texts in the colour of what lies under them."""
    colours = objects.colours
    inks = set(map(colours.__getitem__, objects.texts))
    if inks == {BLACK} and not drawing.fills:
        return
    grounds = {WHITE, *(colours[index] for index, _ in drawing.fills)}
    risky = {ink for ink in inks for ground in grounds if _is_like(ink, ground)}
    if not risky:
        return
    fills = drawing.fills[::-1][:500]
    if not any(_is_like(ink, WHITE) for ink in risky):
        alike = {ground for ground in grounds if any(_is_like(ink, ground) for ink in risky)}
        fills = [fill for fill in fills if colours[fill[0]] in alike]
    for index in objects.texts:
        if colours[index] in risky:
            y = (objects.tops[index] + objects.bottoms[index]) / 2
            left, right = objects.lefts[index], objects.rights[index]
            ground = WHITE
            for at, area in fills:
                if area.top < y < area.bottom and at < index and area.left < right:
                    if area.right > left and _is_like(colours[index], colours[at]):
                        ground = colours[at]
                        break
                    if area.left <= left + 1 and right - 1 <= area.right:
                        ground = colours[at]
                        break
            if _is_like(colours[index], ground):
                yield index


def _covered(objects: Objects, drawing: Drawing, covers: Sequence[Area]) -> Iterator[int]:
    """Texts over which something is drawn later."""
    if not (drawing.fills or drawing.images or covers):
        return
    first = objects.texts[0]
    later = [each for each in (*drawing.fills, *drawing.images) if each[0] > first]
    later += [(len(objects.modes), area) for area in covers]
    if not later:
        return
    middles = sorted([((objects.tops[i] + objects.bottoms[i]) / 2, i) for i in objects.texts])
    for at, area in later:
        level = middles[bisect_left(middles, (area.top,)) : bisect_left(middles, (area.bottom,))]
        under = [
            i
            for _, i in level
            if i < at and min(objects.rights[i], area.right) - max(objects.lefts[i], area.left) > 2
        ]
        if under and (at == len(objects.modes) or at in objects.images or objects.is_opaque(at)):
            yield from under


def _recognised(objects: Objects, drawing: Drawing, page: Area, unseen: set[int]) -> set[int]:
    """A scan's OCR layer: most of the text on a picture is unseen, and stands for what it shows."""
    scans = [area for area, _ in clusters([area for _, area in drawing.images[:500]], 2)]
    scans += [page] * (drawing.segments > 1000)
    found: set[int] = set()
    for scan in scans:
        inside = {i for i in objects.texts if scan.meets(objects.area(i))}
        layer = inside & unseen
        if scan.surface < 0.25 * page.surface:  # a small picture may well be meant to cover
            layer = {i for i in layer if objects.modes[i] == UNPAINTED}
        if _width(objects, layer) * 2 > _width(objects, inside):
            found |= layer
    return found


def _width(objects: Objects, texts: set[int]) -> float:
    return sum(objects.rights[i] - objects.lefts[i] for i in texts)


def _tiny(objects: Objects) -> set[int]:
    """Unless all the page is set so small, like a wide sheet that was shrunk to fit."""
    heights = map(operator.sub, objects.bottoms, objects.tops)
    flat = compress(range(len(objects.modes)), map(float(TINY).__gt__, heights))
    low = [i for i in flat if objects.modes[i] != NOT_TEXT and objects.rights[i] > objects.lefts[i]]
    if not low:
        return set()
    sizes = dict(zip(low, objects.sizes(low), strict=True))
    tiny = {i for i, size in sizes.items() if size < TINY}
    if len(tiny) > max(50, 0.8 * len(objects.texts)):
        return {i for i in tiny if sizes[i] < TINY / 2}
    return tiny
