"""PDF: the pages are shared among the workers, and one that kills its worker costs no other."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from reader.errors import WorkerLost
from reader.formats.pdf.page_breaks import without_clipped_copies
from reader.formats.pdf.survey import Layers, Survey, attachment_names
from reader.pages.draft import Draft, Drafter, DraftPage, Mark
from reader.workspace.jobs import CORES, Job
from reader.workspace.pickled import Pickled

OPEN_SECONDS, PAGE_SECONDS = 40, 12
# Each batch walks the page tree and loads the fonts again; a worker holds a whole batch in memory.
MIN_BATCH, MAX_BATCH = 12, 1000
LAST_ROUND = 3 * MIN_BATCH  # pages for each worker: fewer are shared out all at once
# Reporting each page would wake the server hundreds of times a second, on a core that is needed.
REPORT_PAGES, REPORT_SECONDS = 16, 0.1


def read_whole(path: Path) -> Draft:
    """Every page as one batch, in the worker that calls it."""
    count, layers, attached = _survey(path)
    read = {range(count): _read_batch(path, range(count), layers)}
    return _assemble(read, _read_marks(path), attached)


def load(job: Job, path: Path) -> Drafter:
    """Reads every page in the workers, and gives the function that puts them together."""
    started = time.monotonic()
    count, layers, attached = job.run(_survey, path, stall=OPEN_SECONDS)
    # Each task opens the file again, which is slow if it is damaged or the machine is busy.
    stall = PAGE_SECONDS + 2 * (time.monotonic() - started)
    job.expect(count, "pages read")
    batches = _share(count)
    tasks = [*((_read_batch, path, batch, layers) for batch in batches), (_read_marks, path)]
    *results, marks = job.map(_perform, tasks, stall=stall)
    read: dict[range, Pickled[list[DraftPage]]] = {}
    while batches:
        again = []
        for batch, result in zip(batches, results, strict=True):
            if not isinstance(result, WorkerLost):
                read[batch] = result
            elif count == 1:
                raise result
            elif len(batch) == 1:
                read[batch] = Pickled([DraftPage((), "failed")])
            else:
                again += _retries(batch, result.done)
        job.done = sum(map(len, read))
        batches = again
        results = job.map(_read_batch, [(path, batch, layers) for batch in batches], stall=stall)
    return partial(_assemble, read, [] if isinstance(marks, WorkerLost) else marks, attached)


def _retries(batch: range, reported: int) -> list[range]:
    """The batches in which to read again one whose worker was lost after `reported` pages.

    One of the pages since that report is to blame, or none, so each of those is tried alone.
    """
    first = min(reported, len(batch) - 1)
    suspects = [range(index, index + 1) for index in batch[first : first + REPORT_PAGES]]
    others = batch[:first], batch[first + REPORT_PAGES :]
    return [*suspects, *filter(None, others)]


def _assemble(
    read: dict[range, Pickled[list[DraftPage]]], marks: Sequence[Mark], attached: list[str]
) -> Draft:
    by_index = {
        index: page
        for batch, pickled in read.items()
        for index, page in zip(batch, pickled.open(), strict=True)
    }
    pages = without_clipped_copies([by_index[index] for index in range(len(by_index))])
    names = attachment_names(attached + [name for page in pages for name in page.attached])
    return Draft(pages, [_from_top(m, pages[m.page - 1]) for m in marks], attachments=names)


def _share(count: int) -> list[range]:
    """Workers take pages in turn, so that a stretch of heavy pages falls on all of them.

    Batches shrink towards the end, so that a worker on a busy core keeps no other waiting.
    """
    workers = max(min(CORES, count // MIN_BATCH), 1)
    batches, start = [], 0
    while left := count - start:
        few = workers == 1 or left < LAST_ROUND * workers
        end = start + min(left if few else 2 * left // 3, workers * MAX_BATCH)
        batches += [range(first, end, workers) for first in range(start, min(start + workers, end))]
        start = end
    return batches


def _from_top(mark: Mark, page: DraftPage) -> Mark:
    """The bookmark with its height measured from the top of its page, as a line's is."""
    return mark if mark.y is None else mark._replace(y=page.height - mark.y)


def _perform(task: Callable[..., Any], *arguments: Any) -> Any:
    """Runs any task, so that one `map` reads the bookmarks beside the pages."""
    return task(*arguments)


def _survey(path: Path) -> Survey:
    from reader.formats.pdf.source.file import find_layers, open_pdf, read_attached

    with closing(open_pdf(path)) as pdf:
        return Survey(len(pdf), find_layers(path), read_attached(pdf))


def _read_marks(path: Path) -> list[Mark]:
    from reader.formats.pdf.source.file import open_pdf, read_bookmarks

    with closing(open_pdf(path)) as pdf:
        return read_bookmarks(pdf)


def _read_batch(path: Path, indexes: range, layers: Layers) -> Pickled[list[DraftPage]]:
    from reader.formats.pdf.pages import PdfFile, read_page
    from reader.formats.pdf.source.file import open_pdf
    from reader.formats.pdf.text.ligatures import Ligatures
    from reader.workspace.worker import advance

    pages: list[DraftPage] = []
    reported, when = 0, time.monotonic()
    with closing(open_pdf(path)) as pdf, closing(Ligatures(path)) as ligatures:
        file = PdfFile(pdf, layers, ligatures)
        for index in indexes:
            pages.append(read_page(file, index))
            if len(pages) - reported == REPORT_PAGES or time.monotonic() - when > REPORT_SECONDS:
                advance(len(pages) - reported)
                reported, when = len(pages), time.monotonic()
    advance(len(pages) - reported)
    return Pickled(pages)
