"""What a reply that works out figures must say about the rows and columns behind them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from reader.call import Call
from reader.language.numbers import figure
from reader.notes import Note, doubts_in
from reader.phrases import clip, some
from reader.rows.query.bills import notes_on_bills
from reader.rows.query.fields import NUMBERS, Field
from reader.rows.query.selection import POSITION, Selection
from reader.rows.thresholds import EXAMPLES, LABEL_LENGTH, LISTED_ROWS
from reader.sheets.table import KIND, RowMark, plain_name

_MARKED = {
    "struck": "Rows that are struck through are included ({count}): {rows}",
    "hidden": "Rows that the sheet hides are included ({count}): {rows}",
    "filtered": "Rows that the sheet hides are included ({count}), which a filter hides: {rows}",
    "comment": "Comments: {rows}",
}


class ColumnUse(NamedTuple):
    """What a query does with the columns of a table, by their exact names."""

    named: Collection[str]
    added: Collection[str]  # they go into a sum or a mean
    summed_whole: Collection[str]  # they are summed as they are, each entry once


def notes_for(rows: Selection, use: ColumnUse) -> list[Note]:
    """The notes on figures from these rows, those of `rows.notes` that concern them included."""
    amounts = [field for field in rows.fields if field.name in use.added and field.type in NUMBERS]
    notes = [n for n in rows.notes if n.kind != "check" and concerns(n, use.named)]
    notes += [n for n in rows.checks if n.kind != "check" and {*n.columns} & {*use.added}]
    notes += marks_in(rows, rows.frame, amounts)
    if rows.every_row and (included := rows.non_entries()).height:
        says = f"Since {KIND} is named, the call also sees {included.amount}."
        notes.append(Note("caution", says))
    return list(dict.fromkeys(notes))


def concerns(note: Note, columns: Collection[str]) -> bool:
    """Whether a note is about the whole table, or one of these columns."""
    return not note.columns or any(name in columns for name in note.columns)


def agreement(call: Call, rows: Selection, whole: Collection[str], notes: Sequence[Note]) -> str:
    """What the file confirms of the sums of these columns; nothing in a reply with a doubt."""
    if doubts_in(notes) or call.earlier_doubts or call.access.unread:
        return ""
    if not whole or (rows.every_row and rows.non_entries().height):
        return ""
    of_file = [note.says for note in rows.notes if note.kind == "check" and concerns(note, whole)]
    names = [field.name for field in rows.fields if field.name in whole]
    return " ".join([*of_file, _agreed(rows.checks, names)]).strip()


def left_out_note(rows: Selection) -> Note | None:
    """The note on the rows that were left out for being no entries."""
    if not (left_out := rows.left_out).height:
        return None
    return Note("omission", f"{left_out.subject} were left out: {left_out.names}.")


def summary_ending(rows: Selection, agreed: str) -> str:
    """What the file confirms, where there is no `left_out_note` for it to follow.

    Good news alone takes no note, so that a note still means that something needs a look.
    """
    return f"; {agreed.rstrip('.')}" if agreed and not rows.left_out.height else ""


def columns_named_in(rows: Selection, arguments: object) -> list[str]:
    """The columns whose names stand in the arguments as whole words. `*` names them all."""
    text = plain_name(" ".join(_texts(arguments)))
    if "*" in text.split():
        return [field.name for field in rows.fields]
    return [field.name for field in rows.fields if _stands_in(plain_name(field.name), text)]


def _stands_in(name: str, text: str) -> bool:
    return name in text and bool(re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", text))


def _texts(value: object) -> Iterator[str]:
    """Every value in nested lists and objects, as text."""
    if isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(inner)
    elif value is not None:
        yield str(value)


def _agreed(checks: Sequence[Note], names: Sequence[str]) -> str:
    """Sentences that name, for each of these columns, the first figure that confirms its sum."""
    confirmed = defaultdict(list)
    for name in names:
        if check := next((n for n in checks if n.kind == "check" and name in n.columns), None):
            confirmed[check.says].append(clip(name, LABEL_LENGTH))
    return " ".join(
        f"{some(columns)} {'agrees' if len(columns) == 1 else 'agree'} with {what}."
        for what, columns in list(confirmed.items())[:EXAMPLES]
    )


def marks_in(rows: Selection, frame: pl.LazyFrame, amounts: Sequence[Field] = ()) -> Iterator[Note]:
    """Notes on the struck, hidden and commented rows in `frame`, with their share of the sums."""
    if not rows.marks:
        return
    marked = frame.filter(_is_marked(rows.marks))
    found = rows.collect(marked.select(POSITION, *(field.cells for field in amounts[:EXAMPLES])))
    yield from notes_on_bills(rows.marks, found)
    present = set(found[POSITION])
    for kind, wording in _MARKED.items():
        if not (marks := [m for m in rows.marks if m.kind == kind and m.row in present]):
            continue
        texts = [mark.text for mark in marks]
        says = wording.format(count=f"{len(marks):,}", rows=some(texts, LISTED_ROWS))
        if kind != "comment" and amounts:
            says += f"; they make up {_sums(found.filter(_is_marked(marks)).drop(POSITION))}"
        if kind == "struck" and amounts:  # a person takes such a row for cancelled
            yield Note("doubt", says, "where", "on _row leaves them out")
        else:
            yield Note("caution", f"{says}.")


def _is_marked(marks: Sequence[RowMark]) -> pl.Expr:
    return pl.col(POSITION).is_in([mark.row for mark in marks])


def _sums(amounts: pl.DataFrame) -> str:
    """The sum of each column, in words: "120 of Net, 9.70 of Tax"."""
    return ", ".join(
        f"{figure(float(cells.sum()))} of {clip(cells.name, LABEL_LENGTH)}" for cells in amounts
    )
