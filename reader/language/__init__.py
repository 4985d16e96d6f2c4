"""How people spell words, numbers and dates. No module here reads a file."""
