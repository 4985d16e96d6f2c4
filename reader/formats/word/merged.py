"""As in a worksheet, a label that is merged down over several rows belongs to each of them."""

import re
from collections.abc import Container, Sequence

_AMOUNT = re.compile(r"[^\W\d]{0,3}\W*\d[\d\W]*[^\W\d]{0,3}\.?")
_DATE = re.compile(r"\d{1,2}([./])\d{1,2}\1\d{2,4}|\d{4}-\d\d-\d\d")


class MergedLabels:
    def __init__(self) -> None:
        self._above: dict[int, str] = {}

    def filled(self, texts: Sequence[str], covered: Container[int], *, heads: bool) -> list[str]:
        """Takes each row in turn. Headers are not repeated, nor amounts: they would add up."""
        for column, text in enumerate(texts):
            if column not in covered:
                amount = column and _AMOUNT.fullmatch(text) and not _DATE.fullmatch(text)
                self._above[column] = "" if heads or amount else text
        return [self._above.get(column) or text for column, text in enumerate(texts)]
