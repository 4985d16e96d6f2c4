"""The terms that a document defines.

`quoted` and `unquoted` find the places that seem to give a term its meaning, each as a
`candidate.TermCandidate`. `definitions` keeps those that are terms, with the help of `uses`, and
`extents` says where each definition ends. `sheet` makes the rows.
"""
