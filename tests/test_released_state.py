"""A state folder as the code of caa5c2c wrote it, for these files. Never edit the sample."""

import json
from pathlib import Path

import pytest

from reader import ReaderError
from reader.notes import Note
from reader.rows import filter as filtering

SAMPLE = json.loads(Path(__file__).with_name("state_of_caa5c2c.json").read_bytes())


@pytest.fixture(autouse=True)
def released(root, state):
    entries = (b"0%d/02/2026,A%d,%d\n" % (n % 9 + 1, n, n * 7 % 101) for n in range(60))
    (root / "ledger.csv").write_bytes(
        b"Ledger\n\nDate,Code,Amount\n" + b"".join(entries) + b"Total,,2997\n"
    )
    prices = (b"CHF 12.50" if n % 7 == 0 else b"%d.25" % n for n in range(70))
    (root / "prices.csv").write_bytes(
        b"Code,Price\n" + b"".join(b"Article %d,%s\n" % pair for pair in enumerate(prices))
    )
    clause = b"# Clause %d\n\nThe tenant pays instalment %d in advance.\n\n"
    (root / "terms.md").write_bytes(b"".join(clause % (n, n) for n in range(70)))
    for name, content in SAMPLE["state"].items():
        (state / name).parent.mkdir(parents=True, exist_ok=True)
        (state / name).write_bytes(content.encode())


def items(reader, reply):
    """Rows, sections or characters, from this reply on."""
    found = []
    while True:
        data = reply.data
        found += (
            data.get("rows") or data.get("sections") or "".join(p["text"] for p in data["pages"])
        )
        if not reply.next_cursor:
            return found
        reply = reader.read_more(reply.next_cursor)


@pytest.fixture(params=[0, 2], ids=["the same notes", "two more notes"])
def added_notes(request, monkeypatch):
    deliver, added = filtering.deliver, [Note("hint", f"Note {n}.") for n in range(request.param)]
    return lambda: monkeypatch.setattr(
        filtering, "deliver", lambda rows, *rest: deliver(rows.noting(*added), *rest)
    )


@pytest.mark.parametrize("name", ["rows", "sorted", "pages", "outline"])
def test_a_released_cursor_goes_on_exactly(reader, name, added_notes):
    added_notes()
    call = SAMPLE["cursors"][name]
    whole = items(reader, getattr(reader, call["tool"])(**call["arguments"]))
    rest = items(reader, reader.read_more(call["cursor"]))
    assert rest and rest == whole[call["shown"] :]


def test_todays_cursor_survives_a_release_that_adds_notes(reader, root, state, added_notes):
    whole = items(reader, reader.filter_rows("ledger.csv"))
    first = reader.filter_rows("ledger.csv", max_tokens=500)
    added_notes()
    later = type(reader)([root], state_dir=state)
    assert first.data["rows"] + items(later, later.read_more(first.next_cursor)) == whole


def test_an_order_that_no_spill_confirms_is_said_to_be_unchecked(reader, state):
    for spill in state.glob("spill/*"):
        spill.unlink()
    assert "repeat the call" in reader.read_more(SAMPLE["cursors"]["sorted"]["cursor"]).text


def test_rows_that_are_now_read_differently_say_to_repeat_the_call(reader, state):
    cursor = SAMPLE["cursors"]["reread"]["cursor"]
    spill = state / "spill" / f"{cursor[:10]}.csv"
    header, *rows = spill.read_bytes().splitlines(keepends=True)
    spill.write_bytes(b"".join([header, *reversed(rows)]))
    for _ in range(2):
        with pytest.raises(ReaderError, match=r"read differently now. Repeat filter_rows"):
            reader.read_more(cursor)
