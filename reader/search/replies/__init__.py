"""What a search shows: excerpts, hits, and advice on what it did not find."""
