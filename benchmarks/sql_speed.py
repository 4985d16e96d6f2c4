"""Warm SQL beside `aggregate_rows` and DuckDB itself, and a large reconciliation.

python -m benchmarks.sql_speed
"""

import random
import sys
from collections.abc import Callable
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from typing import Any

import duckdb

from benchmarks import samples
from benchmarks.measure import Targets, answered, in_turns, ours, scratch, timed
from fixtures.session import Session

SMALL_ROWS, BIG_ROWS, PAIRED_ROWS = 50_000, 5_000_000, 50_000
SMALL_RUNS, BIG_RUNS = 100, 15

# Each as SQL, and as arguments of aggregate_rows.
AGGREGATES: dict[str, tuple[str, dict[str, Any]]] = {
    "a sum by depot": (
        "SELECT Dépôt, sum(Quantité) FROM t GROUP BY 1 ORDER BY 1",
        {"group_by": ["Dépôt"], "measures": ["sum(Quantité)"]},
    ),
    "the ten articles of most value": (
        'SELECT Article, sum(Quantité * "Prix unitaire") FROM t GROUP BY 1 ORDER BY 2 DESC',
        {
            "compute": [{"name": "v", "op": "mul", "of": ["Quantité", "Prix unitaire"]}],
            "group_by": ["Article"],
            "measures": ["sum(v)"],
            "sort": ["-sum(v)"],
        },
    ),
    "issues by month": (
        "SELECT month(Date), sum(Quantité) FROM t WHERE Mouvement = 'Sortie' GROUP BY 1 ORDER BY 1",
        {
            "where": [{"column": "Mouvement", "op": "eq", "value": "Sortie"}],
            "group_by": ["Date.month"],
            "measures": ["sum(Quantité)"],
        },
    ),
}
_CALLS = count()


def main() -> None:
    small, big = samples.stock(SMALL_ROWS, "csv")[0], samples.stock(BIG_ROWS, "csv")[0]
    targets = Targets()
    beside_aggregate_rows(targets, small)
    beside_duckdb(targets, big)
    reconciliations(targets)
    sys.exit(bool(targets.missed))


def in_sql(session: Session, file: str, sql: str) -> Callable[[], float]:
    """A function that times the query. A comment makes each call unlike the others."""
    tables = [{"name": "t", "file": file}]

    def ask() -> float:
        text = f"{sql} LIMIT 10 -- {next(_CALLS)}"
        return timed(answered, session, "query_rows", sql=text, tables=tables)[0]

    return ask


def beside_aggregate_rows(targets: Targets, path: Path) -> None:
    with ours(path.parent) as run:
        for name, (sql, arguments) in AGGREGATES.items():

            def in_json(arguments: dict[str, Any] = arguments) -> float:
                measures = [*arguments["measures"], f"count() as n{next(_CALLS)}"]
                asked = arguments | {"file": path.name, "limit": 10, "measures": measures}
                return timed(answered, run.session, "aggregate_rows", **asked)[0]

            sql = sql.replace(" FROM", ", count(*) FROM")
            times = in_turns(SMALL_RUNS, in_sql(run.session, path.name, sql), in_json)
            targets.within(
                f"{SMALL_ROWS:,} rows: {name}", times[0], 2, times[1], "`aggregate_rows`"
            )


def beside_duckdb(targets: Targets, path: Path) -> None:
    with scratch() as folder, duckdb.connect() as engine:
        parquet = folder / "stock.parquet"
        engine.read_csv(path).write_parquet(str(parquet))
        engine.read_parquet(str(parquet)).create_view("t")
        with ours(parquet.parent) as run:
            answered(run.session, "read_headers", file=parquet.name)
            first = in_sql(run.session, parquet.name, "SELECT count(*) FROM t")()
            targets.under(f"{BIG_ROWS:,} rows: the first query", first, 10)
            for name, (sql, _) in AGGREGATES.items():
                times = in_turns(
                    BIG_RUNS,
                    in_sql(run.session, parquet.name, sql),
                    lambda sql=sql: timed(lambda: engine.sql(f"{sql} LIMIT 10").fetchall())[0],
                )
                targets.within(f"{BIG_ROWS:,} rows: {name}", times[0], 1.5, times[1], "DuckDB")


def reconciliations(targets: Targets) -> None:
    draw = random.Random(1)
    for amounts, days in ((1, 5), (20, 5), (2_000, 5), (1, 365)):
        with scratch() as folder:
            for name in ("bank", "ledger"):
                lines = (
                    f"{date(2026, 1, 1) + timedelta(draw.randrange(365))},"
                    f"{draw.randrange(amounts) + 100}.50\n"
                    for _ in range(PAIRED_ROWS)
                )
                (folder / f"{name}.csv").write_text("Date,Amount\n" + "".join(lines))
            near = {"on": "Date", "days": days}
            lookup = {"file": "ledger.csv", "on": ["Amount"], "once": True, "near": near}
            with ours(folder, read_ahead=False) as run:
                asked = {"file": "bank.csv", "lookup": lookup | {"keep": "unmatched"}}
                seconds = timed(answered, run.session, "filter_rows", **asked)[0]
        work = f"{PAIRED_ROWS:,} rows a side, {amounts:,} different amounts, {days} days"
        targets.under(work, seconds, 5)


if __name__ == "__main__":
    main()
