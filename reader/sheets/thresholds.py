"""The thresholds of the rules that read a sheet, in the order of the steps.

A line is a row that is not blank, and its width is its number of filled cells. A share is from 0
to 1. What is refused as too big is in `limits`.
"""

# == Splitting a sheet: how much of it is looked at

SMALL_SHEET_CELLS = 20_000  # up to here every line is looked at; beyond, only some
MAX_CANDIDATE_ROWS = 600  # rows of words that are tried as a header, beside those after a blank row
LINES_AROUND_CANDIDATE = 6  # above and below each of them, in a big sheet
CANDIDATE_ROWS_AFTER_BLANK = 3  # a title or two may come before the header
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
MAX_CLOSING_LINES = 5  # totals, balances and footers, under a header that has no entries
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
MAX_INLINE_AMOUNT_LENGTH = 29  # characters after the colon of `Total: 12.50`
MAX_SIDE_VALUES = 20  # distinct cells in a column of sides or of currencies

# == Entries: how much is looked at. What is not looked at is counted, and then audited.

SHORT_TABLE_ROWS = 300  # up to here every row is read; so many also show what a table is like
UNDATED_TABLE_CELLS = 60_000  # and up to here if it has no dates, since any row may be a subtotal
FIRST_ROWS = 40  # of a longer table are read, with its odd rows
LAST_ROWS = 15
MANY_ODD_ROWS = 1_000  # more rows that lack a cell or have a weak label are no rarity
LABEL_CELLS = 2  # the first texts of a row, which may be any label
INDEXED_COLUMNS = 3  # in which a run is looked for wherever it may start
NEAREST_BREAKS = 4  # how many totals or blank rows back a rounded total may reach
MAX_SINGLE_SUSPECTS = 20  # rows that are tried, one by one, as the reason why a total is off

# == Entries: what a table is like

MIN_RISING_NUMBERS = 5  # whole numbers that only rise number the rows
MIN_REPEATING_CODES = 10  # whole numbers that mostly repeat the last are codes
MIN_CATEGORY_ROWS = 5  # rows, and most of the table, with the text Total make it a category
MAX_BLANK_SHARE = 2 / 3  # of the rows; if more follow a blank row, it sets none apart
MAX_TOTALS_SHARE = 0.7  # of the rows; if more have one kind of formula, that makes the entries
MIN_ENTRY_PEERS = 5  # rows of one look that do not add up, for each that does so by chance
MAX_BLOCK_ROWS = 12  # under a total: an invoice's closing lines, or memo lines
MAX_MEMO_CELLS = 2  # under a column's total, on rows that are entries in other columns
MAX_TAX_RATE = 0.3

# == Entries: how unlikely a sum must be as chance, in bits, by the looks of its row

ANNOUNCED_BITS = 1  # it is called a total, or has figures alone
RECONCILING_BITS = 3  # a total that adds up once some rows are taken in or left out
STANDING_OUT_BITS = 4  # it lacks most cells, is bold, follows a blank row or is called a result
ODD_BITS = 8  # it lacks a cell, or has a weak label
ORDINARY_BITS = 11  # it looks like any row
CHAIN_BITS = 16  # several such rows together, whose runs adjoin or nest
SHORT_RUN_BITS = 18  # one that adds up only two rows, or rows that start anywhere
BOOKING_BITS = 24  # it has a date and a text
FOOT_BITS = 7  # fewer are asked of the last row, if it adds up all the others
MIN_SIGNIFICANT_RUN = 3  # figures; the sum of two is often chance

MISS_BITS = 3  # are lost by one figure of the row that does not add up, and less by each further
TOLERATED_MISS_BITS = 2  # at most, if the row looks like a total
MAX_ROUNDED_BITS = 9  # of a sum that fits only but for rounding
ROUND_FIGURE_BITS = 5  # at most, for the zeros at the end of a figure
MAX_ROUNDING_SHARE = 0.002  # of a total, by which rounding may move it
TOWERING_SHARE = 0.25  # of a bare last row, by which it may miss the sum and be a total

# == The audit

BATCH_CELLS = 2_000_000  # are searched in one query, since one for each column is slow
MIN_USUAL_SHARE = 0.9  # of the counted rows fill a column, for a row without it to be sparse
EARLIER_FIGURES = 6  # that are not counted, from which a later one may follow
MAX_OPEN_FIGURES = 30  # of a column, for which the slow proofs are tried; more are a doubt
BALANCE_SAMPLE_ROWS = 30  # suggest a running balance, which all rows must then follow
BALANCE_SAMPLE_COLUMNS = 16  # of figures, from the right
MIN_SIGNIFICANT_MOVES = 30  # the sum of a balance's first moves; smaller ones fit by chance
MIN_EXPLAINED_SHARE = 1 / 3  # of its cells follow from the one before; others start an account
MOVER_SAMPLE_ROWS = 1_000  # around a balance's first break, in which further movers are tried
FIRM_SAMPLE_ROWS = 50  # dated rows called Total, which show whether that is a firm
MAX_NAMED_SUSPECTS = 500  # rows; with so many, there may be more that were not looked for
MAX_MOVERS = 3  # further columns that move a balance
NAME_LENGTH = 40  # characters of a label or a column's name, in a note

# == Doubts about the table that was read

MAX_SHIFTED_SHARE = 0.5  # of the rows; if more have a cell past the header, it is a column
MIN_SECOND_HEADER_NAMES = 2  # words in columns of values
