"""From a draft of lines to a document: clean pages and sections, the same for every format.

`compose` shows the steps from a `draft` to a `document`. A document's structure is found here and
nowhere else: `numbering` (clause numbers), `sentences`, `contents`, `folios` (page numbers),
`running` (headers and footers), and the outline from `bookmarks` or by `inference`.
"""
