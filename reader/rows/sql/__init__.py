"""`query_rows`: one SQL query over named tables. Only workers import DuckDB.

In the server, `operation` names the steps, `handover` prepares the tables and `result` loads the
rows. It hands a `task` to a worker, through the functions in `entry_points`. There, `running` has
`guard` check the text, `sandbox` run it, `storing` write its rows and `faults` word its errors.

Between check and run, the query's `tree` is used three times, with the `lineage` of its names:
`findings` tells which columns it uses, `probes/` find what SQL would drop or mix in silence, and
`rewriting` makes money exact, with the help of `macros`. `pivots` gives a PIVOT its tree.
"""
