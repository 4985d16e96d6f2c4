"""As in a worksheet, a label that is merged down over several rows belongs to each of them."""

import re
from collections.abc import Container, Sequence

from reader.language.figures import is_date

# Wider than `figures.is_amount`: a label that is not repeated costs less than a sum that is wrong.
_MAY_BE_AMOUNT = re.compile(r"[^\W\d]{0,3}\W*\d[\d\W]*[^\W\d]{0,3}\.?")


class MergedLabels:
    def __init__(self) -> None:
        self._above: dict[int, str] = {}

    def filled(
        self, texts: Sequence[str], covered: Container[int], *, is_header: bool
    ) -> list[str]:
        """A row's texts, with the label from above in each column that a merged cell covers.

        It takes each row in turn. Headers are not repeated, nor are amounts, which would add up.
        """
        for column, text in enumerate(texts):
            if column not in covered:
                amount = column > 0 and _MAY_BE_AMOUNT.fullmatch(text) and not is_date(text)
                self._above[column] = "" if is_header or amount else text
        return [self._above.get(column) or text for column, text in enumerate(texts)]
