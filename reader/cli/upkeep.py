"""`index`, `cache` and `token`."""

import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor, as_completed

from reader.cli.settings import service_from
from reader.cli.terminal import printable
from reader.errors import ReaderError
from reader.tools.files import readable, size_in_words
from reader.tools.service import Request
from reader.workspace.jobs import CORES
from reader.workspace.quota import stored_in
from reader.workspace.roots import File


def index(options: Namespace) -> int:
    """One unreadable file is named and stops no other."""
    from tqdm import tqdm

    service = service_from(options)
    caller = service.workspace.local_caller(options.roots)
    files = readable(caller.roots.files())

    def read(file: File) -> None:
        # A search reads every sheet of a table, and both the text and the index of a document.
        request = Request(caller, "search", {"file": file.name, "query": "index", "limit": 1})
        service.result(request, lambda *_: None)

    failures = 0
    threads = ThreadPoolExecutor(CORES)
    try:
        readings = as_completed([threads.submit(read, file) for file in files])
        for reading in tqdm(readings, total=len(files), unit="file", disable=None):
            if isinstance(error := reading.exception(), ReaderError):
                failures += 1
                tqdm.write(printable(str(error)), file=sys.stderr)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
    print(f"{len(files) - failures:,} of {len(files):,} files are indexed.")
    return int(failures > 0)


def cache(options: Namespace) -> None:
    workspace = service_from(options).workspace
    if options.clear or options.action == "clear":
        workspace.quota.clear()
    print(f"state folder: {workspace.state.folder}")
    for name, part in (("cache", workspace.state.cache), ("spills", workspace.state.spills)):
        items = stored_in(part)
        print(f"{name}: {len(items):,} ({size_in_words(sum(item.size for item in items))})")
    print(f"quota: {size_in_words(workspace.quota.limit)}")


def token(options: Namespace) -> None:
    from reader.server.config import ConfigFile

    print(ConfigFile(options.config).add_token(options.caller))
    print(f"Shown only now: {options.config} holds its hash.", file=sys.stderr)
