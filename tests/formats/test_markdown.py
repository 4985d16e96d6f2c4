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
        [["Item", "CHF"], ["Rent | a_b", "1 200"], ["2 * 3", ""], ["Total", "450²"]],
        [["A", "B"], ["x y", "R&D"]],
    ]
