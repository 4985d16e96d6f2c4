"""From what was typed to the terms that a search looks for."""
