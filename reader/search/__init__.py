"""`search`: in documents the best pages, in tables the cells that hold a value.

`tool` hands each of its `questions` to `in_document`, `in_cells` or `in_folder`. A document's
search has four steps:

    query/    parses what was typed, and plans which terms to look for
    index/    knows where each term stands in one document
    ranking/  scores pages and sentences, or finds every mention
    replies/  cuts excerpts, and words the hits and the advice

A folder's search puts a step before them: `folders/` picks the files that are worth opening, from
the index of all files in `shared/`. `thresholds` has every number that decides a result.
"""
