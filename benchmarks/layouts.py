"""How many real laws, invoices and Word files read rightly: `python -m benchmarks.layouts CORPUS`.

CORPUS/layouts is a folder in the format of `benchmarks.cases`.
"""

import sys
from pathlib import Path

from benchmarks.cases import right_files


def scores(corpus: Path) -> dict[str, float]:
    return {"Layouts read rightly": right_files(corpus.resolve() / "layouts")[0]}


if __name__ == "__main__":
    print(scores(Path(sys.argv[1])))
