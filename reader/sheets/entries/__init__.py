"""Tells a table's entries from its totals, balances, headings and other rows.

`find` runs the steps. Every row is an entry until there is evidence that it is none:

1. `stated`: what a workbook's formulas say. That is final.
2. `totals`: what arithmetic proves, with the sums that `sweep` finds. A label only raises a
   suspicion, which lowers the proof that is asked for, and which a total may overturn.
3. `blocks` and `looks`: what is left to a row's place, label and looks.

`sheets.audit` then checks the result, without any of this.
"""
