"""The Python door: one method per tool, with the same arguments."""

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, Literal, Never, Self

from reader.errors import ReaderError
from reader.paging.bodies.body import ReplyFormat
from reader.paging.budget import DEFAULT_MAX_BYTES, DEFAULT_MAX_TOKENS
from reader.paging.queries import StoredQuery
from reader.paging.reply import Reply
from reader.paging.results import Result, Rows
from reader.paging.tokens import DEFAULT_ENCODING
from reader.tools.service import Request, Service
from reader.workspace.heavy import DEFAULT_QUERY_SECONDS
from reader.workspace.quota import DEFAULT_QUOTA_MB
from reader.workspace.workspace import Workspace

__all__ = ["Reader", "Reply"]

FilePath = str | os.PathLike[str]
Names = str | Sequence[str]
Objects = Mapping[str, Any] | Sequence[Mapping[str, Any]]
SaveAs = Literal["xlsx", "csv", "parquet"]


class Reader:
    """Reads the files under `roots`. Safe to share between threads.

    Every method gives a Reply within the cap, or raises ReaderError. A first read is waited for.
    """

    def __init__(
        self,
        roots: FilePath | Iterable[FilePath],
        state_dir: FilePath | None = None,
        *,
        max_tokens: int = DEFAULT_MAX_TOKENS,
        max_bytes: int = DEFAULT_MAX_BYTES,
        encoding: str = DEFAULT_ENCODING,
        quota_mb: float = DEFAULT_QUOTA_MB,
        max_query_seconds: float = DEFAULT_QUERY_SECONDS,
    ) -> None:
        self._closed = False
        workspace = Workspace(state_dir, quota_mb, max_query_seconds)
        self._service = Service(workspace, max_tokens, max_bytes, encoding)
        self._caller = workspace.local_caller(
            [roots] if isinstance(roots, str | os.PathLike) else roots
        )

    def list_files(
        self,
        pattern: str | None = None,
        modified_after: str | date | None = None,
        *,
        max_tokens: int | None = None,
        format: ReplyFormat | None = None,
        **unknown: Never,
    ) -> Reply:
        """The files in the roots, with kind, size and date."""
        return self._call("list_files", locals())

    def read_headers(
        self,
        file: FilePath,
        sheet: Names | None = None,
        *,
        header_row: int | None = None,
        read_as: Mapping[str, str] | None = None,
        max_tokens: int | None = None,
        format: ReplyFormat | None = None,
        **unknown: Never,
    ) -> Reply:
        """A table's sheets, columns and first rows."""
        return self._call("read_headers", locals())

    def filter_rows(
        self,
        file: FilePath,
        *,
        sheet: Names | None = None,
        header_row: int | None = None,
        read_as: Mapping[str, str] | None = None,
        lookup: Objects | None = None,
        compute: Objects | None = None,
        where: Objects | None = None,
        columns: Names | None = None,
        sort: Names | None = None,
        limit: int | None = None,
        per: Names | None = None,
        save_as: SaveAs | None = None,
        max_tokens: int | None = None,
        format: ReplyFormat | None = None,
        **unknown: Never,
    ) -> Reply:
        """The matching rows, with their row numbers."""
        return self._call("filter_rows", locals())

    def aggregate_rows(
        self,
        file: FilePath,
        *,
        sheet: Names | None = None,
        header_row: int | None = None,
        read_as: Mapping[str, str] | None = None,
        lookup: Objects | None = None,
        compute: Objects | None = None,
        where: Objects | None = None,
        group_by: Names | None = None,
        measures: Names | None = None,
        order_by: Names | None = None,
        having: Objects | None = None,
        sort: Names | None = None,
        limit: int | None = None,
        per: Names | None = None,
        save_as: SaveAs | None = None,
        max_tokens: int | None = None,
        format: ReplyFormat | None = None,
        **unknown: Never,
    ) -> Reply:
        """One row per group."""
        return self._call("aggregate_rows", locals())

    def query_rows(
        self,
        sql: str,
        tables: Objects,
        *,
        save_as: SaveAs | None = None,
        max_tokens: int | None = None,
        format: ReplyFormat | None = None,
        **unknown: Never,
    ) -> Reply:
        """One SQL query over the named tables."""
        return self._call("query_rows", locals())

    def compare_files(
        self,
        file: FilePath,
        other: FilePath,
        *,
        sheet: str | None = None,
        key: Names | None = None,
        save_as: SaveAs | None = None,
        max_tokens: int | None = None,
        format: ReplyFormat | None = None,
        **unknown: Never,
    ) -> Reply:
        """How `other` differs from `file`."""
        return self._call("compare_files", locals())

    def read_outline(
        self,
        file: FilePath,
        section: str | None = None,
        *,
        depth: int | None = None,
        max_tokens: int | None = None,
        format: ReplyFormat | None = None,
        **unknown: Never,
    ) -> Reply:
        """A document's sections, with pages and token costs."""
        return self._call("read_outline", locals())

    def search(
        self,
        query: str | None = None,
        file: FilePath | None = None,
        *,
        limit: int | None = None,
        all: bool | None = None,
        wordings: Names | None = None,
        queries: Objects | None = None,
        per_file: int | None = None,
        save_as: SaveAs | None = None,
        max_tokens: int | None = None,
        format: ReplyFormat | None = None,
        **unknown: Never,
    ) -> Reply:
        """The best pages of a document or a folder, or the cells of a table that hold a value."""
        return self._call("search", locals())

    def read_pages(
        self,
        file: FilePath,
        pages: str | int | Sequence[int] | None = None,
        *,
        section: str | None = None,
        sections: Names | None = None,
        expand: bool | None = None,
        max_tokens: int | None = None,
        format: ReplyFormat | None = None,
        **unknown: Never,
    ) -> Reply:
        """Text under page markers."""
        return self._call("read_pages", locals())

    def view_page(
        self, file: FilePath, page: int | None = None, quote: str | None = None, **unknown: Never
    ) -> Reply:
        """The page as `reply.image`, with `quote` highlighted."""
        return self._call("view_page", locals())

    def verify_quote(
        self,
        file: FilePath | None = None,
        quote: str | None = None,
        *,
        quotes: Objects | None = None,
        save_as: Literal["pdf"] | None = None,
        max_tokens: int | None = None,
        format: ReplyFormat | None = None,
        **unknown: Never,
    ) -> Reply:
        """Whether (`reply.verified`) and where these words stand in the source."""
        return self._call("verify_quote", locals())

    def read_more(
        self,
        cursor: str,
        *,
        max_tokens: int | None = None,
        format: ReplyFormat | None = None,
        **unknown: Never,
    ) -> Reply:
        """The next part of a cut reply."""
        return self._call("read_more", locals())

    def export(self, rows: Reply | FilePath, path: FilePath, *, force: bool = False) -> int:
        """Write all the rows of a reply, a result id or a table to a file, and count them."""
        from reader.tools.export import frames_of, write_file
        from reader.tools.saving import describe

        file = f"result:{rows.result}" if isinstance(rows, Reply) else rows
        request = self._request("filter_rows", {"file": file})

        def write(query: StoredQuery, result: Result) -> int:
            assert isinstance(result, Rows)
            write_file(
                Path(path),
                request,
                force,
                frames_of(result, numbered=False),
                describe(query, result),
            )
            return result.count

        return self._service.result(request, write)

    def index(self) -> list[ReaderError]:
        """Read every file ahead of the first question. The errors name what was not read."""
        from reader.tools.indexing import index_files

        done = self._service.perform(self._request("index", {}), index_files)
        return [*done.failures, *map(ReaderError, done.left_out)]

    def close(self) -> None:
        """End the worker processes and free the memory. What is on disk stays."""
        self._closed = True
        self._service.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _request(self, tool: str, arguments: Mapping[str, Any]) -> Request:
        if self._closed:
            raise ReaderError("This Reader is closed. Make a new one.")
        return Request(self._caller, tool, arguments)

    def _call(self, tool: str, given: dict[str, Any]) -> Reply:
        """Run a tool on the `locals()` of its method.

        Unknown names are passed on, so a misspelt one gets the same error as at the other doors.
        """
        named = {name: value for name, value in given.items() if name not in ("self", "unknown")}
        return self._service.reply(self._request(tool, named | given["unknown"]))
