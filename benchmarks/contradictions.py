"""Finds the lease's five contradictions by their topics: `python -m benchmarks.contradictions`.

One call for each topic must show both sides, for a small share of what reading the lease costs.
"""

import csv
import sys
from dataclasses import dataclass

from benchmarks.measure import answered, ours, scratch
from fixtures.lease import LeaseAnswers, write_lease
from fixtures.session import Session
from fixtures.small_tables import when

BUDGET = 0.05  # of the tokens that reading the lease takes

# The kind of figure that each topic is, and the words that a lease might use for it.
TOPICS = {
    "notice": ("duration", ("résili", "congé", "préavis")),
    "rent": ("amount", ("loyer",)),
    "deposit": ("amount", ("garantie", "caution", "sûreté")),
    "date": ("date", ("prend effet", "début", "commence", "entre en vigueur")),
}


@dataclass(frozen=True)
class Finding:
    reply: str
    tokens: int
    places: list[tuple[int, str]]  # page, and the figure or the link as written


def review(session: Session, file: str) -> dict[str, Finding]:
    findings = {}
    for topic, (kind, words) in TOPICS.items():
        about = [when("sentence", "contains", word) for word in words]
        where = [when("kind", "eq", kind), {"any": about}]
        findings[topic] = _ask(session, file, "figures", where)
    dangling = [when("target_page", "is_empty")]
    return findings | {"dangling": _ask(session, file, "links", dangling)}


def _ask(session: Session, file: str, sheet: str, where: list[dict]) -> Finding:
    columns = ["page", "section", "text", "sentence"]
    answer = answered(session, "filter_rows", file=file, sheet=sheet, where=where, columns=columns)
    rows = [row for row in csv.reader(answer.text.splitlines()) if row and row[0].isdigit()]
    return Finding(answer.text, answer.meta["tokens"], [(int(row[1]), row[3]) for row in rows])


def missed(findings: dict[str, Finding], lease: LeaseAnswers) -> list[str]:
    """The topics whose reply lacks one side of the contradiction."""
    return [
        planted.topic
        for planted in lease.contradictions
        if set(zip(planted.pages, planted.values, strict=True))
        - set(findings[planted.topic].places)
    ]


def full_reading(session: Session, file: str) -> int:
    return sum(answer.meta["tokens"] for answer in session.follow("read_pages", file=file))


def main() -> None:
    with scratch() as root:
        lease = write_lease(root)
        with ours(root) as run:
            findings = review(run.session, lease.path.name)
            whole = full_reading(run.session, lease.path.name)
    for topic, finding in findings.items():
        print(f"== {topic}: {finding.tokens} tokens\n{finding.reply}\n")
    spent, lacking = sum(finding.tokens for finding in findings.values()), missed(findings, lease)
    print(
        f"{len(findings) - len(lacking)} of {len(findings)} contradictions shown in {spent:,} "
        f"tokens, {spent / whole:.2%} of the {whole:,} that reading the lease takes."
    )
    sys.exit(bool(lacking) or spent >= BUDGET * whole)


if __name__ == "__main__":
    main()
