"""The thresholds of the rules that read a sheet, in the order of the steps.

A line is a row that is not blank, and its width is its number of filled cells. A share is from 0
to 1. What is refused as too big is in `limits`.
"""

# == Splitting a sheet: how much of it is looked at

SMALL_SHEET_CELLS = 20_000  # up to here every line is looked at; beyond, only some
MAX_STACKED_TABLES = 200  # on one sheet
MAX_SUSPECT_ROWS = 600  # rows of words that are tried as a later header
LINES_AROUND_SUSPECT = 6  # above and below each of them, in a big sheet
SUSPECT_ROWS_AFTER_BLANK = 3  # a title or two may come before the header
MAX_SIDE_CUTS = 30  # columns that are tried as the start of a table beside another
SIDE_SEARCHED_LINES = 60  # at each end of a table beside another

# == Splitting a sheet: stacked tables

MAX_TITLE_LINES = 5  # over a later table's header
MIN_UPPER_TABLE_LINES = 2  # are never taken for titles of the next table
LINES_TO_REPEATED_HEADER = 3  # from a title down to the header that comes again
PAGE_BREAK_LINES = 2  # above a repeated header's titles, where a page's total or number may stand
MIN_DISTINCT_NAMES = 2  # in a later header
MIN_DISTINCT_NAMES_IF_WIDE = 3  # in one that has more cells than this
MIN_TEXT_TABLE_NAMES = 3  # in the header of a later table that has no values
MIN_NAMED_SHARE = 0.6  # of a later table's columns
MANY_VALUE_COLUMNS = 3  # names over this many are one more sign of a header
MIN_SIGNS_AFTER_BLANK = 2  # that a line is a header, if a blank row comes before it
MIN_SIGNS_WITHOUT_BLANK = 3  # and if none does
NEAR_YEARS = 2  # a later header's years are at most this far from those of the first
ENTRY_SEARCH_LINES = 9  # under a line of names in a preamble
MIN_TABLE_ENTRIES = 3  # make a table of a preamble
MIN_AMOUNT_TABLE_ENTRIES = 2  # do so if the header names an amount
OPENING_LINES = 3  # the first lines of a table's body, which stand for the rest

# == Splitting a sheet: tables side by side

MIN_COLUMNS_WITHOUT_SPACER = 4  # a label and an amount on each side
MAX_MISSING_ROWS = 2  # that a side may lack beside the other, and still be without gaps
MIN_OVERHANG_LINES = 3  # by which a list of texts outruns the table to its left

# == Layout: how much is looked at

SEARCHED_LINES = 150  # at each end of a table, for its header and its footnotes
SEARCHED_CELLS = 50_000  # cuts those lines down in a very wide table
MIN_SEARCHED_LINES = 25  # however wide it is
LOOKAHEAD_LINES = 30  # under a line, show what its columns hold
NEAR_LINES = 5  # do so where another table may soon follow

# == Layout: where the table starts

FORM_FIELD_SHARE = 2 / 3  # of a line's cells; more of them in fields make it a form's
MAX_KEYED_WIDTH = 3  # cells, of a line like `Account: | 1234 | CHF`
MAX_REMARK_SHARE = 0.25  # of the lines of a one-column table; fewer have a second cell
PREAMBLE_WIDTH_SHARE = 0.5  # of the table's width; a line no wider is above the table
NARROW_BLOCK_WIDTH = 2  # cells: a key and its value
BRIEF_BLOCK_LINES = 5  # of details, over the real table
BRIEF_SUMMARY_LINES = 3  # of figures, over the real table
MIN_FORM_LINES = 3  # of words alone, over dated entries

# == Layout: the header

MAX_HEADER_ROWS = 6  # a header that would reach this many is one row, over rows of details
MIN_DETAIL_ROWS = 5  # between a time series' names and its data; fewer are rows of the header
MAX_NAME_LENGTH = 40  # characters; a longer text over the header is a title
MIN_NAMES = 3  # cells that make a line of words look like a header by itself
MIN_SERIES_LENGTH = 3  # evenly spaced numbers that name columns
MAX_SERIES_DIGITS = 9  # of each; longer numbers are codes

# == Layout: footnotes

MIN_FULL_WIDTH = 3  # cells, of a line that shows what the columns hold
MAX_FOOTNOTE_WIDTH = 3  # cells
FOOTNOTE_WIDTH_SHARE = 0.5  # of the table's width; a last line no wider may be a footnote
PHRASE_WORDS = 3  # or more make a phrase
EXPLANATION_WORDS = 4  # or more, after a footnote's number
SENTENCE_WORDS = 7  # or more make a sentence
FOOTNOTE_LENGTH_RATIO = 1.5  # times the longest label above; a longer sentence is a footnote

# == Columns: types

MIN_TYPED_SHARE = 0.5  # of a column's filled cells, less the likes of `n/a`, fit its type
AMOUNTS_PER_CODE = 20  # more amounts than this for each code like `007` keep a column numeric
DATE_SHAPES_PER_DATE = 1.25  # more cells shaped like a date for each real one are codes
SERIAL_DAYS = (25_569, 60_000)  # a spreadsheet's counts of days that are likely dates: 1970-2064
MAX_DECIMALS = 9  # a column with more has no fixed number of them
REPETITIVE_SHARE = 0.2  # distinct cells among all; below it, only the distinct ones are checked

# == Columns: labels that stand once for a group of rows

MAX_GROUP_LEVELS = 4  # columns, from the left
MIN_EMPTY_SHARE = 0.25  # of all rows, in a column of groups
MIN_UNLABELLED_SHARE = 1 / 3  # of the rows with figures

# == What labels and names say

MAX_LABEL_LENGTH = 90  # characters; a longer text is a description
MAX_LABELS_KEPT = 20_000  # distinct labels of totals, in one column
MAX_INLINE_AMOUNT_LENGTH = 29  # characters after the colon of `Total: 12.50`
MAX_SIDE_VALUES = 20  # distinct cells in a column of sides or of currencies

# == Doubts about the table that was read

MAX_SHIFTED_SHARE = 0.5  # of the rows; if more have a cell past the header, it is a column
MIN_SECOND_HEADER_NAMES = 2  # words in columns of values
