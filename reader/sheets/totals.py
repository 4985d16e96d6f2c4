"""Finds total rows. A label alone proves little: Total is also a firm, and Somme a département.

So a row must also look like a total (it lacks what other rows have) or add up like one.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import polars as pl

from reader.language import pattern, words
from reader.language.folding import fold
from reader.notes import Note
from reader.paging.results import STRAY
from reader.phrases import clip, some
from reader.sheets import sums
from reader.sheets.sums import INDEX, Row
from reader.sheets.table import ROW, Column

MAX_CANDIDATES = 20_000  # beyond this, the label is one of a column's categories

_SURE, _BALANCE = pattern("SURE_TOTALS"), pattern("BALANCES")
_WORD = f"{_SURE}|{pattern('TOTALS')}"
LABEL = rf"(?i)^[-*=> ]*(?:{_WORD}|{_BALANCE})(?:$|[^a-zà-ÿ])|[ (](?:totale?|{_SURE}|ergebnis)\)?$"
_SURE_ALONE, _WORD_ALONE = (
    re.compile(rf"[-*=> ]*(?:{spelt})[\s:*=¹²³]*(?:\(?\d\))?", re.IGNORECASE)
    for spelt in (_SURE, _WORD)
)
_PROPER_NAMES = re.compile(
    r"suppl|vendor|compan|custom|client|firm|brand|payee|fourniss|societe|entreprise|marque|tiers"
    r"|enseigne|liefer|kunde|marke|fornit|azienda|ditta|\bnom|name|depart|libell|descr|design"
)


def may_be_label(text: pl.Expr) -> pl.Expr:
    """True for every text that matches LABEL, and much quicker."""
    return text.str.contains_any(words("TOTAL_STEMS"), ascii_case_insensitive=True)


def is_total_label(text: str) -> bool:
    return bool(re.search(LABEL, text))


def is_balance_label(text: str) -> bool:
    return bool(re.match(_BALANCE, text, re.IGNORECASE))


class Totals:
    """The frame's columns are named by position; `labels` holds their texts that match LABEL."""

    def __init__(
        self,
        frame: pl.LazyFrame,
        height: int,
        columns: Mapping[str, Column],
        labels: Mapping[str, set[str]],
    ) -> None:
        self.rows: dict[int, str] = {}  # each with its label
        self.notes: list[Note] = []
        self._frame, self._height, self._columns = frame, height, columns
        self._numeric = {at: c for at, c in columns.items() if c.type in ("integer", "number")}
        if not self._numeric or height < 2:
            return
        candidates = self._candidates(labels) if labels else []
        if 0 < len(candidates) <= MAX_CANDIDATES:
            self._find_labelled(candidates)
        self._find_nets()
        self._find_headings()
        self._find_unlabelled()
        doubtful = self._find_subtotals()
        self._note_doubts([row for row in candidates if row[ROW] not in self.rows], doubtful)
        if not self.notes:
            self._note_excess([row for row in candidates if row[ROW] in self.rows])

    def _holder(self, at: str) -> str:
        return at if self._columns[at].type == "text" else STRAY + at

    def _candidates(self, labels: Mapping[str, set[str]]) -> list[Row]:
        """Rows with two more keys: the `label`, and the `place` of its column."""
        holds = {
            at: pl.col(self._holder(at)).is_in(list(labels[at]))
            for at in self._columns
            if at in labels
        }
        marked = self._frame.with_row_index(INDEX).filter(pl.any_horizontal(holds.values()))
        found = marked.head(MAX_CANDIDATES + 1).with_columns(
            place=pl.coalesce(pl.when(held).then(pl.lit(at)) for at, held in holds.items()),
            label=pl.coalesce(pl.when(held).then(self._holder(at)) for at, held in holds.items()),
        )
        return list(found.collect().rows(named=True))

    def _find_labelled(self, candidates: Sequence[Row]) -> None:
        empty = self._frame.select(pl.all().null_count()).collect().row(0, named=True)
        others = self._height - len(candidates)
        expected = [
            at
            for at in self._columns
            if others and empty[at] - sum(row[at] is None for row in candidates) <= 0.05 * others
        ]
        adding = sums.adding_up(self._frame, self._numeric, candidates)
        alike: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in candidates:
            alike[row["place"], row["label"]].append(row)
        for rows in alike.values():
            adds = 2 * sum(row[ROW] in adding for row in rows) > len(rows)
            for row in rows:
                if self._is_total(row, expected, adds=adds, copies=len(rows)):
                    self.rows[row[ROW]] = clip(row["label"])

    def _is_total(self, row: Row, expected: Sequence[str], *, adds: bool, copies: int) -> bool:
        """`expected` are the columns that other rows fill; `copies` counts rows with this label."""
        place, label = row["place"], row["label"]
        filled = [at for at in self._columns if row[at] is not None or row.get(STRAY + at)]
        missing = [at for at in expected if at not in filled]
        unnamed = [at for at in missing if at not in self._numeric or int(at) < int(place)]
        figures = [abs(row[at]) for at in self._numeric if row[at] is not None]
        other_texts = sum(self._columns[at].type == "text" for at in expected if at != place)
        alone = bool(_WORD_ALONE.fullmatch(label))
        proper = self._holds_names(place)
        if self._holder(place) != place and place == filled[0]:  # it stands among dates or numbers
            return bool(figures) or alone
        if is_balance_label(label):  # many of them are a ledger's own entries
            return bool(unnamed) and copies <= 2
        if adds:
            like_any_row = not missing and len(self._columns) > len(self._numeric) + 1
            by_chance = copies == 1 and max(figures, default=0) < sums.TELLING
            return not (like_any_row and by_chance and (proper or not alone))
        if unnamed:
            return alone or (bool(figures) and len(unnamed) >= other_texts)
        if _SURE_ALONE.fullmatch(label) and not other_texts:
            return True
        at_edge = row[INDEX] in (0, self._height - 1)
        return alone and at_edge and (bool(missing) or not (proper or other_texts))

    def _holds_names(self, at: str) -> bool:
        return bool(_PROPER_NAMES.search(fold(self._columns[at].name)))

    def _find_unlabelled(self) -> None:
        """A first or last row with no label at all, or with one like `Suisse`."""
        labelling = [at for at in self._columns if at not in self._numeric]
        edges = sums.sum_of_the_rest(self._frame, self._height, [*self._numeric], [*self.rows])
        for row, certain in edges:
            texts = [str(row[at]) for at in labelling if row[at] is not None]
            if certain or (labelling and not texts):
                self.rows[row[ROW]] = clip(texts[0]) if texts else "no label"

    def _find_nets(self) -> None:
        """A profit or a balance, right under the second of the two totals that it nets."""
        if len(self.rows) < 2 or self._height > sums.CHECKED_ROWS:
            return
        rows = self._frame.select(ROW, self._label(), *self._numeric).collect()
        for row in sums.nets(rows.rows(named=True), list(self._numeric), self.rows.keys()):
            self.rows[row[ROW]] = clip(row["label"])

    def _label(self) -> pl.Expr:
        texts = [at for at, column in self._columns.items() if column.type == "text"]
        return pl.coalesce(*texts, pl.lit("no label")).alias("label")

    def _find_headings(self) -> None:
        """A year alone in its row heads a block of rows, though it stands among the figures."""
        if self._height > sums.CHECKED_ROWS or len(self._numeric) < 3:
            return
        filled = pl.sum_horizontal(pl.exclude(ROW).is_not_null())
        figure = pl.coalesce(list(self._numeric))
        inset = pl.col(next(iter(self._columns))).is_null()
        year = figure.is_between(1900, 2100) & (figure == figure.floor())
        lone = self._frame.filter(filled == 1, inset, year, filled.shift(-1) > 2)
        for row, heading in lone.select(ROW, figure.cast(pl.Int64)).collect().rows():
            self.rows[row] = f"the heading {heading}"

    def _find_subtotals(self) -> list[int]:
        """Regions among their districts, level by level. Gives the rows that are less sure."""
        if self._height > sums.CHECKED_ROWS:
            return []
        counts = [at for at, column in self._numeric.items() if column.type == "integer"]
        rows = self._frame.select(ROW, self._label(), *counts).collect()
        while True:
            rest = rows.filter(~pl.col(ROW).is_in(list(self.rows)))
            found = sums.subtotals(rest.drop("label"))
            sure = [row for row, certain in found.items() if certain]
            if not sure:
                return list(found)
            named = rest.filter(pl.col(ROW).is_in(sure)).select(ROW, "label")
            self.rows.update({row: clip(text) for row, text in named.rows()})

    def _note_doubts(self, kept: Sequence[Row], doubtful: Sequence[int]) -> None:
        for row in kept:
            plain = fold(row["label"]) in ("total", "ensemble")
            if _SURE_ALONE.fullmatch(row["label"]) or (
                plain and not self._holds_names(row["place"])
            ):
                self.notes.append(
                    Note(
                        "doubt",
                        f"Rows where {clip(self._columns[row['place']].name, 40)} is "
                        f'"{row["label"]}" (first: row {row[ROW]}) count as data. If they are '
                        "totals, leave them out with where.",
                        "where",
                    )
                )
                return
        if doubtful:
            self.notes.append(
                Note(
                    "doubt",
                    f"Rows that are the sum of the rows beside them, yet count as data: "
                    f"{some(doubtful)}. If they are subtotals, leave them out with where.",
                    "where",
                )
            )

    def _note_excess(self, totals: Sequence[Row]) -> None:
        """Subtotals and "of which" rows that nothing else gave away still show in the sum."""
        grand = [row for row in totals if _WORD_ALONE.fullmatch(row["label"])]
        if len(grand) != 1 or grand[0][INDEX] not in (0, self._height - 1):
            return
        [total] = grand
        rest = self._frame.filter(~pl.col(ROW).is_in(list(self.rows)))
        if at := sums.exceeded(total, rest, self._numeric):
            self.notes.append(
                Note(
                    "doubt",
                    f"In {clip(self._columns[at].name, 40)}, the other rows add up to more than "
                    f"row {total[ROW]} ({clip(total['label'], 40)}): some may be subtotals or "
                    "parts of others. Before summing, leave those out with where.",
                    "where",
                )
            )
