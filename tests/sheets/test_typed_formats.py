from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import polars as pl
import pytest

from reader import ReaderError


@pytest.mark.parametrize(
    ("name", "write"),
    [("t.parquet", "write_parquet"), ("t.feather", "write_ipc"), ("t.arrow", "write_ipc_stream")],
)
def test_declared_types_are_kept_or_narrowed_without_loss(root, read, name, write):
    cases = {
        "zip": (pl.Series(["75001"]), "75001"),
        "small": (pl.Series([7], dtype=pl.UInt8), 7),
        "huge": (pl.Series([2**64 - 1], dtype=pl.UInt64), "18446744073709551615"),
        "single": (pl.Series([0.1], dtype=pl.Float32), 0.1),
        "nan": (pl.Series([float("nan")]), None),
        "money": (pl.Series([Decimal("12.35")]), 12.35),
        "exact": (pl.Series([Decimal("1234567890.123456789")]), "1234567890.123456789"),
        "day": (pl.Series([date(2026, 3, 31)]), "2026-03-31"),
        "zoned": (
            pl.Series([datetime(2026, 7, 1, 10, tzinfo=UTC)]).dt.convert_time_zone("Europe/Zurich"),
            "2026-07-01T12:00:00",
        ),
        "span": (pl.Series([timedelta(hours=2)]), "PT2H"),
        "kind": (pl.Series(["a"], dtype=pl.Categorical), "a"),
        "nested": (pl.Series([{"tags": ["é"]}]), '{"tags":["é"]}'),
        "bytes": (pl.Series([b"\x01\xff"]), "01ff"),
        "nothing": (pl.Series([None]), None),
    }
    getattr(pl.DataFrame({key: case[0] for key, case in cases.items()}), write)(root / name)
    seen = read(name)
    assert (seen.rows, seen.numbers) == ([[case[1] for case in cases.values()]], [2])
    assert "zoned (Europe/Zurich)" in seen.notes


def test_read_as_applies_to_declared_columns(root, read):
    pl.DataFrame({"day": ["03/04/2026"], "id": [7]}).write_parquet(root / "t.parquet")
    assert read("t.parquet", read_as={"day": "mdy", "id": "text"}).rows == [["2026-03-04", "7"]]


def test_a_parquet_file_without_rows_keeps_its_columns(root, read):
    pl.DataFrame(schema={"a": pl.Int32, "b": pl.String}).write_parquet(root / "t.parquet")
    seen = read("t.parquet")
    assert (seen.columns, seen.types, seen.rows) == (["a", "b"], ["integer", "text"], [])


def test_json_lines_may_change_keys_and_types(text):
    lines = '{"day":"2026-03-31","n":1.234,"x":{"a":1}}\n\n{"n":"n/a","x":3,"zip":"01400"}\n'
    seen = text(lines, "t.jsonl")
    assert (seen.columns, seen.notes) == (["day", "n", "x", "zip"], "")
    assert [seen["day"], seen["n"], seen["zip"]] == [
        ["2026-03-31", None],
        [1.234, "n/a"],
        [None, "01400"],
    ]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ('{"a":1}\n{"a":\n', "t.jsonl", "no JSON object on line 2"),
        ('{"a":1}\n[1]\n', "t.jsonl", "no JSON object on line 2"),
        ("PAR1 cut short", "t.parquet", "damaged or incomplete Parquet"),
        ("a,b\n1,2\n", "t.parquet", "not a Parquet or Arrow file"),
    ],
)
def test_a_damaged_file_says_so(text, content, name, message):
    with pytest.raises(ReaderError, match=message):
        text(content, name)
