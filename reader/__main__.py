"""`python -m reader` is the `paged-reader` command."""

from reader.cli import main

main()
