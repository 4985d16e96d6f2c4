"""The lists and the numbered headings of an OpenDocument text."""

from reader.formats.odt.styles import TEXT, XML_ID, OdtStyles
from reader.formats.word.lists import LEVELS
from reader.formats.word.markup import Element, integer
from reader.formats.word.translation.writer import ListPlace, Writer


class OdtLists:
    """Says which of the writer's lists a paragraph is numbered in."""

    def __init__(self, writer: Writer, styles: OdtStyles) -> None:
        self._writer, self._styles = writer, styles
        self._outline = writer.new_list(styles.outline)
        # The writer's name of each outermost list: by its element, by its id, and by its style.
        self._names: dict[object, str] = {}

    def place_of(self, paragraph: Element, heading_level: int) -> ListPlace | None:
        holder, style = paragraph.getparent(), paragraph.get(TEXT + "style-name")
        if holder.tag == TEXT + "list-item":
            is_first = paragraph is holder.find(TEXT + "p") or paragraph is holder.find(TEXT + "h")
            return self._item(holder, style) if is_first else None
        unnumbered = paragraph.get(TEXT + "is-list-header") == "true"
        if not heading_level or unnumbered or self._styles.list_of(style) == "":
            return None
        if start := paragraph.get(TEXT + "start-value"):
            self._outline = self._writer.restarted(
                self._outline, {heading_level - 1: integer(start)}
            )
        return ListPlace(self._outline, heading_level - 1)

    def _item(self, item: Element, paragraph_style: str | None) -> ListPlace:
        *inner, outermost = item.iterancestors(TEXT + "list")
        style = outermost.get(TEXT + "style-name") or self._styles.list_of(paragraph_style)
        depth = min(len(inner), LEVELS - 1)
        name = self._names.get(outermost) or self._continued(outermost, style)
        name = name or self._writer.new_list(self._styles.list_levels(style))
        if start := item.get(TEXT + "start-value"):
            name = self._writer.restarted(name, {depth: integer(start)})
        self._names |= dict.fromkeys((outermost, outermost.get(XML_ID), ("style", style)), name)
        return ListPlace(name, depth)

    def _continued(self, outermost: Element, style: str | None) -> str | None:
        if earlier := outermost.get(TEXT + "continue-list"):
            return self._names.get(earlier)
        goes_on = outermost.get(TEXT + "continue-numbering") == "true"
        return self._names.get(("style", style)) if goes_on else None
