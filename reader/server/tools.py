"""`tools/list` and `tools/call`."""

import base64
from typing import Any

from mcp import MCPError, types

from reader.errors import Pending, ReaderError
from reader.paging.reply import Reply
from reader.phrases import clip
from reader.server import viewer
from reader.server.dispatch import Context, Dispatcher, Visit
from reader.tools.catalog import TOOLS


async def list_tools(ctx: Context, params: object) -> types.ListToolsResult:
    return types.ListToolsResult(
        tools=[
            types.Tool(
                name=tool.name,
                description=tool.description,
                input_schema=tool.schema(),
                annotations=types.ToolAnnotations(read_only_hint=True),
                _meta={"ui": {"resourceUri": viewer.URI}} if tool.name == viewer.TOOL else None,
            )
            for tool in TOOLS.values()
        ]
    )


async def call_tool(
    dispatcher: Dispatcher, ctx: Context, params: types.CallToolRequestParams
) -> types.CallToolResult:
    arguments = params.arguments or {}

    def work(visit: Visit) -> Reply:
        if params.name not in TOOLS:
            raise ReaderError(f'Unknown tool "{clip(params.name)}". There are: {", ".join(TOOLS)}.')
        reply = dispatcher.service.reply(visit.request(params.name, arguments))
        visit.tokens = reply.tokens
        return reply

    try:
        reply = await dispatcher.serve(ctx, params.name, work, arguments.get("file"))
    except ReaderError as error:
        if params.name not in TOOLS:
            raise MCPError(types.INVALID_PARAMS, str(error)) from None
        return types.CallToolResult(
            content=[types.TextContent(text=str(error))],
            is_error=True,
            _meta={"pending": True} if isinstance(error, Pending) else None,
        )
    content: list[types.ContentBlock] = [types.TextContent(text=reply.text)]
    if reply.image and reply.image_type:
        picture = base64.b64encode(reply.image).decode()
        content.append(types.ImageContent(data=picture, mime_type=reply.image_type))
    return types.CallToolResult(content=content, _meta=meta_of(reply))


def meta_of(reply: Reply) -> dict[str, Any]:
    facts = {
        "total": reply.total,
        "tokens": reply.tokens,
        "ref": reply.ref,
        "result": reply.result,
        "nextCursor": reply.next_cursor,
        "spillPath": reply.spill_path,
        "spillUrl": reply.spill_url,
        "doubtful": reply.doubtful or None,
        "verified": reply.verified,
    }
    return {key: value for key, value in facts.items() if value is not None}
