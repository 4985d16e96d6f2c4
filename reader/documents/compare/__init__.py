"""compare_files on documents.

`files` compares two documents with their attachments, and `wording` runs the comparison of their
text in a worker. There, `version_text` turns each into its words, without the `layout`, and
`alignment` finds those that are the same. Of the rest, `rewrapping`, `moves` and `references`
explain what is no edit, `changes` names the edits, and `rows` words them. `columns` adds the
cells that moved sideways, and `margin_changes` the changes in the `margins`. Where there is none,
`pictures` and `links` are checked too.
"""
