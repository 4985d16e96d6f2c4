import zipfile

import pytest

from fixtures.word import (
    drawing,
    field,
    note,
    paragraph,
    run,
    settings,
    style,
    text_box,
    write_word,
)
from reader import ReaderError


def symbol(font, code):
    return run(f'<w:sym w:font="{font}" w:char="{code}"/>')


@pytest.mark.parametrize(
    ("box", "sign"),
    [
        ({"default": 0}, "☐"),
        ({"default": 1}, "☒"),
        ({"default": 0, "checked": True}, "☒"),
        ({"default": 1, "checked": 0}, "☐"),
    ],
)
def test_an_old_tick_box_shows_its_state(lines, box, sign):
    tick = field("FORMCHECKBOX", form=settings(checkBox=settings(**box)))
    assert lines(paragraph(tick, " Cellar")) == [f"{sign} Cellar"]


@pytest.mark.parametrize(
    ("ticked", "drawn", "sign"),
    [(1, run("☒"), "☒"), (0, symbol("Wingdings", "F0A8"), "☐"), (1, symbol("Own", "F021"), "☒")],
)
def test_a_tick_box_control_shows_its_state_in_any_font(lines, ticked, drawn, sign):
    box = f'<w14:checkbox><w14:checked w14:val="{ticked}"/></w14:checkbox>'
    assert lines(paragraph(settings(sdt=settings(sdtPr=box, sdtContent=drawn)))) == [sign]


@pytest.mark.parametrize(
    ("choice", "stored", "shown"),
    [
        ({}, (), "one"),
        ({"default": 1}, (), "three"),
        ({"result": 2, "default": 1}, ("six",), "six"),
    ],
)
def test_an_old_drop_down_shows_its_choice_once(lines, choice, stored, shown):
    entries = "".join(settings(listEntry=entry) for entry in ("one", "three", "six"))
    menu = field("FORMDROPDOWN", *stored, form=settings(ddList=settings(**choice) + entries))
    assert lines(paragraph("In ", menu, " months")) == [f"In {shown} months"]


@pytest.mark.parametrize(
    ("drawn", "sign"),
    [
        (symbol("Symbol", "F0A3"), "≤"),
        (symbol("Wingdings 2", "0052"), "☑"),
        (symbol("Arial", "20AC"), "€"),
        (symbol("Webdings", "F021"), "[Symbol: Webdings 33]"),
        (run("ý", rFonts={"ascii": "Wingdings"}), "☒"),
        (run("\uf06d", rFonts={"ascii": "Symbol"}), "μ"),
        (field(r'SYMBOL 177 \f "Symbol" \s 10'), "±"),
        (field("AUTONUM"), "[Number: automatic, not read]"),
    ],
)
def test_a_symbol_reads_as_the_sign_that_is_drawn(lines, drawn, sign):
    assert lines(paragraph(drawn, " 5")) == [f"{sign} 5"]


def test_a_field_inside_the_code_of_another_is_not_text(lines):
    code = run("<w:instrText>IF </w:instrText>") + field("MERGEFIELD kind", "firm")
    assert lines(paragraph("Dear ", field(code, "Sirs"), ",")) == ["Dear Sirs,"]


@pytest.mark.parametrize(
    ("before", "moved", "look", "text"),
    [
        ("CHF 450", "2", {"vertAlign": "superscript"}, "CHF 450 ²"),
        ("10", "-6", {"rStyle": "Mark"}, "10^-6"),
        ("10", "6", {"position": 8}, "10^6"),
        ("12 m", "2", {"vertAlign": "superscript"}, "12 m²"),
        ("the lease", "3, 4", {"vertAlign": "superscript"}, "the lease ³, ⁴"),
        ("le 1", "er", {"vertAlign": "superscript"}, "le 1er"),
        ("CO", "2", {"vertAlign": "subscript"}, "CO2"),
        ("101", "2", {"vertAlign": "subscript"}, "101₂"),
        ("", "Fees of CHF 450 apply", {"vertAlign": "superscript"}, "Fees of CHF 450 apply"),
    ],
)
def test_a_raised_figure_does_not_join_the_one_before(lines, before, moved, look, text):
    styles = style("Mark", "character", rPr=settings(vertAlign="superscript"))
    assert lines(paragraph(before, run(moved, **look)), styles=styles) == [text]


def test_a_figure_verifies_without_its_mark_and_not_with_it(root, reader):
    write_word(root / "a.docx", paragraph("It is CHF 450", run("2", vertAlign="superscript")))
    assert reader.verify_quote(file="a.docx", quote="is CHF 450").data["verified"]
    assert not reader.verify_quote(file="a.docx", quote="is CHF 4502").data["verified"]


def test_an_equation_keeps_its_fractions_and_powers(lines):
    def math(tag, *inside):
        parts = (t if t.startswith("<") else f"<m:r><m:t>{t}</m:t></m:r>" for t in inside)
        return f"<m:{tag}>{''.join(parts)}</m:{tag}>"

    half = math("f", math("num", "1"), math("den", "2"))
    growth = math("sSup", math("e", math("d", math("e", "1+r"))), math("sup", "12"))
    share = math("f", math("num", "a+b"), math("den", "360"))
    assert lines(paragraph(math("oMath", "3", half, "×", growth, "×", share))) == [
        "3(1/2)×(1+r)^12×(a+b)/360"
    ]


def test_a_large_first_letter_joins_its_word(lines):
    assert lines(paragraph("R", framePr={"dropCap": "drop"}), paragraph("ent")) == ["Rent"]


def test_notes_pictures_and_text_boxes_follow_their_own_paragraph(root, reader, lines):
    mark, entry = note("footnote", 1, "See [1].")
    read = lines(
        paragraph("Rent is", mark, drawing("<a:blip/>", "Floor plan"), " due monthly."),
        paragraph(text_box(paragraph("Boxed"))),
        paragraph("Next"),
        paragraph(drawing("<a:blip/>"), drawing("<wps:wsp/>")),
        paragraph(run('<w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object>')),
        footnotes=entry,
    )
    assert read == [
        "Rent is due monthly.",
        "[Footnote: See (1).]",
        "[Picture: Floor plan]",
        "Boxed",
        "Next",
        "[Picture: not read]",
        "[Object: Excel.Sheet.12, not read]",
    ]
    assert reader.verify_quote(file="a.docx", quote="Rent is due monthly").data["verified"]


def test_a_chart_gives_the_values_that_it_draws(lines):
    def points(*values):
        return "".join(f'<c:pt idx="{n}"><c:v>{v}</c:v></c:pt>' for n, v in enumerate(values))

    chart = (
        "<c:chart><c:title><a:p><a:t>Vacancy</a:t></a:p></c:title><c:ser>"
        f"<c:tx>{points('Offices')}</c:tx><c:cat>{points('Bern', 'Zug')}</c:cat><c:val>"
        f"<c:formatCode>0%</c:formatCode>{points('7.0000000000000007E-2', '0.125')}</c:val>"
        "</c:ser></c:chart>"
    )
    body = paragraph(drawing('<c:chart r:id="chart1"/>'))
    assert lines(body, chart1=chart) == ["[Chart: Vacancy. Offices: Bern = 7%; Zug = 12.5%]"]
    assert lines(body, chart1="<broken") == ["[Chart: not read]"]


def section(*kinds, **own):
    links = (f'<w:{n[:6]}Reference w:type="{kind}" r:id="{n}"/>' for kind, n in kinds)
    return "".join(links) + settings(**own)


@pytest.mark.parametrize("shown", [True, False])
def test_a_first_page_header_is_text_and_the_others_are_running(reader, lines, shown):
    links = ("first", "header1"), ("default", "header2"), ("first", "footer1"), ("even", "header3")
    read = lines(
        paragraph("Terms", sectPr=section(*links, titlePg=int(shown))),
        paragraph("Annex"),
        settings(sectPr=section(titlePg=int(shown))),
        header1=paragraph("Contract 17"),
        header2=paragraph("Anvil Works"),
        header3=paragraph("Never printed"),
        footer1=paragraph("VAT 123"),
    )
    first = ["[Header: Contract 17]", "Terms", "[Footer: VAT 123]", "Annex"]
    assert read == (first if shown else ["Terms", "Annex"])
    assert reader.read_outline(file="a.docx").data["running"] == ["Anvil Works"]


def test_a_strict_file_reads_like_any_other(lines, titles):
    mark, entry = note("footnote", 1, "Net.")
    body = paragraph("Rent", pStyle="heading 1"), paragraph("Due", mark, run("x", sz="1pt"))
    read = lines(*body, styles=style("heading 1"), footnotes=entry, strict=True)
    assert read == ["Rent", "Due[Hidden: x]", "[Footnote: Net.]"]
    assert titles("a.docx") == ["Rent"]


def test_a_file_cannot_hold_the_sign_that_opens_a_remark(lines):
    assert lines(paragraph("\ufdd0a", run("<w:t>&#xFDD0;b</w:t>"))) == ["\ufffda\ufffdb"]


def test_damaged_text_is_refused_with_what_to_do(root, reader):
    write_word(root / "a.docx", "<w:p>")
    with pytest.raises(ReaderError, match=r"is damaged.*save it again"):
        reader.read_pages(file="a.docx")


def test_a_file_cannot_pull_in_another_through_an_entity(root, reader, tmp_path):
    (tmp_path / "private.txt").write_text("private words")
    write_word(tmp_path / "a.docx", paragraph(run("<w:t>Rent&more;</w:t>")))
    entity = f'<!DOCTYPE d [<!ENTITY more SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    with zipfile.ZipFile(tmp_path / "a.docx") as old, zipfile.ZipFile(root / "a.docx", "w") as new:
        for name in old.namelist():
            new.writestr(name, entity.encode() * (name == "word/document.xml") + old.read(name))
    assert reader.read_pages(file="a.docx").data["pages"][0]["text"] == "Rent"
