"""Keeps a reply's notes few enough to be read: doubts first, and the routine in one line."""

from collections.abc import Collection, Sequence

from reader.notes import Note, NoteKind, doubts_in
from reader.phrases import clip, some
from reader.rows.thresholds import JOINED_LENGTH, JOINED_NOTES, SHOWN_DOUBTS, SHOWN_REMARKS


def brief(notes: Sequence[Note], routine: Collection[Note], lead: Note | None = None) -> list[Note]:
    """The notes as a reply shows them. `lead`, which is never cut, starts the routine line.

    The `routine` notes say how the table was read, which `read_headers` repeats in full.
    """
    notes = list(dict.fromkeys(notes))
    usual = [note for note in notes if note in routine]
    remarks = [note for note in notes if note not in routine and note.kind != "doubt"]
    if usual and len(usual) + bool(lead) > 1:
        says = f"{_joined(usual)}; read_headers has the details."
        usual = [Note("omission", f"{lead.says} {says}" if lead else says)]
    elif lead:
        usual = [lead]
    return [*_at_most(doubts_in(notes), SHOWN_DOUBTS), *usual, *_at_most(remarks, SHOWN_REMARKS)]


def _at_most(notes: Sequence[Note], most: int) -> list[Note]:
    """The notes, of which the last may stand for several."""
    if len(notes) <= most:
        return list(notes)
    rest = notes[most - 1 :]
    kind: NoteKind = "doubt" if doubts_in(rest) else "caution"
    return [*notes[: most - 1], Note(kind, f"Also: {_joined(rest)}.")]


def _joined(notes: Sequence[Note]) -> str:
    """What the notes say, in short and without their remedies."""
    sentences = [f"{note.of}: {note.says}" if note.of else note.says for note in notes]
    short = [clip(sentence.rstrip("."), JOINED_LENGTH) for sentence in sentences]
    return some(["; ".join(short[:JOINED_NOTES])], 1, len(short[JOINED_NOTES:]) + 1)
