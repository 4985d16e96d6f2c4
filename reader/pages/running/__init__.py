"""Running headers and footers: lines that recur at a page's edge and stand apart from its text.

Leaving a header in costs a few tokens; taking a clause out changes a contract. In doubt, it stays.
`stripping` runs the steps: `edges` picks the lines that may recur, `recurrence` counts them, and
`removal` decides which go. They are kept once each, without their `page_numbers`. `remarks` makes
them searchable, and `leftovers` finds those that stayed in the text.
"""
