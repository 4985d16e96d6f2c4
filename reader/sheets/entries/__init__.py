"""Tells a table's entries from its totals, balances, headings and other rows.

`find` runs the steps. Every row is an entry until there is evidence that it is none:

1. `from_markup`: what a workbook's formulas say. That is final.
2. `totals`: what arithmetic proves, with the sums that `sweep` finds. A label only raises a
   suspicion, which lowers the proof that is asked for. `reconcile` lets a total overturn it.
3. `taxes`, `blocks` and `looks`: what is left to a row's place, label and looks.
4. `total_cells`: totals on an entry's row.

`sheets.audit` then checks the result, without any of this.
"""
