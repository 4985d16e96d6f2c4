"""The steps of a row query. Each takes a Selection and gives a narrower or a wider one.

In order: `inputs` (with `sheet_tables`, `bills` and `stack/`), `lookup/`, `compute`, `where/`,
`groups` (with `measures`), `ordering` and `delivery`. All of them work on `selection` and `fields`,
compare text through `spellings`, and leave heavy work to `offloading`.

`cautions` words what may make a sum mislead, `unlike` finds sums over several currencies or sides
(the `qualifiers`), and `briefing` keeps the notes few.
"""
