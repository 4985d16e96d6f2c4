"""English: what contracts and laws say about their own clauses, terms and periods."""

LISTING = "and/or|and|or|&"  # joins the last two of a list
UP_TO = "to|through"  # joins the ends of a range
# Names a part of a clause, before its letter or number.
ITEM_WORDS = r"par\.|(?:sub-?)?paragraphs?\b|points?|items?"
HEREIN = r"above|below|hereof|of\sthis"  # after an item's letter, makes it a mention
# A line that ends in one of these goes on in the next, so that one is no heading.
LEADS_IN = (
    "in|of|to|under|this|and|or|with|by|on|as|see|per|the|that|including|from|at"
    "|IN|OF|TO|UNDER|THIS|AND|OR|See"
)
# After a number, shows that it counts something, as a unit of time does.
COUNTS = r"(?:business|calendar)\s+(?:day|week|month|quarter|year)s?"
PAGE, OUT_OF = r"page|p\.", "of"  # "Page 2 of 9"
