"""The tools that answer with rows: a file becomes a typed frame, and a query becomes rows.

`headers`, `filter` and `aggregate` are one tool each, built from the steps in `query/`, which run
on polars. `sql/` is a second engine, DuckDB, and shares only the reading of inputs and the notes.
`compare/` lists the differences between two tables.
"""
