"""Things that a question and a document call by different names. Spelled as `words_of` gives."""

import re
from collections.abc import Iterator

from reader.language import Language
from reader.search.words.terms import words_of

# Each name before ">" also finds those after it. With no ">", each name finds the others.
_ENTRIES: dict[Language, str] = {
    "en": """
        p l, profit and loss > income statement, statements of operations, statements of earnings
        income statement, statement of income, statement of operations, statement of earnings
        balance sheet, statement of financial position, statement of financial condition
        capex > capital expenditures
        capex, capital expenditure, capital expenditures > purchases of property
        pp e, ppe, ppne > property plant and equipment
        cogs, cost of goods sold > cost of goods sold, cost of sales, cost of revenue
        d a > depreciation and amortization
        sg a > selling general and administrative
        r d > research and development
        eps > earnings per share
    """,
    "de": "guv > gewinn und verlustrechnung, erfolgsrechnung",
}
_FISCAL_YEAR = re.compile(r" fy (\d\d) ")


def other_names(query: str, language: Language) -> Iterator[list[str]]:
    """The words of each."""
    text = f" {' '.join(words_of(query))} "
    yield from ([f"20{year}"] for year in _FISCAL_YEAR.findall(text))
    for entry in _ENTRIES.get(language, "").strip().splitlines():
        asked, _, written = entry.strip().partition(" > ")
        if any(f" {name} " in text for name in asked.split(", ")):
            yield from (name.split() for name in (written or asked).split(", "))
