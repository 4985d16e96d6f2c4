"""The stored query: the one record behind a result id, its cursors and its spill."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from reader.phrases import clip
from reader.workspace.state import State
from reader.workspace.versions import short_hash

FORMAT = 2  # `stored_format_1.py` keeps the one before working
SHOWN_CHARACTERS = 400  # of a query's arguments, in a message that says to repeat it
ID_LENGTH = 10
ID = re.compile(f"[a-z2-7]{{{ID_LENGTH}}}")


@dataclass(frozen=True)
class StoredQuery:
    caller: str
    operation: str
    arguments: Mapping[str, Any]
    # Each `file` as it was asked for, with the reference that it led to.
    sources: Mapping[str, str] = field(default_factory=dict)
    mark: str = ""  # a hash of the result, which shows if running the query again gives another
    roots: Sequence[str] = ()  # the caller's at the time; they grant nothing
    depth: int = 0  # how many earlier results it stands on
    format: int = FORMAT

    def __str__(self) -> str:
        """The call to repeat."""
        arguments = ", ".join(
            f"{name}={json.dumps(value, ensure_ascii=False)}"
            for name, value in self.arguments.items()
        )
        return f"{self.operation}({clip(arguments, SHOWN_CHARACTERS)})"

    @cached_property
    def record(self) -> bytes:
        fields = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return json.dumps({"format": self.format, **fields}, default=str).encode()

    @cached_property
    def id(self) -> str:
        return short_hash(self.record, ID_LENGTH)


class Queries:
    """The stored queries in the state folder, each in a file named by its hash."""

    def __init__(self, state: State) -> None:
        self._state = state

    def store(self, query: StoredQuery) -> None:
        path = self._state.queries / f"{query.id}.json"
        with suppress(OSError):
            if path.read_bytes() == query.record:
                os.utime(path)  # its age counts from its last use
                return
        self._state.write(path, query.record)

    def find(self, result: str, caller: str) -> StoredQuery | None:
        """The query behind a result id; None if it is unknown, damaged or another caller's."""
        if not ID.fullmatch(result):
            return None
        try:
            record = (self._state.queries / f"{result}.json").read_bytes()
        except OSError:
            return None
        return read_record(record, result, caller)


def read_record(record: bytes, result: str, caller: str) -> StoredQuery | None:
    """The query in a record; None if that is damaged, of a later release or another caller's."""
    if short_hash(record, ID_LENGTH) != result:
        return None
    fields = json.loads(record)
    if fields["format"] > FORMAT or fields["caller"] != caller:
        return None
    return StoredQuery(**fields)
