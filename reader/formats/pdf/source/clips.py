"""The rectangles that clip a page's objects. Clips of any other shape are not read."""

import ctypes
from collections.abc import Iterator, Sequence
from typing import Any

import pypdfium2.raw as raw

from reader.formats.pdf.source.calls import Column, ask_each, handles, unchecked

RECTANGLE = 5  # segments in its path: a move and four lines

_get_clip = unchecked(raw.FPDFPageObj_GetClipPath, ctypes.c_void_p)
_count_paths = unchecked(raw.FPDFClipPath_CountPaths)
_count_segments = unchecked(raw.FPDFClipPath_CountPathSegments)
_get_segment = unchecked(raw.FPDFClipPath_GetPathSegment, ctypes.c_void_p)
_get_point = unchecked(raw.FPDFPathSegment_GetPoint)

Corners = tuple[float, float, float, float]  # the x and y of one corner, then of the opposite one
_Path = tuple[int, Any, int]  # an object's place among those asked about, its clip, a path in that


def clip_rectangles(objects: Sequence[Any]) -> Iterator[tuple[int, Corners]]:
    """Each rectangle that clips one of the objects, with that object's place among them.

    Few objects have one, since pdfium forgets a clip that cuts nothing off.
    """
    counts = list(map(_count_paths, handles(map(_get_clip, objects))))
    if max(counts, default=0) <= 0:
        return
    clipped = [place for place, count in enumerate(counts) if count > 0]
    clips = handles(_get_clip(objects[place]) for place in clipped)
    paths = [
        (place, clip, path)
        for place, clip in zip(clipped, clips, strict=True)
        for path in range(counts[place])
        if _count_segments(clip, path) == RECTANGLE
    ]
    corners = zip(*_corner(paths, 0), *_corner(paths, 2), strict=True)
    yield from zip([place for place, _, _ in paths], corners, strict=True)


def _corner(paths: Sequence[_Path], corner: int) -> list[Column]:
    """The xs and the ys of one corner of each path."""
    segments = handles(_get_segment(clip, path, corner) for _, clip, path in paths)
    return ask_each(_get_point, None, list(segments), "f", 2)
