from textwrap import indent

import pytest

from reader.formats.markdown.source import read


def tables(root, source):
    (root / "a.md").write_text(source, encoding="utf-8")
    return [[list(row.cells) for row in table] for table in read(root / "a.md").tables]


def test_a_table_gives_its_cells_without_their_markup(root):
    source = (
        "Fees:\n| Item | CHF |\n|:--|--:|\n| [Rent](r.md) \\| `a_b` | 1 200 |\n| 2 * 3 |\n"
        "| **Total** | __450__<sup>2</sup> |\n\nafter | this\n\n"
        "A | B\n-|-\nx<br>y | R&amp;D\n# End\n"
    )
    assert tables(root, source) == [
        [["Item", "CHF"], ["Rent | a_b", "1 200"], ["2 * 3", ""], ["Total", "450"]],
        [["A", "B"], ["x y", "R&D"]],
    ]


def test_a_table_in_code_or_in_a_comment_is_none(root):
    rows = "| a | b |\n|---|---|\n| 1 | 2 |\n"
    assert (
        tables(root, f"```\n{rows}```\n\n<!--\n{rows}-->\n\nCode:\n\n" + indent(rows, "    ")) == []
    )
    assert tables(root, indent(rows, "> ")) == tables(root, rows) == [[["a", "b"], ["1", "2"]]]


def test_a_table_in_html_keeps_its_merged_cells(root):
    source = (
        "A `<table>` of <T>:\n\n<table>\n<tr><th>City<th colspan=2>Fee\n"
        "<tr><td rowspan=2>Bern<td>a<br>b<td>10<sup>6</sup>\n<tr><td>c<td>2\n</table>\n"
    )
    assert tables(root, source) == [
        [["City", "Fee", ""], ["Bern", "a b", "10^6"], ["Bern", "c", "2"]]
    ]
    assert [row.y for row in read(root / "a.md").tables[0]] == [36, 48, 60]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("In ~~three~~ six <del>weeks</del>.", "In [Struck: three] six [Struck: weeks]."),
        ("~~Void\nclause~~", "[Struck: Void]\n[Struck: clause]"),
        ("Rent <!-- [not] due --> now", "Rent [Hidden: (not) due] now"),
        ("<!-- one\n\n```\ntwo --> seen", "[Hidden: one]\n\n[Hidden: ```]\n[Hidden: two] seen"),
        ("Seen\n<!-- never closed\nrest", "Seen\n[Hidden: never closed]\n[Hidden: rest]"),
        ("<div hidden><div>a</div>b</div>c", "[Hidden: <div>a</div>b]c"),
        ("<s>a\n\n<s>b\n\nc <!-- d", "[Struck: a]\n\n[Struck: b]\n\nc <!-- d"),
        ("[//]: # (aside)", "[Hidden: aside]"),
        ('<span style="display: none">a</span> b', "[Hidden: a] b"),
        ("- item\n\n    ~~void~~", "- item\n\n    [Struck: void]"),
    ],
)
def test_what_is_struck_or_not_shown_is_marked(root, pages, source, text):
    (root / "a.md").write_text(source, encoding="utf-8")
    assert pages("a.md")[0]["text"] == text


@pytest.mark.parametrize(
    "source",
    [
        "`~~a~~` and ``<!-- ` -->``",
        "~~~\n~~a~~ <!-- b -->\n~~~",
        "Code:\n\n    ~~a~~\n\n    <!-- b -->",
        r"\~~a~~ and ~5 to ~10, ~~ b ~~",
        "~~a\n\nb~~",
        '<span style="color: white; background: navy">a</span> <i aria-hidden="true">b</i>',
    ],
)
def test_the_same_signs_in_code_or_unpaired_are_text(root, pages, source):
    (root / "a.md").write_text(source, encoding="utf-8")
    assert pages("a.md")[0]["text"] == source


def test_the_outline_has_only_what_is_seen(root, titles):
    (root / "a.md").write_text("# Rent <!-- draft -->\n<!--\n# Old\n-->\n# ~~Fees~~ Term\n")
    assert titles("a.md") == ["Rent", "Term"]


@pytest.mark.parametrize(
    "source",
    [
        "<pre>\n# install it\n\n# run it\n</pre>",
        "<div><pre>\n# install it\n</pre></div>",
        "- Step\n\n  ```\n  # install it\n  ```",
        "> # Quoted",
        "| a | b |\n|---|---|\n| 1 | 2 |\n---",
    ],
)
def test_what_only_looks_like_a_heading_is_none(root, titles, source):
    (root / "a.md").write_text(f"---\nkey: value\n---\n# Setup\n\n{source}\n\n# Use\n")
    assert titles("a.md") == ["Setup", "Use"]


def test_a_heading_right_under_html_counts_and_loses_its_markup(root, reader, titles):
    anchor = '<a name="the-rent-and-how-it-is-paid-each-month"></a>'
    source = f"Rent comes first.\n</table>\n## {anchor}_Rent_ &amp;\nDue.\n\nList<T> {{#t}}\n---\n"
    (root / "a.md").write_text(source)
    assert titles("a.md") == ["Rent &", "List<T>"]
    assert "comes first" not in reader.read_pages(file="a.md", section="Rent").text


def test_indented_html_under_a_comment_is_no_code(root, pages):
    (root / "a.md").write_text("<div>\n<!-- a -->\n    <p hidden>b</p>\n</div>")
    assert pages("a.md")[0]["text"] == "<div>\n[Hidden: a]\n    [Hidden: b]\n</div>"
