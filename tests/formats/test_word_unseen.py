import pytest

from fixtures.word import (
    PAGE_BREAK,
    cell,
    drawing,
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
    text_box,
)

NAVY = {"val": "clear", "fill": "002060"}
WHITE = run("Fee", color="FFFFFF")
STYLES = (
    style("Secret", rPr=settings(vanish=True))
    + style("Aside", basedOn="Secret")
    + style("Ghost", "character", rPr=settings(vanish=True))
    + style("Pale", "character", rPr=settings(color="FEFEFE"))
    + style("Void", "character", rPr=settings(strike=True))
    + style("Banner", pPr=settings(shd=NAVY), rPr=settings(color="FFFFFF"))
    + style("heading 1")
    + style(
        "Ledger",
        "table",
        f'<w:tblStylePr w:type="firstRow">{settings(rPr=settings(color="FFFFFF"))}'
        f"{settings(tcPr=settings(shd=NAVY))}</w:tblStylePr>",
    )
)


@pytest.mark.parametrize(
    "hidden",
    [
        paragraph(run("Fee", vanish=True)),
        paragraph(WHITE),
        paragraph(run("Fee", color={"val": "auto", "themeColor": "background1"})),
        paragraph(run("Fee", sz=2)),
        paragraph(run("Fee", w=1)),
        paragraph(run("Fee", highlight="black")),
        paragraph(run("Fee", color="002060"), shd=NAVY),
        paragraph(run("Fee", rStyle="Pale")),
        paragraph(run("Fee", rStyle="Ghost", strike=True)),
        paragraph("Fee", pStyle="Aside"),
        paragraph(text_box(paragraph(WHITE))),
        paragraph(text_box(paragraph("Fee")).replace("<w:rPr>", "<w:rPr><w:vanish/>", 1)),
        paragraph(drawing("<a:blip/>", kind="anchor"), PAGE_BREAK) + paragraph(WHITE),
        table(row(cell(paragraph(WHITE)))),
        table(row("Fee"), tblStyle="Ledger").replace(
            "<w:tcPr>", '<w:tcPr><w:shd w:fill="FFFFFF"/>'
        ),
    ],
)
def test_text_that_cannot_be_seen_is_marked(lines, hidden):
    assert lines(hidden, styles=STYLES)[-1] == "[Hidden: Fee]"


@pytest.mark.parametrize(
    "seen",
    [
        paragraph(run("Fee", vanish=0), pStyle="Secret"),
        paragraph(run("Fee", rStyle="Ghost"), pStyle="Secret"),
        paragraph(run("Fee", webHidden=True, sz=12, color="BFBFBF")),
        paragraph(run("Fee", color="FFFFFF", highlight="darkBlue")),
        paragraph(run("Fee", color="FFFFFF", shd={"val": "solid", "color": "auto"})),
        paragraph("Fee", pStyle="Banner"),
        paragraph("Fee", shd={"val": "clear", "fill": "000000"}),
        paragraph(text_box(paragraph(WHITE), fill="002060")),
        paragraph(drawing("<a:blip/>", kind="anchor")) + paragraph(WHITE),
        table(row(cell(paragraph(WHITE), shd=NAVY))),
        table(row(cell(paragraph(WHITE))), shd=NAVY),
        table(row(cell(paragraph(WHITE))), tblStyle="Ledger"),
    ],
)
def test_text_that_can_be_seen_is_not(lines, seen):
    assert lines(seen, styles=STYLES)[-1] == "Fee"


@pytest.mark.parametrize("look", [{"strike": True}, {"dstrike": True}, {"rStyle": "Void"}])
def test_struck_words_make_one_remark(lines, look):
    body = paragraph("Notice is", run(" three", **look), " ", run("[3] ", **look), "six months.")
    assert lines(body, styles=STYLES) == ["Notice is [Struck: three (3)] six months."]


def test_hidden_text_stays_marked_in_and_around_a_footnote(lines):
    first, one = note("footnote", 1, "Net", run(" of fees", vanish=True), " only.")
    second, two = note("footnote", 2, "Gross.")
    body = paragraph("Rent", first, second.replace("<w:rPr>", "<w:rPr><w:vanish/>"))
    assert lines(body, footnotes=one + two)[1:] == [
        "[Footnote: Net] [Hidden: of fees] [Footnote: only.]",
        "[Hidden: Gross.]",
    ]


def test_the_outline_has_only_what_is_seen(lines, titles):
    hide = {"pStyle": "heading 1", "rPr": settings(vanish=True)}
    body = item(0, "Rent", run(" free", vanish=True), **hide), item(0, run("Old", vanish=1), **hide)
    read = lines(*body, styles=STYLES, numbering=numbering(level("%1.")))
    assert read == ["1. Rent [Hidden: free]", "[Hidden: 2.] [Hidden: Old]"]
    assert titles("a.docx") == ["1. Rent"]


@pytest.mark.parametrize("look", [{"vanish": True}, {"strike": True}])
def test_marked_words_do_not_verify(reader, lines, look):
    lines(paragraph("Rent is due.", run(" Heat is free.", **look)))
    assert reader.verify_quote(file="a.docx", quote="Rent is due").data["verified"]
    assert not reader.verify_quote(file="a.docx", quote="Heat is free").data["verified"]
