"""`index`, `cache` and `token`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from reader.cli.flags import service_from
from reader.phrases import size_in_words
from reader.tools.indexing import index_files
from reader.workspace.quota import stored_in


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    from tqdm import tqdm

    with tqdm(unit="file", disable=None) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show


def index(options: Namespace) -> int:
    """Index the roots. An unreadable file is named, and stops no other."""
    service = service_from(options)
    caller = service.workspace.local_caller(options.roots)
    with progress_bar() as show:
        count, failures = index_files(service, caller, show)
    for error in failures:
        print(error, file=sys.stderr)
    print(f"{count - len(failures):,} of {count:,} files are indexed.")
    return 1 if failures else 0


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
