"""The bundle's entry point. Its arguments are the folders that the user chose."""

import sys

from reader.cli import main

if __name__ == "__main__":
    main(["serve", *sys.argv[1:]])
