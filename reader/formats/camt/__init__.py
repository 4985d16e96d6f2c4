"""Bank statements in ISO 20022: camt.053, camt.054 and camt.052."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format, xml_opening

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

_MESSAGE = re.compile(rb"<(\w+:)?BkToCstmr(Stmt|DbtCdtNtfctn|AcctRpt)(V\d+)?[\s>]")


def _is_statement(path: Path) -> bool:
    return bool(_MESSAGE.search(xml_opening(path)))


def _grid(path: Path, sheet: str | None) -> "Grid":
    from reader.formats.camt.statements import load

    return load(path)


DECLARED = Format(
    (".xml", ".camt"), _grid, is_table=_is_statement, only="a camt.053 or camt.054 bank statement"
)
