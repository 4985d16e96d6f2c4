"""Every tolerance by which the parts of a table are joined over a page break, with its unit."""

# Which parts are tried (joining.py)
LAST_TABLES = 3  # tables at the end of a page that may go on
FIRST_PARTS = 4  # tables at the start of the next that may be their rest
SAME_HEIGHT = 1  # points by which a running header may move from page to page
CARRY_ROWS = 2  # rows before a break, one of which may carry a sum over it

# Amounts outside the tables (spans.py)
SAME_LINE = 3  # points between the baselines of an amount and of its line

# Columns and rows (continuation.py)
COLUMN_DRIFT = 4  # points by which a column's edge may move from page to page
LEVEL_COLUMNS = 0.66  # share of a headerless part's columns that stay in place, at least
COLUMNS_TO_MERGE = 4  # columns of a part, from which two may fall into one of the table's
MOST_HEADER_ROWS = 6  # rows
SAME_HEADER = 0.75  # share of a header's names that come again, from which it is the same
SEQUEL_COLUMNS = 3  # columns of a table that is named as the possible rest of another, at least
RECENT_ROWS = 12  # rows before a break that show what each column holds
FIGURE_COLUMN = 0.7  # share of figures, over which a column holds figures
PLACEHOLDER_LENGTH = 3  # characters of a text like "n/a" among figures, at most
CARRY_LENGTH = 110  # characters of a row that carries a sum, at most
ENTRY_FIGURES = 3  # figures of an entry: its date, its sum and the balance
LONG_TABLE = 16  # rows, over which a table without group headings is taken to have none
SAME_SIZE = 0.2  # points by which the type of one cell's lines may differ
REST_GAP = 4  # type sizes between the end of a cell and the row under it, at most

# The text between two parts (page_break.py)
MOST_MARGIN_LINES = 16  # lines of a page's head, or of its foot
CONTINUED_ABOVE = 3  # lines above a part, where it may say "continued"
CONTINUED_BELOW = 2  # lines under a part, likewise
FOOTER_START = 0.86  # share of the page's height, below which a line is a footer
FULL_PAGE = 0.7  # share of the page's height, past which a table has filled its page
FOOTNOTE_SIZE = 0.9  # times the table's size, up to which a line under it is a footnote
TITLE_SIZE = 1.1  # times the table's size, over which a line above it is a title
LINES_UNDER_CARRY = 3  # lines of text under a part that carries a sum on, at most
LINES_OVER_HEADER = 3  # new lines above a repeated header, after a full page, at most
