"""What pdfium tells of a file and its pages, with every place turned so that the text is upright.

`file` opens the document. For one page, `characters` gives its text, `objects` what it draws
(with their `clips`), `drawing` the lines, fills and pictures among those, and `annotations`,
`fields` and `xfa` what lies over it. `calls` makes the many calls that this takes cheap.
"""
