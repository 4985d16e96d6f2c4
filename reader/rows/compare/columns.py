"""Which column of one table is which of the other, and which of them name a row."""

import re
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

import polars as pl

from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import listed, quoted
from reader.rows.query.fields import NUMBERS, Field, without_noise
from reader.rows.query.keys import can_match, comparable
from reader.rows.query.selection import FILE, SHEET, Selection, plain_name

SAMPLED_ROWS = 20_000
KEY_CANDIDATES = 6  # the leftmost columns that hold no decimals
WEIGHED_COLUMNS = 20
DISTINCT = 0.9  # the share of rows that a guessed key tells apart: real lists repeat a few


class Pair(NamedTuple):
    old: Field
    new: Field

    def keys(self) -> tuple[pl.Expr, pl.Expr]:
        return comparable(self.old, self.new, "key")

    def values(self) -> tuple[pl.Expr, pl.Expr]:
        """In one type. Unlike keys, two spellings of a text differ."""
        types = {self.old.type, self.new.type}
        if len(types) == 1 and not (self.old.strays or self.new.strays):
            return _quiet(self.old), _quiet(self.new)
        numeric = bool(types & set(NUMBERS))
        return _spelt(self.old, numeric), _spelt(self.new, numeric)


def _quiet(field: Field) -> pl.Expr:
    return without_noise(field.cells, field.decimals) if field.type == "number" else field.cells


def _spelt(field: Field, numeric: bool) -> pl.Expr:
    if field.type == "datetime":
        return field.as_text.str.strip_suffix(" 00:00:00")
    if not numeric or field.type not in ("number", "text"):
        return field.as_text
    numbers = _quiet(field).cast(pl.Float64, strict=False)
    return numbers.cast(pl.String).str.strip_suffix(".0").fill_null(field.as_text)


def pair_columns(old: Selection, new: Selection) -> tuple[list[Pair], list[Note]]:
    """By name, then by name less its figures: `Price 2025` goes on as `Price 2026`."""
    before, after = ([f for f in rows.fields if f.name not in (FILE, SHEET)] for rows in (old, new))
    pairs = []
    for spell in (str, plain_name, _without_figures):
        for field in list(before):
            name = spell(field.name)
            own, alike = ([f for f in side if spell(f.name) == name] for side in (before, after))
            if name and len(own) == len(alike) == 1:
                pairs.append(Pair(field, alike[0]))
                before = [other for other in before if other is not field]
                after = [other for other in after if other is not alike[0]]
    if not pairs:
        raise ReaderError(
            f"No column of {old.whole} ({_names(before)}) is in {new.whole} ({_names(after)}). "
            "Give their columns the same names with query_rows, and compare the two results."
        )
    places = {field.name: place for place, field in enumerate(old.fields)}
    pairs.sort(key=lambda pair: places[pair.old.name])
    renamed = [
        f"{a.name} with {b.name}" for a, b in pairs if plain_name(a.name) != plain_name(b.name)
    ]
    notes = [Note("guess", f"Compared {listed(renamed)}.")] if renamed else []
    notes += [
        Note("omission", f"Columns {change}, and so not compared: {_names(fields)}.")
        for change, fields in (("removed", before), ("added", after))
        if fields
    ]
    return pairs, notes


def _without_figures(name: str) -> str:
    return re.sub(r"[\W\d_]+", "", plain_name(name))


def _names(fields: Sequence[Field]) -> str:
    return listed([field.name for field in fields])


def named_key(
    old: Selection, new: Selection, pairs: Sequence[Pair], names: Sequence[str]
) -> list[Pair]:
    by_name = {pair.old.name: pair for pair in pairs}
    return [
        by_name.get(field.name) or Pair(field, new.find(field.name, "key"))
        for field in old.find_all(names, "key")
    ]


def guess_key(
    old: Selection, new: Selection, pairs: Sequence[Pair]
) -> tuple[list[Pair], list[Note]]:
    """The fewest columns that tell rows apart and, of those, the ones that explain most cells:
    a line number tells rows apart too, but after one insertion all else seems to have changed."""
    fitting = [p for p in pairs if "number" not in (p.old.type, p.new.type) and can_match(*p)]
    candidates = {f"key {n}": pair for n, pair in enumerate(fitting[:KEY_CANDIDATES])}
    weighed = {f"value {n}": pair for n, pair in enumerate(pairs[:WEIGHED_COLUMNS])}
    cells = {name: pair.keys() for name, pair in candidates.items()}
    cells |= {name: pair.values() for name, pair in weighed.items()}
    samples = [
        rows.collect(rows.frame.head(SAMPLED_ROWS).select(**{n: c[side] for n, c in cells.items()}))
        for side, rows in enumerate((old, new))
    ]

    def explained(key: Sequence[str]) -> int:
        if any(sample.select(key).n_unique() < DISTINCT * sample.height for sample in samples):
            return 0
        both = samples[0].unique(key, keep="first").join(samples[1], on=key)
        same = (pl.col(name).eq_missing(pl.col(f"{name}_right")).sum() for name in weighed)
        return int(both.select(pl.sum_horizontal(same)).item())

    # Whole numbers to the right of all labels are mostly quantities, which may differ by chance.
    labels = list(candidates)
    while len(labels) > 1 and candidates[labels[-1]].old.type == "integer":
        labels.pop()
    for among, size in product((labels, list(candidates)), (1, 2, 3)):
        scores = {key: explained(key) for key in combinations(among, size)}
        if scores and max(scores.values()) > min(sample.height for sample in samples) * size / 2:
            keys = [candidates[name] for name in max(scores, key=scores.__getitem__)]
            names = listed([quoted(pair.old.name) for pair in keys])
            return keys, [Note("guess", f"Rows are matched on {names}", "key", "overrides")]
    says = "No key was found, so a changed row shows as removed and added"
    return [], [Note("guess", says, "key", "names the columns to match on")]
