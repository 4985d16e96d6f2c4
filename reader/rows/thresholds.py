"""The numbers on which the row tools base a guess, and how much their messages list.

Limits on input and on memory stand beside the code that enforces them.
"""

# How much a message lists before it says "and 20 more".
EXAMPLES = 3  # values, files, columns, rows or findings that are given as examples
LISTED_GROUPS = 4  # currencies, spellings or conditions
LISTED_ROWS = 5  # total, marked or leftover rows
LISTED_VALUES = 5  # values that come nearest to one that matched nothing
LISTED_REGIONS = 6  # tables of one sheet
LISTED_FEW_COLUMNS = 6  # columns, in a message about several tables
LISTED_RANGES = 10  # named ranges of a workbook
LISTED_CONDITION_VALUES = 20  # values of a condition that is quoted back
LISTED_COLUMNS = 30  # columns of a table that lacks the one asked for
LISTED_TABLES = 40  # tables of a stack that `read_headers` names
LABEL_LENGTH = 40  # characters of a column's name or a row's label

# How many notes a reply shows. The last of each sort stands for those beyond it.
SHOWN_DOUBTS = 4
SHOWN_REMARKS = 4
WHOLE_ROUTINE_NOTES = 2  # keep their remedies in `filter_rows`, which is often a first look
JOINED_NOTES = 5  # that one line names
JOINED_LENGTH = 100  # characters of each

# How much of a table is looked at to word a note or a remedy.
EXAMPLE_ROWS = 100  # rows among which examples are sought
ROLE_SAMPLE_ROWS = 200  # rows that show which columns hold currencies, sides, dates or texts
DATE_SAMPLE_ROWS = 500  # filled cells that show whether a column could be read as dates
NEAREST_CANDIDATES = 40  # values that are compared letter by letter with one that matched nothing
NEAREST_LENGTH = 100  # characters of that value which count
WORDS_IN_A_DATE = 3  # day, month and year

# Dates run one way down a file if they step that way over so many times as often as the other.
DIRECTION_RATIO = 3

# Floats that stand for decimal numbers.
SIGNIFICANT_DIGITS = 14  # that survive arithmetic on floats
SAFE_DECIMALS = 6  # rounding to so many decimals leaves no noise by itself
KNOWN_DECIMALS = 9  # a number with more is taken for inexact, as in `Column.decimals`
COMPUTED_DECIMALS = 12  # a product with more is taken for inexact

# Telling whether the tables of a stack repeat each other.
SAME_TEXTS_SHARE = 0.5  # of the rows with the same balances, whose texts show them to be the same
SAME_BALANCES_LEAST = 2  # rows with the same text and balance that are no chance
SAME_ROWS_LEAST = 3  # distinct rows that two tables without balances share before it is a doubt

# Guessing the key on which two tables are compared.
KEY_SAMPLE_ROWS = 20_000  # of each table
KEY_CANDIDATES = 6  # the leftmost columns that hold no decimals
KEY_SIZES = (1, 2, 3)  # columns in a key, in the order tried
KEY_WEIGHED_COLUMNS = 20  # the leftmost columns, whose equal cells speak for a key
KEY_DISTINCT_SHARE = 0.9  # of rows that a key tells apart: real lists repeat a few
KEY_EQUAL_CELLS = 0.5  # per row and key column, which a key must exceed: half the rows match

# What `read_headers` shows.
SAMPLE_ROWS = 3
SAMPLE_CELL_LENGTH = 120  # characters
FEW_VALUES = 8  # a column with no more distinct values has them all listed
VALUE_LENGTH = 60  # characters of a listed value
LINE_LENGTH = 300  # characters of a title or a footnote
PROMINENT_LINES = 20  # tables, titles or footnotes; later ones give way first to the budget
COST_DIGITS = 2  # significant digits of the estimate in tokens
