"""For programs that use a paged-reader server through the MCP SDK's `Client`."""

import json
import re
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any
from urllib.parse import quote, unquote

from mcp import Client, MCPError, types

from reader.errors import NotFound, ReaderError
from reader.formats import kind_of
from reader.paging.budget import DEFAULT_MAX_TOKENS, MIN_TOKENS
from reader.paging.tokens import Tokenizer
from reader.phrases import clip
from reader.tools.files import DOCUMENTS_URI

__all__ = ["Part", "call", "document_uri", "expand_mentions", "follow", "read_resource"]

BLOCK_TOKENS = 20  # about what the tags around a file's text take

_URI = re.compile(rf"{DOCUMENTS_URI}(?:/([^\s?#]+))?")
_MENTION = re.compile(r'(?<![\w@.])@(?:"([^"\n]+)"|([^\s"«»“”]+))')
_TOKENIZER = Tokenizer()


@dataclass(frozen=True)
class Part:
    """One reply of a tool: its text, and its `_meta`."""

    text: str
    meta: Mapping[str, Any]

    @property
    def data(self) -> Any:
        """The text, parsed: for a call with `format="json"`."""
        return json.loads(self.text)


def document_uri(path: str) -> str:
    return f"{DOCUMENTS_URI}/{quote(path, safe='')}"


async def call(client: Client, tool: str, /, **arguments: Any) -> Part:
    """One reply. A slow first read is waited for; a tool error is raised as ReaderError."""
    while True:
        result = await client.call_tool(tool, arguments)
        text = "".join(block.text for block in result.content if block.type == "text")
        meta = result.meta or {}
        if not result.is_error:
            return Part(text, meta)
        if not meta.get("pending"):
            raise ReaderError(text)


async def follow(client: Client, tool: str, /, **arguments: Any) -> AsyncIterator[Part]:
    """Every part of a result, each fetched only when it is asked for."""
    part = await call(client, tool, **arguments)
    yield part
    while cursor := part.meta.get("nextCursor"):
        part = await call(client, "read_more", cursor=cursor)
        yield part


async def read_resource(client: Client, uri: str) -> Any:
    """A resource's content: parsed if it is JSON, else text. A malformed URI is never sent."""
    match = _URI.fullmatch(uri)
    if match is None or ".." in re.split(r"[/\\]", unquote(match[1] or "")):
        raise ReaderError(
            f'"{clip(uri)}" is not a resource. Use {DOCUMENTS_URI}, or document_uri(path).'
        )
    while True:
        try:
            contents = (await client.read_resource(uri)).contents[0]
        except MCPError as error:
            if error.data == {"pending": True}:
                continue
            kind = NotFound if error.code == types.INVALID_PARAMS else ReaderError
            raise kind(error.message) from None
        assert isinstance(contents, types.TextResourceContents)
        is_json = contents.mime_type == "application/json"
        return json.loads(contents.text) if is_json else contents.text


async def expand_mentions(
    client: Client, message: str, max_tokens: int = DEFAULT_MAX_TOKENS
) -> str:
    """The message, then each file that it mentions as `@path` or `@"a path"`, once.

    All of it stays within `max_tokens`. The smallest files go in first; one that does not fit
    gives its outline or headers, or else a line that says it was left out.
    """
    texts: dict[str, str] = {}
    for path in _mentions(message):
        try:
            texts[path] = await read_resource(client, document_uri(path))
        except ReaderError as error:
            texts[path] = f"[Not included: {error}]"
    blocks = {
        path: _block(path, "[Left out for lack of room: read it with the tools.]") for path in texts
    }

    def whole(changed: Mapping[str, str]) -> str:
        return "\n\n".join([message, *{**blocks, **changed}.values()])

    if (needed := _TOKENIZER.count(whole({}))) > max_tokens:
        raise ReaderError(
            f"The message and its files' names take {needed:,} tokens. Raise max_tokens."
        )
    for done, path in enumerate(sorted(texts, key=lambda path: len(texts[path]))):
        block = _block(path, texts[path])
        if _TOKENIZER.count(whole({path: block})) > max_tokens:
            share = (max_tokens - _TOKENIZER.count(whole({}))) // (len(texts) - done)
            block = await _overview(client, path, share - BLOCK_TOKENS) or blocks[path]
        if _TOKENIZER.count(whole({path: block})) <= max_tokens:
            blocks[path] = block
    return whole({})


def _mentions(message: str) -> list[str]:
    """The mentioned paths that are named like a readable file: no address, no @somebody."""
    found = (
        unquote(quoted or bare.rstrip(".,;:!?)]}'…")).removeprefix(f"{DOCUMENTS_URI}/")
        for quoted, bare in _MENTION.findall(message)
    )
    paths = (path.removeprefix("./") for path in found if kind_of(path) != "other")
    return list(dict.fromkeys(paths))


async def _overview(client: Client, path: str, tokens: int) -> str | None:
    tool = "read_headers" if kind_of(path) == "table" else "read_outline"
    try:
        part = await call(client, tool, file=path, max_tokens=max(tokens, MIN_TOKENS))
    except ReaderError:
        return None
    return _block(path, f"[Too big to include: read it with the tools.]\n{part.text}")


def _block(path: str, text: str) -> str:
    """A file's text between tags, escaped so that it cannot close them."""
    inside = re.sub(r"<(?=\s*/?\s*document)", "&lt;", text, flags=re.IGNORECASE)
    return f'<document path="{escape(path)}">\n{inside}\n</document>'
