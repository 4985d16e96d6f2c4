"""The changes in two documents' own text. A worker finds them, once for each two editions."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reader.documents.compare.records import ChangeRow, VersionFacts, WordingChanges
from reader.errors import WorkerLost
from reader.notes import from_json
from reader.pages.document import Document
from reader.phrases import clip
from reader.workspace.jobs import Job
from reader.workspace.source import Source
from reader.workspace.threads import in_background

if TYPE_CHECKING:  # workers import this module, and need nothing of paging
    from reader.call import Call

FORMAT = 8  # raise it whenever the same two documents would give other rows


class _Version(NamedTuple):
    path: Path
    suffix: str
    document: Document


def compare_wording(
    call: "Call", first: Source, second: Source, old: Document, new: Document
) -> WordingChanges:
    """The changes from `old`, the first file's document, to `new`, the second's."""
    key = f"changes-{FORMAT}-{old.edition}-{second.digest}-{new.edition}"
    return call.cached(
        first, key, partial(_build, _version(first, old), _version(second, new)), _load
    )


def _version(source: Source, document: Document) -> _Version:
    return _Version(source.path, Path(source.name).suffix.lower(), document)


def _build(old: _Version, new: _Version, folder: Path, job: Job) -> None:
    """Writes the changes. Most work concerns one document alone, so two workers share it."""
    tasks = [
        (one.document, _margin_texts(other.document)) for one, other in ((old, new), (new, old))
    ]
    facts = job.map(_find_facts, tasks)
    for outcome in facts:
        if isinstance(outcome, WorkerLost):
            raise outcome
    in_background(partial(import_module, "reader.sheets.dtypes"))  # polars, on the idle core
    job.run(_compare, old, new, facts, folder / "changes.json")


def _margin_texts(document: Document) -> list[str]:
    """The document's headers and footers, which show what the other version's look like."""
    return [*document.running, *(line.text for line in document.running_lines)]


def _find_facts(document: Document, known: Sequence[str]) -> VersionFacts:
    from reader.documents.compare.layout import find_layout
    from reader.facts.clauses.anchors import Anchors
    from reader.facts.clauses.numbering import find_marks
    from reader.facts.links.targets import Links
    from reader.facts.prose import Prose
    from reader.pages.running.leftovers import find_leftovers

    prose, leftovers = Prose(document, whole=True), find_leftovers(document, known)
    links = list(Links(prose, Anchors(prose)))
    return VersionFacts(find_marks(prose), links, leftovers, find_layout(prose, leftovers))


def _compare(old: _Version, new: _Version, facts: Sequence[VersionFacts], path: Path) -> None:
    from reader.documents.compare.rows import list_changes

    changes = list_changes(old.document, new.document, facts)
    if not changes.rows:  # only "no change" is worth the time
        try:
            changes.unlisted.extend(_beside_the_text(old, new))
        except Exception:  # pypdf raises errors of every kind on a damaged file
            changes.unlisted.append("The pictures and links were not compared.")
    path.write_text(json.dumps(changes), encoding="utf-8")


def _beside_the_text(old: _Version, new: _Version) -> Iterator[str]:
    """A sentence on the pictures and one on the links, if they may differ."""
    from reader.documents.compare.links import unseen_addresses
    from reader.documents.compare.pictures import checksums_of_pictures

    before, after = checksums_of_pictures(*old), checksums_of_pictures(*new)
    if before is None or after is None:
        yield "The pictures were not compared."
    elif before != after:
        yield "The pictures differ, and are not compared."
    ours, theirs = unseen_addresses(*old), unseen_addresses(*new)
    if ours != theirs:
        example = min(theirs - ours or ours - theirs)
        yield f"The links differ: only one version leads to {clip(example)}."


def _load(folder: Path) -> WordingChanges:
    rows, notes, gaps, unlisted = json.loads((folder / "changes.json").read_bytes())
    changes = [ChangeRow(*row) for row in rows]
    return WordingChanges(changes, from_json(notes), from_json(gaps), unlisted)
