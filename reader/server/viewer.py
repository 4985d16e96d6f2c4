"""`view_page` as an MCP App: one HTML file, which a client shows beside the answer."""

from importlib.resources import files

from reader.errors import ReaderError
from reader.paging.budget import Budget

# The SDK has these names too, but in a module that is slow to import.
EXTENSION = "io.modelcontextprotocol/ui"
MIME_TYPE = "text/html;profile=mcp-app"

URI = "ui://paged-reader/page.html"
TOOL = "view_page"


def viewer_html(budget: Budget) -> tuple[str, int]:
    """The viewer and its tokens. It holds nothing of any file: it asks the tools for each page."""
    html = files("reader.server").joinpath("viewer.html").read_text("utf-8")
    weighed = budget.weigh(html)
    if weighed.load > 1:
        raise ReaderError(
            f"The page viewer is over the cap. It needs --max-tokens {budget.tokenizer.count(html)}"
            f" and --max-bytes {len(html.encode())} at least. view_page gives its image either way."
        )
    return weighed.text, weighed.tokens
