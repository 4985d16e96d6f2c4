"""A bookkeeper's and a stock keeper's jobs through the stdio client, with their calls and tokens.

python -m benchmarks.book_jobs [SEED]
"""

import json
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import openpyxl

from benchmarks import book_answers as answers
from benchmarks.measure import answered, heading, ours, row, scratch
from fixtures.books import Books, write_books
from fixtures.session import Session
from fixtures.small_tables import when
from reader.paging.tokens import Tokenizer

MANUAL = Path(__file__).parents[1] / "docs" / "sql.md"
MOST_CALLS = 2
NEAR_DAYS = 3  # between a booking in the ledger and at the bank
TABLES = {
    "ledger": {"file": "ledger.csv"},
    "contract": {"file": "contract.pdf", "sheet": "figures"},
    **{
        name: {"file": "books.xlsx", "sheet": name.title()}
        for name in ("invoices", "budget", "prices", "sales", "stock")
    },
}
# The queries are those of the manual, each under this comment.
SQL_JOBS = {
    "A running balance": answers.running_balance,
    "Ageing of open invoices": answers.ageing,
    "ABC classes": answers.abc_classes,
    "Days of cover": answers.days_of_cover,
    "Month on month": answers.month_on_month,
    "Prices by validity date": answers.dated_prices,
    "A budget against the ledger": answers.over_budget,
    "Gaps in invoice numbers": answers.gaps,
    "VAT by rate": answers.vat,
    "A PDF's figures against a workbook": answers.instalments,
}


@dataclass
class Desk:
    """A session that keeps what a model would write and read, and gives each reply as JSON."""

    session: Session
    books: Books
    exchanges: list[str] = field(default_factory=list)

    def ask(self, tool: str, **arguments: Any) -> Any:
        text = answered(self.session, tool, **arguments).text
        self.exchanges.append(json.dumps(arguments, ensure_ascii=False) + text)
        return answered(self.session, tool, **arguments, format="json").data

    def cells(self, *where: Any, columns: list[str]) -> list[list[Any]]:
        asked = {"file": "quote.xlsx", "sheet": "_cells", "where": where, "columns": columns}
        return [cells[1:] for cells in self.ask("filter_rows", **asked)["rows"]]


Outcome = tuple[Any, Any]  # found, and expected


def in_sql(name: str) -> Callable[[Desk], Outcome]:
    def job(desk: Desk) -> Outcome:
        sql = re.findall(rf"-- {name}\n(.*?;)", MANUAL.read_text("utf-8"), re.DOTALL)[0]
        used = (table for table in TABLES if re.search(rf"\b{table}\b", sql))
        tables = [{"name": table, **TABLES[table]} for table in used]
        return desk.ask("query_rows", sql=sql, tables=tables)["rows"], SQL_JOBS[name](desk.books)

    return job


def reconcile(desk: Desk) -> Outcome:
    sides = [
        ("bank.xml", "booking_date", desk.books.bank),
        ("ledger.csv", "Date", desk.books.ledger),
    ]
    found, expected = [], []
    for (file, on, entries), (other, to, others) in (sides, sides[::-1]):
        near = {"on": on, "to": to, "days": NEAR_DAYS}
        lookup = {"file": other, "on": ["amount"], "once": True, "near": near, "keep": "unmatched"}
        left = desk.ask("filter_rows", file=file, lookup=lookup, columns=["amount", on, "text"])
        found.append(sorted(cells[1] for cells in left["rows"]))
        expected.append(answers.leftovers(entries, others, NEAR_DAYS))
    return found, expected


def bank_statement(desk: Desk) -> Outcome:
    measures = ["count()", "sum(amount)"]
    reply = desk.ask("aggregate_rows", file="bank.xml", group_by=["party"], measures=measures)
    checked = "closing balance" in desk.exchanges[-1]
    of_parties = [row for row in reply["rows"] if row[0]]  # the bank's charges have none
    return (of_parties, checked), (answers.bank_by_party(desk.books), True)


def origin_of_a_figure(desk: Desk) -> Outcome:
    [[formula]] = desk.cells(when("cell", "eq", "D32"), columns=["formula"])
    return formula.lstrip("="), "SUM(D2:D31)"


def typed_over(desk: Desk) -> Outcome:
    where = when("cell", "starts_with", "D"), when("formula", "is_empty"), when("row", "gt", 1)
    return desk.cells(*where, columns=["row"]), [[number] for number in desk.books.typed_over]


def marked_rows(desk: Desk) -> Outcome:
    marked = {"any": [when("fill", "contains", "red"), when("comment", "not_empty")]}
    found = {cells[0] for cells in desk.cells(marked, columns=["row", "fill", "comment"])}
    return sorted(found), sorted(desk.books.red + desk.books.commented)


def price_changes(desk: Desk) -> Outcome:
    asked = {"file": "prices-2025.csv", "other": "prices-2026.xlsx", "key": ["Article"]}
    changes = desk.ask("compare_files", **asked)["rows"]
    found = (
        [change, article, before, after] if column else [change, article]
        for change, article, column, before, after in changes
    )
    return sorted(found), answers.price_changes(desk.books)


def find_an_invoice(desk: Desk) -> Outcome:
    paid = {entry.text for entry in desk.books.bank}
    number = next(i.number for i in desk.books.invoices if f"Invoice {i.number}" in paid)
    hits = desk.ask("search", query=number)["table_hits"]
    files = sorted({hit["ref"].partition("@")[0] for hit in hits})
    return files, ["bank.xml", "books.xlsx", "ledger.csv"]


def hand_over(desk: Desk) -> Outcome:
    asked = {"where": [when("Paid", "is_empty")], "columns": ["Number", "Due", "Net"]}
    reply = desk.ask("filter_rows", file="books.xlsx", save_as="xlsx", max_tokens=500, **asked)
    saved = list(openpyxl.load_workbook(reply["spillPath"]).worksheets[0].values)[1:]
    found = [(number, due.date(), net) for _, number, due, net in saved if due]
    unpaid = (invoice for invoice in desk.books.invoices if not invoice.paid)
    return found, [(invoice.number, invoice.due, invoice.net) for invoice in unpaid]


JOBS = {name: in_sql(name) for name in SQL_JOBS} | {
    "Reconcile a bank statement with the ledger": reconcile,
    "A camt statement by party": bank_statement,
    "Where a figure comes from": origin_of_a_figure,
    "Formulas that were typed over": typed_over,
    "Rows in red or with a comment": marked_rows,
    "What changed between two price lists": price_changes,
    "Where an invoice appears": find_an_invoice,
    "Open invoices as a workbook": hand_over,
}


def plain(value: Any) -> Any:
    """The value as JSON has it."""
    if isinstance(value, Decimal | date):
        return float(value) if isinstance(value, Decimal) else value.isoformat()
    return value if isinstance(value, str | int | float | None) else [*map(plain, value)]


def run(seed: int) -> Iterator[tuple[str, int, int, bool]]:
    """Each job's calls, its tokens, and whether its answer is right."""
    with scratch() as folder:
        books = write_books(folder, seed)
        with ours(folder) as server:
            for name, job in JOBS.items():
                desk = Desk(server.session, books)
                try:
                    found, expected = map(plain, job(desk))
                except (RuntimeError, LookupError, ValueError) as error:
                    found, expected = repr(error), "an answer"
                if found != expected:
                    print(f"{name}: {found!r:.500} is not {expected!r:.500}", file=sys.stderr)
                right = found == expected and len(desk.exchanges) <= MOST_CALLS
                yield name, len(desk.exchanges), Tokenizer().count("".join(desk.exchanges)), right


def scores(corpus: Path) -> dict[str, float]:
    return {"Table jobs answered right": sum(right for *_, right in run(1))}


if __name__ == "__main__":
    heading("Job", "Calls", "Tokens", "Right")
    outcomes = list(run(int(sys.argv[1]) if sys.argv[1:] else 1))
    for name, calls, tokens, right in outcomes:
        row([name, calls, f"{tokens:,}", "yes" if right else "**no**"])
    sys.exit(not all(right for *_, right in outcomes))
