"""`verify_quote` on many quotes: a short verdict for each, in their order."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from reader.documents.thresholds import MOST_QUOTES
from reader.errors import Disturbed, Pending, ReaderError
from reader.paging.results import Entry, Listing
from reader.phrases import counted, some

Verify = Callable[[str, str], Listing]


def verify_all(verify: Verify, quotes: Sequence[Mapping[str, Any]], file: str | None) -> Listing:
    """A verdict for each quote. `file` is that of the quotes which name none."""
    if len(quotes) > MOST_QUOTES:
        raise ReaderError(f"quotes takes {MOST_QUOTES:,} at most. Check them in parts.")
    entries, waiting = [], None
    for number, item in enumerate(quotes, 1):
        try:
            text, data = _verdict(verify(*_arguments(item, file)))
        except Disturbed:
            raise
        except Pending as pending:  # no verdict yet, but the other files' reading should start
            waiting = waiting or pending
            continue
        except ReaderError as error:
            text = f"NOT checked: {error}"
            data = {"verified": False, "ref": None, "error": str(error)}
        entries.append(Entry("results", f"{number}. {text}", data))
    if waiting:
        raise waiting
    failed = [number for number, entry in enumerate(entries, 1) if not entry.data["verified"]]
    summary = f"{len(entries) - len(failed):,} of {counted(len(entries), 'quote')} verified"
    return Listing(
        ref=None,
        summary=summary + (f"; NOT verified: {some(failed, 12)}" if failed else ""),
        total=len(entries),
        facts={"verified": not failed},
        entries=entries,
        keys=["results"],
    )


def _arguments(item: Mapping[str, Any], file: str | None) -> tuple[str, str]:
    file, quote = item.get("file") or file, item.get("quote")
    if not (isinstance(file, str) and isinstance(quote, str)):
        raise ReaderError('each of quotes is like {"file": "a.pdf", "quote": "the words"}.')
    return file, quote


def _verdict(one: Listing) -> tuple[str, dict[str, Any]]:
    """One quote's result as text and as data. The passage of a true quote is not shown again."""
    data = {"verified": one.facts["verified"], "ref": one.ref, **one.facts}
    lines = [f"{one.ref}: {one.summary}"]
    if notes := [note.says for note in one.notes if note.kind != "hint"]:
        data["notes"] = notes
        lines += notes
    for entry in one.entries:
        if entry.key == "matches":
            data["section"] = entry.data["section"]
            continue
        lines.append(entry.text)
        if entry.data:
            data.setdefault(entry.key, []).append(entry.data)
    if not data["verified"]:
        data["reason"] = one.summary
    return "\n".join(lines), data
