"""The yardsticks: an SDK server with one tool that does the least that answers.

python benchmarks/bare.py empty|workbook|pdf|csv
"""

import sys

from mcp.server.mcpserver import MCPServer


def empty() -> str:
    return ""


def workbook(path: str) -> str:
    import polars as pl

    ran_out = (pl.col("Stock") == 0) & (pl.col("Date").dt.month() == 3)
    return pl.read_excel(path).filter(ran_out).write_csv()


def pdf(path: str) -> str:
    import pypdfium2

    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]
    return f"{len(pages)} pages, {sum(map(len, pages))} characters"


def csv(path: str, target: str) -> str:
    import polars as pl

    pl.scan_csv(path).sink_parquet(target)
    return target


if __name__ == "__main__":
    server = MCPServer("bare")
    server.tool(name="run", structured_output=False)(globals()[sys.argv[1]])
    server.run()
