"""Keeps a reply's notes few enough to be read: doubts first, and the routine in one line."""

from collections.abc import Collection, Sequence

from reader.notes import Note, NoteKind, doubts_in
from reader.phrases import clip
from reader.rows.thresholds import JOINED_LENGTH, JOINED_NOTES, SHOWN_DOUBTS, SHOWN_REMARKS


def brief(
    notes: Sequence[Note], routine: Collection[Note], left_out: Note | None = None, agreed: str = ""
) -> list[Note]:
    """The notes as a reply shows them.

    The `routine` notes say how the table was read, which `read_headers` repeats in full. They share
    a line with the note on the rows that are `left_out`, and with what then `agreed`.
    """
    notes = list(dict.fromkeys(notes))
    usual = [note for note in notes if note in routine]
    remarks = [note for note in notes if note not in routine and note.kind != "doubt"]
    details = f"{_joined(usual)}; see read_headers." if usual else ""
    if left_out:
        sentences = filter(None, [left_out.says, details, agreed])
        usual = [left_out._replace(says=" ".join(sentences))]
    elif len(usual) > 1:
        usual = [Note("omission", details)]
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
    joined, rest = "; ".join(short[:JOINED_NOTES]), len(short) - JOINED_NOTES
    return f"{joined} and {rest:,} more" if rest > 0 else joined
