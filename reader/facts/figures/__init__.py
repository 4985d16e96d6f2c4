"""Every duration, amount, percentage and date of a document.

`durations`, `amounts` and `percentages` each look for a unit, and ask `numbers` for the number
beside it; `ranges` adds the numbers that share that unit. `dates` starts from a year. Each gives a
`figure.Figure`, and `sheet` makes rows of them all.
"""
