"""The commands that run a tool."""

import io
import sys
from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from reader.cli.flags import arguments_from, roots_for, service_from
from reader.cli.parser import COMMANDS, ROW_COMMANDS
from reader.cli.terminal import Progress, printable
from reader.errors import ReaderError
from reader.paging.bodies.body import ReplyFormat
from reader.paging.budget import Budget
from reader.paging.envelope import whole_reply
from reader.paging.pager import body_of
from reader.paging.queries import StoredQuery
from reader.paging.reply import Reply
from reader.paging.results import Result
from reader.tools.output import new_file
from reader.tools.service import Request, Service
from reader.workspace.references import read_reference


def run_tool(options: Namespace) -> int:
    service = service_from(options)
    arguments = arguments_from(options)
    roots = roots_for(options, arguments, service.workspace.state)
    with Progress() as progress:
        request = Request(
            service.workspace.local_caller(roots),
            COMMANDS[options.command].tool,
            arguments,
            watcher=progress,
        )
        if options.command == "view":
            reply = service.reply(request)
            progress.close()
            _save_picture(reply, request, options)
            return 0
        if options.command in ROW_COMMANDS and _wants_rows_alone(options):
            from reader.cli.rows import write_rows

            service.result(request, progress.then(partial(write_rows, options, request)))
        elif getattr(options, "all", False):
            show = partial(_print_whole, service.budget, options.format or "text")
            service.result(request, progress.then(show))
        else:
            return _print_reply(service, request, options, progress)
    return 0


def _wants_rows_alone(options: Namespace) -> bool:
    """Whether the rows go to a script, a file or a terminal's table, and not into a reply."""
    if options.output or options.format in ("jsonl", "csv"):
        return True
    return options.format is None and (options.all or (sys.stdout.isatty() and not options.save_as))


def _print_reply(service: Service, request: Request, options: Namespace, progress: Progress) -> int:
    reply = service.reply(
        replace(request, arguments={**request.arguments, "format": options.format})
    )
    progress.close()
    print(printable(reply.text))
    if reply.next_cursor and sys.stderr.isatty():
        print(f"Next part: paged-reader more {reply.next_cursor}", file=sys.stderr)
    return 1 if reply.verified is False else 0


def _print_whole(budget: Budget, format: ReplyFormat, query: StoredQuery, result: Result) -> None:
    print(printable(whole_reply(body_of(result, budget, depth=sys.maxsize), query.id, format)))


def _save_picture(reply: Reply, request: Request, options: Namespace) -> None:
    assert reply.image and reply.image_type and reply.ref
    path = options.output or _picture_name(reply.ref)
    if path.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise ReaderError(f"{path} must end in .png or .jpg.")
    from PIL import Image

    with new_file(path, request, options.force) as draft:
        kind = "PNG" if path.suffix.lower() == ".png" else "JPEG"
        Image.open(io.BytesIO(reply.image)).convert("RGB").save(draft, kind)
    print(f"{printable(reply.text)}\nSaved as {path}")


def _picture_name(ref: str) -> Path:
    """A name like `lease-page-3.png`. A member's page is named after the member."""
    reference = read_reference(ref)
    innermost = (reference.name, *reference.place.members)[-1]
    return Path(f"{Path(innermost).stem}-page-{reference.place.page}.png")
