"""A document with its scans recognised: few pages at a time, and a late one again later.

Each attempt is an entry of the cache. One that left pages for later says when the next is due,
and that starts from its draft. So no page is lost to a busy machine, and none is read twice.
"""

import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import count, cycle
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reader.errors import Pending, WorkerLost
from reader.formats.pdf.ocr import WANTED
from reader.formats.pdf.ocr.engine import OcrEngine
from reader.pages import stored
from reader.pages.document import Document
from reader.workspace.jobs import CORES, Job
from reader.workspace.pickled import Pickled
from reader.workspace.source import Source
from reader.workspace.state import State
from reader.workspace.threads import map_in_threads
from reader.workspace.versions import short_hash

if TYPE_CHECKING:  # workers import this module, and need nothing of paging
    from reader.call import Call
    from reader.formats.pdf.ocr.recognition import RecognisedPage

PAGE_SECONDS, COMPOSE_SECONDS = 180, 120
FIRST_PAUSE, PAUSE_GROWTH = 10, 6  # seconds before a page is tried again, and times as many next
SEAT_SECONDS = 0.02  # between two tries for a seat
MEMORY_SHARE = 0.5  # of the machine's, which recognitions may take together

_WORDS, _DUE = "words.jsonl", "due.txt"


class OcrAttempt(NamedTuple):
    """A document as far as it has been recognised."""

    document: Document
    draft: str | None  # packed, if pages are left
    words: Path | None = None  # the file that `view.word_boxes` reads
    due: float = 0  # when those pages may be tried, in seconds since the epoch


def recognise_scans(
    call: "Call", source: Source, text_layer: OcrAttempt, engine: OcrEngine, patience: float | None
) -> OcrAttempt:
    """The latest attempt, once any that is due has been made.

    With a `patience` in seconds it then gives the one before, marked as running.
    """
    latest, edition = text_layer, f"{text_layer.document.edition}-{engine.name}"
    for number in count():
        if latest.draft is None or time.time() < latest.due:
            break
        pause = FIRST_PAUSE * PAUSE_GROWTH**number
        build = partial(_attempt, call.workspace.state, source, engine, latest, edition, pause)
        try:
            latest = call.cached(source, f"ocr-{edition}-{number}", build, _load, patience=patience)
        except Pending:
            if patience is None:
                raise
            return latest._replace(document=replace(latest.document, ocr="running"))
    return latest


def _load(folder: Path) -> OcrAttempt:
    return OcrAttempt(*stored.load(folder), folder / _WORDS, float((folder / _DUE).read_bytes()))


def _attempt(
    state: State,
    source: Source,
    engine: OcrEngine,
    before: OcrAttempt,
    edition: str,
    pause: float,
    folder: Path,
    job: Job,
) -> None:
    """Recognises the pages that the attempt before has left, and stores the next one."""
    numbers = [page.number for page in before.document.unread if page.state in WANTED]
    seats = _count_seats(engine)

    def recognise(number: int) -> "Pickled[RecognisedPage | None] | None":
        """None if the worker was lost, which leaves the page for the next attempt."""
        with _seat(state.prepare(state.locks), seats), suppress(WorkerLost):
            return job.run(_recognise, source.path, number, engine, stall=PAGE_SECONDS)
        return None

    job.expect(len(numbers), "scanned pages recognised")
    outcomes = dict(zip(numbers, map_in_threads(recognise, numbers, seats), strict=True))
    done = {number: outcome for number, outcome in outcomes.items() if outcome is not None}
    late = sorted(outcomes.keys() - done.keys())
    (folder / _WORDS).touch()
    if before.words:
        shutil.copyfile(before.words, folder / _WORDS)
    job.run(_compose, before.draft, done, late, edition, folder, stall=COMPOSE_SECONDS)
    (folder / _DUE).write_text(str(time.time() + pause), "ascii")


def _count_seats(engine: OcrEngine) -> int:
    """How many pages may be recognised at once: one on each core, as far as memory allows."""
    import psutil

    return max(min(CORES, int(MEMORY_SHARE * psutil.virtual_memory().total / engine.memory)), 1)


@contextmanager
def _seat(locks: Path, seats: int) -> Iterator[None]:
    """Waits for a seat. They are lock files, which all processes on the state folder share."""
    from filelock import FileLock, Timeout

    # Whoever leaves a seat queues behind the one who waits here, so a long file shuts out no other.
    with FileLock(locks / "ocr-queue"):
        for seat in cycle([FileLock(locks / f"ocr-seat-{number}") for number in range(seats)]):
            with suppress(Timeout):
                seat.acquire(blocking=False)
                break
            time.sleep(SEAT_SECONDS / seats)
    try:
        yield
    finally:
        seat.release()


def _recognise(path: Path, number: int, engine: OcrEngine) -> "Pickled[RecognisedPage | None]":
    from reader.formats.pdf.ocr.recognition import recognise_page
    from reader.workspace.worker import advance

    recognised = recognise_page(path, number, engine)
    advance()
    return Pickled(recognised)


def _compose(
    packed: str,
    outcomes: "dict[int, Pickled[RecognisedPage | None]]",
    late: Sequence[int],
    edition: str,
    folder: Path,
) -> None:
    from reader.formats.pdf.ocr.recognition import with_recognised
    from reader.formats.pdf.view.word_boxes import append_boxes
    from reader.pages.compose import compose

    pages = {}
    for number, outcome in outcomes.items():
        if recognised := outcome.open():
            pages[number] = recognised.page
            append_boxes(folder / _WORDS, number, recognised.boxes)
    draft = with_recognised(stored.unpack(packed), pages)
    if late:
        document = compose(draft, f"{edition}-without-{short_hash(str(late).encode(), 8)}")
        stored.save(folder, replace(document, ocr="postponed"), draft)
    else:
        stored.save(folder, replace(compose(draft, edition), ocr="done"))
