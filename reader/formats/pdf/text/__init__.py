"""From a page's characters to pieces of text, each with its place.

`lines` measures pdfium's lines. `ligatures`, `unseen` (with `visibility`), `struck` and `spelling`
note what they find in one `corrected.CorrectedText`. `gaps` finds where a line holds several cells,
and `pieces` cuts it there and reads each piece with its corrections. `filled` places the
values of a form.
"""
