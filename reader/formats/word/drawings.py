"""What stands in for a picture, a chart or an embedded file; and what lies behind a text box."""

import re
from collections.abc import Iterator
from datetime import date

from reader.formats.word.colours import MULTICOLOURED, WHITE, Colour, read_colour
from reader.formats.word.markup import (
    EMUS,
    FALLBACK,
    Element,
    R,
    W,
    integer,
    is_on,
    local_name,
    points,
)
from reader.formats.word.package import Damaged, PackagePart, parse
from reader.formats.word.thresholds import LEAST_BACKDROP
from reader.pages.markers import remark
from reader.phrases import clip

MOST_POINTS = 200  # of one chart
LONGEST_DESCRIPTION = 300  # characters, of a picture
DAY_ZERO, MAX_DAYS = date(1899, 12, 30), 10**6  # a chart stores a date as a count of days

_VML = "{urn:schemas-microsoft-com:vml}"
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:E-?\d\d?)?")
_HEIGHT = re.compile(r"(?<![-\w])height:([^;]*)")


def contents(drawing: Element, part: PackagePart) -> Iterator[str | Element]:
    """A drawing's text, remarks and text boxes. Bare shapes and mere decoration give none."""
    if (embedded := drawing.find("{*}OLEObject")) is not None:
        yield remark("Object", f"{embedded.get('ProgID', 'embedded file')}, not read")
    elif drawing.find(W + "control") is not None:
        yield remark("Object", "ActiveX control, not read")
    else:
        shown = (content for element in drawing for content in _contents(element, part, ""))
        yield from dict.fromkeys(shown)


def _contents(element: Element, part: PackagePart, alt_text: str) -> Iterator[str | Element]:
    """The contents of one element of a drawing. `alt_text` is the alt text of those around it."""
    if (names := element.find("{*}docPr")) is not None:
        if _is_decoration(names):
            yield from element.iter(W + "txbxContent")
            return
        alt_text = names.get("descr") or names.get("title") or ""
    alt_text = element.get("alt") or alt_text
    if (shown := _stand_in(element, part, alt_text)) is not None:
        yield shown
    elif element.tag != FALLBACK:
        for inner in element:
            yield from _contents(inner, part, alt_text)


def _is_decoration(names: Element) -> bool:
    return any(is_on(flag.get("val")) for flag in names.iter("{*}decorative"))


def _stand_in(element: Element, part: PackagePart, alt_text: str) -> str | Element | None:
    """What is read for a text box, picture, chart, diagram or WordArt; None for anything else."""
    name = local_name(element)
    if name == "txbxContent":
        return element
    if name in ("blip", "imagedata"):
        return remark("Picture", clip(alt_text, LONGEST_DESCRIPTION) or "not read")
    if name == "chart":
        return remark("Chart", _chart(_root(part, element.get(R + "id"))) or "not read")
    if name == "relIds":
        steps = map(_text, _root(part, element.get(R + "dm")).iterfind(".//{*}pt"))
        return remark("Diagram", "; ".join(filter(None, steps)) or "not read")
    if name == "textpath":  # WordArt, as in a watermark
        return element.get("string", "")
    return None


def _root(part: PackagePart, relation: str | None) -> Element:
    try:
        return part.target(relation).root
    except Damaged:
        return parse(b"")


def _text(element: Element) -> str:
    lines = () if element is None else element.iter("{*}p", "{*}v")
    return " ".join("".join(line.itertext()) for line in lines).strip()


def _chart(root: Element) -> str:
    """A chart's title, and the values that the file keeps for drawing it."""
    sentences, count = [_text(root.find("{*}chart/{*}title"))], 0
    for series in root.iter("{*}ser"):
        names, values = _points(series, "cat", "xVal"), _points(series, "val", "yVal")
        pairs = [f"{names[at]} = {v}" if at in names else v for at, v in values.items()]
        if shown := "; ".join(pairs[: max(MOST_POINTS - count, 0)]):
            sentences.append(f"{name}: {shown}" if (name := _text(series.find("{*}tx"))) else shown)
        count += len(pairs)
    if count > MOST_POINTS:
        sentences.append(f"{count - MOST_POINTS:,} more values are not read")
    return ". ".join(filter(None, sentences))


def _points(series: Element, *axes: str) -> dict[str, str]:
    """The series' values on whichever of these axes it has, by their index."""
    found: dict[str, str] = {}
    for axis in series.iterchildren(*("{*}" + name for name in axes)):
        form = axis.findtext(".//{*}formatCode") or ""
        for point in axis.iter("{*}pt"):
            found.setdefault(point.get("idx"), _shown(_text(point), form))
    return found


def _shown(stored: str, form: str) -> str:
    """A chart's stored value as its number format shows it: a date, a percentage or a number."""
    if "yy" in form and 0 < integer(stored) < MAX_DAYS:
        return date.fromordinal(DAY_ZERO.toordinal() + integer(stored)).isoformat()
    if not _NUMBER.fullmatch(stored):
        return stored
    return f"{float(stored) * 100:.12g}%" if "%" in form else f"{float(stored):.15g}"


def fill_behind(box: Element) -> Colour | None:
    """The colour of a text box's shape; None if the page shows through."""
    shape = box.getparent().getparent()
    is_grouped = local_name(shape.getparent()) in ("wgp", "grpSp", "wpc", "group")
    clear = MULTICOLOURED if is_grouped else None  # another shape of the group may lie behind it
    if shape.tag.startswith(_VML):
        if shape.get("filled") in ("f", "false"):
            return clear
        return read_colour(shape.get("fillcolor", "white").partition(" ")[0])
    if (paint := shape.find("{*}spPr/{*}solidFill/*")) is not None:
        if len(paint):  # it is tinted, shaded or made clear
            return MULTICOLOURED
        name = paint.get("val")
        return WHITE if name in ("bg1", "lt1", "window") else read_colour(name)
    if shape.find("{*}spPr/{*}noFill") is not None:
        return clear
    patterned = any(str(e.tag).endswith("Fill") for e in shape.iterfind("{*}spPr/*"))
    return MULTICOLOURED if patterned or shape.find("{*}style") is not None else clear


def has_backdrop(element: Element) -> bool:
    """Whether a picture or shape floats here, over which light text may well be seen."""
    for shape in element.iter("{*}anchor", _VML + "rect", _VML + "shape"):
        has_text = next(shape.iter(W + "t", _VML + "textpath"), None) is not None
        if (_floating_height(shape) or 0) >= LEAST_BACKDROP and not has_text:
            return True
    return False


def _floating_height(shape: Element) -> float | None:
    """The shape's height in points, if it floats and states one."""
    if (extent := shape.find("{*}extent")) is not None:
        return points(extent.get("cy"), EMUS)
    style = shape.get("style", "")
    stated = _HEIGHT.search(style)
    return points(stated[1], 1) if stated and "absolute" in style else None
