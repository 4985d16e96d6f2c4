"""The evidence PDF of `verify_quote`: a cover of the verdicts, then the cited pages, highlighted.

`gathering` turns the verdicts into `records`, and has each printed page `photographed` in a worker.
There `writing` then lays the file out, on the sheets of `paper`.

A source's page comes as an image. So it looks as it does in a viewer, with its fields and stamps,
and nothing else of the source can come along: no script, no attachment, no covered text.
"""
