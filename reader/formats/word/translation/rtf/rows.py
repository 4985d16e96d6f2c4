"""RTF marks the ends of paragraphs, cells and rows, and says which paragraphs are in a table."""

from reader.formats.word.markup import Element
from reader.formats.word.translation.columns import span_columns
from reader.formats.word.translation.writer import RunLook, Writer, add

_ENDS_PARAGRAPH = {"par", "sect", "page", "column", "cell", "row", "nestrow", "\n", "\r"}


class RtfRows:
    """The paragraphs and tables of the body, a note, a margin or a text box."""

    def __init__(self, writer: Writer) -> None:
        self._writer, self._in_table = writer, False
        self._story = writer.container
        self._table: Element = None
        self._row: Element = None
        self._edges = [0]  # of the cells of the row at hand
        self._edges_by_row: dict[Element, list[int]] = {}

    def text(self, text: str, look: RunLook) -> None:
        if self._in_table:
            self._open_cell()
        elif self._row is None:
            self.end_table()
        self._writer.text(text, look)

    def control(self, word: str, number: int) -> None:
        writer = self._writer
        if word == "pard":
            self._in_table, writer.level = False, 0
        elif word == "outlinelevel":
            writer.level = number + 1
        elif word == "intbl":
            self._in_table = True
        elif word == "trowd":
            self._in_table, self._edges = True, [0]
        elif word == "trleft":
            self._edges[0] = number
        elif word == "cellx":
            self._edges.append(number)
        elif word == "cell":
            self._open_cell()
            writer.container = self._story
        elif word == "row":
            if self._row is not None:
                self._edges_by_row[self._row] = self._edges
            writer.container, self._row, self._in_table = self._story, None, False
        if word in _ENDS_PARAGRAPH:
            writer.end_paragraph()

    def end_table(self) -> None:
        if self._table is not None:
            span_columns(self._edges_by_row)
            self._table, self._edges_by_row = None, {}

    def _open_cell(self) -> None:
        writer = self._writer
        if writer.container is self._story:
            self._table = writer.table() if self._table is None else self._table
            self._row = writer.row(self._table) if self._row is None else self._row
            writer.container, writer.paragraph = add(self._row, "tc"), None
