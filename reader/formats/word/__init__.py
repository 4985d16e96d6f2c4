"""Word files. Numbers such as (17.4) name sections of their standard, ECMA-376, part 1.

Data flows through the package in this order:

    package     opens the zip, and parses its XML, which `markup` gives access to
    story       reads the paragraphs and tables in order, by way of:
      styles, colours             how text looks, and whether it is seen
      runs, symbols, equations    a paragraph's text
      lists, numerals             its number
      table_grid, table_rows      tables
      drawings, translation/      pictures, text boxes and embedded files
    headers     adds the headers and footers of first pages
    pagination  tells on which printed page each paragraph is
    body        runs all that, and cuts the text into parts where `stored_references` says
"""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.pages.draft import Draft


def _pages(path: Path) -> "Draft":
    from reader.formats.word.body import read

    return read(path)


DECLARED = Format((".docx",), pages=_pages)
