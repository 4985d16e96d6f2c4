"""Text that a reader of the page does not see.

Colours and places only raise the suspicion; `Visibility` settles it by drawing the page. A "text"
is here the index of a text object in `PageObjects`.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pypdfium2.raw as raw

from reader.formats.pdf.geometry import PageArea, Piece, clusters
from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.source.drawing import Drawing, Painted
from reader.formats.pdf.source.objects import NOT_TEXT, WHITE, PageObjects, Rgba
from reader.formats.pdf.survey import Layers
from reader.formats.pdf.text.corrected import LEFT_OUT, CorrectedText
from reader.formats.pdf.text.visibility import Visibility
from reader.formats.pdf.thresholds import (
    FAINT,
    FILL_SLACK,
    LARGE_PICTURE,
    LAYER_SAMPLE,
    LEAST_COVER,
    OUTLINED_SEGMENTS,
    SHRUNK_SHARE,
    SHRUNK_TEXTS,
    TILE_REACH,
    TINY,
)
from reader.pages.markers import HIDDEN

MAX_TILES = 500  # images that are joined into scans; text on more is judged one by one
UNPAINTED = raw.FPDF_TEXTRENDERMODE_INVISIBLE

_WORD = re.compile(r"\S+")


class _Fill(NamedTuple):
    drawn_at: int  # the index of its object
    area: PageArea
    colour: Rgba


def mark_unseen(
    visibility: Visibility,
    drawing: Drawing,
    covers: Collection[PageArea],
    layers: Layers,
    corrected: CorrectedText,
) -> bool:
    """Labels the text that is hidden, or in a layer that is off. `covers` lie over all the text.

    It tells whether some of the text is a scanner's OCR layer, which is unseen but not hidden.
    """
    objects = visibility.objects
    covered = {*_covered(objects, drawing, covers), *objects.faded()}
    doubted = {*_faint(objects, drawing), *covered}
    unpainted, clipped = _unpainted(objects), objects.clipped
    suspects = unpainted | doubted | clipped
    recognised = _ocr_layer(visibility, drawing, suspects - clipped) if suspects else set()
    corrected.label(visibility.drawn_by(unpainted - recognised), HIDDEN)
    # What is clipped away often lies under other text, whose trace must not count for it.
    for texts in (clipped, doubted - clipped):
        corrected.label(visibility.unseen(texts - recognised - unpainted), HIDDEN)
    tiny = _tiny(objects)
    corrected.label(visibility.drawn_by(tiny), HIDDEN)
    for layer in _possible_layers(objects, layers):
        plain = set(layer) - suspects - tiny
        if plain and not _largest_show(visibility, plain):
            corrected.label(visibility.drawn_by(set(layer)), LEFT_OUT)
    if not drawing.images or not recognised:
        return False
    under = recognised & covered  # the others are painted, like a white title on a photograph
    return bool(recognised & unpainted) or (bool(under) and not _largest_show(visibility, under))


def _largest_show(visibility: Visibility, texts: set[int]) -> bool:
    """Whether a sample of the texts leaves a trace."""
    by_size = sorted(texts, key=lambda text: visibility.objects.area(text).surface)
    return visibility.shows(by_size[-LAYER_SAMPLE:])


def leave_out_cropped(
    characters: Characters, lines: Sequence[Piece], corrected: CorrectedText
) -> None:
    """Leaves out the words that lie wholly outside the crop box."""
    page = characters.page
    for line in lines:
        if line.size and page.holds(line.left, line.y) and page.holds(line.right, line.y):
            continue
        words = [range(*word.span()) for word in _WORD.finditer(characters.text, *line.span)]
        firsts = characters.inks([word[0] for word in words])
        lasts = characters.inks([word[-1] for word in words])
        for word, first, last in zip(words, firsts, lasts, strict=True):
            if not (first.meets(page) or last.meets(page)):
                corrected.label(word, LEFT_OUT)


def _unpainted(objects: PageObjects) -> set[int]:
    """The texts whose render mode paints nothing."""
    if max(objects.modes) < UNPAINTED:
        return set()
    # Text that only clips shows whatever is painted through it afterwards.
    last_painted = max((i for i, mode in enumerate(objects.modes) if mode == NOT_TEXT), default=-1)
    return {
        index
        for index, mode in enumerate(objects.modes)
        if mode == UNPAINTED or (mode == raw.FPDF_TEXTRENDERMODE_CLIP and index > last_painted)
    }


def _possible_layers(objects: PageObjects, layers: Layers) -> list[list[int]]:
    """The groups of texts that may be switched off together: marked content, and form objects."""
    groups = objects.layers() if layers.content else []
    if layers.forms:
        groups += [objects.texts_among(inside) for inside in objects.forms.values()]
    return groups


def _faint(objects: PageObjects, drawing: Drawing) -> Iterator[int]:
    """The texts in the colour of what lies under them."""
    grounds = {WHITE, *(drawing.colours[index] for index, _ in drawing.fills)}
    risky = {ink for ink in objects.inks() for ground in grounds if _blends(ink, ground)}
    if not risky:
        return
    fills = _fills_that_matter(drawing, risky)
    for text, ink in objects.texts_in(risky):
        if _blends(ink, _ground((text, objects.area(text)), ink, fills)):
            yield text


@lru_cache(maxsize=1024)
def _blends(ink: Rgba, ground: Rgba) -> bool:
    """Whether the ink, at its opacity, does not show on this ground."""
    (*painted, opacity), (*under, _) = ink, ground
    difference = max(abs(a - b) for a, b in zip(painted, under, strict=True))
    return difference * opacity / 255 < FAINT


def _fills_that_matter(drawing: Drawing, inks: set[Rgba]) -> list[_Fill]:
    """The fills, topmost first, that could hide one of the inks, or could make it show."""
    fills = [_Fill(index, area, drawing.colours[index]) for index, area in reversed(drawing.fills)]
    if any(_blends(ink, WHITE) for ink in inks):
        return fills
    return [fill for fill in fills if any(_blends(ink, fill.colour) for ink in inks)]


def _ground(text: Painted, ink: Rgba, fills: Sequence[_Fill]) -> Rgba:
    """The colour of the topmost fill that lies behind all of a text, or hides a part of it."""
    index, (left, top, right, bottom) = text
    y = (top + bottom) / 2
    for drawn_at, area, colour in fills:
        if area.top < y < area.bottom and drawn_at < index and area.left < right:
            behind_all = area.left <= left + FILL_SLACK and right - FILL_SLACK <= area.right
            if behind_all or (area.right > left and _blends(ink, colour)):
                return colour
    return WHITE


def _covered(objects: PageObjects, drawing: Drawing, covers: Collection[PageArea]) -> Iterator[int]:
    """The texts over which something opaque is drawn later."""
    first, annotation = objects.texts[0], len(objects.modes)  # annotations come after every object
    later = [(index, area) for index, area in (*drawing.fills, *drawing.images) if index > first]
    later += [(annotation, area) for area in covers]
    if not (later := _above_earlier_text(objects, later)):
        return
    middles = sorted([((objects.tops[i] + objects.bottoms[i]) / 2, i) for i in objects.texts])
    for cover, area in later:
        under = _texts_under(objects, middles, cover, area)
        if under and (cover == annotation or cover in objects.images or objects.is_opaque(cover)):
            yield from under


def _above_earlier_text(objects: PageObjects, covers: list[Painted]) -> list[Painted]:
    """The covers that go back up the page. A row's shading lies below all the text before it."""
    kept, lowest, seen = [], -math.inf, 0
    for cover, area in sorted(covers):
        before = bisect_left(objects.texts, cover)
        lowest = max([lowest, *map(objects.bottoms.__getitem__, objects.texts[seen:before])])
        seen = before
        if area.top <= lowest:
            kept.append((cover, area))
    return kept


def _texts_under(
    objects: PageObjects, middles: list[tuple[float, int]], cover: int, area: PageArea
) -> list[int]:
    """The earlier texts that a cover overlaps. `middles` has each text's height, in order."""
    level = middles[bisect_left(middles, (area.top,)) : bisect_left(middles, (area.bottom,))]
    lefts, rights = objects.lefts, objects.rights
    return [
        text
        for _, text in level
        if text < cover
        and min(rights[text], area.right) - max(lefts[text], area.left) > LEAST_COVER
    ]


def _ocr_layer(visibility: Visibility, drawing: Drawing, suspects: set[int]) -> set[int]:
    """The suspects that stand for what a picture shows.

    Either most of the text on that picture is unseen, or they are unpainted and lie over print.
    """
    objects, page = visibility.objects, visibility.page
    tiles = [area for _, area in drawing.images]
    scans = [cluster.area for cluster in clusters(tiles[:MAX_TILES], TILE_REACH)]
    if drawing.segments > OUTLINED_SEGMENTS:
        scans.append(page)
    found: set[int] = set()
    for scan in scans:
        inside = {text for text in objects.texts if scan.meets(objects.area(text))}
        layer = inside & suspects
        if scan.surface < LARGE_PICTURE * page.surface:  # it may well be meant to cover
            layer = {text for text in layer if objects.modes[text] == UNPAINTED}
        if _width(objects, layer) * 2 > _width(objects, inside):
            found |= layer
    unpainted = [text for text in suspects - found if objects.modes[text] == UNPAINTED]
    pictured = [text for text in unpainted if any(map(objects.area(text).meets, tiles))]
    return found.union(visibility.over_print(pictured))


def _width(objects: PageObjects, texts: set[int]) -> float:
    return sum(objects.rights[text] - objects.lefts[text] for text in texts)


def _tiny(objects: PageObjects) -> set[int]:
    """The texts too small to read, unless all the page is so small, like a sheet shrunk to fit."""
    if not (low := objects.texts_lower_than(TINY)):
        return set()
    sizes = dict(zip(low, objects.sizes(low), strict=True))
    tiny = {text for text, size in sizes.items() if size < TINY}
    if len(tiny) > max(SHRUNK_TEXTS, SHRUNK_SHARE * len(objects.texts)):
        return {text for text in tiny if sizes[text] < TINY / 2}
    return tiny
