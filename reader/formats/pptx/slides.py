"""Each slide in Word's terms: its title, its other shapes in their order, then its notes."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from reader.formats.word.blocks import aside, spaced
from reader.formats.word.body import APART
from reader.formats.word.headers import running_text
from reader.formats.word.lists import LEVELS
from reader.formats.word.markup import Element, R, integer, is_on, local_name
from reader.formats.word.package import Damaged, Package, PackagePart
from reader.formats.word.runs import remarked
from reader.formats.word.translation.drafts import paragraphs_of, story_of
from reader.formats.word.translation.writer import ListPlace, NumberStyle, RunLook, Writer
from reader.pages.draft import Draft
from reader.pages.parts import Paragraph, draft_of_parts
from reader.pages.running.page_numbers import PAGE_NUMBER

_HIDDEN: RunLook = {"vanish": "1"}
_TITLES = ("title", "ctrTitle")
_FORMS = {"alphaLc": "lowerLetter", "alphaUc": "upperLetter"}
_FORMS |= {"romanLc": "lowerRoman", "romanUc": "upperRoman"}
_FRAMES = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}


def read(path: Path) -> Draft:
    with path.open("rb") as file:
        main = Package(file).part("officeDocument")
        if main is None or local_name(main.root) != "presentation":
            raise Damaged("is not a presentation. Save it again from PowerPoint as .pptx.")
        listed = main.root.iterfind("{*}sldIdLst/{*}sldId")
        parts = [main.target(slide.get(R + "id")) for slide in listed]
        templates: set[str] = set()
        slides = [[*_lines_of(part), *_template_lines(part, templates)] for part in parts]
    return replace(draft_of_parts(slides or [[]], APART), wrapped=False)


def _lines_of(slide: PackagePart) -> list[Paragraph]:
    writer = Writer()
    look = {} if is_on(slide.root.get("show", "1")) else _HIDDEN
    shapes = slide.root.findall("{*}cSld/{*}spTree/*")
    for shape in sorted(shapes, key=lambda shape: _role(shape) not in _TITLES):
        _write_shape(shape, writer, look)
    for shape in slide.root_of("notesSlide").iter("{*}sp"):
        if _role(shape) == "body" and "".join(shape.itertext()).strip():
            with writer.note("comment", {}, "the speaker"):
                _write_text(shape, writer, {})
    for comment in slide.root_of("comments").iter("{*}cm"):
        with writer.note("comment", {}):
            writer.text(" ".join(comment.itertext()))
    return list(paragraphs_of(story_of(writer, slide)))


def _template_lines(slide: PackagePart, known: set[str]) -> Iterator[Paragraph]:
    """The fixed text of a slide's layout and master, as a footer. `known` texts come only once."""
    for kind in ("slideLayout", "slideMaster"):
        template = next(slide.related(kind), None)
        if template is None or not is_on(slide.root.get("showMasterSp", "1")):
            return
        writer = Writer()
        for number in template.root.iterfind(".//{*}fld[@type='slidenum']/{*}t"):
            number.text = PAGE_NUMBER
        for shape in template.root.iterfind(".//{*}sp"):
            if not _role(shape):
                _write_shape(shape, writer, {})
        if (text := running_text(spaced(paragraphs_of(story_of(writer))))) and text not in known:
            known.add(text)
            yield aside(remarked("Footer", text))
        slide = template


def _role(shape: Element) -> str:
    """What the slide's layout has the shape stand for, such as "title" or "sldNum"."""
    placeholder = shape.find("*/{*}nvPr/{*}ph")
    return "" if placeholder is None else str(placeholder.get("type", "body"))


def _write_shape(shape: Element, writer: Writer, look: RunLook) -> None:
    kind, names = local_name(shape), shape.find("*/{*}cNvPr")
    if names is not None and is_on(names.get("hidden", "0")):
        look = _HIDDEN
    if kind in ("grpSp", "Choice", "AlternateContent"):
        for inner in list(shape):
            _write_shape(inner, writer, look)
    elif kind == "sp" and _role(shape) != "sldNum":
        writer.level = 1 if _role(shape) in _TITLES else 0
        _write_text(shape, writer, look)
        writer.level = 0
    elif kind == "pic":
        writer.picture("" if names is None else names.get("descr", ""), look)
    elif (table := shape.find("{*}graphic/*/{*}tbl")) is not None:
        _write_table(table, writer, look)
    elif (graphic := shape.find("{*}graphic")) is not None:
        writer.drawing(graphic, look)
    writer.end_paragraph()


def _write_table(table: Element, writer: Writer, look: RunLook) -> None:
    written = writer.table()
    for row in table.iterfind("{*}tr"):
        line = writer.row(written)
        for cell in row.iterfind("{*}tc"):
            if is_on(cell.get("hMerge", "0")):
                continue
            covered = is_on(cell.get("vMerge", "0"))
            with writer.cell(line, integer(cell.get("gridSpan"), 1), covered=covered):
                if not covered:
                    _write_text(cell, writer, look)


def _write_text(holder: Element, writer: Writer, look: RunLook) -> None:
    """Writes the paragraphs of a shape or a cell. Each list counts within its shape."""
    lists: dict[NumberStyle, str] = {}
    for paragraph in holder.iterfind("{*}txBody/{*}p"):
        depth = integer(paragraph.xpath("string(*[local-name()='pPr']/@lvl)")) % LEVELS
        if (counted := paragraph.find("{*}pPr/{*}buAutoNum")) is not None:
            style = _number_style(counted, depth)
            if style not in lists:
                lists[style] = writer.new_list([style] * (depth + 1))
            writer.item = ListPlace(lists[style], depth)
        for run in paragraph.iter("{*}r", "{*}fld", "{*}br"):
            text = "\n" if local_name(run) == "br" else run.findtext("{*}t") or ""
            writer.text(text, {**_look_of(run.find("{*}rPr")), **look})
        writer.item = None
        writer.end_paragraph()
        lists = _still_counting(lists, depth if counted is not None else depth - 1)


def _number_style(counted: Element, depth: int) -> NumberStyle:
    """The style that a name like "alphaLcParenR" stands for."""
    name = counted.get("type", "")
    form = next((form for start, form in _FORMS.items() if name.startswith(start)), "decimal")
    frame = next((frame for end, frame in _FRAMES.items() if name.endswith(end)), "{}")
    return NumberStyle(form, frame.format(f"%{depth + 1}"), integer(counted.get("startAt"), 1))


def _still_counting(lists: dict[NumberStyle, str], depth: int) -> dict[NumberStyle, str]:
    """The lists down to this depth. A deeper one starts again at its next paragraph."""
    open_levels = [f"%{level + 1}" for level in range(depth + 1)]
    return {
        style: name
        for style, name in lists.items()
        if any(level in style.pattern for level in open_levels)
    }


def _look_of(properties: Element) -> RunLook:
    if properties is None:
        return {}
    look = {"b": properties.get("b", "0")}
    if properties.get("strike", "noStrike") != "noStrike":
        look["strike"] = "1"
    if height := integer(properties.get("baseline", "").rstrip("%")):
        look["vertAlign"] = "superscript" if height > 0 else "subscript"
    if size := integer(properties.get("sz")):
        look["sz"] = f"{size / 100}pt"
    if properties.find("{*}noFill") is not None:
        look["vanish"] = "1"
    return look
