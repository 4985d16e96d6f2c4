"""Many small files of one layout are read in one go, and give what each gives alone."""

import random
from datetime import date, timedelta

import pytest

from fixtures.small_tables import save_sheets, save_text
from reader.reading import daily_files
from reader.rows.query.stack import files


def summed(reader, file):
    return reader.aggregate_rows(file, measures=["sum(Montant)"])


def save_days(root, count):
    """A file for each day, and the rows that they hold."""
    rows = []
    for number in range(count):
        day, name = date(2025, 3, 1) + timedelta(number), f"{number:02}.csv"
        sales = [
            (f"T{number}-{n}", round(7.35 * n * n + number, 2)) for n in range(1, number % 5 + 1)
        ]
        save_text(root, name, "Date,Ticket,Montant", *(f"{day:%m/%d/%Y},{t},{a}" for t, a in sales))
        rows += [[row, str(day), *sale, name, None] for row, sale in enumerate(sales, 2)]
    return rows


@pytest.mark.parametrize("count", [14, 24], ids=["read alone", "read together"])
def test_daily_files_keep_their_rows_and_settle_each_others_dates(reader, root, count):
    rows = save_days(root, count)
    assert reader.filter_rows("*.csv").data["rows"] == rows


@pytest.mark.parametrize(
    "lines",
    [
        ["Date,Ticket,Montant", "03/30/2025,a,10.25", "03/30/2025,b,31.5", ",Total,41.75"],
        ["Date,Ticket,Montant", "03/30/2025,a,10.25", "03/30/2025,b,31.5", ",,41.75"],
        ["Ticket,Date,Montant", "a,03/30/2025,10.25", "b,03/30/2025,31.5"],
        ["Caisse 2", "", "Date,Ticket,Montant", "03/30/2025,a,41.75"],
    ],
)
def test_an_odd_file_among_daily_ones_is_read_as_it_is_alone(root, reader, lines):
    rows = save_days(root, 20)
    save_text(root, "10b.csv", *lines)
    added = pytest.approx(sum(row[3] for row in rows) + 41.75)
    assert summed(reader, "*.csv").data["rows"] == [[added]]


def test_a_row_that_may_be_a_daily_files_total_is_doubted_as_it_is_alone(root, reader):
    save_days(root, 20)
    rows = ("a,10.25", "b,31.5", "c,7.1", "Tagesabschluss,48.85")
    save_text(root, "10b.csv", "Date,Ticket,Montant", *(f"03/30/2025,{row}" for row in rows))
    assert summed(reader, "10b.csv").doubtful and summed(reader, "*.csv").doubtful


def export(kind, day, amounts, opening):
    """The rows of a till's or a bank's export, and the place of its first entry."""
    rows = [[f"Relevé du {day:%d.%m.%Y}"], [], ["Date", "Texte", "Montant"]]
    entries = [[f"{day:%d.%m.%Y}", f"Client {n}", amount] for n, amount in enumerate(amounts)]
    closing = round(opening + sum(amounts), 2)
    if kind == "total":
        return [*rows, *entries, ["Total", None, round(sum(amounts), 2)]], 3
    if kind == "two balances":
        ends = [None, "Solde initial", opening], [None, "Solde final", closing]
        return [*rows, ends[0], *entries, ends[1]], 4
    rows[-1].append("Solde")
    balances = [round(opening + sum(amounts[: n + 1]), 2) for n in range(len(amounts))]
    return [
        *rows,
        *([*entry, balance] for entry, balance in zip(entries, balances, strict=True)),
    ], 3


def save_export(root, name, rows):
    if name.endswith(".xlsx"):
        save_sheets(root, name, {name[:2]: rows})
        return
    cells = (
        [f"{c:.2f}".replace(".", ",") if isinstance(c, float) else c or "" for c in row]
        for row in rows
    )
    (root / name).write_bytes("".join(";".join(row) + "\r\n" for row in cells).encode("cp1252"))


@pytest.mark.parametrize(
    ("kind", "suffix"), [("total", "xlsx"), ("two balances", "csv"), ("running balance", "csv")]
)
def test_exports_read_together_give_what_they_give_alone(root, reader, monkeypatch, kind, suffix):
    draw, opening = random.Random(1), 5000.0
    for number in range(23):
        amounts = [draw.randint(150, 25_000) / 100 for _ in range(draw.randint(5, 8))]
        rows, first = export(kind, date(2025, 1, 13) + timedelta(number), amounts, opening)
        opening = round(opening + sum(amounts), 2)
        if number == 3:
            del rows[first + 2]
        if number == 7:
            rows.insert(first + 3, [None, "Sous-total", round(sum(amounts[:3]), 2)])
        save_export(root, f"{number:02}.{suffix}", rows)

    def replies():
        shown = reader.filter_rows("*", columns=["*", "_kind"], max_tokens=20_000)
        added = summed(reader, "*")
        return shown.data["rows"], added.data["rows"], added.doubtful, added.data["notes"][0]

    read_alone, read_part = set(), files.read_part
    monkeypatch.setattr(
        files,
        "read_part",
        lambda call, source, *rest: read_alone.add(source.name) or read_part(call, source, *rest),
    )
    together = replies()
    assert read_alone == {f"03.{suffix}", f"07.{suffix}"}
    assert summed(reader, "*").doubtful
    monkeypatch.setattr(daily_files, "LEAST_FILES", 100)
    assert together == replies()
