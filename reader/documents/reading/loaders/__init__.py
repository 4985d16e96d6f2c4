"""One loader for each format: `load(job, path) -> Draft`. A new one is a file and a line here."""

from importlib import import_module
from pathlib import Path

from reader.documents.reading.draft import Draft
from reader.workspace.jobs import Job

_LOADERS = {
    ".pdf": "pdf",
    ".docx": "word",
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "text",
}


def load_draft(job: Job, path: Path, name: str) -> Draft:
    loader = import_module(f"{__name__}.{_LOADERS[name[name.rindex('.') :].lower()]}")
    draft: Draft = loader.load(job, path)
    return draft
