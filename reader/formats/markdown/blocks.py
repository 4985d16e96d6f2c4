"""Which lines of a Markdown file are headings and code, as pyromark's CommonMark parser has it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pyromark

FRONT_MATTER_LINES = 100  # at most

# CommonMark takes all from a line that opens with a tag up to the next empty line for HTML. But
# converters write a heading right under `</table>` or `<details>`, and mean it. So such a tag is
# disguised, unless it opens a comment or is verbatim, as `<pre>` is.
_OPENING_TAG = re.compile(
    r"^([ \t>*+\d.)-]*+)(?=<)(?!<!--|.*</?(?:pre|script|style|textarea)\b)<",
    re.IGNORECASE | re.MULTILINE,
)
_HASHES = re.compile(r"^\s*#+|\s#+\s*$")


class MarkdownHeading(NamedTuple):
    level: int
    source: str  # its words, still with their inline markup


class Blocks(NamedTuple):
    """Lines are counted from 0."""

    headings: dict[int, MarkdownHeading]  # by their first line
    code: set[int]


def parse_blocks(lines: Sequence[str]) -> Blocks:
    blocks = Blocks({}, set())
    nested_until = 0  # the line after the list or the quote at hand
    for kind, details, span in _parsed(lines):
        first = span.start
        if kind in ("List", "BlockQuote"):
            nested_until = max(nested_until, span.stop)
        elif kind == "CodeBlock" and (details != "Indented" or _is_set_off(first, lines)):
            blocks.code.update(span)
        # A heading that is quoted, or follows a list's bullet, starts no section.
        elif kind == "Heading" and (first >= nested_until or lines[first].lstrip().startswith("#")):
            level = int(details["level"].removeprefix("H"))
            blocks.headings[first] = MarkdownHeading(level, _words(lines[first : span.stop]))
    return blocks


def _parsed(lines: Sequence[str]) -> Iterator[tuple[str, Any, range]]:
    """The elements that have details, as the parser names them: their kind, those, their lines."""
    skipped = _front_matter_length(lines)
    # A line of no-break spaces looks empty to whoever typed it.
    body = ["" if line.isspace() else line for line in lines[skipped:]]
    text = _OPENING_TAG.sub(r"\1x", "\n" * skipped + "\n".join(body))
    line_ends = [found.start() for found in re.finditer(b"\n", text.encode())]
    for event, place in pyromark.events_with_range(text, options=pyromark.Options.ENABLE_TABLES):
        if isinstance(event, dict) and isinstance(element := event.get("Start"), dict):
            [(kind, details)] = element.items()
            first = bisect_left(line_ends, place["start"])
            last = bisect_left(line_ends, place["end"] - 1)
            yield kind, details, range(first, last + 1)


def _front_matter_length(lines: Sequence[str]) -> int:
    """The lines of settings between two of dashes. CommonMark would take them for a heading."""
    opening = [line.rstrip() for line in lines[:FRONT_MATTER_LINES]]
    if opening[:1] == ["---"] and "---" in opening[1:]:
        return opening.index("---", 1) + 1
    return 0


def _is_set_off(first: int, lines: Sequence[str]) -> bool:
    """Whether an empty line comes above. Without one, indented lines may be HTML and no code."""
    return first == 0 or not lines[first - 1].strip("> \t")


def _words(heading: Sequence[str]) -> str:
    """A heading's source without its hashes or, if it has several lines, its underline."""
    source = " ".join(heading[:-1]) if len(heading) > 1 else _HASHES.sub("", heading[0])
    return source.strip()
