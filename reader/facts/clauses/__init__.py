"""The numbered parts of a document's text, which figures, links and terms all lean on.

`divisions` reads their names. `openings` finds where each starts, and `anchors` which of those a
name means and where it ends. `items` finds the lists inside a clause, and `numbering` tells the
numbers that head clauses from those that state something.
How a number may be spelled is in `reader.pages.numbering`.
"""
