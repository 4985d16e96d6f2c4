"""The cross-references inside a document.

`mentions` finds where the text names clauses, and `citations` says whose clauses those are: the
document's own, or a law's. `targets` looks the document's own up among its anchors, and `sheet`
makes the rows.
"""
