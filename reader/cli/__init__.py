"""The command-line door, for people and scripts."""

import io
import os
import sys
from collections.abc import Sequence

from reader.errors import ReaderError


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, and exit with 0, with 1 for a quote that fails, or with 2 on an error."""
    from reader.cli.parser import parse

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        status = options.run(options)
        sys.stdout.flush()
    except ReaderError as error:
        print(error, file=sys.stderr)
        status = 2
    except BrokenPipeError:  # `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    except KeyboardInterrupt:
        status = 130
    sys.exit(status)
