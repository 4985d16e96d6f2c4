"""The thresholds by which a PDF page is read, in the order of the steps that use them.

"Sizes" are multiples of the type size, and a "share" lies between 0 and 1. The thresholds that find
tables are in `tables/`.
"""

# What several steps share

SAME_LINE = 0.4  # sizes: baselines that differ by less are one
NEXT_LINE = 0.8  # sizes: a baseline that is this much lower is that of a following line
SPACED_LINES = 1.6  # sizes: baselines further apart have white space between them
LEVEL = 2  # points: baselines that differ by less are level, whatever their type
RISE = 1.5  # points above the baseline, from which a figure is raised
SMALL_TYPE = 0.93  # of the body's type size: footnotes and marginal titles are set smaller
PROSE_SPACES = 3  # spaces in a piece, from which it is prose and no label

# Joining the pieces of a line (cells.py), and cutting them for tables (cutter.py)

WORD_GAP = 0.15  # sizes: a wider gap between two pieces is a space
FIGURE_GAP = 0.65  # sizes: a wider gap between two figures parts two cells
CELL_GAP = 1.1  # sizes: what no space between two words reaches
MARK_GAP = 0.4  # sizes: a note's mark stands closer than this to its word
MARK_LENGTH = 5  # characters: a note's mark is shorter
WALL_GAP = 0.3  # sizes: a little more than a space, which is enough where a wall runs through it
WALL_SLACK = 1  # points by which a wall may miss the gap that it stands in
WALL_TOUCH = 0.5  # points by which a cell's text may start before its wall
CELL_PADDING = 7  # points from a wall to its cell's text, at most
TOUCHING = 1  # points: characters that are closer were set one after the other

# Characters and objects (source/characters.py, source/objects.py)

SLANT = 0.3  # rise over run: text on a steeper baseline is a stamp or a watermark
LEAST_INK = 0.05  # square points: a glyph that takes less does not show
HUGE_TYPE = 1e4  # points: a larger size comes from a broken matrix
FADED = 40  # opacity, of 255: a form object below it is all but transparent

# Lines, fills and pictures (source/drawing.py)

THIN = 3.2  # points: an area that is no thicker is a line
THICKEST_STROKE = 8  # points: a thicker stroke is no ruling line
THICKEST_STRIKE = 3  # points: a thicker stroke through text highlights it
STRAIGHT = 0.3  # points by which a line across or down the page may stray
SNAP = 1.6  # points: lines that lie no further apart are one
FILL_SEAM = 0.3  # points: fills that are closer touch each other
PALE = 150  # of 255, in each of red, green and blue: a lighter colour is a tint
TRANSLUCENT = 150  # opacity, of 255: Word draws a watermark at half
NEARLY_WHITE = 253  # of 255, in each of the three: such a fill does not show on the page
ROUND_CORNERS = 0.3  # of an outline's straight length: a box has no more curves than this
OUTLINED_SEGMENTS = 1000  # on a page: with more, its letters may be drawn as shapes
OUTLINED_PATHS = 100  # on a page: likewise
BACKDROP = 0.6  # share of the page: a larger shape is no part of a chart
CHART_REACH = 45  # points between the shapes of one chart
PLOTTED_POINTS = 5  # on an open line, from which it is a chart by itself
FEWEST_BARS = 3  # in a bar chart, and as many different lengths
UNEQUAL_BARS = 0.6  # share of a chart's bars that differ in length
TIGHTEST_BARS = 1.1  # bar thicknesses from one bar to the next: tighter ones are shaded cells
LOOSEST_BARS = 8  # bar thicknesses: looser ones do not belong together
TILE_REACH = 2  # points between the tiles of one image
PICTURE_REACH = 10  # points: pictures that are closer get one remark
NARROWEST_PICTURE = 30  # points
LEAST_PICTURE = 0.02  # share of the page
LARGEST_PICTURE = 0.85  # share of the page: a larger one is the page's background
LETTERHEAD = 0.16  # share of the page's height, at its top; half as much at its foot
TEXT_ON_PICTURE = 0.2  # share of a picture: with more text on it, it is a frame or a background
TEXT_ON_LARGE_PICTURE = 0.02  # the same, for one that takes half of the page
CHARACTER_WIDTH = 0.5  # sizes, roughly

# Text that is not seen (text/unseen.py, text/visibility.py)

FAINT = 20  # of 255: a smaller difference in colour does not show
LINES_AT_BREAK = 3  # at a page's head or foot, among which a hidden line's copy is sought
TINY = 3  # points: smaller type cannot be read
SHRUNK_TEXTS = 50  # tiny texts on a page, above which it may have been shrunk as a whole
SHRUNK_SHARE = 0.8  # share of its texts that must then be tiny
FILL_SLACK = 1  # points by which text may stick out of the fill behind it
LEAST_COVER = 2  # points of a text's width, which something drawn later must overlap
LAYER_SAMPLE = 3  # texts that are drawn to tell whether their layer is on
LARGE_PICTURE = 0.25  # share of the page: a smaller picture is a logo or a patch, and no scan
SHADOW_OFFSET = 2  # points between a text and its copy
PRINT_CONTRAST = 60  # of 255, between print and its paper
FEWEST_STEMS, MOST_STEMS = 0.7, 3.5  # for each letter, that a line through printed words crosses
WORD_EDGE = 0.15  # share of a word's height, all round it, that may stick out from under a cover
NARROW_WORD_EDGE = 0.3  # share of its width, which that edge never exceeds

# Struck text (text/struck.py)

LOWEST_STRIKE = 0.14  # sizes above the baseline: a lower line underlines
HIGHEST_STRIKE = 0.5  # sizes above the baseline
SHORTEST_STRIKE = 0.8  # share of a letter's width
STRIKE_OVERHANG = 1.5  # sizes that the line may run past the text
LETTER_MIDDLE = 0.3  # sizes above the baseline

# Spelling (text/spelling.py)

INSIDE_LIGATURE = 0.1  # points by which a space may end after the letter before it
NO_SPACE = 0.12  # sizes: a smaller gap parts no words
UNDER_ACCENT = 0.2  # sizes above the baseline, where the letter under an accent is sought
ACCENT_REACH = 0.1  # sizes around that point
TITLE_LENGTH = 50  # characters: a title, which may be letter-spaced, is shorter
TIGHTEST_SPACING = 0.05  # sizes between letters, above which a word is letter-spaced
LOOSEST_SPACING = 0.6  # sizes between letters, from which they are cells
SPACED_GAPS = 3  # gaps between letters, from which their spacing can be told
SPACED_LETTERS = 0.6  # share of a line's words that are single letters, if it is a spaced title
LONE_LETTER_GAP = 0.2  # sizes: a single letter that is closer belongs to the next word

# Lines, and where they are cut into pieces (text/lines.py, text/gaps.py, text/pieces.py)

OTHER_TYPE = 0.03  # sizes: glyphs of another font or size reach down differently
OTHER_SIZE = 0.12  # sizes by which the two ends of a line must differ
OTHER_BASELINE = 0.3  # sizes between the feet of two cells, above which each is measured anew
PROSE_WIDTH = 0.52  # sizes per character: a narrower line is never searched for gaps
WIDE_PROSE_WIDTH = 0.62  # sizes per character: a wider line always is, unless it is typewritten
SPARSE = 1.2  # times the page's usual width per character: between those two, this decides
TYPEWRITER_WIDTH = 0.6  # sizes per character
TYPEWRITER_SLACK = 0.03  # sizes per character
SPARSE_TYPEWRITTEN = 1.08  # times that width: a wider typewritten line is searched for gaps
FULL_LINE = 60  # characters: longer lines tell the page's usual width per character
GUTTER_LINE = 50  # characters: a longer line may span two columns
GUTTER_LINES = 4  # such lines on a page, from which a gutter is sought
GUTTER_INSET = 14  # characters at each end of the line, in which it is not sought
PRICE_GAP = 0.36  # sizes: after a price's cents, a wider gap parts two cells
TYPED_GAP = 2  # sizes: several spaces in a row part two cells only if they are wider
LEADER_GAP = 2  # sizes: a longer row of dots leads to a figure
STEP_BACK = 2  # sizes: text that goes on this far to the left is on another line
NARROWEST_TEXT = 0.2  # sizes per character: a narrower piece may step back on its way
JUSTIFIED_GAPS = 3  # gaps, from which a line may be justified prose
EVEN_GAPS = 0.5  # points by which the spaces of a justified line differ, at most

# Titles in the margin (layout/marginal_titles.py)

BODY_LINE = 45  # characters: a longer line is body text
BODY_SLACK = 3  # points added to each side of the body
WIDEST_MARGIN = 0.45  # share of the body's width: what is wider is another column
MARGIN_ENTRIES = 2  # dates or prices that a margin may hold, whatever else is in it
LARGEST_MARGINAL = 1.05  # of the body's type size
MARGINAL_OFFSET = 1.2  # sizes between the baseline of a title and that of its text
MARGINAL_INDENT = 100  # points by which the lines of one title may start apart

# Rows (layout/overprint.py, layout/rows.py, layout/gathering.py)

OVERPRINT_OFFSET = 0.15  # sizes: how far a copy lies from its original
SAME_ROW = 0.55  # sizes: pieces that are drawn in turn and differ by less are of one row
LEAST_DESCENT = 1  # points: a row that is drawn no lower than the last may belong beside another
COLUMN_LINES = 4  # lines of prose that make a column
GUTTER_SLACK = 2  # points by which a column's lines may start further left
COLUMN_PITCH = 2  # sizes from line to line, at most, where one column is longer than the other
RUNNING_ON = 0.25  # share of a column's lines that start in lower case, at least
NEIGHBOUR_OVERLAP = 0.3  # sizes by which two pieces may overlap and still stand side by side
TOUCHING_GAP = 0.6  # sizes: closer pieces are of one line, whenever they were drawn
FIGURE_VALUES = 0.6  # share of a stack's rows: with as many figures, it holds a form's values
LABEL_SPACES = 4  # spaces in a form's label, at most

# The order of blocks (layout/__init__.py, layout/blocks.py)

LONG_CLIMB = 60  # points that the drawing goes back up the page, for more than a formula
BLOCK_GAP = 3  # sizes between two baselines, from which a new block starts
CLEARLY_ABOVE = 0.6  # sizes between the baselines of two blocks
MAX_BLOCKS = 60  # on a page: more are a drawing or a formula, which have no order to restore

# Whether a page's text can be trusted (trust.py)

LITTLE_TEXT = 400  # characters: a stamp, or the header that a scanner adds
WHOLE_PAGE = 0.6  # share of the page: a larger picture without text is a scan
PAGE_MARGIN = 0.1  # share of the page's height, at its top and at its foot
LEAST_SAMPLE = 20  # characters: fewer say little about a page's fonts
GARBLED = 0.3  # share of the characters that are unprintable
GARBLED_UNMAPPED = 0.05  # the same, where the fonts do not say which letters their glyphs are
TELLING_AMOUNTS = 5  # amounts in such fonts, from which the fonts are taken to read right
MISREAD = 0.03  # share of the words in a scanner's text that are plainly misread, if it is garbled
MISREAD_AS_FULL_WIDTH = 0.15  # the same, in a text that is mostly in another script
LEAST_MISREAD = 3  # such words

# Scans (ocr/)

MOST_TILT = 15  # degrees by which a scan is straightened, at most
LEAST_TILT = 0.2  # degrees: less is not worth the blur of turning
STEM_CONTRAST = 24  # of 255, between two pixels at the edge of a letter
TELLING_WORD = 3  # characters, from which a word tells which way up its page is
WELL_READ = 0.5  # share of those words' characters that are sure, if the page is upright
PROSE_COLUMN = 0.55  # share of the pieces on one side of a gutter that are prose, in a column
PAPER = 210  # of 255: the darkest shade of paper on a scan
DARK_PHOTOGRAPH = 0.3  # share of a photograph that is darker, at least
CAPITAL_HEIGHT = 0.72  # sizes
TAIL_DEPTH = 0.2  # sizes: what hangs below the baseline
INK_GAP = 0.15  # sizes: gaps between words' ink are this much wider than between their glyphs

# Highlights (view/quote_boxes.py)

SAME_ROW_ON_IMAGE = 0.005  # share of the page's height by which the cells of one row may differ
