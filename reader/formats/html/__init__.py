"""Web pages: a document with its tables, or one table where a program exported it as `.xls`."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.pages.draft import Draft
    from reader.sheets.grid import Grid

_OPENINGS = (
    *(b"<!doctype html", b"<html", b"<head", b"<meta", b"<link", b"<title", b"<style", b"<body"),
    *(b"<table", b"<div", b"<center", b"<font", b"<h1", b"<h2", b"<h3", b"<br", b"<p>", b"<p "),
)


def _pages(path: Path) -> "Draft":
    from reader.formats.html.page import translate
    from reader.formats.word.translation.drafts import draft_of

    return draft_of(translate(path))


def _grid(path: Path, sheet: str | None) -> "Grid":
    from reader.formats.html.page import load_cells

    return load_cells(path)


DECLARED = Format(
    (".html", ".htm", ".xhtml"), _grid, pages=_pages, stacks_unasked=False, openings=_OPENINGS
)
