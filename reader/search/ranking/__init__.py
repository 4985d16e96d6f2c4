"""Which pages and sentences of an indexed document answer a query."""
