"""The generated files that the benchmarks read, written once into benchmarks/.work."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from fixtures.lease import LeaseAnswers, write_lease
from fixtures.share import Planted, write_share
from fixtures.stock import StockAnswers, write_stock

T = TypeVar("T")

WORK = Path(__file__).parent / ".work"


def stock(rows: int = 50_000, suffix: str = "xlsx") -> tuple[Path, StockAnswers]:
    folder = WORK / f"{suffix}-{rows}"
    answers = _once(folder, lambda: write_stock(folder, rows, formats=[suffix]))
    return folder / f"stock.{suffix}", answers


def lease(pages: int = 400) -> tuple[Path, LeaseAnswers]:
    folder = WORK / f"pdf-{pages}"
    return folder / "bail.pdf", _once(folder, lambda: write_lease(folder, pages))


def share(files: int, notes_only: bool = False) -> tuple[Path, Planted]:
    folder = WORK / f"{'notes' if notes_only else 'share'}-{files}"
    return folder, _once(folder, lambda: write_share(folder, files, notes_only))


def _once(folder: Path, write: Callable[[], T]) -> T:
    """The answers that `write` gives. They are kept beside the folder that it fills."""
    kept = folder.with_suffix(".answers")
    if not kept.exists():
        print(f"Writing {folder.name} ...", flush=True)
        kept.write_bytes(pickle.dumps(write()))
    return pickle.loads(kept.read_bytes())
