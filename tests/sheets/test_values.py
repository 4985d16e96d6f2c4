import pytest

from reader import ReaderError


@pytest.fixture
def column(text):
    """Reads these cells as the column `v` of a table."""

    def look(*cells, separator=";", **options):
        rows = [f'item {n}{separator}"{cell}"' for n, cell in enumerate(cells)]
        return text("\n".join([f"item{separator}v", *rows]), **options)

    return look


def test_numbers_are_read_however_they_are_spelled(column):
    spelled = {
        **dict.fromkeys(["1'234.50", "1’234.50", "1 234,50", "1\u202f234,50", "1.234,50"], 1234.5),
        **dict.fromkeys(["CHF 12.–", "Fr. 12.-", "12,00 €", "£12", "+12", "１２", "1.2E+01"], 12),
        **dict.fromkeys(["(120)", "120-", "−120", "-$120", "CHF -120.00", "($120.00)"], -120),
        **{"1,234,567.5": 1234567.5, "8.1 %": 0.081, ".5": 0.5, "–.50": 0.5, "1e-10": 1e-10},
    }
    seen = column(*spelled)
    assert seen["v"] == list(spelled.values())
    assert "units differ" in seen.notes
    assert "brackets are read as negative" in seen.notes


def test_dates_are_read_however_they_are_spelled(column):
    spelled = [
        *("31.03.2026", "31/03/26", "31-3-2026", "2026-03-31", "2026/03/31", "31. 3. 2026"),
        *("31 mars 2026", "31. März 2026", "31 marzo 2026", "March 31st, 2026", "31-Mar-26"),
        *("mardi 31 mars 2026", "Tue, 31 Mar 2026", "Mar 31, 2026", "2026-03-31T00:00:00"),
    ]
    seen = column(*spelled)
    assert (seen["v"], seen.notes) == (["2026-03-31"] * len(spelled), "")


@pytest.mark.parametrize(
    ("cells", "kind", "values"),
    [
        (["26.05.25", "24.05.25"], "date", ["2025-05-26", "2025-05-24"]),
        (["1/2/2026", "1/31/2026"], "date", ["2026-01-02", "2026-01-31"]),
        (["1er août 2026", "3 févr. 2026"], "date", ["2026-08-01", "2026-02-03"]),
        (["3/31/26 2:05 PM"], "datetime", ["2026-03-31T14:05:00"]),
        (["2026-03-31T14:05:09Z"], "datetime", ["2026-03-31T14:05:09"]),
        (["8:30", "16:08:11", "9h05"], "time", ["08:30:00", "16:08:11", "09:05:00"]),
        (["TRUE", "faux", "Wahr"], "boolean", [True, False, True]),
        (["1.450,50", "1.613"], "number", [1450.5, 1613]),
        (["1.613", "2.5"], "number", [1.613, 2.5]),
        (["40", "", "12.0"], "integer", [40, None, 12]),
        (["75001", "01400"], "text", ["75001", "01400"]),
        (["210000000003139471430009017"], "text", ["210000000003139471430009017"]),
        (["12345678901234567", "1"], "text", ["12345678901234567", "1"]),
        (["+41790000000"], "text", ["+41790000000"]),
        (["EUR1", "JPY100"], "text", ["EUR1", "JPY100"]),
        (["FR10", "FR21"], "text", ["FR10", "FR21"]),
        (["CAD001", "CAD120"], "text", ["CAD001", "CAD120"]),
        (["CHF100", "CHF20"], "integer", [100, 20]),
        (["12E3", "14E2"], "text", ["12E3", "14E2"]),
        (["NA", "FR", "None"], "text", ["NA", "FR", "None"]),
        (["10.0.0.1", "1.2.3"], "text", ["10.0.0.1", "1.2.3"]),
        (["...", "x", "12", "()", "*"], "integer", ["...", "x", 12, "()", "*"]),
        (["28.02.2026", "30.02.2026"], "date", ["2026-02-28", "30.02.2026"]),
    ],
)
def test_the_whole_column_settles_its_type_without_a_note(column, cells, kind, values):
    seen = column(*cells)
    assert (seen.types[1], seen["v"], seen.notes) == (kind, values, "")


@pytest.mark.parametrize(("late", "value"), [("2.5", 2.5), ("04", "04"), ("A-17", "A-17")])
def test_a_late_cell_of_another_kind_is_kept(column, late, value):
    assert column(*range(1, 1300), late, sort=["-_row"], limit=1)["v"] == [value]


def test_a_stray_cell_leaves_its_column_comparable(column):
    seen = column(5, "n/a", 30, "#REF!", where=[{"column": "v", "op": "gt", "value": 9}])
    assert seen["v"] == [30]


@pytest.mark.parametrize(
    ("cells", "separator", "guess", "other", "values"),
    [
        (["03/04/2026"], ";", ["2026-04-03"], "mdy", ["2026-03-04"]),
        (["26-03-25"], ";", ["2025-03-26"], "ymd", ["2026-03-25"]),
        (["1.613", "498"], ";", [1613, 498], "decimal_point", [1.613, 498]),
        (["1.613", "2.250"], ",", [1.613, 2.25], "decimal_comma", [1613, 2250]),
        (["1,613"], ";", [1.613], "decimal_point", [1613]),
        (["1,613"], ",", [1613], "decimal_comma", [1.613]),
    ],
)
def test_an_open_reading_is_stated_with_the_argument_for_the_other(
    column, cells, separator, guess, other, values
):
    seen = column(*cells, separator=separator)
    assert seen["v"] == guess
    assert f'read_as={{"v": "{other}"}}' in seen.notes
    chosen = column(*cells, separator=separator, read_as={" V": other})
    assert (chosen["v"], chosen.notes) == (values, "")


def test_an_open_column_follows_the_other_columns(text):
    seen = text("from;to;price;qty\n01/02/2026;01/31/2026;2,50;1.200\n")
    assert seen.rows == [["2026-01-02", "2026-01-31", 2.5, 1200]]


def test_read_as_keeps_text_and_makes_dates_of_numbers(text):
    seen = text("a,b,c\n1.50,20260331,46112\n", read_as={"a": "text", "b": "ymd", "c": "dmy"})
    assert seen.rows == [["1.50", "2026-03-31", "2026-03-31"]]


def test_serial_numbers_under_a_date_header_are_dates(text):
    seen = text("Date,Amount\n46112,46112\n")
    assert seen.rows == [["2026-03-31", 46112]]
    assert "serial numbers read as dates" in seen.notes


@pytest.mark.parametrize(
    ("read_as", "message"),
    [
        ({"Dte": "dmy"}, 'no column "Dte".*Closest: Date'),
        ({"Date": "us"}, "Choose from: dmy, mdy, ymd, decimal_comma, decimal_point, text"),
        ({"Item": "dmy"}, 'no cell in column "Item" that reads as dmy'),
    ],
)
def test_a_wrong_read_as_says_what_would_work(text, read_as, message):
    with pytest.raises(ReaderError, match=message):
        text("Date,Item\n01/02/2026,bolt\n", read_as=read_as)


def test_eight_digits_are_a_date_only_under_a_date_header(text):
    seen = text("Datum,Beleg\n20260131,20260131\n20260215,20260215\n")
    assert seen.rows[0] == ["2026-01-31", 20260131]
    assert 'read_as={"Datum": "decimal_point"}' in seen.notes


def test_two_spellings_of_one_currency_are_one_unit(text):
    assert not text("item;price\na;Fr. 12.50\nb;CHF 3.–\n").notes
    assert "units differ (CHF, EUR)" in text("item;price\na;Fr. 12.50\nb;3 €\n", "u.csv").notes


def test_position_1_10_is_not_position_1_1(text):
    seen = text("Pos.;Prix\n1.1;1.1\n1.10;1.10\n")
    assert seen.rows == [["1.1", 1.1], ["1.10", 1.1]]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["CHF 12.50", "CHF 1450.00", "EUR 8.9"], [12.5, 1450, 8.9]),
        (["12 € 50", "8 €", "1 200€05"], [12.5, 8, 1200.05]),
        (["2.500,00 H", "1.150,00 S"], [2500, -1150]),
        (["1,800.00 CR", "750.00DR", "12.50 Dr"], [1800, -750, -12.5]),
        (["45.10", "10.00 CR"], [45.1, -10]),
        (["8:30", "37:15", "-0:45", "1200:30:00"], [8.5, 37.25, -0.75, 1200.5]),
        (["10 S", "8 H"], ["10 S", "8 H"]),
    ],
)
def test_amounts_and_durations_are_read_as_bookkeepers_write_them(column, cells, values):
    assert column(*cells)["v"] == values


def test_times_are_durations_only_under_such_a_name(text):
    seen = text("Beginn;Arbeitszeit Ende;Dauer\n8:00;16:30;8:30\n")
    assert seen.rows == [["08:00:00", "16:30:00", 8.5]]
    where = [{"column": "Dauer", "op": "eq", "value": "8:30"}]
    assert text("Tag;Dauer\na;8:30\nb;7:20\n", "u.csv", where=where)["Tag"] == ["a"]


def test_the_italian_data_holds_compact_dates(text):
    assert text("Data;Importo\n20260301;5\n").rows == [["2026-03-01", 5]]


def test_quotes_may_be_escaped_with_a_backslash(text):
    seen = text('"a","b"\n"24\\", black","1"\n"say \\"x\\"","2"\n"5\\"","3"\n')
    assert seen.rows == [['24", black', 1], ['say "x"', 2], ['5"', 3]]
    assert text('"a","b"\n"C:\\dir\\","1"\n', "u.csv").rows == [["C:\\dir\\", 1]]


@pytest.mark.parametrize(
    ("cells", "added"),
    [
        ("Fr. 4.50|Fr. -.90|CHF -.60", 6),
        ("700.00(Dr)|730.00(Cr)|12.00 Cr", 42),
        ("37h15|35h|1h 5m|40 min", 74),
    ],
)
def test_amounts_and_durations_are_summed_as_people_write_them(summed, cells, added):
    assert summed("text;n|a;" + cells.replace("|", "|a;")).added == pytest.approx(added)


def test_a_raised_digit_is_never_read_as_a_digit(reader, summed):
    result = summed("text;n|a;106|b;300|c;12²|d;1 200¹")
    assert (result.added, "2 cells of another type" in result.notes) == (406, True)
    with pytest.raises(ReaderError, match="10⁶"):
        reader.filter_rows("t.csv", where=[{"column": "n", "op": "gte", "value": "10⁶"}])


@pytest.mark.parametrize("name", ["born", "Date de naissance", "Geburtsdatum", "Nato il"])
def test_a_birth_with_a_year_of_two_digits_is_in_the_past(text, name):
    seen = text(f"who;{name};due\nA;13.05.48;13.05.48\nB;21.07.02;21.07.02\n")
    assert seen[name] == ["1948-05-13", "2002-07-21"]
    assert seen["due"][0] == "2048-05-13"


@pytest.mark.parametrize("written", ["1,200.50 DH", "Rs. 1,200.50", "` 1,200.50", "1 200,50 FCFA"])
def test_an_amount_keeps_its_value_beside_a_local_currency(text, written):
    assert text(f"item;n\na;{written}\nb;{written}\n")["n"] == [1200.5, 1200.5]
