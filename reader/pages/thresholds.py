"""The thresholds by which a document's structure is judged, each with its unit."""

# == Ordinary text

DEFAULT_SIZE = 10  # points, where there is no text to measure
PITCH_STEPS = 3  # steps from line to line that are needed to measure their distance
# Distances between two lines of one paragraph, in type sizes.
CLOSEST_LINES = 0.8
DEFAULT_PITCH = 1.3
DOUBLE_SPACED = 2.5

# == Tables of contents

CONTENTS_ENTRIES = 3  # lines: the fewest that make a table of contents
CONTENTS_STEP_LINES = 4  # lines from one entry to the next, at most: a title may wrap
CONTENTS_CELLS = 3  # cells in an entry, at most: a number, a title and a page
CONTENTS_FALLS = 0.1  # share of the page numbers that may be lower than the one before
CONTENTS_PAGE_ENTRIES = 4  # entries on a page of contents, at least
CONTENTS_PAGE_SHARE = 0.25  # share of such a page's lines that are entries, at least
# The highest page number that an entry may name: so many for each page of ours, and a few more.
PRINTED_PER_PAGE = 3
PRINTED_PAGES_SPARE = 10
LISTED_HEADINGS = 5  # lines: the fewest that make contents without page numbers
LISTED_HEADING_LENGTH = 80  # characters, at most
LISTED_HEADING_TIMES = 3  # times in the document, at most: what comes more often is a label

# == Running headers and footers

LEFTOVER_EDGE_LINES = 2  # lines at a page's top and bottom among which a leftover is looked for
RUNNING_PAGES = 3  # pages on which a line must stand before it is taken out
RUNNING_STEP_PAGES = 2  # pages from one header to the next, at most: left and right pages differ
RUNNING_SAMPLE_PAGES = 40  # pages from which the ordinary type size and line pitch are measured
RUNNING_SAMPLES = 3  # lines that a reply shows of what was taken out
EDGE_LINES = 6  # lines at a page's top, and at its bottom, that may be running
MARGIN = 0.115  # share of the page's height
APART_PITCHES = 1.45  # line pitches to the next line, beyond which a line stands apart
TABLE_HEAD_PITCHES = 2.5  # line pitches, within which cells above cells are a table's headings
TABLE_REACH = 10  # type sizes, within which a line with cells makes a rare line part of a table
BOX_ROWS = 3  # rows: a table with more is no box in a header
HEADER_CELLS = 3  # cells in a header, at most: left, middle and right
RECURRING_LETTERS = 5  # characters at a line's start or end that must come again
FOLIO_LENGTH = 12  # characters: a line so short may be all page number, and share no letters
SAME_HEIGHT = 4  # points
USUAL_SHARE = 0.3  # share of the pages on which a line stands that is usual in the document
EVERYWHERE_PAGES = 8  # pages on which a usual line outside the margin must stand
LEGEND_PAGES = 20  # pages on which a sentence at the foot, outside the margin, must stand
WHOLE_DOCUMENT_SHARE = 0.75  # share of the pages: a title on so many names no single part
SMALL_PRINT = 0.93  # times the ordinary type size, below which type is small
PART_TITLE_SCALE = 1.1  # times the ordinary type size, above which a running title is prominent
SENTENCE_LOWER_WORDS = 3  # words in lower case that make a line with a final stop a sentence

# == Broken words

SOLID_BREAKS = 0.25  # breaks inside a word for each at a real hyphen: so many show a typesetter
COMPOUND_HALF = 4  # letters that each half needs to count as a word of its own

# == Bookmarks

OUTLINE_HEADINGS = 3  # headings: fewer ("Cover", a stray heading style) make no outline
TITLE_START = 40  # characters of a bookmark's title that must be found
NUMBER_ROOM = 24  # characters that may stand before that title on its line
OVERLEAF_LINES = 6  # lines at the foot of a page, and at the top of the next
BOOKMARK_REACH = 48  # points from a bookmark's target to its heading
BOOKMARK_NEAR = 6  # type sizes below the target, within which a line with the title is preferred
SAME_LINE = 1  # points of difference in height

# == Inferred headings: the ordinary text

ORDINARY_SAMPLE_PAGES = 60  # pages from which it is measured
FULL_LINE_QUANTILE = 0.75  # of the lines' lengths: what counts as a full line
FULL_LINE_LEAST, FULL_LINE_MOST = 50, 100  # characters
ALL_BOLD_SHARE = 0.6  # share of the lines: with more in bold, bold marks no heading
PROSE_LENGTH = 55  # characters beyond which a line shows its page's ordinary type
PROSE_LINES = 5  # such lines that give a page an ordinary type of its own
PROSE_SPACES = 6  # spaces in a line of prose, at least
SPACED_PITCHES = 1.2  # line pitches beyond which white space lies above a line

# == Inferred headings: type, in times the ordinary size

FOOTNOTE_SCALE = 0.85  # below it, a numbered line is a note
SMALLER = 0.95  # below it, a line needs a number to be a heading
LARGER = 1.12
MUCH_LARGER = 1.25

# == Inferred headings: lengths of a line, in shares of a full one

WRAPPING_LINE = 0.55  # a bold title so long may go on in the next line
CLOSING_LINE = 0.6  # a shorter line ends its paragraph
TITLE_LINE = 0.7  # a shorter line may be a title
NUMBERED_TITLE_LINE = 0.85  # the same, after a number

# == Inferred headings: titles

TITLE_LENGTH = 130  # characters, at most
PROMINENT_TITLE_LENGTH = 260  # characters, for a numbered one that stands out
TITLE_LINES = 3  # lines, at most
TITLE_WORDS = 16  # words in ordinary type, at most
BARE_TITLE_WORDS = 9  # the same without capitals, after a number that no word names
RUN_IN_WORDS = 6  # words before a full stop, where the clause goes on in the line
STOPPED_TITLE_WORDS = 8  # words before a full stop that ends the line
BARE_STOPPED_TITLE_WORDS = 3  # the same after a number that no word names
OPENING_WORDS = 7  # words that stand for the title of a clause that has none
SMALL_WORD = 3  # letters: a word so short has no capital even in a title
CAPITALISED_SHARE = 0.75  # share of the other words that have one in a title
TITLE_LETTERS = 3  # letters in a title without a number, at least
TITLE_LETTER_SHARE = 0.6  # share of its characters that are letters, at least
TOP_LINES = 4  # lines at a page's top, where a title needs no special type
LETTERHEAD_LINES = 2  # lines with a company's name above a statement's title, at most
LISTING_LINES = 5  # lines that end in a number: so many make a listing
LISTING_STEP_LINES = 3  # lines from one of those to the next, on average and at most

# == Inferred headings: false ones

LONG_FILE = 20  # pages beyond which one or two bookmarks cannot be the whole outline
CAPTION_TIMES = 5  # times: a title without a number that comes so often is a caption
PAGED_ENTRIES = 2  # titles with a page number that make their page one of contents
LISTED_ANNEXES = 3  # annexes on one page, with nothing under them, that are a list
COMPARED_LETTERS = 24  # letters by which an entry is compared with its heading
FILING_LINES = 6  # lines at the top of a filing, among which its own number stands
FILING_EXHIBITS = range(4, 100)  # numbers under which the SEC files an exhibit
STYLE_HEADINGS = 3  # headings of one kind that show how that kind is set
LARGE_DECIMAL_SHARE = 0.25  # share of decimal headings in large type that makes the rest mentions
PROMINENT_SHARE = 0.7  # the same for other kinds, in large or bold type
EARLY_COUNT = 2  # the highest number at which a numbering may be seen to start
LIST_LOOK_AHEAD = 14  # numbered lines: the longest list that may interrupt a numbering
SEQUEL_LOOK_AHEAD = 3  # numbered lines among which a new numbering must go on
OPENING_HEADINGS = 3  # numbered headings among which Roman numbers are the main divisions

# == Headings in an unusual setting

SMALL_CAPITALS = 0.8  # their type size, over that of the text that they belong to
JUSTIFIED_GAPS = 3  # between single words, from which a heading's tabs are stretched spaces
TITLE_STEP = 2.5  # type sizes, at most, from one centred line of a large title to the next
CENTRED = 3  # points by which the middles of two centred lines may differ
MISREAD_LIKENESS = 0.7  # of a line's opening to the heading that the numbering skips
