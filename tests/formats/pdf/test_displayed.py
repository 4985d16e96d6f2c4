"""A page reads as it is displayed, however the file brings that about."""

import pytest
from PIL import Image
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, TextStringObject
from reportlab.lib.utils import ImageReader

from fixtures.pdfs import Text, amend, map_letters, operators, prose, scan, table, write_pdf


@pytest.fixture
def read(root, reader):
    """The one page of a PDF that draws these things, and is then changed."""

    def read(*drawn, change=None):
        name = write_pdf(root / "a.pdf", [drawn])
        if change:
            amend(root / name, change)
        [page] = reader.read_pages(file=name).data["pages"]
        return page

    return read


def field(value, x, y, **options):
    def draw(canvas):
        size = {"width": 70, "height": 14, "fontSize": 9, "borderWidth": 0}
        canvas.acroForm.textfield(name=f"f{x}-{y}", value=value, x=x, y=y, **size | options)

    return draw


def widgets(pdf):
    return [widget.get_object() for widget in pdf.pages[0]["/Annots"]]


def drop_the_form(pdf):
    del pdf.root_object["/AcroForm"]


@pytest.mark.parametrize("change", [None, drop_the_form])
def test_filled_fields_make_a_table(reader, read, change):
    entries = [("Train", "86.40"), ("Hotel", "129.00"), ("Meals", "31.75")]
    fields = [
        field(value, x, 670 - 15 * row)
        for row, entry in enumerate(entries)
        for value, x in zip(entry, (62, 262), strict=True)
    ]
    read(table([["Purpose", "Amount"], *[["", ""]] * 3], ruled=True), *fields, change=change)
    total = reader.aggregate_rows(file="a.pdf", sheet="table 1", measures=["sum(Amount)"])
    assert total.data["rows"] == [[247.15]]


def test_a_field_reads_as_it_is_displayed_and_not_as_it_is_stored(read):
    def store_a_float(pdf):
        widgets(pdf)[0][NameObject("/V")] = TextStringObject("1280.2000000000003")

    page = read(Text("Owed", y=700), field("1,280.20", 200, 696), change=store_a_float)
    assert page["text"] == "Owed\t1,280.20"


def test_a_field_on_a_blank_is_a_part_of_its_sentence(reader, read):
    blank = Text("The rent is ____________ francs a month.", y=700)
    page = read(blank, field("4500", 114, 696, width=60, fillColor=None, borderColor=None))
    assert page["text"].split() == ["The", "rent", "is", "4500", "francs", "a", "month."]
    assert reader.verify_quote(file="a.pdf", quote="rent is 4500 francs").data["verified"]


def test_a_framed_field_stays_beside_its_label(read):
    labels = [Text("Born", y=670), Text("Name", y=700), Text("Town", x=220, y=700)]
    fields = [field(value, x, 696, borderWidth=1) for value, x in (("Alice", 120), ("", 270))]
    assert "Name\tAlice\tTown" in read(*labels, *fields)["text"].split("\n")


def test_a_value_that_is_stored_and_not_drawn_is_kept(read):
    def store_a_value(pdf):
        widgets(pdf)[0][NameObject("/V")] = TextStringObject("Anvil Works")

    assert "Anvil Works" in read("Name", field("", 200, 696), change=store_a_value)["text"]


def test_a_code_in_boxes_stays_whole(read):
    boxes = field("80123", 200, 696, fieldFlags="comb", maxlen=5)
    assert ": 80123]" in read(Text("Account", y=700), boxes)["text"]


def test_a_radio_button_stays_chosen_when_a_merge_drops_its_form(read):
    def buttons(canvas):
        canvas.acroForm.radio(name="pay", value="Monthly", selected=False, x=40, y=696)
        canvas.acroForm.radio(name="pay", value="Yearly", selected=True, x=40, y=666)

    text = read(Text("How often?", y=730), buttons, change=drop_the_form)["text"]
    assert text == "How often?\n[Field chosen: Yearly]"


def test_a_run_of_text_is_split_where_it_steps_back(read):
    years = operators("BT /F1 10 Tf 400 700 Td [(Year 2026) 24000 (Year 2027)] TJ ET")
    assert read(years)["text"] == "Year 2027\tYear 2026"


@pytest.mark.parametrize("width", [6, 75])
def test_a_thick_line_strikes_nothing(read, width):
    band = operators(f"0.8 0.9 1 RG {width} w 58 703 m 175 703 l S")
    assert read(band, Text("The rent is due monthly.", y=700))["text"] == "The rent is due monthly."


@pytest.mark.parametrize("in_form", [False, True])
def test_the_cropped_part_of_a_pasted_sheet_is_out_of_sight(reader, read, in_form):
    cells = [["Item", "Cost"], *([f"Lot {name}", "100"] for name in "ABCDEFG")]

    def pasted(canvas):
        if in_form:
            canvas.beginForm("sheet")
            table(cells, ruled=True)(canvas)
            canvas.endForm()
        canvas.saveState()
        canvas.addLiteral("55 639 400 65 re W n")
        canvas.doForm("sheet") if in_form else table(cells, ruled=True)(canvas)
        canvas.restoreState()

    lines = prose(1, 3)
    text = read(pasted, *(Text(line, y=622 - 15 * n) for n, line in enumerate(lines)))["text"]
    assert [line for line in text.split("\n") if "tenant" in line] == lines
    total = reader.aggregate_rows(file="a.pdf", sheet="table 1", measures=["sum(Cost)"])
    assert total.data["rows"] == [[300]]


@pytest.mark.parametrize("printed", [True, False])
def test_invisible_text_is_in_sight_only_over_a_picture_of_print(read, printed):
    def paper(canvas):
        canvas.drawImage(ImageReader(Image.new("L", (4, 4), 250)), 0, 0, 595, 842)

    words = "Signed by Anvil Works"
    invisible = operators(f"3 Tr BT /F1 14 Tf 60 740 Td ({words}) Tj ET")
    page = read(scan(words) if printed else paper, "", "", *prose(1, 6), invisible)
    assert (words if printed else f"[Hidden: {words}]") in page["text"].split("\n")
    assert page.get("state", "text") == ("ocr" if printed else "text")


def test_a_white_title_on_a_photograph_is_no_ocr(read):
    def photograph(canvas):
        canvas.drawImage(ImageReader(Image.new("RGB", (4, 4), "navy")), 0, 0, 595, 842)

    page = read(photograph, operators("1 g BT /F1 24 Tf 60 500 Td (Annual report) Tj ET"))
    assert (page.get("state", "text"), page["text"]) == ("text", "Annual report")


def with_glyphs(*names):
    """Gives the codes from 30 on to the glyphs of these names."""

    def change(pdf):
        differences = ArrayObject([NumberObject(30), *map(NameObject, names)])
        font = pdf.pages[0]["/Resources"]["/Font"]["/F1"].get_object()
        font[NameObject("/Encoding")] = DictionaryObject({NameObject("/Differences"): differences})

    return change


def test_ligatures_without_a_map_keep_their_letters(read):
    text = operators(r"BT /F1 10 Tf 60 700 Td (The o\036ce and the sta\037 of the firm) Tj ET")
    page = read(text, change=with_glyphs("/f_f_i", "/f_f.liga"))
    assert page["text"] == "The office and the staff of the firm"


def test_a_space_that_is_drawn_inside_a_ligature_parts_no_word(read):
    text = operators("BT /F1 10 Tf 60 700 Td [(The staff has a defi) 278 ( nition)] TJ ET")
    assert read(text)["text"] == "The staff has a definition"


def test_a_combining_accent_does_not_join_two_words(read):
    # The font gives the accent a width, so that pdfium sees no gap after the first word.
    text = operators(r"BT /F1 10 Tf 60 700 Td [(la liberta`di pie) 333 (`ce)] TJ ET")
    page = read(text, change=lambda pdf: map_letters(pdf, 0, "<60> <60> <0300>"))
    assert page["text"] == "la libertà di pièce"


def test_a_word_broken_with_the_unicode_hyphen_is_made_whole(read):
    text = operators(r"BT /F1 10 Tf 60 700 Td (des parties priva\036) Tj 0 -12 Td (tives) Tj ET")
    assert read(text, change=with_glyphs("/uni2010"))["text"] == "des parties privatives"


@pytest.mark.parametrize(
    ("space", "hyphen"), [("0009000D002000A0", "002D00AD2010"), ("000D", "00AD"), ("000A", "2010")]
)
def test_spaces_and_hyphens_read_alike_whatever_the_font_maps_them_to(read, space, hyphen):
    rows = [("Booked on", "Amount"), ("2026-03-01 by card", "86.40"), ("2026-03-02", "-29.00")]
    drawn = Text("Please read the so-called offer with care.", y=700), table(rows, top=600)
    ranges = f"<20> <20> [<{space}>]\n<2D> <2D> [<{hyphen}>]"
    mapped = read(*drawn, change=lambda pdf: map_letters(pdf, 0, ranges))
    assert mapped == read(*drawn)
    assert "2026-03-02\t-29.00" in mapped["text"]


def test_a_line_in_a_font_without_letters_points_to_the_image(read):
    title = operators(r"BT /F1 14 Tf 60 770 Td (A\001\003\004 \005\001Z) Tj ET")
    first, *others = read(title, *prose(1))["text"].splitlines()
    assert "[Picture: see view_page]" in first
    assert others == prose(1)


def test_a_title_over_its_white_shadow_is_not_hidden(read):
    title = "BT /F1 24 Tf {} Td (Total due) Tj ET"
    drawn = operators(f"1 g {title.format('60 699')} 0 g {title.format('60 700')}")
    assert read(drawn)["text"] == "Total due"


def test_a_line_shorter_than_a_letter_does_not_strike_it(read):
    text = operators("BT /F1 20 Tf 60 700 Td (Me) Tj ET 80 706 4 1 re f")
    assert read(text)["text"] == "Me"


TITLE = "GENERAL TERMS OF SALE AND OF DELIVERY"


@pytest.mark.parametrize(
    "shown",
    [
        f"[{' -150 '.join(f'({letter})' for letter in TITLE)}] TJ",
        f"[{' -500 '.join(f'({letter})' for letter in TITLE)}] TJ",
        f"({' '.join(TITLE)}) Tj",
    ],
    ids=["tight", "loose", "typed"],
)
def test_a_letter_spaced_title_keeps_its_words(read, shown):
    assert read(operators(f"BT /F1 11 Tf 40 760 Td {shown} ET"))["text"] == TITLE


def test_a_row_of_single_letters_is_no_word(read):
    assert read("A B C D E F G H I J")["text"] == "A B C D E F G H I J"


def test_fields_stacked_in_one_frame_are_a_row_each(read):
    frame = operators("55 560 300 155 re 255 560 m 255 715 l 55 692 m 355 692 l S")
    names = [Text("Service", x=62, y=700), Text("Amount", x=262, y=700)]
    entries = [("repair", "120,50 Euro"), ("tax", "26,51 Euro"), ("total", "147,01 Euro")]
    fields = [
        field(value, x, 665 - 40 * row)
        for row, entry in enumerate(entries)
        for value, x in zip(entry, (62, 262), strict=True)
    ]
    assert read(frame, *names, *fields)["text"].split("\n")[1:] == list(map("\t".join, entries))


def test_a_line_that_is_clipped_at_a_page_break_reads_once(root, reader):
    clipped = operators(
        "q 0 600 600 200 re W n "
        "BT /F1 10 Tf 60 585 Td (Choice of law) Tj 0 -25 Td (No fee is owed) Tj ET Q"
    )
    pages = [[Text("Fees are due monthly.", y=700), clipped], [Text("Choice of law", y=700)]]
    read = reader.read_pages(file=write_pdf(root / "a.pdf", pages)).data["pages"]
    assert [page["text"] for page in read] == [
        "Fees are due monthly.\n[Hidden: No fee is owed]",
        "Choice of law",
    ]
