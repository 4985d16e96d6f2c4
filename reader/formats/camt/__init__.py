"""Bank statements in ISO 20022: camt.053, camt.054 and camt.052. No other XML is read."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format, opening

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

_SEARCHED_BYTES = 16_384  # a signed envelope may stand before the message


def _is_statement(path: Path) -> bool:
    try:
        start = opening(path, _SEARCHED_BYTES).replace(b"\0", b"")  # UTF-16 too
    except OSError:
        return False
    return bool(re.search(rb"<(\w+:)?BkToCstmr(Stmt|DbtCdtNtfctn|AcctRpt)(V\d+)?[\s>]", start))


def _grid(path: Path, sheet: str | None) -> "Grid":
    from reader.formats.camt.statements import load

    return load(path)


DECLARED = Format(
    (".xml", ".camt"), _grid, is_table=_is_statement, only="a camt.053 or camt.054 bank statement"
)
