"""The thresholds by which a document's structure is judged, each with its unit."""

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
