"""What a document states, as rows: its figures and its cross-references."""
