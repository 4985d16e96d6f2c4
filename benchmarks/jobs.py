"""The two jobs as paged-reader does them, and endless warm calls of which no two are alike."""

from collections.abc import Iterator
from itertools import count, product
from pathlib import Path
from typing import Any

from benchmarks.measure import answered
from fixtures.demo import LEASE_QUESTION, RAN_OUT_IN_MARCH
from fixtures.lease import LeaseAnswers
from fixtures.session import Answer, Session
from fixtures.small_tables import when
from fixtures.stock import StockAnswers

_ARTICLES = 397  # a prime, so that each meets every month before a pair comes again
_MATTERS = "délai frais montant préavis assurance entretien contrôle accès remise dépôt charges"
_THINGS = "locaux chaudière ascenseurs bureaux loyer garantie travaux enseigne archives cour"


def stock_job(session: Session, path: Path) -> list[Answer]:
    return [
        answered(session, "read_headers", file=path.name),
        answered(session, "filter_rows", file=path.name, where=RAN_OUT_IN_MARCH),
    ]


def ask_stock(session: Session, path: Path, expected: StockAnswers) -> None:
    """Does the stock job, and raises if its answer is wrong."""
    answers = stock_job(session, path)
    if f"\n{expected.row},{expected.day},{expected.article}," not in answers[-1].text:
        raise RuntimeError(f"Wrong answer: {answers[-1].text}")


def ask_lease(session: Session, path: Path, expected: LeaseAnswers) -> None:
    """Does the lease job, and raises if its answer is wrong."""
    answer = answered(session, "search", file=path.name, query=LEASE_QUESTION)
    first = answer.text.split("#page=")[1]
    if not first.startswith(f"{expected.page} ") or expected.period not in first:
        raise RuntimeError(f"Wrong answer: {answer.text}")


def filters(path: Path) -> Iterator[dict[str, Any]]:
    """Filters for one article's movements in one month."""
    for number in count():
        article, month = f"ART-{number % _ARTICLES + 1:04}", f"2026-{number % 12 + 1:02}"
        where = [when("Article", "eq", article), when("Date", "eq", month)]
        yield {"file": path.name, "where": where, "limit": 20 + number // (_ARTICLES * 12)}


def searches(path: Path) -> Iterator[dict[str, Any]]:
    for number in count():
        for matter, thing in product(_MATTERS.split(), _THINGS.split()):
            article = f" selon l'article {number}" if number else ""
            yield {"file": path.name, "query": f"Quel est le {matter} pour {thing}{article} ?"}


def common_searches(path: Path) -> Iterator[dict[str, Any]]:
    """Searches for words that stand on nearly every page."""
    return ({"file": path.name, "query": f"délai de {days} jours"} for days in count(2))
