"""HTML, RTF, `.doc`, `.odt` and `.pptx` follow the rules of Word's own files."""

import shutil
import subprocess

import pytest
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from fixtures import word
from fixtures.word import cell, field, item, level, paragraph, row, run
from reader import ReaderError

PAGE = """<!DOCTYPE html><html><head><title>x</title><style>.gone {display: none}</style></head>
<h1>Terms</h1><p>Notice is <del>three</del> six months<span class="gone"> or none</span>.
Rent is CHF 450<sup>2</sup>.<script>alert("never")</script></p>
<table><tr><th>Konto</th><th>Betrag</th></tr><tr><td>1020</td><td>1'200.50</td></tr>
<tr><td>1000</td><td><s>99</s> 80.00<sup>1</sup></td></tr><tr><td>Total</td><td>1'280.50</td></tr>
</table>"""
LINE = '<w:pict><v:line style="position:absolute" from="0,0" to="90pt,0"/></w:pict>'
BOX = """<w:pict><v:shape type="#_x0000_t202" style="position:absolute;width:90pt;height:30pt">
<v:textbox><w:txbxContent>{}</w:txbxContent></v:textbox></v:shape></w:pict>"""


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    """One contract, as LibreOffice saves it in each format."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("converted")
    mark, footnote = word.note("footnote", 1, "Without heating.")
    deleted = '<w:del w:id="1" w:author="A"><w:r><w:delText>three </w:delText></w:r></w:del>'
    ticked = field("FORMCHECKBOX", form="<w:checkBox><w:checked/></w:checkBox>")
    word.write_word(
        folder / "lease.docx",
        paragraph("Lease", pStyle="Heading1"),
        item(0, "Notice is ", deleted, "six months", run(" or none", vanish=True), "."),
        item(1, "Rent is CHF 450", run("2", vertAlign="superscript"), ".", mark),
        item(1, run("Pets are barred.", strike=True), " Cellar ", ticked),
        item(0, "Œuvres 𝄞 stay."),
        word.table(
            row("Item", "Count", "Amount"),
            row("Keys", "2", "30.50"),
            row("Paint", "1", "100.00"),
            row(cell("Total", gridSpan=2), "130.50"),
            widths=(3000, 3000, 3000),
        ),
        paragraph("Signed", run(" in secret", color="FFFFFF"), "."),
        '<w:sectPr><w:footerReference w:type="default" r:id="footer"/></w:sectPr>',
        styles=word.style("Heading1", pPr=word.settings(outlineLvl=0)),
        numbering=word.numbering(level("Art. %1"), level("%2)", "lowerLetter")),
        footnotes=footnote,
        footer=paragraph("Pay to CH93 0076, page ", field("PAGE", "1")),
    )
    word.write_word(
        folder / "shapes.docx",
        paragraph("Above ", run(LINE), "and below."),
        paragraph("Body.", run(BOX.format(paragraph("In a box")))),
        '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>',
        header=paragraph("Head", run(BOX.format(paragraph("Boxed sender")))),
    )
    for suffix in ("doc", "odt", "rtf"):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [
            "soffice",
            profile,
            "--headless",
            "--convert-to",
            suffix,
            "lease.docx",
            "shapes.docx",
        ]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    shutil.copy(folder / "lease.rtf", folder / "rtf.doc")
    return folder


@pytest.mark.parametrize("name", ["lease.doc", "lease.odt", "lease.rtf", "rtf.doc"])
def test_an_older_or_open_format_reads_as_the_word_file_does(converted, root, reader, name):
    shutil.copy(converted / name, root)
    tick = "" if "rtf" in name else " ☒"  # LibreOffice saves no state of a tick box in RTF
    assert reader.read_pages(name).data["pages"][0]["text"].splitlines() == [
        "Lease",
        "Art. 1 Notice is six months [Hidden: or none].",
        "a) Rent is CHF 450 ².",
        "[Footnote: Without heating.]",
        f"b) [Struck: Pets are barred.] Cellar{tick}",
        "Art. 2 Œuvres 𝄞 stay.",
        "Item\tCount\tAmount",
        "Keys\t2\t30.50",
        "Paint\t1\t100.00",
        "Total\t\t130.50",
        "Signed [Hidden: in secret].",
    ]
    assert reader.read_outline(name).data["sections"][0]["title"] == "Lease"
    summed = reader.aggregate_rows(name, sheet="table 1", measures=["sum(Amount)"])
    assert summed.data["rows"] == [[130.5]]
    assert reader.read_outline(name).data["running"] == ["Pay to CH93 0076,"]


@pytest.mark.parametrize("name", ["shapes.doc", "shapes.odt"])
def test_the_text_in_a_shape_and_beside_it_is_read_in_a_header_too(converted, root, reader, name):
    shutil.copy(converted / name, root)
    for quote in ("Above and below", "In a box", "Boxed sender"):
        assert reader.verify_quote(name, quote).verified, quote


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"{\fonttbl{\f1\fcharset2 Wingdings;}}{\f1\'fe} Cellar", "☑ Cellar"),
        (r'{\field{\*\fldinst SYMBOL 254 \\f "Wingdings"}{\fldrslt x}} Cellar', "☑ Cellar"),
        (
            r"{\field{\*\fldinst FORMDROPDOWN{\*\formfield{\fftype2\ffres25\ffdefres1"
            r"{\*\ffl Via}{\*\ffl Corso}}}}{\fldrslt}} Dante",
            "Corso Dante",
        ),
        (r"Rent{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Paid\par}}} due", "Rent due\nPaid"),
        (r"{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres1}}}} Attic", "☒ Attic"),
        (r"{\*\blob\bin3 }{{}Rent\emspace due", "Rent due"),
        (r"{\colortbl;\red255\green255\blue255;\red0\green0\blue0;}\cbpat2\cf1 Seen", "Seen"),
    ],
)
def test_rtf_shows_what_word_shows_of_it(root, reader, source, text):
    (root / "a.rtf").write_text(r"{\rtf1" + source + "}")
    assert reader.read_pages("a.rtf").data["pages"][0]["text"] == text


@pytest.mark.parametrize("name", ["lease.doc", "lease.odt"])
def test_a_file_that_is_cut_short_says_so(converted, root, reader, name):
    (root / name).write_bytes((converted / name).read_bytes()[:3000])
    with pytest.raises(ReaderError, match=r"(damaged|truncated)\..* again"):
        reader.read_pages(name)


@pytest.mark.parametrize(("name", "encoding"), [("a.html", "utf-8"), ("a.doc", "utf-16")])
def test_a_web_page_is_a_document_with_its_tables(root, reader, name, encoding):
    (root / name).write_text(PAGE, encoding=encoding)
    text = reader.read_pages(name).text
    assert "[Struck: three] six months [Hidden: or none]. Rent is CHF 450 ²." in text
    assert "never" not in text
    summed = reader.aggregate_rows(name, sheet="table 1", measures=["sum(Betrag)"])
    assert summed.data["rows"] == [[1280.5]]
    lines = reader.filter_rows(name, sheet="lines", limit=2).data["rows"]
    assert lines[1][1:] == [1, 2, "Terms", "Notice is six months . Rent is CHF 450 ²."]


@pytest.mark.parametrize(
    ("sheet", "shown"),
    [
        ("#it {visibility: hidden}", "[Hidden: 2]"),
        ("div .x {opacity: 0}", "[Hidden: 2]"),
        ("p > span.x {position: absolute; left: -9999px}", "[Hidden: 2]"),
        (".x {max-height: 0; overflow: hidden}", "[Hidden: 2]"),
        ("@media screen {.x {text-decoration-line: line-through}}", "[Struck: 2]"),
        (".x {vertical-align: super}", "²"),
        ("div > .x, li .x, .x:hover {display: none}", "2"),
        ("@media print {.x {display: none}} @media (max-width: 9em) {.x {display: none}}", "2"),
        ("div {background: black} .x {color: white; background-color: transparent}", "2"),
        (".x {color: white; background-image: url(night.jpg)}", "2"),
        ("span {font-size: 0} #it {font-size: 1rem}", "2"),
        ("#it {display: inline} .x {display: none}", "2"),
    ],
)
def test_a_style_sheet_decides_what_a_screen_shows(root, reader, sheet, shown):
    page = f'<style>{sheet}</style><div><p>CHF 450<span id="it" class="x">2</span></p></div>'
    (root / "a.html").write_text(page, encoding="utf-8")
    assert reader.read_pages("a.html").data["pages"][0]["text"].split("450")[1].strip() == shown


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<html><body>Hello</body></html>\n<p>Sent in confidence</p>", "Hello\nSent in confidence"),
        ("<table><form><tr><td>a<td>1<tr><td>b<td>2</form></table>", "a\t1\nb\t2"),
        ("<table><td>a<td>1</td><tr><td>b<td>2</table>", "a\t1\nb\t2"),
        ("<table>Fees<div>in CHF</div><tr><td>a<td>1</tr></table>", "Fees\nin CHF\na\t1"),
        ("<table><tr><td>a<td>1</tr><table><tr><td>b<td>2</table></table>", "b\t2\na\t1"),
        ("<fieldset><legend>Room 1</legend>2 keys</fieldset>", "Room 1\n2 keys"),
        ("Term: <select><option>one<option selected>two</select>", "Term: two"),
        ("Fee <input type=hidden value=9><input value=5>", "Fee [Hidden: 9]5"),
    ],
)
def test_a_web_page_reads_as_a_browser_shows_it_however_it_is_nested(root, reader, page, text):
    (root / "a.html").write_text(page, encoding="utf-8")
    assert reader.read_pages("a.html").data["pages"][0]["text"] == text


@pytest.mark.parametrize(
    ("start", "encoding"),
    [("\r\n", "utf-8-sig"), ('<?xml version="1.0"?><!-- export -->', "utf-16"), ("<br>", "cp1252")],
)
def test_a_web_page_that_is_named_as_a_workbook_is_a_table(root, reader, start, encoding):
    (root / "export.xls").write_text(start + PAGE, encoding=encoding)
    summed = reader.aggregate_rows("export.xls", measures=["sum(Betrag)"])
    assert summed.data["rows"] == [[1280.5]] and "struck" in summed.text


def test_a_web_page_of_more_cells_than_fit_in_memory_is_refused(root, reader):
    (root / "export.xls").write_text("<table>" + "<tr><TD>1<td>2" * 450_001)
    with pytest.raises(ReaderError, match=r"900,000 cells.*CSV"):
        reader.filter_rows("export.xls")


def test_a_slide_is_a_page_with_its_table_chart_and_notes(root, reader):
    deck = Presentation()
    first, second, hidden = (deck.slides.add_slide(deck.slide_layouts[1]) for _ in range(3))
    first.shapes.title.text, hidden.shapes.title.text = "Budget", "Draft"
    hidden.element.set("show", "0")
    line = first.placeholders[1].text_frame.paragraphs[0]
    looks = {"Rent is ": {}, "500": {"strike": "sngStrike"}, " 450": {}, "2": {"baseline": "30000"}}
    for text, look in looks.items():
        (piece := line.add_run()).text = text
        piece._r.get_or_add_rPr().attrib.update(look)
    first.notes_slide.notes_text_frame.text = "Speak slowly."
    table = second.shapes.add_table(3, 2, 0, 0, 10**6, 10**6).table
    for place, text in zip(
        table.iter_cells(), ["Item", "Cost", "Keys", "30", "Paint", "100"], strict=True
    ):
        place.text = text
    (figures := CategoryChartData()).categories = ["North"]
    figures.add_series("Sales", [4711])
    second.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 10**6, 10**6, figures)
    deck.save(root / "a.pptx")

    pages = [page["text"] for page in reader.read_pages("a.pptx").data["pages"]]
    assert (
        pages[0] == "Budget\nRent is [Struck: 500] 450 ²\n[Comment by the speaker: Speak slowly.]"
    )
    assert "4711" in pages[1] and pages[2] == "[Hidden: Draft]"
    summed = reader.aggregate_rows("a.pptx", sheet="table 1", measures=["sum(Cost)"])
    assert summed.data["rows"] == [[130]]


def test_the_fixed_text_of_a_master_slide_is_read_once(root, reader):
    deck = Presentation()
    first, _ = (deck.slides.add_slide(deck.slide_layouts[6]) for _ in range(2))
    (box := first.shapes.add_textbox(0, 0, 9, 9)).text = "Subject to contract"
    deck.slide_master.shapes._spTree.append(box.element)
    deck.save(root / "a.pptx")
    pages = [page["text"] for page in reader.read_pages("a.pptx").data["pages"]]
    assert pages == ["[Footer: Subject to contract]", ""]
