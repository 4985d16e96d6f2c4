"""Operations on documents. `outline`, `pages`, `view` and `verify` are tools, as is `compare/`.

To read a passage, `headings` ranks titles, `sections` picks one, `passages` goes on to paragraphs
and items, and `expansion` adds what they depend on. `near_miss` explains a quote that is false,
`verdicts` lists many, and `evidence/` saves them as a PDF. `lettering` sets its text, and that
of a `text_image`.
"""
