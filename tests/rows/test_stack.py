"""Several files of one account: what is repeated counts once, and what is missing is a doubt."""

import random
from datetime import date, timedelta
from decimal import Decimal
from itertools import accumulate

import pytest

from fixtures.camt import Booking, Payment, statement, tag, write_camt
from fixtures.small_tables import save_sheets, save_text, when

NAMES = ["Date", "Texte", "Montant", "Solde"]


def history(count, seed=0):
    """An account's entries: day, text, amount and balance. Some share a day."""
    draw = random.Random(seed)
    steps = accumulate(draw.choice([0, 1, 3]) for _ in range(count))
    days = [date(2025, 1, 13) + timedelta(step) for step in steps]
    amounts = [Decimal(draw.randint(-40_000, 60_000)) / 100 for _ in days]
    balances = list(accumulate(amounts, initial=1000))[1:]
    texts = [f"Client {draw.randint(1, 500)}" for _ in days]
    return [list(entry) for entry in zip(days, texts, amounts, balances, strict=True)]


def total(entries):
    return float(sum(entry[2] for entry in entries))


ENTRIES = history(18)


@pytest.fixture
def export(root):
    def save(name, entries, title=(), width=4):
        lines = [";".join(map(str, row[:width])) for row in (NAMES, *entries)]
        return save_text(root, name, *title, *lines)

    return save


@pytest.fixture
def camt(root):
    def save(name, entries, kind="053", **options):
        bookings = [Booking(day, [Payment(amount, text=text)]) for day, text, amount, _ in entries]
        opening = entries[0][3] - entries[0][2] if kind == "053" else None
        options = {"name": name, "opening": opening} | options
        return write_camt(root / name, statement(bookings, **options), kind=kind)

    return save


@pytest.fixture
def summed(reader):
    def add(glob, **options):
        column = "amount" if glob.endswith("xml") else "Montant"
        reply = reader.aggregate_rows(glob, measures=[f"sum({column})"], **options)
        return reply.data["rows"][0][0], reply

    return add


def test_a_statement_that_was_downloaded_twice_counts_once(camt, client, reader):
    camt("jan.xml", ENTRIES[:6])
    camt("jan (1).xml", ENTRIES[:6])
    camt("feb.xml", ENTRIES[6:9])
    answer = client.call("aggregate_rows", file="*.xml", measures=["sum(amount)"])
    assert str(total(ENTRIES[:9])) in answer.text and not answer.meta.get("doubtful")
    assert "jan (1).xml repeats 6 rows of jan.xml" in answer.text and "agree" in answer.text
    kinds = reader.aggregate_rows("*.xml", group_by=["_kind"]).data["rows"]
    assert sorted(kinds) == [["entry", 9], ["other", 6]]


@pytest.mark.parametrize("is_marked", [True, False])
def test_a_second_notification_counts_once_if_it_is_marked_and_is_else_a_doubt(
    camt, summed, is_marked
):
    camt("a.xml", ENTRIES[:2], "054", more=tag("CpyDplctInd", "DUPL") if is_marked else "")
    camt("b.xml", ENTRIES[:2], "054")
    added, reply = summed("*.xml")
    assert added == total(ENTRIES[:2]) * (1 if is_marked else 2)
    assert reply.doubtful != is_marked and ("a.xml repeats" in reply.text) == is_marked


def test_a_notification_beside_its_statement_is_a_doubt_with_both_figures(camt, summed):
    camt("053.xml", ENTRIES[:6])
    camt("054-later.xml", ENTRIES[16:], "054")
    _, reply = summed("*.xml")
    assert not reply.doubtful and "agree" not in reply.text
    camt("054.xml", ENTRIES[2:3], "054")
    added, reply = summed("*.xml")
    once = total(ENTRIES[:6] + ENTRIES[16:])
    assert reply.doubtful and f"{added:,.2f} with them and {once:,.2f} without" in reply.text


@pytest.mark.parametrize("suffix", ["xml", "csv"])
def test_a_missing_month_is_a_doubt_with_its_amount(camt, export, summed, suffix):
    save = camt if suffix == "xml" else export
    save(f"1.{suffix}", ENTRIES[:6])
    save(f"3.{suffix}", ENTRIES[12:])
    _, reply = summed(f"*.{suffix}")
    assert reply.doubtful and "agree" not in reply.text
    assert f"{total(ENTRIES):,.2f}" in reply.text and f"{total(ENTRIES[6:12]):,.2f}" in reply.text
    save(f"2a.{suffix}", ENTRIES[6:7])  # too short to prove a chain by itself
    save(f"2b.{suffix}", ENTRIES[7:12])
    added, reply = summed(f"*.{suffix}")
    assert added == total(ENTRIES) and not reply.doubtful


def test_a_gap_is_found_where_the_last_balance_is_the_first_again(root, summed):
    for name, month, opening, amount in (("a", 1, "100", "100"), ("c", 3, "50", "50")):
        bookings = [Booking(date(2025, month, 5), [Payment(amount)])]
        write_camt(root / f"{name}.xml", statement(bookings, opening))
    assert summed("*.xml")[1].doubtful


@pytest.mark.parametrize("kind", ["053", "054"])
def test_a_page_is_a_doubt_without_the_others(camt, summed, kind):
    for page, entries, last in (("1", ENTRIES[:3], "false"), ("2", ENTRIES[3:6], "true")):
        more = tag("StmtPgntn", tag("PgNb", page) + tag("LastPgInd", last))
        camt(f"{page}.xml", entries, kind, more=more)
    doubts = [summed(glob)[1].doubtful for glob in ("1.xml", "2.xml", "*.xml")]
    assert doubts == [True, True, False]


def test_a_corrected_statement_beside_the_first_is_a_doubt(camt, summed):
    camt("a.xml", ENTRIES[:4])
    camt("b.xml", [*ENTRIES[:2], [ENTRIES[2][0], "x", Decimal(7), 0], ENTRIES[3]])
    assert "cover the same days" in summed("*.xml")[1].text


def test_two_accounts_with_the_same_entries_are_neither_a_copy_nor_a_gap(camt, export, summed):
    camt("a.xml", ENTRIES[:6])
    camt("b.xml", ENTRIES[:6], iban="CH5604835012345678009")
    export("a.csv", ENTRIES[:6], ["Compte: 12-345-6", ""])
    export("b.csv", ENTRIES[:6], ["Compte: 12-999-6", ""])
    export(
        "c.csv", [[*entry[:3], entry[3] + 50] for entry in ENTRIES[:6]], ["Compte: 12-777-6", ""]
    )
    for glob, times in (("*.xml", 2), ("*.csv", 3)):
        added, reply = summed(glob)
        assert added == pytest.approx(times * total(ENTRIES[:6])) and not reply.doubtful


def test_equal_rows_under_two_names_both_count_with_a_doubt(export, summed):
    for tenant in ("Rossi", "Keller"):
        export(f"{tenant}.csv", ENTRIES[:6], [f"Locataire {tenant}", ""])
    added, reply = summed("*.csv")
    assert added == 2 * total(ENTRIES[:6]) and reply.doubtful


def test_a_workbook_and_a_csv_that_run_opposite_ways_share_rows_once(export, root, summed):
    export("a.csv", ENTRIES[:10])
    newest_first = [[day, text, *map(float, rest)] for day, text, *rest in ENTRIES[:5:-1]]
    save_sheets(root, "b.xlsx", {"Export": [NAMES, *newest_first]})
    added, reply = summed("*")
    assert added == total(ENTRIES) and not reply.doubtful and "repeats 4 rows" in reply.text


def test_the_dates_of_an_export_in_its_title_or_a_column_make_it_no_other_account(root, summed):
    for name, made, entries in (
        ("a", "28.02.2025", ENTRIES[:10]),
        ("b", "31.03.2025", ENTRIES[6:]),
    ):
        rows = [["Export", *NAMES], *([made, *entry] for entry in entries)]
        lines = (";".join(map(str, row)) for row in rows)
        save_text(root, f"{name}.csv", f"Compte 1020 {made}", "", *lines)
    added, reply = summed("*.csv")
    assert added == total(ENTRIES) and not reply.doubtful


def test_an_export_whose_only_debit_is_its_oldest_row_still_joins_the_chain(root, summed):
    amounts = [410.5, -320, 733.25, -95.15, 128.4, 612.8, 247.35, 505.05]
    lines = [
        f"{day + 13}.01.2025;T{day};{-amount if amount < 0 else ''};"
        f"{amount if amount > 0 else ''};{balance + 1000:.2f}"
        for day, (amount, balance) in enumerate(zip(amounts, accumulate(amounts), strict=True))
    ]
    for name, own in (("a.csv", lines[:6]), ("b.csv", lines[3:])):
        save_text(root, name, "Date;Texte;Débit;Montant;Solde", *own)
    added, reply = summed("*.csv")
    assert added == 2637.35 and not reply.doubtful


def test_shared_rows_without_balances_are_counted_and_doubted(export, summed):
    export("a.csv", ENTRIES[:12], width=3)
    export("other shop.csv", history(12, seed=5), width=3)
    assert not summed("*.csv")[1].doubtful
    export("b.csv", ENTRIES[4:], width=3)
    assert "a.csv and b.csv have the same rows" in summed("*.csv")[1].text


@pytest.mark.parametrize("suffix", ["xml", "csv"])
@pytest.mark.parametrize("seed", range(4))
def test_any_stretches_of_an_account_give_each_entry_once_or_a_doubt(
    camt, export, summed, suffix, seed
):
    draw, entries, covered = random.Random(seed), history(30, seed), set()
    for number in range(4):
        start = draw.randrange(26)
        end = min(start + draw.randint(4, 16), len(entries))
        (camt if suffix == "xml" else export)(f"{number}.{suffix}", entries[start:end])
        covered.update(range(start, end))
    added, reply = summed(f"*.{suffix}")
    assert added == total([entries[at] for at in covered])
    assert reply.doubtful == (len(covered) <= max(covered) - min(covered))


def test_a_column_that_a_file_lacks_is_a_doubt_only_where_it_is_used(reader, root):
    save_text(root, "a.csv", "No,Qté,Montant", "V1,1,100.50", "V2,2,200.25")
    save_text(root, "b.csv", "No,Qté,Net", "V3,5,300.10")
    reply = reader.aggregate_rows("*.csv", measures=["sum(Montant)"])
    assert reply.doubtful and "1 of 3 rows" in reply.text and "600.85, not 300.75" in reply.text
    assert reader.filter_rows("*.csv", where=[when("Montant", "gt", 150)]).doubtful
    assert not reader.aggregate_rows("*.csv", measures=["sum(Qté)"]).doubtful
    assert not reader.filter_rows("*.csv").doubtful


def test_the_routine_of_many_files_is_short_and_read_headers_has_the_rest(reader, root):
    for day in range(1, 9):
        save_text(root, f"{day}.csv", "Date,Qté", f"0{day}/09/2025,{day}")
    reply = reader.aggregate_rows("*.csv", group_by=["Date"], measures=["sum(Qté)"])
    assert len(reply.data["notes"]) <= 2 and "5.csv" not in reply.text
    assert "5.csv" in " ".join(reader.read_headers("*.csv").data["notes"])


@pytest.mark.parametrize(
    ("first", "second", "with_balance", "shared"),
    [((0, 2), (0, 2), False, 2), ((0, 6), (4, 10), False, 2), ((0, 9), (3, 12), True, 6)],
    ids=["a small copy", "a shared last day", "one without balances"],
)
def test_rows_that_no_balance_tells_apart_are_doubted_with_their_number(
    root, summed, first, second, with_balance, shared
):
    amounts = [round(3.17 * n * n + 11, 2) for n in range(12)]
    rows = [f"2025-03-{n // 2 + 1:02},Achat {n},{amount}" for n, amount in enumerate(amounts)]
    balanced = [f"{row},{500 + sum(amounts[: n + 1]):.2f}" for n, row in enumerate(rows)]
    header, own = ("Montant,Solde", balanced) if with_balance else ("Montant", rows)
    save_text(root, "a.csv", f"Date,Texte,{header}", *own[slice(*first)])
    save_text(root, "b.csv", "Date,Texte,Montant", *rows[slice(*second)])
    reply = summed("*.csv")[1]
    assert reply.doubtful and f"less by {shared} rows" in reply.text


def test_a_web_page_joins_a_stack_of_documents_only_for_its_lines(reader, root):
    save_text(root, "a.md", "The rent is CHF 1,200.")
    save_text(root, "b.html", "<html><body><p>The deposit is CHF 3,600.</p></body></html>")
    assert [reader.filter_rows("*", sheet=sheet).total for sheet in ("figures", "lines")] == [1, 2]
    assert reader.filter_rows("*.html", sheet="figures").total == 1


def test_a_table_that_goes_on_below_under_the_same_header_is_doubted_in_a_stack(root, summed):
    def month(name, year, number):
        rows = [f"{day}.{number:02}.{year};Achat;{day * number}.25" for day in (13, 14, 15)]
        return [name, "Date;Texte;Montant", *rows, ""]

    save_text(root, "2024.csv", *month("Janvier", 2024, 1))
    save_text(root, "2025.csv", *month("Janvier", 2025, 1), *month("Février", 2025, 2))
    reply = summed("*.csv")[1]
    assert reply.doubtful and "2025.csv: The sum lacks 3 rows" in reply.text
