import pytest

QR_REFERENCE = "21 00000 00003 13947 14300 02555"
IBANS = [
    "CH44 3199 9123 0008 8901 2",
    "DE89 3704 0044 0532 0130 00",
    "GB29 NWBK 6016 1331 9268 19",
    "FR14 2004 1010 0505 0001 3M02 606",
    "IT60 X054 2811 1010 0000 0123 456",
    "RF18 5390 0754 7034",
]
REFERENCES = [QR_REFERENCE, *IBANS, "756.1234.5678.97"]


def closed(reference):
    return reference.replace(" ", "").replace(".", "")


def write(root, name, values):
    notes = (f"Please pay with {value} by Monday." for value in values)
    (root / f"{name}.md").write_text("\n\n".join(notes), encoding="utf-8")
    rows = "".join(f"Payment;Ref {value} thanks\n" for value in values)
    (root / f"{name}.csv").write_text(f"Kind;Text\n{rows}", encoding="utf-8")


def found(reader, query, written):
    """The files in which the query finds `written`, which must be alike in a folder and alone."""

    def files(reply):
        hits = reply.data["hits"] + reply.data.get("table_hits", [])
        return {hit["file"] for hit in hits if written in hit["excerpt"]}

    reply = reader.search(query, all=True)
    together = files(reply)
    names = [*together, *reply.data["files_without"]]
    assert together == {file for name in names for file in files(reader.search(query, name))}
    return together


def test_a_reference_is_found_with_or_without_its_groups(root, reader):
    write(root, "grouped", REFERENCES)
    write(root, "closed", list(map(closed, REFERENCES)))
    for reference in REFERENCES:
        for query in (reference, closed(reference), f'"{closed(reference)}"'):
            assert found(reader, query, reference) == {"grouped.md", "grouped.csv"}, query
            assert found(reader, query, closed(reference)) == {"closed.md", "closed.csv"}, query
            assert "Not found" not in reader.search(query, "grouped.md").text


@pytest.mark.parametrize("written", [QR_REFERENCE, closed(QR_REFERENCE)])
def test_the_end_of_a_reference_is_found(root, reader, written):
    write(root, "a", [written])
    for end in ("02555", "30002555", "1430002555", "14300 02555", "13947 14300 02555"):
        assert found(reader, end, written) == {"a.md", "a.csv"}, end


def test_another_reference_or_a_longer_amount_is_no_hit(root, reader):
    write(root, "a", [IBANS[0], "12345.67"])
    (root / "b.md").write_text("In 2024 2025\n112500 was paid.")
    for query in ("CH44 3199 9123 0008 8902 2", "CH4431999123000889022", "1234567", "12500"):
        assert reader.search(query).total == 0, query


@pytest.mark.parametrize("written", ["2 764.85", "2'764.85", "2\u202f764,85", "2764.85"])
def test_an_amount_is_found_however_it_is_grouped(root, reader, written):
    write(root, "a", [f"CHF {written}"])
    for query in ("2764.85", '"2764.85"', "2'764.85", "2 764.85", "2764,85"):
        assert found(reader, query, written[-6:]) == {"a.md", "a.csv"}, query


def test_an_amount_without_a_sign_finds_the_debit(root, reader):
    (root / "bank.csv").write_text("Text;Amount\nSteel;-3014.34\nRent;900.00\n")
    (root / "bank.md").write_text("Steel −3'014.34 and rent 900.00", encoding="utf-8")
    assert found(reader, "3014.34", "Steel") == {"bank.csv", "bank.md"}
    assert found(reader, "900", "900") == {"bank.csv", "bank.md"}
    assert reader.search("-900", "bank.csv").total == 0


def test_a_part_of_a_cells_word_is_found_in_a_folder_too(root, reader):
    (root / "a.csv").write_text("Text,Amount\nBüromiete März,1\nBon A7731905,2\n", encoding="utf-8")
    assert found(reader, "miete märz", "Büromiete") == found(reader, "1905", "Bon") == {"a.csv"}
    assert found(reader, "a7731", "Bon") == {"a.csv"}
