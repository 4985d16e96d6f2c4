"""Finds total rows. A label alone proves little: Total is also a firm, and Somme a département.

So a row must also look like a total (it lacks what other rows have) or add up like one.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from reader.paging.results import STRAY
from reader.tables.table import ROW, Column
from reader.workspace.names import clip, fold

MAX_CANDIDATES = 20_000  # beyond this, the label is one of a column's categories

_SURE = (
    r"(?:sous|sub|grand)[- ]?total[es]?|totaux|total[ei]|totals|total g[ée]n[ée]ral|overall total"
    r"|totale (?:generale|complessivo)|(?:zwischen|gesamt|end)(?:summe|total|ergebnis|betrag)"
    r"|insgesamt|gesamt|zusammen|summe"
)
_WORD = rf"{_SURE}|total|tot\.|sum|somme|somma|ensemble|ergebnis"
_BALANCE = (
    r"(?:opening|closing) balance|balance (?:brought|carried) forward|(?:ancien|nouveau) solde"
    r"|solde (?:initial|final|au|d'ouverture|de cl[ôo]ture)|(?:anfangs|end|schluss)saldo"
    r"|(?:alter |neuer )?kontostand|saldo (?:iniziale|finale|per)|[üu]bertrag|saldovortrag"
)
LABEL = (
    rf"(?i)^[-*=> ]*(?:{_WORD}|{_BALANCE})(?:$|[^a-zà-ÿ])|[ (](?:total[e]?|{_SURE}|ergebnis)\)?$"
)
_ALONE = r"[-*=> ]*(?:%s)[\s:*=¹²³]*(?:\(?\d\))?"
_SURE_ALONE = re.compile(_ALONE % _SURE, re.IGNORECASE)
_WORD_ALONE = re.compile(_ALONE % _WORD, re.IGNORECASE)
_PROPER_NAMES = re.compile(
    r"suppl|vendor|compan|custom|client|firm|brand|payee|fourniss|societe|entreprise|marque|tiers"
    r"|enseigne|liefer|kunde|marke|fornit|azienda|ditta|\bnom|name|depart|libell|descr|design"
)

Row = Mapping[str, Any]


@dataclass(frozen=True)
class _Table:
    frame: pl.LazyFrame
    height: int
    columns: Mapping[str, Column]  # by position
    numeric: Sequence[str]


def is_total_label(text: str) -> bool:
    return bool(re.search(LABEL, text))


def find_totals(
    frame: pl.LazyFrame,
    height: int,
    columns: Mapping[str, Column],
    labels: Mapping[str, Sequence[str]],
) -> tuple[list[tuple[int, str]], list[str]]:
    """The total rows with their labels, and notes.

    The frame's columns are named by position; `labels` holds their texts that match LABEL.
    """
    numeric = [at for at, column in columns.items() if column.type in ("integer", "number")]
    if not numeric or height < 2:
        return [], []
    table = _Table(frame.with_row_index("index"), height, columns, numeric)
    holders = {at: at if columns[at].type == "text" else STRAY + at for at in labels}
    place = pl.coalesce(
        *(pl.when(pl.col(holders[at]).is_in(labels[at])).then(pl.lit(at)) for at in labels),
        pl.lit(None, pl.String),
    )
    table = _Table(table.frame.with_columns(place=place), height, columns, numeric)
    labelled = table.frame.drop_nulls("place").head(MAX_CANDIDATES + 1) if labels else None
    candidates = [] if labelled is None else labelled.collect().rows(named=True)
    if len(candidates) > MAX_CANDIDATES:
        return [], _doubts(table, candidates, holders)
    found = _labelled_totals(table, candidates, holders) if candidates else {}
    doubtful = [row for row in candidates if row[ROW] not in found]
    found = _unlabelled_totals(table, list(found)) | found
    return sorted(found.items()), _doubts(table, doubtful, holders)


def _labelled_totals(
    table: _Table, candidates: Sequence[Row], holders: Mapping[str, str]
) -> dict[int, str]:
    ordinary = table.frame.filter(pl.col("place").is_null())
    others = table.height - len(candidates)
    empty = ordinary.select(pl.col(list(table.columns)).null_count()).collect().row(0, named=True)
    expected = [at for at in table.columns if others and empty[at] <= 0.05 * others]
    adding = _adding_up(table, candidates)
    groups: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in candidates:
        groups[row["place"], row[holders[row["place"]]]].append(row)
    found = {}
    for (place, label), rows in groups.items():
        alone = bool(_WORD_ALONE.fullmatch(label))
        proper = bool(_PROPER_NAMES.search(fold(table.columns[place].name)))
        mostly_adds = 2 * sum(row[ROW] in adding for row in rows) > len(rows)
        for row in rows:
            missing = [at for at in expected if row[at] is None and row.get(STRAY + at) is None]
            bare = [at for at in missing if at not in table.numeric or at < place]
            misplaced = holders[place] != place and place == _first_filled(table, row)
            at_edge = row["index"] in (0, table.height - 1)
            described = sum(table.columns[at].type == "text" for at in expected if at != place)
            figures = any(row[at] is not None for at in table.numeric)
            if (
                mostly_adds
                or (misplaced and (figures or alone))
                or (bare and (alone or (figures and len(bare) >= described)))
                or (alone and missing and (at_edge or row[ROW] in adding))
                or (_SURE_ALONE.fullmatch(label) and not described)
                or (alone and at_edge and not proper and not described)
            ):
                found[row[ROW]] = clip(label)
    return found


def _first_filled(table: _Table, row: Row) -> str:
    return next(at for at in table.columns if row[at] is not None or row.get(STRAY + at))


def _adding_up(table: _Table, candidates: Sequence[Row]) -> set[int]:
    """The candidates in which half the numbers are the sum of a run of rows next to them."""
    numeric = table.numeric[:12]
    indexes = [row["index"] for row in candidates]
    numbers = table.frame.select(pl.col(numeric).cast(pl.Float64).fill_null(0)).collect()
    hits: defaultdict[int, int] = defaultdict(int)
    for at in numeric:
        running = pl.concat([pl.Series([0.0]), numbers[at].cum_sum()])
        before = running.gather([*indexes, table.height]).to_list()
        skipped = [0.0]  # the sum of the candidates that add up, which no wider total counts again
        step = 10.0 ** -(table.columns[at].decimals or 0)
        plain = before[-1] - sum(row[at] or 0 for row in candidates)
        for turn, row in enumerate(candidates):
            value, index = row[at] or 0, row["index"]
            runs = [(plain, table.height - len(candidates))]
            runs.append((before[turn] - skipped[turn], index))
            for back in range(max(0, turn - 12), turn):
                since = before[back] + (candidates[back][at] or 0)
                inner = skipped[turn] - skipped[back + 1]
                runs.append((before[turn] - since - inner, index - indexes[back] - 1))
            for ahead in (turn + 1, len(candidates)):
                end = indexes[ahead] if ahead < len(indexes) else table.height
                runs.append((before[ahead] - before[turn] - value, end - index - 1))
            runs.append((before[-1] - skipped[turn] - value, table.height - 1))
            adds = value and any(_is_sum(value, total, count, step) for total, count in runs)
            skipped.append(skipped[-1] + (value if adds else 0))
            hits[row[ROW]] += bool(adds)
    return {
        row[ROW]
        for row in candidates
        if hits[row[ROW]] and 2 * hits[row[ROW]] >= sum(bool(row[at]) for at in numeric) - 1
    }


def _is_sum(value: float, total: float, count: int, step: float) -> bool:
    """Published figures are rounded one by one, so their total may be off by a little."""
    slack = min(step * count / 2, abs(value) * 0.002)
    return count > 1 and abs(value - total) <= max(slack, abs(value) * 1e-9)


def _unlabelled_totals(table: _Table, known: Sequence[int]) -> dict[int, str]:
    """A first or last row that is the sum of all others, with no label or one like `Suisse`."""
    rest = table.frame.filter(~pl.col(ROW).is_in(known)) if known else table.frame
    others = table.height - len(known) - 1
    if others < 2:
        return {}
    sums = rest.select(pl.col(table.numeric).cast(pl.Float64).sum()).collect().row(0, named=True)
    edges = pl.concat([table.frame.head(1), table.frame.slice(table.height - 1)]).collect()
    labelling = [at for at in table.columns if at not in table.numeric]
    found = {}
    for row, other in zip(edges.rows(named=True), edges.rows(named=True)[::-1], strict=True):
        figures = [at for at in table.numeric if row[at]]
        adding = [at for at in figures if _is_sum(row[at], sums[at] - row[at], others, 0)]
        texts = [str(row[at]) for at in labelling if row[at] is not None]
        bare = not texts and any(other[at] is not None for at in labelling)
        telling = others >= 4 and sum(abs(row[at]) >= 100 for at in adding) >= 2
        if adding and 2 * len(adding) >= len(figures) and (bare or telling):
            found[row[ROW]] = clip(texts[0]) if texts else "no label"
    return found


def _doubts(table: _Table, rows: Sequence[Row], holders: Mapping[str, str]) -> list[str]:
    """Names a label that reads like a total in rows that were kept as data."""
    for row in rows:
        name, label = table.columns[row["place"]].name, row[holders[row["place"]]]
        if _SURE_ALONE.fullmatch(label) or (
            fold(label) in ("total", "ensemble") and not _PROPER_NAMES.search(fold(name))
        ):
            return [
                f'Rows where {clip(name, 40)} is "{label}" (first: row {row[ROW]}) count as data. '
                "If they are totals, leave them out with where."
            ]
    return []
