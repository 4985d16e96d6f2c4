"""The steps of a row query. Each takes a Selection and gives a narrower or a wider one."""
