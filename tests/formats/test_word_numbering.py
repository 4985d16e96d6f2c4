import pytest

from fixtures.word import (
    TRACKED,
    cell,
    item,
    level,
    note,
    numbering,
    paragraph,
    row,
    run,
    settings,
    style,
    table,
)

CLAUSES = numbering(level("%1."), level("%1.%2"))


@pytest.mark.parametrize(
    ("restart", "letters"), [({}, "aaa"), ({"lvlRestart": 1}, "aba"), ({"lvlRestart": 0}, "abc")]
)
def test_a_level_restarts_only_after_the_levels_that_it_names(lines, restart, letters):
    rules = numbering(level("%1"), level("%2"), level("%3", "lowerLetter", **restart))
    read = lines(*[item(depth, "x") for depth in (0, 1, 2, 1, 2, 0, 2)], numbering=rules)
    assert "".join(line[0] for line in read if line[0].isalpha()) == letters


@pytest.mark.parametrize("change", ["moveFrom", "del"])
def test_a_clause_that_was_moved_or_deleted_takes_no_number(lines, change):
    gone = item(0, f"<w:{change} {TRACKED}>{run('Old')}</w:{change}>", rPr=f"<w:{change}/>")
    assert lines(item(0, "Rent"), gone, item(0, "Term"), numbering=CLAUSES) == [
        "1. Rent",
        "2. Term",
    ]


def test_paragraphs_joined_by_a_tracked_change_are_one_clause(lines):
    read = lines(
        item(0, "Rent is ", rPr="<w:del/>"), item(0, "due."), item(0, "Term"), numbering=CLAUSES
    )
    assert read == ["1. Rent is due.", "2. Term"]


def test_an_empty_clause_counts_unless_it_is_only_a_section_break(lines):
    body = item(0, sectPr=True), item(0, "Rent", sectPr=True), item(0), item(0, "Term")
    assert lines(*body, numbering=CLAUSES) == ["1. Rent", "3. Term"]


def test_deleted_rows_covered_cells_and_footnotes_do_not_move_the_count(lines):
    mark, _ = note("footnote", 1)
    rows = (
        row(cell(item(0, "Rent"), vMerge="restart"), "a"),
        row(cell(item(0), vMerge=True), "b"),
        row(cell(item(0)), "c", **{"del": True}),
    )
    notes = f'<w:footnote w:id="1">{item(0, "Aside")}</w:footnote>'
    read = lines(table(*rows), item(0, "Term", mark), numbering=CLAUSES, footnotes=notes)
    assert read == ["1. Rent\ta", "\tb", "2. Term", "[Footnote: 1. Aside]"]


def test_a_level_that_is_skipped_counts(lines):
    rules = numbering(level("%1."), level("%1.%2"), level("(%3)", "lowerLetter"))
    read = lines(*[item(depth, "x") for depth in (0, 2, 1)], numbering=rules)
    assert read == ["1. x", "(a) x", "1.2 x"]


def test_a_second_list_of_one_definition_goes_on_unless_it_overrides_the_start(lines):
    rules = CLAUSES + (
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="3"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
    )
    read = lines(*[item(0, "x", of=name) for name in (1, 2, 3, 3, 0)], numbering=rules)
    assert read == ["1. x", "2. x", "7. x", "8. x", "x"]


def test_a_style_takes_the_level_that_is_linked_to_the_style_it_is_based_on(lines):
    styles = style("Sub", pPr=settings(numPr=settings(numId=1))) + style("Own", basedOn="Sub")
    rules = numbering(level("%1."), level("%1.%2", pStyle="Sub"))
    read = lines(item(0, "Rent"), paragraph("Due", pStyle="Own"), numbering=rules, styles=styles)
    assert read == ["1. Rent", "1.1 Due"]


@pytest.mark.parametrize(
    ("form", "language", "numbers"),
    [
        ("ordinal", "en-GB", ["1st", "12th", "21st"]),
        ("ordinal", "fr-CH", ["1er", "12e", "21e"]),
        ("ordinalText", "it-CH", ["Primo", "Dodicesimo", "21°"]),
        ("cardinalText", "de-CH", ["Eins", "Zwölf", "21"]),
        ("decimalZero", "en-GB", ["01", "12", "21"]),
        ("decimalEnclosedCircle", "en-GB", ["①", "⑫", "21"]),
    ],
)
def test_numbers_are_written_in_their_form_and_language(lines, form, language, numbers):
    styles = settings(docDefaults=settings(rPrDefault=settings(rPr=settings(lang=language))))
    read = lines(*[item(0, "x")] * 21, numbering=numbering(level("%1", form)), styles=styles)
    assert [read[n].split()[0] for n in (0, 11, 20)] == numbers


def test_a_bullet_that_is_a_box_stays_one(lines):
    font = settings(rFonts={"ascii": "Wingdings"})
    rules = numbering(level("\uf0fe", "bullet", rPr=font), level("\uf0a7", "bullet", rPr=font))
    assert lines(item(0, "Cellar"), item(1, "dry"), numbering=rules) == ["☑ Cellar", "• dry"]
