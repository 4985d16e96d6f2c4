"""What a document's text states, found by patterns.

`prose` joins the pages into one text, and `clauses/` finds the numbered parts in it. From those,
`figures/`, `links/` and `terms/` each make a sheet, and `cross_references` gathers what a passage
depends on. The sizes and counts that the rules go by are in `thresholds`.
"""
