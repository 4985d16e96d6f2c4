"""Rules that tell a fact from its look-alike, each with a text on either side of it."""

SETTING = {  # enough plain prose to tell the document's language
    "en": "The parties agree that the tenant shall keep the premises in good repair. " * 20,
    "fr": "Les parties conviennent que le locataire entretient les locaux avec soin. " * 20,
}


def by_heading(rows, *columns):
    found = {}
    for row in rows:
        found.setdefault(row["section"], []).append(tuple(row[column] for column in columns))
    return found


def under_headings(cases, language="en"):
    parts = [f"# {heading}\n\n{text}\n" for heading, (text, _) in cases.items()]
    return "\n".join([*parts, f"# Setting\n\n{SETTING[language]}"])


def expected(cases):
    return {heading: found for heading, (_, found) in cases.items() if found}


def test_a_number_beside_a_unit_is_a_figure_only_if_it_counts_it(sheet, markdown):
    cases = {
        "Minus": ("Sales changed by -4% this year.", [(-4, "%")]),
        "Range": ("Sales grew by 5% -10% this year.", [(5, "%"), (10, "%")]),
        "Scale": ("It costs two to six million dollars.", [(2e6, "USD"), (6e6, "USD")]),
        "Tag": ("Print the 5 tag labels.", []),
        "Tage": ("The German text says 5 Tage.", [(5, "day")]),
        "Paragraphs": ("The count is 12\n\ndays go by.", []),
        "Heading": ("It is defined below:\n1.8 Business Day is any weekday.", []),
        "Capitals": ("Pay within 30 Business Days.", [(30, "day")]),
        "Year": ("It ends in the 2019 fiscal year.", []),
        "Many days": ("It lasts 2000 days.", [(2000, "day")]),
        "Abbreviated": ("It costs CHF. 500 in all.", [(500, "CHF")]),
        "Full stop": ("It is paid in USD. 500 copies follow.", []),
        "Between numbers": ("For lot 3 CHF 50 is due.", [(50, "CHF")]),
    }
    rows = sheet(markdown(under_headings(cases)), "figures")
    assert by_heading(rows, "value", "unit") == expected(cases)


def test_un_jour_is_a_duration_only_where_time_is_counted(sheet, markdown):
    cases = {
        "Avant": ("Il paie un jour avant le terme.", [(1, "day")]),
        "Délai": ("Il a un délai d'un jour.", [(1, "day")]),
        "Un jour": ("Il viendra un jour peut-être.", []),
    }
    rows = sheet(markdown(under_headings(cases, "fr")), "figures")
    assert by_heading(rows, "value", "unit") == expected(cases)


def test_quoted_words_are_terms_only_where_the_text_defines_them(sheet, markdown):
    cases = {
        "Opening": (
            'It is agreed. A "Default" occurs if rent is late. Each such Default counts.',
            [("Default",)],
        ),
        "Unused": ('It is agreed. A "Surprise" occurs at times.', []),
        "Only quoted": ('The page entitled "Help" refers to the office.', []),
        "Defined": ('In this text "Desk" refers to the office.', [("Desk",)]),
    }
    rows = sheet(markdown(under_headings(cases)), "terms")
    assert by_heading(rows, "term") == expected(cases)


def targets(rows):
    return [(row["target"], row["target_page"]) for row in rows]


def test_everyday_words_name_a_part_only_where_they_are_cited(sheet, pdf):
    text = "They agree to schedule 3 visits, at the rates in schedule 2 and for the term."
    assert targets(sheet(pdf(text, "Schedule 2 - Rates\nThe rate is low."), "links")) == [
        ("Schedule 2", 2)
    ]


def test_a_letter_that_opens_the_next_line_is_no_number(sheet, pdf):
    text = "Article 1 - Term\nThe rules are those of this Article\nA party may end the lease."
    assert sheet(pdf(text, "Article 2 - Rent\nThe rent is due."), "links") == []


def test_a_heading_may_run_in_after_a_sentence(sheet, pdf):
    first = "Section 1.1 Term. The lease ends at the closing under Section 1.3 at the latest."
    second = "Section 1.2 Rent. It is paid as agreed. Section 1.3 Closing. The sale then closes."
    assert targets(sheet(pdf(first, second), "links")) == [("Section 1.3", 2)]


def test_a_number_at_which_a_sentence_wraps_opens_no_clause(sheet, pdf):
    first = "1.1 The rent is as Section 1.3 says, and rises by a factor of\n1.3 in the second year."
    second = "1.2 The term is long."
    assert targets(sheet(pdf(first, second), "links")) == [("Section 1.3", None)]


def test_a_german_noun_after_an_article_is_no_law(sheet, pdf):
    text = "Artikel 1 - Dauer\nDas gilt, wenn nach Artikel 2 der Mieter die Miete nicht zahlt."
    rows = sheet(pdf(text, "Artikel 2 - Miete\nDie Miete ist im Voraus zu zahlen."), "links")
    assert targets(rows) == [("Artikel 2", 2)]
