"""What is learnt of a PDF before its pages are read.

These values pass between the server and the workers, so this module must not import pdfium.
"""

from collections.abc import Iterable
from typing import NamedTuple

from reader.formats.members.packed import distinct


class Layers(NamedTuple):
    """What of a file may belong to layers, which pdfium is slow to tell, or does not tell."""

    content: bool
    forms: bool


class Survey(NamedTuple):
    pages: int
    layers: Layers
    attached: list[str]  # the names of the files attached to the document itself


def attachment_names(given: Iterable[str]) -> list[str]:
    """A distinct name for each attachment, which a reference can hold."""
    return distinct(name.replace("#", "_") for name in given)
