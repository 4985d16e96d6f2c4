"""The notes of a stack's tables, said once for all that they are about."""

from collections import defaultdict
from collections.abc import Sequence

from reader.notes import Note
from reader.phrases import counted, listed
from reader.rows.thresholds import EXAMPLES, LISTED_TABLES
from reader.sheets.table import Table


def stacked_line(labels: Sequence[str]) -> Note:
    """What was stacked, in one short line."""
    if len(labels) <= EXAMPLES:
        return Note("hint", f"Stacked: {listed(labels)}.")
    return Note("hint", f"Stacked: {len(labels):,} tables, {listed(labels[:1])} to {labels[-1]}.")


def all_names(labels: Sequence[str]) -> list[Note]:
    """The names that `stacked_line` leaves out."""
    if len(labels) <= EXAMPLES:
        return []
    return [
        Note("hint", f"Tables: {listed(labels, LISTED_TABLES)}; group_by _file counts their rows.")
    ]


def merged_notes(tables: Sequence[Table], labels: Sequence[str]) -> list[Note]:
    """The tables' notes, each once, with the tables that it is about unless that is all."""
    about = defaultdict(list)
    for table, label in zip(tables, labels, strict=True):
        for note in table.notes:
            about[note].append(label)
    return [
        note if len(names) == len(tables) else note.about(listed(names, EXAMPLES))
        for note, names in about.items()
    ]


def in_brief(notes: Sequence[Note]) -> list[Note]:
    """Every doubt, and of the other notes the first on each matter, with a count of its like."""
    doubts = [note for note in notes if note.kind == "doubt"]
    matters = defaultdict(list)
    for note in notes:
        if note.kind != "doubt":
            matters[note.kind, note.argument, note.columns, _opening(note)].append(note)
    return doubts + [_standing_for(first, len(rest)) for first, *rest in matters.values()]


def _standing_for(note: Note, others: int) -> Note:
    if not others:
        return note
    return note._replace(of=f"{note.of} (and {counted(others, 'note')} like it)")


def _opening(note: Note) -> str:
    """The first word of a table's own note, by which its like in other tables are known."""
    return note.says.partition(" ")[0] if note.of else note.says


def merged_checks(tables: Sequence[Table], labels: Sequence[str]) -> tuple[Note, ...]:
    """What the tables' audits leave open, and the columns that every table confirms."""
    found: list[Note] = []
    confirmed: list[set[str]] = []
    for table, label in zip(tables, labels, strict=True):
        confirmed.append({name for n in table.checks if n.kind == "check" for name in n.columns})
        found += [note.about(label) for note in table.checks if note.kind != "check"]
    everywhere = tuple(sorted(set.intersection(*confirmed)))
    return (*in_brief(found), Note("check", "each table's own figures", columns=everywhere))
