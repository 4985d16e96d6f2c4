"""The verdict on a quote, and the reply that lists those on many."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from reader.documents.quoted_document import QuotedDocument
from reader.documents.thresholds import MOST_QUOTES
from reader.errors import Disturbed, Pending, ReaderError
from reader.language.quotes import Span
from reader.notes import Note
from reader.paging.results import Entry, Listing
from reader.phrases import counted, some


class QuoteVerdict(NamedTuple):
    """What became of one quote."""

    quote: str
    reply: Listing
    quoted: QuotedDocument | None = None  # None if the file could not be read
    span: Span | None = None  # where the quote stands, if it is true


Verify = Callable[[str, str], QuoteVerdict]


def verify_all(
    verify: Verify, quotes: Sequence[Mapping[str, Any]], file: str | None
) -> list[QuoteVerdict]:
    """A verdict for each quote. `file` is that of the quotes which name none."""
    if len(quotes) > MOST_QUOTES:
        raise ReaderError(f"quotes takes {MOST_QUOTES:,} at most. Check them in parts.")
    verdicts, waiting = [], None
    for item in quotes:
        try:
            verdicts.append(verify(*_arguments(item, file)))
        except Disturbed:
            raise
        except Pending as pending:  # no verdict yet, but the other files' reading should start
            waiting = waiting or pending
        except ReaderError as error:
            verdicts.append(QuoteVerdict(str(item.get("quote") or ""), _not_checked(error)))
    if waiting:
        raise waiting
    return verdicts


def list_verdicts(verdicts: Sequence[QuoteVerdict]) -> Listing:
    """The verdicts as one reply, which is doubtful if any of them is."""
    numbered = list(enumerate(verdicts, 1))
    failed = [number for number, one in numbered if not one.reply.facts["verified"]]
    summary = f"{len(verdicts) - len(failed):,} of {counted(len(verdicts), 'quote')} verified"
    notes = []
    if doubtful := [number for number, one in numbered if one.reply.doubtful or not one.quoted]:
        says = f"In doubt, for the cause given with each: {counted(len(doubtful), 'verdict')}"
        notes.append(Note("doubt", f"{says} ({some(doubtful, 12)})."))
    return Listing(
        ref=None,
        summary=summary + (f"; NOT verified: {some(failed, 12)}" if failed else ""),
        total=len(verdicts),
        notes=notes,
        facts={"verified": not failed},
        entries=[_entry(number, verdict.reply) for number, verdict in numbered],
        keys=["results"],
    )


def remarks_on(reply: Listing) -> list[str]:
    """The sentences that qualify a verdict."""
    notes = (note for note in reply.notes if note.kind != "hint")
    return [f"{note.of}: {note.says}" if note.of else note.says for note in notes]


def _arguments(item: Mapping[str, Any], file: str | None) -> tuple[str, str]:
    file, quote = item.get("file") or file, item.get("quote")
    if not (isinstance(file, str) and isinstance(quote, str)):
        raise ReaderError('each of quotes is like {"file": "a.pdf", "quote": "the words"}.')
    return file, quote


def _not_checked(error: ReaderError) -> Listing:
    facts = {"verified": False, "error": str(error)}
    return Listing(ref=None, summary=f"NOT checked: {error}", total=0, facts=facts, entries=[])


def _entry(number: int, reply: Listing) -> Entry:
    """One quote's result as text and as data. The passage of a true quote is not shown again."""
    data = {"verified": reply.facts["verified"], "ref": reply.ref, **reply.facts}
    if reply.ref is None:
        return Entry("results", f"{number}. {reply.summary}", data)
    lines = [f"{number}. {reply.ref}: {reply.summary}"]
    if remarks := remarks_on(reply):
        data["notes"] = remarks
        lines += remarks
    if reply.doubtful:
        data["doubtful"] = True
    for entry in reply.entries:
        if entry.key == "matches":
            data["section"] = entry.data["section"]
            continue
        lines.append(entry.text)
        if entry.data:
            data.setdefault(entry.key, []).append(entry.data)
    if not data["verified"]:
        data["reason"] = reply.summary
    return Entry("results", "\n".join(lines), data)
