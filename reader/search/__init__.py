"""`search`: in documents the best pages, in tables the cells that hold a value."""
