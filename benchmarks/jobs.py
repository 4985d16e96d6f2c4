"""The two jobs as paged-reader does them, and endless warm calls of which no two are alike."""

from collections.abc import Iterator
from itertools import count, product
from pathlib import Path
from typing import Any

from benchmarks.measure import answered
from fixtures.demo import LEASE_QUESTION, RAN_OUT_IN_MARCH
from fixtures.lease import LeaseAnswers
from fixtures.session import Answer, Session
from fixtures.stock import StockAnswers

_MATTERS = "délai frais montant préavis assurance entretien contrôle accès remise dépôt charges"
_THINGS = "locaux chaudière ascenseurs bureaux loyer garantie travaux enseigne archives cour"


def ask_stock(session: Session, path: Path, expected: StockAnswers) -> list[Answer]:
    answers = [
        answered(session, "read_headers", file=path.name),
        answered(session, "filter_rows", file=path.name, where=RAN_OUT_IN_MARCH),
    ]
    if f"\n{expected.row},{expected.day},{expected.article}," not in answers[-1].text:
        raise RuntimeError(f"Wrong answer: {answers[-1].text}")
    return answers


def ask_lease(session: Session, path: Path, expected: LeaseAnswers) -> list[Answer]:
    answer = answered(session, "search", file=path.name, query=LEASE_QUESTION)
    first = answer.text.split("#page=")[1]
    if not first.startswith(f"{expected.page} ") or expected.period not in first:
        raise RuntimeError(f"Wrong answer: {answer.text}")
    return [answer]


def filters(path: Path) -> Iterator[dict[str, Any]]:
    """One article's movements in one month."""
    for number in count():
        article, month = f"ART-{number % 397 + 1:04}", f"2026-{number % 12 + 1:02}"
        where = [
            {"column": "Article", "op": "eq", "value": article},
            {"column": "Date", "op": "eq", "value": month},
        ]
        yield {"file": path.name, "where": where, "limit": 20 + number // (397 * 12)}


def searches(path: Path) -> Iterator[dict[str, Any]]:
    for number in count():
        for matter, thing in product(_MATTERS.split(), _THINGS.split()):
            article = f" selon l'article {number}" if number else ""
            yield {"file": path.name, "query": f"Quel est le {matter} pour {thing}{article} ?"}


def common(path: Path) -> Iterator[dict[str, Any]]:
    """Words that stand on nearly every page."""
    return ({"file": path.name, "query": f"délai de {days} jours"} for days in count(2))
