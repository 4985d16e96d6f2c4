"""What an excerpt of a table or a list needs beside it: the unit, and how much is left out."""

import re
from collections.abc import Iterator
from itertools import takewhile

from reader.language import pattern
from reader.language.currencies import CURRENCY
from reader.language.folding import fold
from reader.language.quotes import letters
from reader.pages.document import DocumentTable
from reader.search import thresholds
from reader.search.ranking.searched import SearchedDocument
from reader.search.replies.windows import TABLE_ROW

LIST_ITEM = re.compile(
    r"\s*(?:(?P<bullet>[-–•*·])|\(?(?:(?P<letter>[a-z]|[ivx]{1,5})|(?P<digits>\d\d?))[.)])\s"
)
_CURRENCY_ALONE = rf"\D*(?<!\w){CURRENCY}(?!\w)\D*"  # compiled when a hit is a table's row
_LINE_OF_TEXT = re.compile(r"[^\n]*\S[^\n]*")
_RULE = re.compile(r"[|:\s-]*-[|:\s-]*")  # under the header of a table in Markdown


def unit_above(searched: SearchedDocument, row: int) -> str:
    """The line that says in what a row's figures are counted. None is sought beyond prose."""
    page, offset = searched.place(row)
    lines = searched.document.pages[page - 1].text[:offset].splitlines()
    above = takewhile(lambda line: not _is_prose(line), reversed(lines))
    return next(filter(_states_unit, above), "").strip()


def count_other_rows(table: DocumentTable, shown: str) -> int:
    """How many of a table's rows are not among the lines of this text; 0 if none is."""
    rows = [line for line in shown.split("\n") if TABLE_ROW.search(line)]
    count = sum(not _RULE.fullmatch(line) for line in rows)
    return max(len(table.rows) - count, 0) if count else 0


def count_other_items(searched: SearchedDocument, sentence: int, shown: str) -> int:
    """How many items the text leaves out of the list that this sentence opens or stands in."""
    page, offset = searched.place(sentence)
    pages = searched.document.pages
    before = "".join(f"{other.text}\n" for other in pages[max(page - 2, 0) : page - 1])
    text = before + "\n".join(other.text for other in pages[page - 1 : page + 1])
    start = len(before) + offset
    end = start + len(searched.sentence(sentence).rstrip())
    for colon in re.finditer(r":[ \t]*\n", text[: end + 1]):
        items = list(_items(text, colon.end()))
        if items and start < items[-1].end():
            seen = letters(shown)
            openings = (letters(item[0])[: thresholds.ITEM_OPENING] for item in items)
            return sum(opening not in seen for opening in openings)
    return 0


def _items(text: str, start: int) -> Iterator[re.Match[str]]:
    """The first line of each item of the list that starts here.

    A line without a marker of the first item's kind ends the list, if it follows a full stop.
    """
    kind, is_closed = None, True
    for line in _LINE_OF_TEXT.finditer(text, start):
        marker = LIST_ITEM.match(line[0])
        if marker and kind in (None, marker.lastgroup):
            kind = marker.lastgroup
            yield line
        elif is_closed:
            return
        is_closed = line[0].rstrip().endswith(".") or text.startswith("\n\n", line.end())


def _is_prose(line: str) -> bool:
    return not TABLE_ROW.search(line) and line.endswith(".") and not _states_unit(line)


def _states_unit(line: str) -> bool:
    if len(line) > thresholds.LONGEST_UNIT:
        return False
    is_bare_currency = not TABLE_ROW.search(line) and not line.endswith(".")
    if is_bare_currency and re.fullmatch(_CURRENCY_ALONE, line):
        return True
    return bool(re.search(pattern("UNITS"), fold(line)))
