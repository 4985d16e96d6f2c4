"""A document's facts as sheets, which the row tools query like any other."""

from typing import TYPE_CHECKING

from reader.errors import ReaderError
from reader.paging.call import Call
from reader.workspace.names import clip, fold
from reader.workspace.source import Source

if TYPE_CHECKING:
    import polars as pl

SHEETS = ("figures", "links", "sections")


def fact_sheet(call: Call, source: Source, name: str) -> "tuple[pl.DataFrame, list[str]]":
    """The sheet's rows in reading order, and notes on what it cannot show."""
    # Workers import this package for its extractors, and have no use for polars.
    from reader.documents.facts.sheets import read_sheet

    if fold(name) not in SHEETS:
        raise ReaderError(
            f'{source.name} has no sheet "{clip(name)}". A document has {", ".join(SHEETS)}.'
        )
    return read_sheet(call, source, fold(name))
