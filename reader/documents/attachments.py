"""The files attached to a document, as comparing and verifying meet them."""

from collections.abc import Callable
from typing import NamedTuple

from reader.call import Call
from reader.errors import Disturbed, Pending, ReaderError
from reader.pages.document import Document
from reader.workspace.references import Place
from reader.workspace.source import Source


class Attached(NamedTuple):
    name: str
    digest: str | None  # of its bytes; None if they cannot be had
    open: Callable[[], Source]  # raises for one that cannot be read


def open_attachments(call: Call, source: Source, document: Document) -> list[Attached]:
    return [_attached(call, source, name) for name in document.attachments]


def _attached(call: Call, holder: Source, name: str) -> Attached:
    def open() -> Source:
        if holder.holder:
            raise ReaderError(f"{name} is attached to an attachment, and cannot be opened.")
        return call.open(holder.ref_to(Place(attachment=name)))

    try:
        return Attached(name, open().digest, open)
    except (Pending, Disturbed):
        raise
    except ReaderError:
        return Attached(name, None, open)
