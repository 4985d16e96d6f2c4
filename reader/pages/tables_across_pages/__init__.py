"""A document's tables, made of the parts that its pages hold.

`joining` walks the pages. It asks `continuation` whether a part's rows and columns go on from a
table, and `page_break` whether the text between them allows it. `spans` then finds the rows in the
pages' final text.
"""

from reader.pages.tables_across_pages.continuation import may_continue
from reader.pages.tables_across_pages.joining import join_tables
from reader.pages.tables_across_pages.spans import declared_tables, placed_tables

__all__ = ["declared_tables", "join_tables", "may_continue", "placed_tables"]
