"""The answers to the bookkeeper's jobs, worked out in plain Python from the generator's values."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import accumulate, pairwise
from typing import Any

from fixtures.books import END, OPENING, Books, Entry, Sale

Rows = Iterable[Sequence[Any]]


def _sums(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    sums: dict[Any, Any] = defaultdict(int)
    for key, figure in pairs:
        sums[key] += figure
    return sums


def _price(books: Books, sale: Sale) -> Decimal:
    return max((d, p) for a, d, p in books.prices if a == sale.article and d <= sale.day)[1]


def running_balance(books: Books) -> Rows:
    balances = accumulate(entry.amount for entry in books.ledger)
    rows = [(e.day, OPENING + added) for e, added in zip(books.ledger, balances, strict=True)]
    return rows[-20:][::-1]


def ageing(books: Books) -> Rows:
    def band(days: int) -> str:
        return "0-30" if days <= 30 else "31-60" if days <= 60 else "61-90" if days <= 90 else "91+"

    unpaid = (invoice for invoice in books.invoices if not invoice.paid)
    return sorted(_sums((band((END - bill.due).days), bill.net) for bill in unpaid).items())


def abc_classes(books: Books) -> Rows:
    sold = _sums((sale.article, sale.quantity) for sale in books.sales)
    ranked = sorted(sold, key=lambda article: (-sold[article], article))
    shares = (added / sum(sold.values()) for added in accumulate(sold[a] for a in ranked))
    classes = ("A" if share <= 0.8 else "B" if share <= 0.95 else "C" for share in shares)
    return list(zip(ranked, classes, strict=True))


def days_of_cover(books: Books) -> Rows:
    sold = _sums((sale.article, sale.quantity) for sale in books.sales if sale.day.month == 6)
    return [(a, n * 30 // sold[a] if a in sold else None) for a, n in books.stock.items()]


def month_on_month(books: Books) -> Rows:
    sums = _sums((entry.day.month, entry.amount) for entry in books.ledger)
    changes = [None, *(later - earlier for earlier, later in pairwise(sums.values()))]
    return list(zip(sums, sums.values(), changes, strict=True))


def dated_prices(books: Books) -> Rows:
    return _sums((s.day.month, s.quantity * _price(books, s)) for s in books.sales).items()


def over_budget(books: Books) -> Rows:
    spent = _sums(((entry.account, entry.day.month), -entry.amount) for entry in books.ledger)
    return sorted(
        (account, month, spent[account, month] - planned)
        for account, months in books.budget.items()
        for month, planned in enumerate(months, 1)
        if spent[account, month] > planned
    )


def gaps(books: Books) -> Rows:
    numbers = {int(invoice.number[5:]) for invoice in books.invoices}
    return [(n,) for n in range(min(numbers), max(numbers)) if n not in numbers]


def vat(books: Books) -> Rows:
    nets = sorted(_sums((invoice.rate, invoice.net) for invoice in books.invoices).items())
    return [(r, net, (net * r).quantize(Decimal("0.01"), ROUND_HALF_UP)) for r, net in nets]


def instalments(books: Books) -> Rows:
    return [
        (page, amount, number)
        for page, amount in enumerate(books.instalments, 1)
        for number in [bill.number for bill in books.invoices if bill.net == amount] or [None]
    ]


def leftovers(ours: Sequence[Entry], theirs: Sequence[Entry], days: int) -> list[Decimal]:
    """Our amounts that a largest pairing leaves, by augmenting paths."""
    partners: dict[int, Entry] = {}

    def place(entry: Entry, tried: set[int]) -> bool:
        for at, other in enumerate(theirs):
            fits = other.amount == entry.amount and abs((other.day - entry.day).days) <= days
            if fits and at not in tried:
                tried.add(at)
                if at not in partners or place(partners[at], tried):
                    partners[at] = entry
                    return True
        return False

    return sorted(entry.amount for entry in ours if not place(entry, set()))


def bank_by_party(books: Books) -> Rows:
    entries = Counter(entry.account for entry in books.bank if entry.account)
    sums = _sums((entry.account, entry.amount) for entry in books.bank)
    return sorted((party, count, sums[party]) for party, count in entries.items())


def price_changes(books: Books) -> Rows:
    old, new = books.price_lists
    changed = [("changed", a, old[a], new[a]) for a in old.keys() & new.keys() if old[a] != new[a]]
    removed = [("removed", article) for article in old.keys() - new.keys()]
    return sorted(
        [*changed, *removed, *(("added", article) for article in new.keys() - old.keys())]
    )
