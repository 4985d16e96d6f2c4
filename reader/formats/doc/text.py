"""A `.doc` file in the terms of today's Word, with its tracked changes accepted."""

import re
import struct
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from reader.formats.doc.binary import (
    TABLE_DEFINITION,
    DocFile,
    DocPart,
    DocProperties,
    number,
    split_table,
)
from reader.formats.doc.formatting import DELETED, RECORD, SYMBOL, Formatting
from reader.formats.doc.forms import shown_by
from reader.formats.doc.runs import DocRun, read_runs
from reader.formats.format import opening
from reader.formats.html.page import translate
from reader.formats.word import body
from reader.formats.word.headers import COUNTING_FIELD
from reader.formats.word.package import Damaged
from reader.formats.word.translation.columns import span_columns
from reader.formats.word.translation.drafts import draft_of
from reader.formats.word.translation.writer import NoteName, RunLook, Writer
from reader.formats.workbook import OLE, ZIP
from reader.pages.draft import Draft
from reader.pages.running.page_numbers import PAGE_NUMBER

# The characters that are no text.
_PICTURE, _CELL_END, _FIELD, _FIELD_RESULT, _FIELD_END = "\x01", "\x07", "\x13", "\x14", "\x15"
_FLOATING = "\x08"  # anchors a picture or a shape
_PARAGRAPH_ENDS = ("\r", "\x0c", _CELL_END)
_CONTROL = re.compile("([\x01-\x08\x0c\r\x13-\x15])")
_SIGNS = str.maketrans({"\x0b": "\n", "\x1e": "-", "\x1f": ""})

_IN_TABLE, _ROW_END = 0x2416, 0x2417  # properties of a paragraph
_IS_CHOICE = re.compile(r"\s*FORM(CHECKBOX|DROPDOWN)")
_SEPARATORS = 6  # the first stories among the margins, which part footnotes from the text
_MARGINS_OF_A_SECTION, _FOOTERS = 6, (2, 3, 5)  # how many stories, and which are footers


class _DocParagraph(NamedTuple):
    runs: list[DocRun]
    properties: DocProperties
    ends_cell: bool


def read(path: Path) -> Draft:
    """The file's draft. Programs also give this suffix to newer Word files, RTF and web pages."""
    if opening(path).startswith(ZIP):
        return body.read(path)
    if not opening(path).startswith(OLE):
        return draft_of(translate(path))
    try:
        writer = _DocText(DocFile(path)).write_all()
    except (OSError, IndexError, ValueError, struct.error):
        raise Damaged("is damaged. Open it in Word and save it again as .docx.") from None
    return draft_of(writer)


class _DocText:
    def __init__(self, file: DocFile) -> None:
        self._file, self._writer = file, Writer()
        self._runs = [token for run in read_runs(file) for token in _split_at_controls(run)]
        has_backdrops = any(run.text == _FLOATING for run in self._runs)
        self._formatting = Formatting(file, self._writer, has_backdrops=has_backdrops)
        self._starts = [run.start for run in self._runs]
        self._notes = dict(_notes(file))

    def write_all(self) -> Writer:
        stories = self._file.stories
        self._write(stories.main)
        self._write(stories.text_boxes)
        # The last two positions only close the list.
        positions = split_table(self._file.part(DocPart.MARGINS), 0)[0][_SEPARATORS:-1]
        for index, (start, end) in enumerate(pairwise(positions)):
            with self._writer.margin(at_foot=index % _MARGINS_OF_A_SECTION in _FOOTERS):
                self._write(stories.margins[start:end], is_margin=True)
        with self._writer.margin(at_foot=False):
            self._write(stories.text_boxes_in_margins, is_margin=True)
        return self._writer

    def _write(self, story: range, *, is_margin: bool = False) -> None:
        first, last = (bisect_left(self._starts, at) for at in (story.start, story.stop))
        paragraphs = self._paragraphs(_shown(self._runs[first:last], self._file, is_margin))
        for in_table, group in groupby(paragraphs, lambda p: _is_on(p.properties, _IN_TABLE)):
            if in_table:
                self._table(list(group))
            else:
                for paragraph in group:
                    self._paragraph(paragraph)

    def _paragraphs(self, runs: Iterator[DocRun]) -> Iterator[_DocParagraph]:
        gathered: list[DocRun] = []
        for run in runs:
            if run.text in _PARAGRAPH_ENDS:
                properties = self._formatting.of_paragraph(run.paragraph)
                yield _DocParagraph(gathered, properties, run.text == _CELL_END)
                gathered = []
            else:
                gathered.append(run)
        yield _DocParagraph(gathered, {}, False)

    def _paragraph(self, paragraph: _DocParagraph) -> None:
        writer, formatting = self._writer, self._formatting
        writer.level = formatting.heading_level(paragraph.properties)
        writer.item = formatting.list_place(paragraph.properties)
        for run in paragraph.runs:
            self._run(run, formatting.look(run.characters, paragraph.properties))
        writer.end_paragraph()

    def _run(self, run: DocRun, look: RunLook) -> None:
        if run.start in self._notes:
            kind, story = self._notes.pop(run.start)
            with self._writer.note(kind, look):
                self._write(story)
        elif run.text == _PICTURE:
            self._writer.picture("", look)
        elif SYMBOL in run.characters:
            self._writer.text(chr(number(run.characters[SYMBOL], 2)), look)
        else:
            whole = run.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            self._writer.text(whole.translate(_SIGNS), look)

    def _table(self, paragraphs: Sequence[_DocParagraph]) -> None:
        """Writes a table. One inside a cell comes as that cell's paragraphs."""
        table, edges_by_row = self._writer.table(), {}
        for cells, edges in _rows(paragraphs):
            edges_by_row[row := self._writer.row(table)] = edges
            for cell in cells:
                with self._writer.cell(row):
                    for paragraph in cell:
                        self._paragraph(paragraph)
        span_columns(edges_by_row)


def _is_on(properties: DocProperties, code: int) -> bool:
    return properties.get(code) in (b"\x01", b"\x81")


def _split_at_controls(run: DocRun) -> Iterator[DocRun]:
    start = run.start
    for text in filter(None, _CONTROL.split(run.text)):
        yield run._replace(start=start, text=text)
        start += len(text)


def _shown(runs: Sequence[DocRun], file: DocFile, is_margin: bool) -> Iterator[DocRun]:
    """The runs without what was deleted, and with each field's result in place of its code."""
    left_out: list[bool] = []  # for each open field, whether its text at hand is left out
    code = ""
    for run in runs:
        if run.text == _FIELD:
            left_out, code = [*left_out, True], ""
        elif run.text == _FIELD_RESULT and left_out:
            left_out[-1] = is_margin and bool(COUNTING_FIELD.match(code))
            if left_out[-1]:
                yield run._replace(text=PAGE_NUMBER)
        elif run.text == _FIELD_END:
            left_out = left_out[:-1]
        elif run.text == _PICTURE and _IS_CHOICE.match(code) and any(left_out):
            yield run._replace(text=shown_by(file, number(run.characters.get(RECORD, b""), 0, 4)))
        elif any(left_out):
            code += run.text
        elif run.text == _CELL_END or not _is_on(run.characters, DELETED):
            yield run


def _notes(file: DocFile) -> Iterator[tuple[int, tuple[NoteName, range]]]:
    """Each note's kind and text, by the position of its mark."""
    stories = file.stories
    kinds: list[tuple[NoteName, DocPart, int, DocPart, range]] = [
        ("footnote", DocPart.FOOTNOTE_MARKS, 2, DocPart.FOOTNOTES, stories.footnotes),
        ("endnote", DocPart.ENDNOTE_MARKS, 2, DocPart.ENDNOTES, stories.endnotes),
        ("comment", DocPart.COMMENT_MARKS, 30, DocPart.COMMENTS, stories.comments),
    ]
    for kind, marks, entry_size, texts, story in kinds:
        places = split_table(file.part(marks), entry_size)[0][:-1]
        spans = pairwise(split_table(file.part(texts), 0)[0])
        for place, (start, end) in zip(places, spans, strict=False):
            yield place, (kind, story[start:end])


def _rows(
    paragraphs: Sequence[_DocParagraph],
) -> Iterator[tuple[list[list[_DocParagraph]], list[int]]]:
    """Each row's cells, and their edges, which the mark at the row's end states."""
    cells: list[list[_DocParagraph]] = [[]]
    for paragraph in paragraphs:
        if _is_on(paragraph.properties, _ROW_END):
            stated = paragraph.properties.get(TABLE_DEFINITION, b"\0\0\0")
            yield cells[:-1], list(struct.unpack_from(f"<{stated[0] + 1}h", stated, 1))
            cells = [[]]
        else:
            cells[-1].append(paragraph)
            if paragraph.ends_cell:
                cells.append([])
    if cells != [[]]:
        yield cells, []
