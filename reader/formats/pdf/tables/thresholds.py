"""Every tolerance by which tables are found on a PDF page, each with its unit.

A *size* is the size of the type concerned, so 1.2 sizes between baselines is single spacing.
A *share* runs from 0 to 1. Check a change with `benchmarks/pdf_tables.py`.
"""

# Places on the page
HAIR = 0.1  # points: keeps two places distinct
SAME_PLACE = 1  # points: edges or baselines that differ by less are level
OVERHANG = 2  # points by which text may pass a line or an edge without crossing it
LINED_UP = 0.4  # sizes by which the edges or middles of two texts in one column may differ
LETTER_BODY = 0.3  # sizes above the baseline: safely inside the letters
LETTER_HEIGHT = 0.5  # sizes: the height of a small letter
LETTER_WIDTH = 0.6  # sizes: the width of a wide letter
CHART_REACH = 3  # sizes around a chart, in which text is its labels
AXIS_LABEL_LENGTH = 4  # characters of a figure that may well label a chart, at most

# Gaps between baselines
OVERLAPPING = 0.8  # sizes: nearer lines overlap, so they are of one row
SINGLE_SPACING = 1.2  # sizes
USUAL_LEADING = 1.3  # sizes between a cell's lines, where the table does not show it
WIDEST_LEADING = 1.4  # sizes between the lines of a closely set text, at most
WRAP_GAP = 1.7  # sizes: lines further apart are never of one cell
HEADER_GAP = 2.4  # sizes between two lines of a header, at most
TABLE_GAP = 4.2  # sizes between two lines of a table, at most
FULL_HEADER_GAP = 6.3  # sizes between the body and a header that names all columns, at most

# The least of a table
LEAST_COLUMNS = 2  # columns of any table, and names of any header
TABLE_ROWS = 3  # rows that make a pattern
WIDE_TABLE = 3  # columns: two may as well be a list, or terms and their definitions
AMOUNT_VOTE = 2  # words or dates that one amount outweighs, in a column of amounts
LONE_VOTE = 0.2  # the same for a figure alone on its line, which may be the end of a text

# Signs and marks beside a cell (cell_text.py)
MARK_LENGTH = 4  # characters of a note's mark or a suffix, at most
MARK_SIZE = 0.85  # share of its cell's size, under which a raised figure is a mark
MARK_GAP = 2.5  # sizes between a cell and its mark, at most
SUFFIX_GAP = 0.3  # sizes between a cell and a suffix in smaller type, at most
TOUCHING_GAP = 0.1  # sizes between a cell and a suffix in any type, at most
SIGN_WIDTH = 0.8  # sizes that a dollar sign and a space take

# The page's columns of prose (page_columns.py)
COLUMN_LINE = 25  # characters that a line of such a column exceeds
PAGE_COLUMN_LINES = 6  # such lines in a column, at least
COLUMN_RUN_ON = 0.2  # share of those that open in lower case, at least
BESIDE_COLUMN = 3  # sizes of height that a column shares with what stands beside it, at least

# Tables and what only looks like them (false_tables.py)
WORD_LEVEL = 0.3  # sizes by which the edges of two texts in a straight column may differ
AMOUNT_LEVEL = 1.8  # sizes: the same for amounts, whose signs and brackets stick out
LEVEL_PIECES = 0.5  # share of a straight column's pieces that are level with the one above
STRAIGHT_COLUMNS = 0.6  # share of a table's columns that are straight, at least
LEAST_FILLED = 0.3  # share of a table's cells that are filled, at least
REGULAR_FILLED = 0.9  # share of filled cells over which words are a table, however drawn
MOST_OF_COLUMN = 0.6  # share of a first column that makes it one of dates or of bullets
FORM_LABELS = 0.5  # labels like "Name:" for each row, from which words are a form
RULED_LINES = 3  # lines across a table of words that make it ruled, at least
RULED_ROWS = 0.8  # share of rows with a rule of their own, where rules part the rows
RETURNS_PER_ROW = 0.3  # returns to the left for each row, from which it is drawn by rows
FEW_NOTES = 0.25  # share of rows with several cells, under which prose only has side notes
LINES_PER_NOTE = 2  # lines of such prose for each note, which it exceeds
PROSE_LINES = 3  # lines of a column of prose, at least
RAGGED_EDGE = 0.2  # share of a paragraph's width by which a full line may fall short
FULL_LINES = 0.5  # share of a paragraph's lines that are full, at least
RUN_ON_LINES = 0.3  # share of a paragraph's lines that open in lower case, at least
FORMULA_SIGNS = 0.3  # share of pieces with a mathematical sign, over which they are a formula
FORMULA_MARGIN = 0.1  # share of pieces by which signs and symbols outnumber words in a formula
SUBSCRIPT_WEIGHT = 2  # signs for which one line of subscripts counts
SYMBOL_LENGTH = 3  # characters of a symbol, at most
INDEX_LENGTH = 2  # characters of what is too short for a figure or a name, at most

# Lines into rows (rows/)
ROW_RULE_LENGTH = 0.4  # share of the table's width that a rule between rows exceeds
RULED_WORD_ROWS = 0.25  # ruled bands for each anchor, over which rules part rows of words
TIGHT_PITCH = 0.88  # share of the gap between rows, under which lines are of one cell
WIDE_GAPS = 2 / 3  # of the widest gaps, this many for each anchor are surely between rows
WORDS_AMONG_KEYS = 0.5  # share of words, under which a first column holds dates or numbers
STACKED_KEYS = 1.7  # keys for each row, over which a row has two
LABEL_MARGIN = 3  # sizes before the second column, at which a label may wrap
CLEARLY_NEARER = 0.8  # share of one gap, under which another is clearly less
CENTRING_SLACK = 0.3  # sizes by which a centred cell may be off
SAME_LEADING = 1.08  # times the least gap between lines, under which another is the same
SPACED_ANCHORS = 0.5  # share of lines with amounts, over which spacing is not asked
SPACED_WRAPS = 0.75  # share of close lines that read as wrapped, over which spacing decides

# Grids of ruling lines (ruled/)
MOST_RULES = 2_000  # lines on a page: more are a drawing
MOST_BOX_WALLS = 20  # walls of a frame around several tables: more are the bars of a chart
TOUCH = 2.5  # points between two lines that meet
NARROWEST_CELL = 4  # points between two lines that have a cell between them
FLOOR_SHORTFALL = 4  # points by which a floor across the whole grid may stop short, at each end
WHOLE_WALL = 0.98  # share of the grid's height, from which a wall has no opening
WALL_UNDER_HEADER = 0.9  # share of that height with which a wall added under the header counts
USUAL_WALL = 0.5  # share of that height, over which an opening in a wall is a merged cell
ROW_REACH = 9  # points outside a grid, within which a row may still have text inside it
CELL_INSET = 1  # points from a wall to its column
GAP_ROWS = 2  # rows that show a missing wall, at least
MOST_GAPS_TRIED = 12  # gaps in which a missing wall is looked for
ROWS_BESIDE_WALL = 0.25  # share of a column's rows with text on each side of a missing wall
ROWS_PER_CROSSING = 4  # such rows for each piece that crosses it, at least
UNRULED_ROWS = 0.4  # gaps with no wall for each row, from which the walls are not the columns
LONGEST_GROUP_NAME = 55  # characters: a longer text across the whole grid is a title
LONGEST_CELL = 40  # lines: more is a page's frame around columns of text
TALL_CELL_BANDS = 3  # bands that a tall cell's text may always fill
TALL_CELL_FILLED = 0.5  # share of its bands under which it stays, if it fills more
HEADER_FIGURE_LINES = 2  # lines with figures in a header, at most
UNRULED_LIST_LINES = 4  # lines of several cells, from which a body without floors is a list
NEW_ROW_GAP = 1.5  # sizes of white space over which cells may begin anew within a band
DIAGRAM_LABEL = 8  # characters of a label in a diagram, at most
GRID_FILLED = 0.2  # share of filled cells, from which a grid is never a chart or an empty form
GRID_FULL_ROWS = 0.6  # share of rows with several cells that an emptier table needs
NAME_ABOVE_GRID = 1.5  # sizes from a grid's top line up to the names over it, at most
NAME_OVERHANG = 3  # points by which such a name may stick out of its column

# The search for tables without lines (aligned/__init__.py)
HEAD_LINES = 3  # lines at the top of a page, where its number may stand
FOOT_LINES = 4  # lines at the bottom of a page, likewise
HEAD_ROOM = 10  # lines from the top of a page, where a table from the page before goes on
CAPTION_LINES = 3  # lines above a table, where its caption may stand
RULE_REACH = 20  # points above and below a table, in which rules are its own
TYPED_RULE_LENGTH = 4  # dashes, at least
TYPED_LINE_LENGTH = 40  # characters that a typewritten line of prose exceeds
NARROWEST_TYPED_LETTER = 0.57  # sizes: the mean width of a fixed-width font's letters
WIDEST_TYPED_LETTER = 0.75  # sizes: likewise
TYPED_LINE_INK = 0.7  # share of such a line that is text, at least
JUSTIFIED_GAP = 4.5  # sizes that the spaces which justify it stay under

# Blocks beside a table, and contents (aligned/excluded_text.py)
BLOCK_LINES = 4  # lines of a block, at least
BLOCK_STEP = 3  # sizes, down and sideways, from one line of a block to the next, at most
BLOCK_REACH = 2  # points above and below a block, in which a row is beside it
SHARED_BASELINES = 0.8  # share of lines that a table's column has level with its neighbours
CONTENTS_ENTRIES = 0.7  # share of a table of contents' rows that have a title and a page

# Columns (aligned/columns.py)
CLEAR_GAP = 0.38  # sizes at which a piece may be cut into cells
SPACE = 0.2  # sizes that are enough, where both cells are flush with their columns
NARROWEST_SPACE = 0.1  # sizes that are enough, where the header has two names
FLUSH = 0.7  # points between the edges of a cell and of its column
LEFT_SLACK = 1.5  # sizes by which a cut cell may stick out of its column on the left
RIGHT_SLACK = 3  # sizes by which it may on the right
CLASH_WEIGHT = 2  # fitting pieces that one across columns, or in a taken one, outweighs
STRAY_WORDS_GAP = 3  # sizes between two columns of words that may be one
STRAY_FIGURES_GAP = 0.5  # sizes: the same, where one holds amounts
SPLIT_CELLS = 0.8  # share of a column's cells that have a space where it is split

# The body's growth (aligned/growth.py)
WIDEST_SPACING = 12  # sizes between two lines of a table, if its entries are set alike
MOST_LINES_PASSED = 40  # lines of any kind between two such entries
MOST_LINES_BETWEEN = 14  # lines of one piece between two rows of cells
SENTENCE = 60  # characters, over which a text across columns is prose
LEFT_REACH = 6  # sizes left of the first column, beyond which a text is outside the table
RIGHT_REACH = 9  # sizes right of the last, beyond which a name is
TITLE_SIZE = 1.25  # times the body's size, over which a lone text is another table's title
BODY_LOOKBACK = 3  # lines above a row of words, in which amounts show that it is in the body
SET_OFF = 1.25  # times the gap below, over which the gap above sets off a new header

# The header's bounds and the table's end (aligned/borders.py)
MOST_HEADER_LINES = 9  # lines of a header, and of the labels under it
LONGEST_NAMES = 120  # characters of a piece that may still be several names
LARGEST_NAME = 1.3  # times the size of the line below, at most
LARGER_TYPE = 1.1  # times the names' size, over which a lone text above them is a title
NAMED_COLUMNS = 0.5  # share of columns that a header names, if it stands well above the body
LINES_UNDER_HEADER = 5  # lines of a text between a header and its first row, at most
NAME_LEADING = 1.3  # sizes between two lines of a name that looks like a label
NAME_INDENT = 2  # sizes by which the starts of those lines may differ
NAME_LINE_LENGTH = 30  # characters that the first of them stays under
NAME_TAIL_LINES = 3  # last lines of a header that may have been taken for the body
TITLE_OFF_CENTRE = 3  # sizes between the middles of a centred title and of its table
TITLE_LENGTH = 25  # characters that such a title exceeds
RULE_CLEARANCE = 2  # points above a baseline, within which a rule is not above that line
RULE_INTO_COLUMN = 5  # points that a rule across the table runs into its outer columns
PITCH_LINES = 8  # last lines of a table that show how close its lines stand
LAST_LINE_SLACK = 1.15  # times that gap, within which a further line is of the last row
NOTE_SIZE = 0.75  # share of a cell's size, under which a text below it is a note

# Names over several columns (aligned/header.py)
GRAZED = 0.45  # share of its best column's cover, under which a name only grazes another
UNDERLINE_REACH = 1.5  # sizes under a name with none below it, in which a rule underlines it
UNDERLINE_OVERHANG = 4  # sizes by which an underline may pass its last column
CENTRING_STEP = 1.5  # sizes: groups whose middles differ by less are equally well centred
