"""Which lines of a Markdown file are headings, code and tables, as markdown-it-py parses them."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

FRONT_MATTER_LINES = 100  # at most
MOST_NESTED = 100  # lists and quotes in each other; the parser skips all that follows a deeper one

# Every heading, code block and table has one of these signs, an indent or an underline.
_MAY_OPEN_BLOCK = re.compile(r"[#|`~\t\r]|    |[-=]\s*$")
_VERBATIM_HTML = re.compile(r"^<!--|<(?:pre|script|style|textarea)\b", re.IGNORECASE)


class MarkdownHeading(NamedTuple):
    level: int
    source: str  # its words, still with their inline markup


class Blocks(NamedTuple):
    """Lines are counted from 0."""

    headings: dict[int, MarkdownHeading]  # by their first line
    code: set[int]
    tables: list[dict[int, str]]  # those written with bars: each row's source by its line


def parse_blocks(lines: Sequence[str]) -> Blocks:
    if not any(map(_MAY_OPEN_BLOCK.search, lines)):  # plain prose, as most short notes are
        return Blocks({}, set(), [])
    skipped = _front_matter_length(lines)
    # A line of no-break spaces looks empty to whoever typed it.
    body = ["" if line.isspace() else line for line in lines[skipped:]]
    tokens = _parser().parse("\n" * skipped + "\n".join(body))
    blocks = Blocks({}, set(), [])
    for index, token in enumerate(tokens):
        if token.map is None:
            continue
        first, end = token.map
        if token.type == "fence" or (token.type == "code_block" and _is_set_off(first, lines)):
            blocks.code.update(range(first, end))
        elif token.type == "table":
            blocks.tables.append(token.meta["rows"])
        elif token.type == "heading_open" and _divides_the_file(token, lines[first]):
            blocks.headings[first] = MarkdownHeading(int(token.tag[1:]), tokens[index + 1].content)
    return blocks


def _front_matter_length(lines: Sequence[str]) -> int:
    """Settings between two lines of dashes. CommonMark would take them for a heading."""
    opening = [line.rstrip() for line in lines[:FRONT_MATTER_LINES]]
    if opening[:1] == ["---"] and "---" in opening[1:]:
        return opening.index("---", 1) + 1
    return 0


def _is_set_off(first: int, lines: Sequence[str]) -> bool:
    """Without an empty line above, indented lines may be inside HTML, and so be no code."""
    return first == 0 or not lines[first - 1].strip("> \t")


def _divides_the_file(heading: Token, line: str) -> bool:
    """A heading that is quoted, or follows a list's bullet, starts no section."""
    return heading.level == 0 or line.lstrip().startswith("#")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MOST_NESTED}).enable("table")
    parser.disable(["inline", "reference"])  # the source is shown as it is written
    parser.block.ruler.at("html_block", _html_block, {"alt": ["paragraph", "blockquote"]})
    parser.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    return parser


# The two rules below follow markdown-it's protocol. Asked `silent`ly, a rule only says whether its
# block starts on this line, and so ends the one before. Otherwise it also consumes the block.


def _html_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Only HTML that is verbatim, such as `<pre>`, hides the Markdown in it.

    CommonMark hides all up to the next empty line, but converters write a heading or a table
    right under `</table>` or `<details>`, and mean it.
    """
    applies = silent or _VERBATIM_HTML.search(_source(state, start))
    return bool(applies) and rules_block.html_block(state, start, end, silent)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One token for a whole table. The library's own rule makes three for each cell, which is too
    slow for a long table, and drops the cells that a row has beyond its header's.
    """
    if not rules_block.table(state, start, end, True):
        return False
    if not silent:
        rows = {start: _source(state, start)}
        line = start + 2  # below the row of dashes
        while line < end and _is_row(state, line, end):
            rows[line] = _source(state, line)
            line += 1
        token = state.push("table", "table", 0)
        token.map, token.meta, state.line = [start, line], {"rows": rows}, line
    return True


def _is_row(state: StateBlock, line: int, end: int) -> bool:
    """Whether a table goes on in this line. With a bar in it, "- | 3" is a row and no list."""
    if state.isEmpty(line) or state.sCount[line] < state.blkIndent:
        return False
    if "|" in _source(state, line):
        return not rules_block.heading(state, line, end, True)
    other_blocks = state.md.block.ruler.getRules("blockquote")  # all that may end a table
    return not any(starts(state, line, end, True) for starts in other_blocks)


def _source(state: StateBlock, line: int) -> str:
    """A line without its indent and the marks of the quotes and lists around it."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
