"""The bundle's entry point. Its arguments are the folders that the user chose."""

import os
import sys

from reader.cli import main

if __name__ == "__main__":
    # A client can put a setting's value into the environment, but cannot leave a flag out.
    flags = ["--no-read-ahead"] if os.environ.get("READ_AHEAD", "").lower() == "false" else []
    main(["serve", *flags, *sys.argv[1:]])
