"""English words of tables in documents. All are folded."""

# What opens the title of a table or a figure, before its number.
CAPTIONS = r"table|tab\.|exhibit|figure|fig\.|chart"
# The whole label, without figures or signs, of a line that takes a sum over a page break.
CARRIED = (
    r"(?:(?:balance|total|sub ?total|amount) )?(?:(?:brought|carried) (?:forward|over|fwd|down)"
    r"|[bc] ?f(?:wd)?|carry ?(?:over|forward))(?: (?:from|to)(?: previous| next)? page)?"
    r"|balance forward|page (?:sub ?)?total|(?:sub ?)?total (?:of |for )?(?:this )?page"
)
CONTINUED = r"\b(?:continued|cont'd|continuation)\b"  # beside a table that goes on
CLOSING = r"\b(?:closing|ending|final|new) balance|^(?:grand )?total\b"  # in a table's last row
PAGE_NUMBERS = r"\b(?:page|p\.|sheet) ?\d+(?: ?(?:/|of) ?\d+)?|^\W*\d+(?: ?/ ?\d+)?\W*$"
# How a table says in what its figures are counted.
UNITS = (
    r"\b(?:in|of) (?:\S+ )?(?:thousands|millions|billions)\b|\((?:thousands|millions|billions)\b"
    r"|[$€£] ?(?:m|mn|bn|k|million|thousand)s?\b|(?:[$€£(]|\b[a-z]{3} )'?000'?s?\b"
    r"|\b(?:k|t|m)(?:chf|eur|usd)\b"
    r"|\b(?:chf|eur|usd|gbp) (?:m|mn|bn|millions?|thousands?|1[,' ]?000)\b"
)
