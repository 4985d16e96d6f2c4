"""Makes a `Row` of a record: its figures, its label, and what it lacks that entries have."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import inf
from statistics import median_high
from typing import Any

from reader.paging.results import STRAY
from reader.sheets.entries.roles import ColumnRoles
from reader.sheets.entries.row import Row, RowShape
from reader.sheets.labels import LIKELY, WEAK, RowLabel, is_label, is_wording, mentions, read_label
from reader.sheets.table import ROW, Column
from reader.sheets.thresholds import LABEL_CELLS, MIN_CATEGORY_ROWS

Record = Mapping[str, Any]  # a row's cells, by the names of the frame's columns


class UsualEntry:
    """What the entries of one table look like, and how each row differs from that."""

    def __init__(
        self,
        sample: Sequence[Record],
        columns: Mapping[str, Column],
        roles: ColumnRoles,
        labels: Mapping[str, Collection[str]],
    ) -> None:
        """`labels` are each column's texts that have the words of a total or a balance."""
        self._columns, self._roles, self._labels = columns, roles, labels
        self._worded = [
            (at, STRAY + at if column.strays else at)
            for at, column in columns.items()
            if column.strays or column.type == "text"
        ]
        self._parties = {at for at in labels if mentions(columns[at].name, "PARTY_NAMES")}
        self._balances = {at for at in roles.amounts if is_label(columns[at].name, "balance")}
        self._amounts = frozenset(roles.amounts)
        self._counted = self._amounts.difference(roles.leading)
        entries = self._likely_entries(sample)
        uses = Counter(at for filled in entries for at in filled)
        common = {at for at, count in uses.items() if count >= len(entries) / 2}
        self.naming = common - self._counted  # the columns that say which entry a row is
        self._common_amounts = common & self._counted
        self._figure_cells = median_high([len(filled & self._amounts) for filled in entries] or [0])
        self._categories = self._find_categories(sample)

    def describe(self, record: Record, *, any_label: bool) -> Row:
        """The record as a row. Unless `any_label`, a full row gets only a total's or balance's."""
        texts = self._texts(record)
        filled = self._filled(record, texts)
        row = Row(record[ROW], [record[at] or 0.0 for at in self._roles.amounts])
        row.figure_cells = len(filled & self._amounts)
        row.filled = filled - self._counted
        row.dated = not filled.isdisjoint(self._roles.dates)
        if row.dated and not filled.isdisjoint(self._roles.journals):
            row.text = next(iter(texts.values()), "")
            return row  # a booking, even if it is called an opening balance
        place, row.label = self._find_label(texts, filled, any_label=any_label)
        row.text = texts.get(place, "")
        if len(filled) == 1 and filled <= self._balances and self.naming and not texts:
            (place,) = filled  # the name of its only column is its label
            row.text, row.label = self._columns[place].name, RowLabel("balance", LIKELY)
        row.shape = self._shape(row, filled, place)
        return row

    def _texts(self, record: Record) -> dict[str, str]:
        """The record's texts by position. Words among dates or figures count, and dashes do not."""
        cells = ((at, record[name]) for at, name in self._worded)
        return {at: text for at, text in cells if is_wording(text)}

    def _filled(self, record: Record, texts: Mapping[str, str]) -> frozenset[str]:
        """The columns in which the record has a cell of their own type."""
        return frozenset(
            at
            for at, column in self._columns.items()
            if record[at] is not None and (column.type != "text" or at in texts)
        )

    def _likely_entries(self, sample: Sequence[Record]) -> list[frozenset[str]]:
        """The filled columns of the rows with a figure that have no label, or are the fullest."""
        seen = []
        for record in sample:
            texts = self._texts(record)
            if (filled := self._filled(record, texts)) & self._amounts:
                seen.append((filled, [*texts.values()][:LABEL_CELLS]))
        named = [(filled, texts) for filled, texts in seen if filled - self._amounts]
        seen = named if len(named) >= len(seen) / 2 else seen  # subtotals are the fewer
        most = max((len(filled) for filled, _ in seen), default=0)
        return [
            filled
            for filled, texts in seen
            if len(filled) == most or not any(map(read_label, texts))
        ]

    def _find_categories(self, sample: Sequence[Record]) -> set[tuple[str, str]]:
        """The labels that most rows have, with their columns: Total, as a part of a building."""
        uses = Counter((at, record[at]) for at in self._labels for record in sample)
        return {
            (at, text)
            for (at, text), count in uses.items()
            if count >= MIN_CATEGORY_ROWS and count > len(sample) / 2 and text in self._labels[at]
            if read_label(text) == RowLabel("total", LIKELY)
        }

    def _is_thin(self, filled: frozenset[str]) -> bool:
        """Whether a row has fewer figures than entries have."""
        is_short = len(filled & self._amounts) < self._figure_cells
        return is_short and not filled >= self._common_amounts

    def _find_label(
        self, texts: Mapping[str, str], filled: frozenset[str], *, any_label: bool
    ) -> tuple[str, RowLabel | None]:
        """The column of the row's weightiest label, or else of its first text, and that label."""
        is_whole = filled >= self.naming and not self._is_thin(filled)
        first_amount = min(map(int, filled & self._counted), default=inf)
        found = []
        for turn, (at, text) in enumerate(texts.items()):
            follows_figures = int(next(iter(texts))) < first_amount < int(at)
            is_remark = turn > 0 and at not in self.naming and (is_whole or follows_figures)
            is_spoilt_figure = turn > 0 and at in self._amounts and text[0].isdigit()
            if is_remark or is_spoilt_figure or (at, text) in self._categories:
                continue
            is_read = turn < LABEL_CELLS and (any_label or not is_whole)
            if (is_read or text in self._labels.get(at, ())) and (label := read_label(text)):
                found.append((at, label))
        if not found:
            return next(iter(texts), ""), None
        at, label = max(found, key=lambda pair: pair[1].weight)
        may_be_a_firm = label.weight == LIKELY and at in self._parties
        return at, label._replace(weight=WEAK) if may_be_a_firm else label

    def _shape(self, row: Row, filled: frozenset[str], place: str) -> RowShape:
        """The shape of a row whose text is in the column `place`."""
        lacking = len(self.naming - filled)
        beside = len((self.naming & filled) - {place})  # what names the row, apart from its text
        is_thin = self._is_thin(filled)
        has_value_date = len(filled.intersection(self._roles.dates)) > 1
        if place in self.naming - filled and (row.has_label("total", "balance") or not row.dated):
            return RowShape.BARE  # its text stands where entries have their date or number
        if lacking > beside and not has_value_date:
            return RowShape.BARE
        if is_thin and row.label and row.label.weight and not beside:
            return RowShape.BARE
        if lacking or is_thin:
            return RowShape.THIN
        return RowShape.FULL if beside else RowShape.PLAIN
