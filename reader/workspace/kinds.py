"""Which files are tables and which are documents, told from the name alone."""

from typing import Literal

Kind = Literal["table", "document", "other"]

SUFFIXES: dict[Kind, tuple[str, ...]] = {
    "table": (
        *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
        *(".csv", ".tsv", ".csv.gz", ".tsv.gz"),
        *(".parquet", ".arrow", ".feather", ".ipc", ".jsonl", ".ndjson"),
    ),
    "document": (".pdf", ".docx", ".md", ".markdown", ".txt"),
}


def kind_of(name: str) -> Kind:
    lowered = name.lower()
    return next((kind for kind, ends in SUFFIXES.items() if lowered.endswith(ends)), "other")
