"""From a `Grid` of cells to a typed `Table`, in the same way for every format.

`build` runs the steps, each of which is a subpackage:

1. `splitting` splits a sheet into its tables.
2. `layout` finds a table's titles, header, body and footnotes.
3. `columns` gives each column a type.
4. `entries` tells the entries from the totals and balances.
5. `audit` accounts for every figure, independently of step 4.
"""
