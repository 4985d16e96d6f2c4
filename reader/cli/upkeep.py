"""`index`, `cache` and `token`."""

import sys
from argparse import Namespace

from reader.cli.flags import service_from
from reader.cli.terminal import Progress
from reader.paging.lookalikes import harmless
from reader.phrases import size_in_words
from reader.tools.indexing import index_files
from reader.tools.service import Request
from reader.workspace.quota import stored_in


def index(options: Namespace) -> int:
    """Index the roots. An unreadable file is named, and stops no other."""
    service = service_from(options)
    caller = service.workspace.local_caller(options.roots)
    with Progress() as progress:
        done = service.perform(Request(caller, "index", watcher=progress), index_files)
    for line in (*map(str, done.failures), *done.left_out):
        print(harmless(line), file=sys.stderr)
    print(f"{done.indexed:,} of {done.files:,} files are indexed.")
    return 1 if done.failures else 0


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
