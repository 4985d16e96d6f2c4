"""Saving a workbook near the limit of cells, beside polars: `python -m benchmarks.saving`."""

import sys

import fastexcel
import polars as pl

from benchmarks import samples
from benchmarks.measure import Targets, answered, ours, scratch, timed

ROWS = 900_000  # with `_row` and two computed columns, 9.9 million cells
COMPUTED = [
    {"name": "Value", "op": "mul", "of": ["Stock", "Prix unitaire"]},
    {"name": "Before", "op": "sub", "of": ["Stock", "Quantité"]},
]


def main() -> None:
    path, _ = samples.stock(ROWS, "csv")
    with ours(path.parent, read_ahead=False) as run, scratch() as folder:
        answered(run.session, "read_headers", file=path.name)
        asked = {"file": path.name, "compute": COMPUTED, "save_as": "xlsx"}
        seconds, reply = timed(answered, run.session, "filter_rows", **asked)
        saved: pl.DataFrame = (
            fastexcel.read_excel(reply.meta["spillPath"]).load_sheet(0).to_polars()
        )
        if saved.height != ROWS:
            sys.exit(f"The workbook has {saved.height:,} rows of {ROWS:,}.")
        theirs, _ = timed(saved.write_excel, folder / "polars.xlsx")
    targets = Targets()
    work = f"`save_as` xlsx, {saved.height * saved.width:,} cells"
    targets.within(work, seconds, 0.5, theirs, "polars' `write_excel`")
    sys.exit(bool(targets.missed))


if __name__ == "__main__":
    main()
