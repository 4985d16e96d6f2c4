"""One loader for each format: `load(job, path) -> Drafter`. A new one is a file and a line."""

from importlib import import_module
from pathlib import Path

from reader.documents.reading.draft import Drafter
from reader.workspace.jobs import Job

_LOADERS = {
    ".pdf": "pdf",
    ".docx": "word",
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "text",
}


def load_drafter(job: Job, path: Path, name: str) -> Drafter:
    loader = import_module(f"{__name__}.{_LOADERS[name[name.rindex('.') :].lower()]}")
    drafter: Drafter = loader.load(job, path)
    return drafter
