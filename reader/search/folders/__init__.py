"""A search of many files: which of them are worth opening, and what each has."""
