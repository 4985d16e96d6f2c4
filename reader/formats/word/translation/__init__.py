"""Other formats, translated into a Word body and then read as one.

So hidden, struck and raised text, lists, notes and tables follow one set of rules in `.doc`,
`.odt`, `.pptx`, RTF, web pages, mails, and the files that a Word file embeds.

    writer      builds the body
    html, css   write a web page to it, and `rtf` an RTF file
    columns     finds a table's columns from its cells' edges
    forms       says what the form fields of `.doc` and RTF show
    files       tells which of those some bytes are
    drafts      reads what was written
"""
