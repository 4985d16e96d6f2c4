"""PDF: the pages are shared among the workers, and one that kills its worker costs no other."""

from contextlib import closing
from pathlib import Path

from reader.documents.reading.draft import Draft, DraftPage, Mark
from reader.errors import WorkerLost
from reader.workspace.jobs import CORES, Job

PAGE_SECONDS = 15
# Each batch opens the file and loads its fonts again; a worker holds a whole batch in memory.
MIN_BATCH, MAX_BATCH = 12, 250


def load(job: Job, path: Path) -> Draft:
    try:
        count, marks = job.run(_survey, path, True, stall=4 * PAGE_SECONDS)
    except WorkerLost:
        count, marks = job.run(_survey, path, False, stall=4 * PAGE_SECONDS)
    job.expect(count, "pages read")
    size = min(max(-(-count // (2 * CORES)), MIN_BATCH), MAX_BATCH)
    batches = [range(start, min(start + size, count)) for start in range(0, count, size)]
    read: dict[int, DraftPage] = {}
    while batches:
        results = job.map(read_batch, [(path, batch) for batch in batches], stall=PAGE_SECONDS)
        again = []
        for batch, result in zip(batches, results, strict=True):
            if isinstance(result, WorkerLost):
                bad = min(result.done, len(batch) - 1)
                read[batch[bad]] = DraftPage((), "failed")
                again += [batch[:bad], batch[bad + 1 :]]
            else:
                read.update(zip(batch, result, strict=True))
        batches = [batch for batch in again if batch]
        job.done = len(read)
    pages = [read[index] for index in range(count)]
    return Draft(pages, [_from_top(mark, pages[mark.page - 1]) for mark in marks])


def _from_top(mark: Mark, page: DraftPage) -> Mark:
    return mark if mark.y is None else mark._replace(y=page.height - mark.y)


def _survey(path: Path, with_bookmarks: bool) -> tuple[int, list[Mark]]:
    from reader.documents.reading.pdf.file import open_pdf, read_bookmarks

    with closing(open_pdf(path)) as pdf:
        return len(pdf), read_bookmarks(pdf) if with_bookmarks else []


def read_batch(path: Path, indexes: range) -> list[DraftPage]:
    from reader.documents.reading.pdf.file import open_pdf
    from reader.documents.reading.pdf.pages import read_page
    from reader.workspace.worker import advance

    pages = []
    with closing(open_pdf(path)) as pdf:
        for index in indexes:
            pages.append(read_page(pdf, index))
            advance()
    return pages
