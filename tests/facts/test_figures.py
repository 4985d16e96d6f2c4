import random
from datetime import date, timedelta

import docx
import pytest

from fixtures.pdfs import write_pdf
from reader import Reader, ReaderError

SETTING = {
    "en": "The parties agree that the tenant shall keep the premises in good repair. " * 150,
    "fr": "Les parties conviennent que le locataire entretient les locaux avec soin. " * 150,
    "de": "Die Parteien vereinbaren, dass der Mieter die Räume mit Sorgfalt pflegt. " * 150,
    "it": "Le parti convengono che il conduttore mantiene i locali con la dovuta cura. " * 150,
}
DURATIONS = {
    "the 77th month": "77 month",
    "the sixty-third (63rd) full month": "63 month",
    "the fifth business day": "5 day",
    "the one hundred and twentieth day": "120 day",
    "the eighth year": "8 year",
    "le vingt-cinquième jour": "25 day",
    "le 10e jour ouvrable": "10 day",
    "la quatrième année": "4 year",
    "am 3. Werktag": "3 day",
    "des sechsten Monats": "6 month",
    "am dreissigsten Tag": "30 day",
    "il ventesimo giorno": "20 day",
    "il 15° giorno": "15 day",
    "three hundred (300} days": "300 day",
    "ninety {90) days": "90 day",
    "[45] days": "45 day",
    "die Dreimonatsfrist": "3 month",
    "Entro giorni 30": "30 day",
    "per altri anni 6": "6 year",
    "quatorze mois": "14 month",
    "thirty (30) days": "30 day",
    "30 (trente) jours": "30 day",
    "a 30-day trial": "30 day",
    "ten (10) business days": "10 day",
    "One Hundred and Eighty (180) Calendar Days": "180 day",
    "thirty\t(30)\tdays": "30 day",
    "binnen drei Monaten": "3 month",
    "eine dreimonatige Frist": "3 month",
    "das 14-tägige Recht": "14 day",
    "innert eines Jahres": "1 year",
    "zweieinhalb Jahre": "2.5 year",
    "septante-cinq jours": "75 day",
    "quatre‑vingt‑dix jours": "90 day",
    "vingt et un jours": "21 day",
    "un délai d’un mois": "1 month",
    "un an et demi": "1.5 year",
    "un anno": "1 year",
    "trent’anni": "30 year",
    "la durata di anni sei": "6 year",
    "six semaines": "6 week",
    "deux trimestres": "2 quarter",
    "within a month": "1 month",
    "de trois à six mois": "3 month, 6 month",
    "between 30 and 60 days": "30 day, 60 day",
    "2, 5 or 10 days": "2 day, 5 day, 10 day",
    "thirty (60) days": "30 day, 60 day",
}
AMOUNTS = {
    "CHF 12'500.–": "12500 CHF",
    "CHF 12’500.50": "12500.5 CHF",
    "CHF\u00a012\u202f500": "12500 CHF",
    "Fr. 1 200.-": "1200 CHF",
    "12'500.– CHF": "12500 CHF",
    "vingt-six mille francs": "26000 CHF",
    "douze mille francs (CHF 12'000.–)": "12000 CHF",
    "CHF 12'000.– (treize mille francs)": "12000 CHF, 13000 CHF",
    "$1.5 million": "1500000 USD",
    "US$2bn": "2000000000 USD",
    "$1.2 to $1.5 billion": "1200000000 USD, 1500000000 USD",
    "CHF 1,2 à CHF 1,5 million": "1200000 CHF, 1500000 CHF",
    "zwischen Fr. 2 und Fr. 3 Mio.": "2000000 CHF, 3000000 CHF",
    "3 to 5 million dollars": "3000000 USD, 5000000 USD",
    "de 3 à 5 millions de francs": "3000000 CHF, 5000000 CHF",
    "2 bis 3 Mio. CHF": "2000000 CHF, 3000000 CHF",
    "da 2 a 3 milioni di euro": "2000000 EUR, 3000000 EUR",
    "200 à 350 k€": "200000 EUR, 350000 EUR",
    "900 to 1.5 million dollars": "900 USD, 1500000 USD",
    "$5 and 10 million shares": "5 USD",
    "a million dollars": "1000000 USD",
    "Franken fünfhundert": "500 CHF",
    "2,5 Mio. CHF": "2500000 CHF",
    "3 mln di euro": "3000000 EUR",
    "3,5 M€": "3500000 EUR",
    "350 k€": "350000 EUR",
    "euro cinquecento": "500 EUR",
    "TCHF 20": "20000 CHF",
    "NT$ 40": "40 TWD",
    "C$ 40": "40 CAD",
    "$ (1,250)": "-1250 USD",
    "Fifty and No/100 Dollars ($50.00)": "50 USD",
    "20 000 000 EUR": "20000000 EUR",
    "1.234,50 €": "1234.5 EUR",
    "100 € 200 €": "100 EUR, 200 EUR",
    "en 2026 CHF 200": "200 CHF",
    "3,2 millions d’euros": "3200000 EUR",
    "due milioni di euro": "2000000 EUR",
    "3 Mio. Franken": "3000000 CHF",
    "£0.125": "0.125 GBP",
}
PERCENTAGES = {
    "cinq pour cent": "5 %",
    "five percent (5%)": "5 %",
    "one and one-half percent": "1.5 %",
    "trois virgule cinq pour cent": "3.5 %",
    "4.125%": "4.125 %",
    "2,75 %": "2.75 %",
    "1½ %": "1.5 %",
    "zwanzig vom Hundert": "20 %",
    "dieci per cento": "10 %",
    "5%de plus": "5 %",
    "5-10%": "5 %, 10 %",
}
DATES = {
    "1er janvier 2026": "2026-01-01",
    "le trente et un mars 2026": "2026-03-31",
    "the 3rd day of March, 2020": "2020-03-03",
    "the first day of June 2021": "2021-06-01",
    "Sept. 30, 2023": "2023-09-30",
    "31.03.2026": "2026-03-31",
    "01.04.26": "2026-04-01",
    "31/03/26": "2026-03-31",
    "2026-03-31": "2026-03-31",
    "1. März 2027": "2027-03-01",
    "1° gennaio 2026": "2026-01-01",
    "du 1er au 15 mars 2026": "2026-03-01, 2026-03-15",
    "11-Feb-17": "2017-02-11",
}
TRAPS = dict.fromkeys(
    [
        "art. 266d CO",
        "Section 12.10.11",
        "version 3.10.12",
        "la directive 2002/58/CE",
        "the 2019 fiscal year",
        "1.8 Business Day",
        "un jour férié",
        "la fin d’un trimestre civil",
        "eines Tages",
        "wenden Sie sich mit Ziffer 2 an uns",
        "twice a year",
        "30.02.2026",
        "un franc succès",
        "the 3rd day of each month",
        "one quarter of the shares",
    ],
    "",
)


def said(row):
    return row["date"] or f"{row['value']:.12g} {row['unit']}"


@pytest.fixture
def read_phrases(sheet, markdown):
    def read(phrases, language="en"):
        parts = [f"# P{index}\n\n{phrase};" for index, phrase in enumerate(phrases)]
        rows = sheet(markdown("\n\n".join([SETTING[language], *parts])), "figures")
        found = {
            phrase: ", ".join(said(row) for row in rows if row["section"] == f"P{index}")
            for index, phrase in enumerate(phrases)
        }
        return found, {row["kind"] for row in rows}

    return read


@pytest.mark.parametrize("language", SETTING)
def test_figures_are_read_whatever_the_language_of_the_document(read_phrases, language):
    expected = DURATIONS | AMOUNTS | PERCENTAGES | DATES | TRAPS
    found, kinds = read_phrases(expected, language)
    assert found == expected
    assert kinds == {"duration", "amount", "percentage", "date"}


def test_any_amount_reads_back_in_any_usual_spelling(read_phrases):
    chance, expected = random.Random(1), {}
    for _ in range(300):
        cents = chance.randrange(10 ** chance.randint(3, 11))
        group, point = chance.choice(
            ["'.", "’.", ",.", ".,", " ,", "\u00a0,", "\u202f.", ("", ".")]
        )
        whole = f"{cents // 100:,}".replace(",", group)
        number, value = chance.choice(
            [(f"{whole}{point}{cents % 100:02}", cents / 100), (whole, cents // 100)]
        )
        code = chance.choice(["CHF", "EUR", "USD"])
        expected[chance.choice([f"{code} {number}", f"{number} {code}"])] = f"{value:.12g} {code}"
    assert read_phrases(expected)[0] == expected


def test_any_date_reads_back_in_any_usual_spelling(read_phrases):
    chance, expected = random.Random(2), {}
    for _ in range(200):
        day = date(1970, 1, 1) + timedelta(chance.randrange(30_000))
        form = chance.choice(["%d.%m.%Y", "%Y-%m-%d", "%B %d, %Y", "%d %B\n%Y", "%d %b. %Y"])
        expected[day.strftime(form)] = day.isoformat()
    assert read_phrases(expected)[0] == expected


def test_random_scraps_give_only_rows_that_quote_the_text(sheet, markdown):
    chance = random.Random(3)
    scraps = " ".join([*DURATIONS, *AMOUNTS, *PERCENTAGES, *DATES, *TRAPS]).split()
    scraps += [*"()-.,'/$%0", "Article", "et", "of", "Annexe", "IV", "ſ", "İ", "٣", "²", "mai"]
    text = "".join(chance.choice(scraps) + chance.choice(["", " ", " ", "\n"]) for _ in range(6000))
    (file, flat) = markdown(text), " ".join(text.split())
    rows = sheet(file, "figures", columns=["text"]) + sheet(file, "links", columns=["text"])
    assert len(rows) > 100
    assert [row["text"] for row in rows if row["text"] not in flat] == []


def test_a_figure_and_its_sentence_run_over_a_page_break(sheet, pdf):
    file = pdf(
        "Le loyer reste dû. Selon l'art. 12 al. 2, le congé\nse donne vingt-quatre",
        "mois à l'avance, contre Fr. 300.- de frais. Le reste suit.",
    )
    first, second = sheet(file, "figures")
    assert (
        " ".join(first)
        == "_row page section kind value unit date text sentence business_days counted_from"
    )
    assert (first["page"], first["value"], first["text"]) == (1, 24, "vingt-quatre mois")
    assert (second["page"], second["text"]) == (2, "Fr. 300.-")
    assert first["sentence"] == (
        "Selon l'art. 12 al. 2, le congé se donne vingt-quatre mois à l'avance, contre "
        "Fr. 300.- de frais."
    )


def test_a_long_sentence_is_cut_around_its_figure(sheet, markdown):
    (row,) = sheet(markdown("and so on " * 150 + "for six weeks " + "and so on " * 150), "figures")
    assert len(row["sentence"]) <= 600
    assert row["sentence"][0] == row["sentence"][-1] == "…"
    assert "for six weeks and" in row["sentence"]


def test_the_order_of_day_and_month_follows_the_other_dates_and_is_stated(reader, markdown):
    for other, day, order in [("25/12/2020", "04-03", "day"), ("12/25/2020", "03-04", "month")]:
        text = reader.filter_rows(markdown(f"It runs from 03/04/2020 to {other}."), sheet="figures")
        assert f"2020-{day}" in text.text
        assert f"03/04/2020 were read {order} first" in text.text


def test_the_reply_counts_redactions_and_unread_scans(root, state, pdf, monkeypatch):
    monkeypatch.setenv("PATH", "")
    file = pdf("Pay [***] within [***] ([***]) days, or else within ten days of notice.", None)
    text = Reader([root], state_dir=state).filter_rows(file, sheet="figures").text
    assert "2 redactions" in text
    assert "1 page is a scan and was not read: 2" in text


def test_a_document_without_figures_has_an_empty_sheet_with_all_its_columns(reader, markdown):
    file = markdown("Nothing is counted here.")
    where = [{"column": "value", "op": "gt", "value": 1}, {"column": "date", "op": "not_empty"}]
    assert reader.filter_rows(file, sheet="figures", where=where).total == 0


def test_figures_can_be_grouped_and_summed(reader, markdown):
    file = markdown("Le prix est de CHF 100.10, puis de CHF 200.20 et de 5 euros.")
    reply = reader.aggregate_rows(file, sheet="figures", group_by="unit", measures="sum(value)")
    assert sorted(reply.data["rows"]) == [["CHF", 300.3], ["EUR", 5]]


def test_a_changed_document_gives_its_new_figures(root, sheet):
    for text, value in [("Le délai est de six mois.", 6), ("Le délai est de douze mois.", 12)]:
        (root / "a.txt").write_text(text, encoding="utf-8")
        assert [row["value"] for row in sheet("a.txt", "figures")] == [value]


def test_an_unknown_sheet_names_those_that_exist(reader, markdown):
    with pytest.raises(ReaderError, match=r"figures.*links.*sections"):
        reader.filter_rows(markdown("Some text."), sheet="amounts")


def test_a_rate_in_an_accountants_brackets_is_negative(sheet, markdown):
    name = markdown("Sales changed by (3.2)% and the fee is five (5)% of them.")
    assert [row["value"] for row in sheet(name, "figures")] == [-3.2, 5]


def test_a_word_paragraph_ends_its_sentence_without_a_full_stop(sheet, root):
    paragraphs = ["The deposit is CHF 900", "notice of three months"]
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    document.save(root / "a.docx")
    assert [row["sentence"] for row in sheet("a.docx", "figures")] == paragraphs


def test_a_redacted_figure_has_a_row_without_a_value(sheet, markdown):
    text = (
        "Pay $[***] within [***] ([***]) business days after delivery, plus [*]% and [***] million "
        "dollars. The [***] is sent to [***] within ten days. Keep it for [***] percent ([***]%)."
    )
    rows = sheet(markdown(text), "figures")
    assert [(row["text"], row["unit"], row["value"]) for row in rows] == [
        ("$[***]", "USD", None),
        ("[***] ([***]) business days", "day", None),
        ("[*]%", "%", None),
        ("[***] million dollars", "USD", None),
        ("ten days", "day", 10),
        ("[***] percent ([***]%)", "%", None),
    ]
    assert (rows[1]["business_days"], rows[1]["counted_from"]) == (True, "after delivery")


PERIODS = {
    "Pay within ten (10) Business Days after receipt of the notice, or leave": (
        True,
        "after receipt of the notice",
    ),
    "Pay within 30 calendar days of the invoice date and in full": (False, "of the invoice date"),
    "Give ninety days' written notice prior to the Expiry Date": (
        False,
        "prior to the Expiry Date",
    ),
    "It lasts two years from March 1, 2026": (None, "from March 1, 2026"),
    "Give 30 days of training": (False, None),
    "Il paie dans les dix jours ouvrables dès réception de l’avis, sans frais": (
        True,
        "dès réception de l’avis",
    ),
    "Il répond dans les 30 jours qui suivent la demande": (False, "qui suivent la demande"),
    "Er hat innert 20 Arbeitstagen nach Erhalt der Rechnung alles zu bezahlen": (
        True,
        "nach Erhalt der Rechnung",
    ),
    "Es gilt drei Monate ab dem 1. Januar 2026": (None, "ab dem 1. Januar 2026"),
    "Paga entro 15 giorni lavorativi dal ricevimento della fattura": (
        True,
        "dal ricevimento della fattura",
    ),
    "Paga entro 60 giorni dall’invio": (False, "dall’invio"),
    "Paga entro 15 giorni naturali e consecutivi dalla diffida": (False, "dalla diffida"),
    "Il paie à 45 jours fin de mois": (False, "fin de mois"),
    "Il avise trois mois au moins avant le terme": (None, "avant le terme"),
    "Die Frist beträgt drei Monate zum Quartalsende": (None, "zum Quartalsende"),
    "Es gilt zwei Wochen ab Zugang. § 314 BGB bleibt unberührt": (None, "ab Zugang"),
    "Leave 30 days after termination or expiry": (False, "after termination or expiry"),
    "Cure within ten days after notice is given or (ii) pay": (False, "after notice is given"),
}


def test_a_period_says_in_which_days_and_from_what_it_is_counted(sheet, markdown):
    rows = sheet(markdown(".\n\n".join(PERIODS) + "."), "figures")
    found = [(row["business_days"], row["counted_from"]) for row in rows if row["unit"]]
    assert found == list(PERIODS.values())


def test_a_sentence_ends_after_a_cited_number_and_not_at_an_empty_line_inside_it(sheet, root):
    lines = ["Rent is set in Section 4.1. It is due ten days after", "", "", "the invoice arrives."]
    [row] = sheet(write_pdf(root / "a.pdf", [lines]), "figures")
    assert row["sentence"] == "It is due ten days after the invoice arrives."
    assert row["counted_from"] == "after the invoice arrives"


def test_a_paragraphs_number_does_not_count_the_word_that_it_defines(sheet, pdf):
    file = pdf(
        "Es gilt:\n(4) Arbeitstage sind Montag bis Freitag.\n1.5 Werktage sind alle anderen.\n"
        "Die Miete ist zu zahlen innerhalb von\n(10) Tagen."
    )
    assert [row["value"] for row in sheet(file, "figures")] == [10]


def test_dots_and_blanks_hide_a_figure_only_beside_a_unit(sheet, markdown):
    text = "Pay in [...] days, [___] weeks or [...***...] months. It says: “pay [...] at once”."
    rows = sheet(markdown(text), "figures")
    assert [(row["unit"], row["value"]) for row in rows] == [
        (unit, None) for unit in ("day", "week", "month")
    ]


def test_sentences_on_time_that_give_no_duration_are_counted_and_listed(reader, markdown, sheet):
    name = markdown(
        "Notice is due within 30 days. It is signed on the 3rd day of May, 2020. Rent is paid "
        "within a few days or weeks. The third quarter is long. It ends by the end of the year."
    )
    assert [row["text"] for row in sheet(name, "figures")] == ["30 days", "3rd day of May, 2020"]
    reply = reader.filter_rows(name, sheet="figures")
    assert "in 2 sentences" in reply.text and 'sheet="unlisted"' in reply.text
    assert not reply.doubtful
    assert [row["sentence"] for row in sheet(name, "unlisted")] == [
        "Rent is paid within a few days or weeks.",
        "It ends by the end of the year.",
    ]
