"""The thresholds by which a Word file is read."""

# Text that is not seen

ALIKE = 24  # of 255, in each of red, green and blue: closer colours are not told apart
TINY = 4  # points: smaller type cannot be read
LEGIBLE_WIDTH = 50  # per cent of the usual width: narrower type counts as that much smaller
LEAST_BACKDROP = 14  # points high: a lower shape is a rule, over which no light text shows

# Text above the line

LIFT = 2  # points above the baseline, from which text is raised
LONGEST_MARK = 12  # characters of superscript: more is small print
LONGEST_LIFTED = 3  # characters of raised text: converters also lift ordinary words a little

# Tables

SLIVER = 12  # points: cells whose left edges are closer than this are of one column
LEAST_DATA = 2  # filled rows, and filled cells in one of them, that a table of data has

# Headers and footers

PAGE_NUMBER_DIGITS = 3  # a header that is only a figure of no more digits says nothing

# A page with more characters than this, and than so many times the fullest before it, is several
# pages whose breaks were not stored. No page at all holds the last figure.
FULL_PAGE, FULLER_PAGE, OVERFULL_PAGE = 5_000, 2, 12_000
