"""Italian: what contracts and laws say about their own clauses, terms and periods."""

LISTING = "ed?|o"
UP_TO = "a"
ITEM_WORDS = r"cpv\.|comm[ai]|lett\.|lettera"
HEREIN = r"che\sprecede|del\spresente"
LEADS_IN = "[da]e?l|nel|il|e|agli|degli"
COUNTS = "franchi"
PAGE, OUT_OF = r"pagina|pag\.", "di"
