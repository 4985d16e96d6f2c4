"""The sizes and shares that the comparison of two documents goes by."""

# == Alignment, in words

PASSAGE = 8  # so many seldom agree by chance
SHORT_PASSAGE = 4  # so many will do inside a stretch that is known to correspond
LONG_TEXT = 20_000  # in a longer one, only passages at the ends of sentences are looked up
SPARSE_FACTOR = 3  # those are so many times as long
DWARFING = 2  # times as long as some equal words, the differences around them make them chance
MOST_PAIRS = 1_000_000  # of an old and a new word, up to which every pair is tried
FURTHEST_SLIDE = 200  # by which an insertion is moved to start with a clause

# == Changes

NEAR = 8  # words between two edits that are one change
SENTENCE = 8  # words; a shorter one, like a heading, is changed rather than replaced
STOCK_WORDS = 4  # with which any two sentences may begin or end alike
REWRITTEN = 0.35  # a passage that keeps a lesser share of its words was replaced by another

# == Moves

CLUE = 4  # words in a row that suggest where a clause went
SHORTEST_CLUE = 3  # characters of a clause that has any: a stray "A." has none
COMMONEST_CLUE = 20  # clauses that have a clue, beyond which it is none
MOVE_CANDIDATES = 5  # clauses that are compared with one that is gone
ALIKE = 0.7  # share of its words that a passage keeps, if it was edited as it moved
LONG_CLAUSE = 300  # words; a longer one is compared only roughly with where it may have gone
SHORTEST_MOVED_FRAGMENT = 30  # words, where what moved is no whole sentence
LONGEST_HEADING = 15  # words

# == References, in words

LONGEST_NUMBER = 5  # of a clause, as in "4.2 ( b )"
HEADING_OPENING = 4  # among which one must be the same, for a heading to be the same

# == Tables that wrap otherwise

ROW_REACH = 150  # words between two differences of one row
LONGEST_ROW = 600  # words
TABLE_REACH = 300  # characters from a difference to a tab, for it to be in a table

# == Layout

FOOTNOTES_FROM = 1 / 3  # share of a page's text that stands above any footnote
LAYOUT_REACH = 2  # words between an edit and the numbering or header that it may be
MOST_MARGIN_PAIRS = 20_000  # of headers, up to which one that went is paired with one that came
MARGIN_SAMPLES = (0.25, 0.5, 0.75)  # shares of a page or a section, at which its header is sought

# == Rows and notes

MOST_TABLE_CHANGES = 1_000  # listed of an attached table
CONTEXT = 7  # words on each side of a change
MOST_CONTEXT = 12  # words, if that completes the sentence
LEAST_QUOTED = 3  # words; a number that stands alone says nothing
UNRELATED = 0.3  # two versions of one text have at least this share of their words in common
SHORTEST_JUDGED = 100  # words; a shorter text may be a version and still share nothing
ROOM = 3_200  # characters of `before` and `after` in all, within which nothing is shortened
LEAST_SHOWN = 360  # characters of an added or removed passage
MOVED_SHOWN = 100  # characters of a moved passage
WORTH_CUTTING = 1.2  # times its room, from which a passage is shortened
