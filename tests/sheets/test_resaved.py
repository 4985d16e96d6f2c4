"""One table, saved again in every ordinary way, always reads the same."""

import csv
import io
import random
from datetime import date, timedelta

import pytest

NAMES = ["Date", "Désignation", "Code", "Quantité", "Prix"]
MONTHS = "janv. février mars avril mai juin juil. août sept. octobre nov. décembre"
DATE_SPELLINGS = (
    *(f"{{:{form}}}".format for form in ("%Y-%m-%d", "%d.%m.%Y", "%d/%m/%y", "%m/%d/%Y")),
    lambda day: f"{day.day} {MONTHS.split()[day.month - 1]} {day.year}",
)
MARKS = [("", "."), ("", ","), ("'", "."), ("’", "."), (" ", ","), (".", ","), (",", ".")]
ABOVE = ([], [["Stock 2026"]], [["Stock 2026"], []], [["Dépôt:", "Genève"], ["Année:", 2026], []])
BELOW = ([], [[]], [[], ["Source: inventaire"]])


def draw_rows(draw):
    def row(day):
        label = draw.choice(["Vis à bois", "Écrou; zingué", "Clou, acier", 'Écran 24"', "NA"])
        code = f"{draw.randrange(9999):05}"
        return [day, label, code, draw.randint(-50, 999), draw.randint(-(10**5), 10**7) / 100]

    days = [date(2026, 1, 1) + timedelta(draw.randrange(365)) for _ in range(draw.randint(1, 40))]
    return [row(day) for day in (*days, date(2026, 12, 31))]


def spelled(rows, draw):
    spell_date, (thousands, decimal) = draw.choice(DATE_SPELLINGS), draw.choice(MARKS)
    marks = str.maketrans({",": thousands, ".": decimal})
    form = draw.choice(["{}", "CHF {}", "{} €"])
    return [
        [spell_date(day), *middle, form.format(f"{price:,.2f}".translate(marks))]
        for day, *middle, price in rows
    ]


def expected(rows):
    return [[day.isoformat(), *rest] for day, *rest in rows]


@pytest.mark.parametrize("seed", range(25))
def test_a_csv_reads_the_same_however_it_was_saved(text, seed):
    draw = random.Random(seed)
    rows, above, saved = draw_rows(draw), draw.choice(ABOVE), io.StringIO()
    csv.writer(
        saved,
        delimiter=draw.choice(",;\t|"),
        lineterminator=draw.choice(["\n", "\r\n", "\r"]),
        quoting=draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows([*above, NAMES, *spelled(rows, draw), *draw.choice(BELOW)])
    seen = text(saved.getvalue().encode(draw.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    assert (seen.columns, seen.rows, seen.numbers[0]) == (NAMES, expected(rows), len(above) + 2)


@pytest.mark.parametrize("seed", range(10))
def test_a_workbook_reads_the_same_however_it_was_typed(sheet, seed):
    draw = random.Random(seed)
    rows, above, margin = draw_rows(draw), draw.choice(ABOVE), [None] * draw.randrange(3)
    typed = spelled(rows, draw) if seed % 2 else rows
    seen = sheet([*above, *(margin + row for row in (NAMES, *typed)), *draw.choice(BELOW)])
    assert (seen.columns, seen.rows, seen.numbers[0]) == (NAMES, expected(rows), len(above) + 2)
