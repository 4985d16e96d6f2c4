"""A label merged down over several rows belongs to each of them."""

from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from reader.sheets.columns.dates import ISO_DAY
from reader.sheets.grid import STORED, Merge
from reader.sheets.table import ROW

_AMOUNT = f"^-?[0-9.e-]+{STORED}?$"


def fill_merged_labels(piece: pl.DataFrame, merges: Sequence[Merge]) -> pl.DataFrame:
    """Amounts are not repeated, or a sum would count them twice; a first column holds none."""
    spans: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for merge in merges:
        if merge.bottom > merge.top:
            spans[str(merge.left)].append((merge.top, merge.bottom))
    first = next((c.name for c in piece if c.name != ROW and c.null_count() < len(c)), None)
    for at in spans.keys() & set(piece.columns):
        cell = pl.col(at)
        is_label = ~cell.str.contains(_AMOUNT) | cell.str.contains(ISO_DAY) | (at == first)
        labels = (
            pl.DataFrame(spans[at], schema=[ROW, "bottom"], orient="row")
            .join(piece.select(ROW, at).filter(is_label), on=ROW)
            .sort(ROW)
        )
        reach = piece.select(ROW).join_asof(labels, on=ROW)
        label = reach.select(pl.when(pl.col(ROW) <= pl.col("bottom")).then(at)).to_series()
        piece = piece.with_columns(piece[at].fill_null(label))
    return piece
