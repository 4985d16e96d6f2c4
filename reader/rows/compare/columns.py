"""Which column of one table is which of the other, and which of them name a row."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

import polars as pl

from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import listed, quoted
from reader.rows.query.fields import NUMBERS, Field, without_noise
from reader.rows.query.selection import FILE, SHEET, Selection
from reader.rows.query.spellings import can_match, comparable
from reader.rows.thresholds import (
    KEY_CANDIDATES,
    KEY_DISTINCT_SHARE,
    KEY_EQUAL_CELLS,
    KEY_SAMPLE_ROWS,
    KEY_SIZES,
    KEY_WEIGHED_COLUMNS,
)
from reader.sheets.table import plain_name

OLD, NEW = 0, 1  # a table's side: its place in a ColumnPair, and in what its methods give


class ColumnPair(NamedTuple):
    """One column in both tables."""

    old: Field
    new: Field

    def keys(self) -> tuple[pl.Expr, pl.Expr]:
        """The cells of both sides, equal where they name the same row."""
        return comparable(self.old, self.new, "key")

    def values(self) -> tuple[pl.Expr, pl.Expr]:
        """The cells of both sides in one type. Unlike keys, two spellings of a text differ."""
        types = {self.old.type, self.new.type}
        if len(types) == 1 and not (self.old.strays or self.new.strays):
            return _denoised(self.old), _denoised(self.new)
        numeric = bool(types & set(NUMBERS))
        return _as_uniform_text(self.old, numeric), _as_uniform_text(self.new, numeric)


def _denoised(field: Field) -> pl.Expr:
    """The field's cells, without the noise of floats."""
    return without_noise(field.cells, field.decimals) if field.type == "number" else field.cells


def _as_uniform_text(field: Field, numeric: bool) -> pl.Expr:
    """The field's cells as text, with one spelling for a day and, if `numeric`, a number."""
    if field.type == "datetime":
        return field.as_text.str.strip_suffix(" 00:00:00")
    if not numeric or field.type not in ("number", "text"):
        return field.as_text
    numbers = _denoised(field).cast(pl.Float64, strict=False)
    return numbers.cast(pl.String).str.strip_suffix(".0").fill_null(field.as_text)


def pair_columns(old: Selection, new: Selection) -> tuple[list[ColumnPair], list[Note]]:
    """The columns that both tables have, and notes on the others.

    They pair by name, then by name less its figures: `Price 2025` goes on as `Price 2026`.
    """
    removed, added = _data_columns(old), _data_columns(new)
    pairs: list[ColumnPair] = []
    for spell in (str, plain_name, _without_figures):
        pairs += _pairs_by_name(removed, added, spell)
        removed = _other_than(removed, [pair.old for pair in pairs])
        added = _other_than(added, [pair.new for pair in pairs])
    if not pairs:
        raise ReaderError(
            f"No column of {old.whole} ({_names(removed)}) is in {new.whole} ({_names(added)}). "
            "Give their columns the same names with query_rows, and compare the two results."
        )
    places = {field.name: place for place, field in enumerate(old.fields)}
    pairs.sort(key=lambda pair: places[pair.old.name])
    return pairs, _pairing_notes(pairs, removed, added)


def _data_columns(rows: Selection) -> list[Field]:
    return [field for field in rows.fields if field.name not in (FILE, SHEET)]


def _other_than(fields: Sequence[Field], paired: Sequence[Field]) -> list[Field]:
    names = {field.name for field in paired}
    return [field for field in fields if field.name not in names]


def _pairs_by_name(
    old: Sequence[Field], new: Sequence[Field], spell: Callable[[str], str]
) -> list[ColumnPair]:
    """The pairs of columns that `spell` gives one name, which no other column has."""
    before, after = _by_unique_name(old, spell), _by_unique_name(new, spell)
    return [ColumnPair(field, after[name]) for name, field in before.items() if name in after]


def _by_unique_name(fields: Sequence[Field], spell: Callable[[str], str]) -> dict[str, Field]:
    names = [spell(field.name) for field in fields]
    uses = Counter(names)
    return {name: f for name, f in zip(names, fields, strict=True) if name and uses[name] == 1}


def _pairing_notes(
    pairs: Sequence[ColumnPair], removed: Sequence[Field], added: Sequence[Field]
) -> list[Note]:
    renamed = [
        f"{old.name} with {new.name}"
        for old, new in pairs
        if plain_name(old.name) != plain_name(new.name)
    ]
    notes = [Note("guess", f"Compared {listed(renamed)}.")] if renamed else []
    for change, fields in (("removed", removed), ("added", added)):
        if fields:
            says = f"Columns {change}, and so not compared: {_names(fields)}."
            notes.append(Note("omission", says))
    return notes


def _without_figures(name: str) -> str:
    return re.sub(r"[\W\d_]+", "", plain_name(name))


def _names(fields: Sequence[Field]) -> str:
    return listed([field.name for field in fields])


def named_key(
    old: Selection, new: Selection, pairs: Sequence[ColumnPair], names: Sequence[str]
) -> list[ColumnPair]:
    """The columns that `key` names, by their names in the old table."""
    by_name = {pair.old.name: pair for pair in pairs}
    return [
        by_name.get(field.name) or ColumnPair(field, new.find(field.name, "key"))
        for field in old.find_all(names, "key")
    ]


def guess_key(
    old: Selection, new: Selection, pairs: Sequence[ColumnPair]
) -> tuple[list[ColumnPair], list[Note]]:
    """The fewest columns that tell rows apart and, of those, the ones that explain most cells.

    A line number tells rows apart too, but after one insertion all else seems to have changed.
    """
    fitting = [pair for pair in pairs if _could_be_key(pair)]
    candidates = {f"key {n}": pair for n, pair in enumerate(fitting[:KEY_CANDIDATES])}
    sample = _KeySample(old, new, candidates, pairs[:KEY_WEIGHED_COLUMNS])
    for among, size in product((_labels(candidates), list(candidates)), KEY_SIZES):
        if best := sample.best_key(among, size):
            keys = [candidates[name] for name in best]
            names = listed([quoted(pair.old.name) for pair in keys])
            return keys, [Note("guess", f"Rows are matched on {names}", "key", "overrides")]
    says = "No key was found, so a changed row shows as removed and added"
    return [], [Note("guess", says, "key", "names the columns to match on")]


def _could_be_key(pair: ColumnPair) -> bool:
    """Whether the two sides can match, and hold no decimals, which would be amounts."""
    return "number" not in (pair.old.type, pair.new.type) and can_match(pair.old, pair.new)


def _labels(candidates: Mapping[str, ColumnPair]) -> list[str]:
    """The candidates to try first: all but the whole numbers that end the row.

    Those are mostly quantities, which may tell rows apart by chance.
    """
    labels = list(candidates)
    while len(labels) > 1 and candidates[labels[-1]].old.type == "integer":
        labels.pop()
    return labels


class _KeySample:
    """The first rows of both tables, on which keys are tried."""

    def __init__(
        self,
        old: Selection,
        new: Selection,
        candidates: Mapping[str, ColumnPair],
        weighed: Sequence[ColumnPair],
    ) -> None:
        values = {f"value {n}": pair.values() for n, pair in enumerate(weighed)}
        cells = {name: pair.keys() for name, pair in candidates.items()} | values
        self._weighed = list(values)
        self._old = _first_rows(old, {name: sides[OLD] for name, sides in cells.items()})
        self._new = _first_rows(new, {name: sides[NEW] for name, sides in cells.items()})

    def best_key(self, among: Sequence[str], size: int) -> Sequence[str] | None:
        """The key of so many of these columns that explains most cells, if that is enough."""
        scores = {key: self._equal_cells(key) for key in combinations(among, size)}
        enough = min(self._old.height, self._new.height) * size * KEY_EQUAL_CELLS
        if not scores or max(scores.values()) <= enough:
            return None
        return max(scores, key=scores.__getitem__)

    def _equal_cells(self, key: Sequence[str]) -> int:
        """How many cells are equal in the rows that a key matches; 0 if it repeats too often."""
        for rows in (self._old, self._new):
            if rows.select(key).n_unique() < KEY_DISTINCT_SHARE * rows.height:
                return 0
        both = self._old.unique(key, keep="first").join(self._new, on=key)
        same = (pl.col(name).eq_missing(pl.col(f"{name}_right")).sum() for name in self._weighed)
        return int(both.select(pl.sum_horizontal(same)).item())


def _first_rows(rows: Selection, cells: Mapping[str, pl.Expr]) -> pl.DataFrame:
    return rows.collect(rows.frame.head(KEY_SAMPLE_ROWS).select(**cells))
