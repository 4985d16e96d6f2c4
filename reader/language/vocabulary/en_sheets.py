"""English in tables. Patterns are matched against folded text."""

# The labels of rows that are no entries. A label is evidence, and never proof.
SURE_TOTALS = (  # never the name of anything else
    "(?:sub|grand)[- ]?totals?|totals|(?:overall|page|account|invoice|running|daily|monthly) total"
    "|total (?:amount|due|payable|debits?|credits?|transactions)"
)
TOTALS = r"total|tot\.?|sum"
CATEGORY_TOTALS = "^total"  # may be one of a column's values, beside "Men" and "Women"
PART_TOTALS = "sub[- ]?totals?|page total|total (?:of |for )?(?:this )?page"  # the table goes on
BALANCES = (
    "(?:(?:opening|closing|initial|final|beginning|starting|start|ending|end|previous|prior|new"
    "|old|current|available|ledger|account|statement) )?balance"
    "(?: (?:forward|due|at (?:the )?(?:start|beginning|end)(?: of (?:the )?[a-z]+)?))?"
    "|(?:(?:balance|amount|total) )?(?:(?:brought|carried) (?:forward|down|over)|[bc]/[fd](?:wd)?)"
)
OPENINGS = r"opening|initial|begin|start|previous|prior|old|brought|b/[fd]"  # among balances
CARRIES = "carry[- ]?(?:over|forward)"  # a balance, or an ordinary entry
# What is worked out from totals.
RESULTS = (
    "net|gross|(?:net|gross|operating) (?:amount|income|profit|loss|result|margin|change|pay)"
    "|profit|loss|surplus|deficit|result|difference|variance|ebit(?:da)?|turnovers?|average|mean"
    "|(?:amount|now) (?:due|payable)|to pay|remainder|remaining|outstanding|count"
    "|(?:min|max)(?:imum)?|number of|(?:prior|previous|last) year"
)
NET_OR_GROSS = "net|gross"  # the last word of such a label
TAXES = "vat|gst|hst|(?:sales )?tax(?: rate)?|taxable|tax base"
# What else stands between an invoice's net total and the amount to pay.
ADJUSTMENTS = (
    "discount|rebate|deposit|advance|paid|payments?|prepayment|shipping|s ?& ?h|freight|postage"
    "|delivery|handling|rounding|less|plus|retention|tip"
)
BREAKDOWNS = "of which|thereof"
# Words after a label that leave it the same label: "Total incl. VAT", "Balance as of 31.03.".
QUALIFIERS = "as|at|of|on|in|to|per|from|page|previous|next|last|year|incl|excl|net|gross|vat|tax"
# Of a form, where they stand without a colon.
FIELDS = "^(?:name|employee|department|customer|client|project|period|month|year|account|purpose)$"
PAGE_MARKS = r"\bpage \d|continued\)?$|cont'?d\b"  # beside a header that is printed again

# The names of columns.
DATE_NAMES = r"\bdate\b"
NUMBERING_NAMES = r"\b(?:pos|position|no|ref|id|code|version)\.?$|^(?:article|item|account)$|^code "
PARTY_NAMES = r"suppl|vendor|compan|custom|client|firm|brand|payee|merchant|name"
TEXT_NAMES = "descr|text|detail|narrat|memo"
AMOUNT_NAMES = r"amount|total|price|cost|value"
DURATION_NAMES = r"\b(?:hours|hrs|duration|overtime|break|worked|time spent)\b"
CLOCK_NAMES = r"\b(?:start|begin|end|from|to|in|out|open|opening)\b"  # even beside those

# The two sides of an account, debit first: as a column's cells or name, and after an amount.
SIDES = "d/c dr/cr db/cr dbit/crdt debit/credit debits/credits out/in expense/income -/+"
SIDE_MARKS = "DR/CR Dr/Cr D/C"

# One of them is in every label of a total or a balance, as it is written.
TOTAL_STEMS = "tot sum balance forward b/f c/f"

# The names of sheets that hold no data.
FRONT_MATTER = (
    r"read.?me|\bnotes?\b|contents|\bindex\b|cover|\binfos?\b|informations?\b"
    r"|\bdoc(?:umentation)?\b|metadat|instructions"
)
