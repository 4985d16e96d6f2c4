"""Each peer: its package, its command, and its best way to each answer.

A route gives the replies that it needed. `turn` is 0 for the question itself, and otherwise asks
a like question on the file that is then warm, with no first look.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from benchmarks.jobs import filters, searches, stock_job
from benchmarks.measure import answered
from fixtures.demo import LEASE_QUESTION
from fixtures.session import Answer, Session

Route = Callable[[Session, Path, int], list[Answer]]


@dataclass(frozen=True)
class Peer:
    name: str
    version: str
    arguments: tuple[str, ...]
    routes: Mapping[str, Route]  # by the file's suffix


def our_stock(session: Session, path: Path, turn: int) -> list[Answer]:
    if turn:
        return [answered(session, "filter_rows", **next(islice(filters(path), turn, None)))]
    return stock_job(session, path)


def our_lease(session: Session, path: Path, turn: int) -> list[Answer]:
    query = _other_query(path, turn) if turn else LEASE_QUESTION
    return [answered(session, "search", file=path.name, query=query)]


def sql(session: Session, path: Path, turn: int) -> list[Answer]:
    table = "'" + str(path).replace("'", "''") + "'"
    condition = f"Article = 'ART-{turn:04}'" if turn else "Stock = 0"
    queries = [f"SELECT * FROM {table} WHERE {condition} AND month(Date) = 3"]
    if not turn:
        queries.insert(0, f"DESCRIBE SELECT * FROM {table}")
    return [answered(session, "execute_query", sql=query) for query in queries]


def cells(session: Session, path: Path, turn: int) -> list[Answer]:
    """The peer has no filter: this finds each 0, and reads those rows until one is in March."""
    sheet = {"path": str(path), "sheet": "Mouvements"}
    if turn:
        return [answered(session, "find_cells", **sheet, query=f"ART-{turn:04}", exact=True)]
    answers = [
        answered(session, "describe_workbook", path=str(path)),
        answered(session, "read_range", **sheet, range="A1:H2"),
        answered(session, "find_cells", **sheet, query="0", exact=True),
    ]
    for cell in answers[-1].data["matches"]["Mouvements"]:
        answers.append(answered(session, "read_range", **sheet, range=f"A{cell[1:]}:H{cell[1:]}"))
        if "2026-03" in answers[-1].text:
            break
    return answers


def keywords(session: Session, path: Path, turn: int) -> list[Answer]:
    """The question as asked brings the peer only decoys, so it gets words that find the clause."""
    query = _other_query(path, turn) if turn else "résilier bail mois"
    found = answered(
        session, "pdf_search", path=str(path), query=query, mode="keyword", max_results=5
    )
    return [found]


def markdown(session: Session, path: Path, turn: int) -> list[Answer]:
    return [answered(session, "convert_to_markdown", uri=path.as_uri())]


def _other_query(path: Path, turn: int) -> str:
    return next(islice(searches(path), turn * 7, None))["query"]


OURS = Peer("paged-reader", "", (), {".xlsx": our_stock, ".csv": our_stock, ".pdf": our_lease})

# DuckDB reads a workbook only with an extension that it downloads, so it gets the CSV.
_NO_DOWNLOADS = ("--init-sql", "SET autoinstall_known_extensions=false;")
PEERS = (
    Peer(
        "mcp-server-motherduck",
        "1.1.0",
        ("--db-path", ":memory:", "--read-write", *_NO_DOWNLOADS),
        {".csv": sql},
    ),
    Peer("excel-mcp-server", "2.2.2", ("stdio", "--read-only"), {".xlsx": cells}),
    Peer("pdf-mcp", "3.5.0", (), {".pdf": keywords}),
    Peer("markitdown-mcp", "0.0.1a8", (), {".xlsx": markdown, ".pdf": markdown}),
)
