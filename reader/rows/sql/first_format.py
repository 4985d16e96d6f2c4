"""Results in the first stored format, which cursors and result ids of that time name.

A result's mark is the digest of its whole file. Once the cache has dropped such a file, only a run
with the same arithmetic and the same findings gives that mark again.
"""

from collections.abc import Collection, Sequence
from typing import Any

from reader.rows.sql.task import QueryFindings

_MERGING = {
    *("union", "except", "intersect", "unpivot", "pivot_longer", "case", "if", "coalesce"),
    *("ifnull", "greatest", "least", "[", "list_value"),
}
_PARTIAL = {
    *("where", "join", "having", "qualify", "limit", "sample", "distinct", "case", "if", "union"),
}


def widened_sums(words: Collection[str]) -> bool:
    """Whether the query's sums were taken in wide decimals."""
    return "sum" in words and not _MERGING.isdisjoint(words)


def findings_as_stored(findings: QueryFindings, words: Collection[str]) -> Sequence[Any]:
    read = [places for places in findings.used if places is not None]
    whole = len(read) == 1 and _PARTIAL.isdisjoint(words)
    return findings.used, "sum" in words, whole, findings.limit


def read_findings(stored: Sequence[Any]) -> QueryFindings:
    """The findings of either format. The first says only whether the query has a sum."""
    used, sums, _, limit, *_ = stored
    if not isinstance(sums, bool):
        return QueryFindings(*stored)
    added: list[list[int]] = [places if sums and places else [] for places in used]
    return QueryFindings(used, added, [[] for _ in used], limit)
