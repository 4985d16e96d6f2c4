"""Every number that decides what a search finds, how it ranks that, and how much it shows.

A term is a stemmed word; stop words are none. `python -m benchmarks.search CORPUS --signals`
shows what each ranking weight is worth. Limits of time and memory stay with the code they guard.
"""

# ---- Parsing a query

LONGEST_QUERY = 2_000  # characters, of each wording
MOST_WORDINGS = 20
MOST_QUERIES = 50
QUESTION_WORDS = 6  # words outside the quote marks, from which a wording is a question
TELLING_STOP_WORDS = 2  # stop words of one language that tell a wording's language

# ---- Planning. Weights stand beside 1 for a word that was typed.

FRAMING_WEIGHT = 0.3  # of a word that speaks of the document, like "clause" or "mention"
OTHER_NAME_WEIGHT = 0.7  # of a name that the glossary gives for a typed word
PART_WEIGHT = 0.6  # of each part of a typed compound
OUTSIDE_COMPOUND_WEIGHT = 0.3  # on top, where a word stands outside any compound
OTHER_NAME_SHARE = 0.8  # of a typed word, that another name stands in for
PART_SHARE = 0.45  # of a typed compound, that one part stands in for
MOST_STOOD_IN = 0.9  # of a typed word, that all its stand-ins together make up
SHORTEST_PART = 4  # letters of a word that is looked for inside compounds
SHORTEST_PART_STEM = 3  # letters that are left of a part once it is stemmed, or beside it
LONGEST_COMPOUND = 60  # letters of a word that is tried as a compound
SPELLED_NUMBERS = range(2, 100)  # numbers that are also looked for as a word
SHARED_OPENING = 3  # letters that all inflections of a word share

# ---- References

SHORTEST_REFERENCE = 7  # digits of a number that is looked for in any groups
SURE_REFERENCE = 10  # digits, from which a number is no amount: a page must have it
SHORTEST_END = 5  # digits that are looked for at the end of a reference
BLOCK_DIGITS = (4, 5)  # in each group of a reference,
FEWEST_BLOCKS = 3  # which has this many

# ---- A document's sentences and headings

TELLING_PAGE_WORDS = 2  # small words of another language, from which a page has passages in it
LONGEST_SENTENCE = 900  # characters; a longer one is a table or a list, and is cut into pieces
SHORTEST_PIECE = 300  # characters of such a piece, which may be twice as long
FULL_LINE_QUANTILE = 0.8  # of a page's lines are no longer than a full line
SHORT_LINE_SHARE = 0.75  # of a full line: a shorter one may end a paragraph,
ALWAYS_SHORT_LINE = 45  # and so may any of fewer characters than this
TITLE_DEPTH = 200  # characters into a page, where the title of a section that opens it may be
LEAST_PRINTED_TITLE = 0.5  # of its length, that a title must have on its page
TITLE_SLACK = 12  # characters that a title may have more on its page than in the outline
LONGEST_HEADING = 80  # characters
HEADING_LABEL = 12  # characters at its start, which may have capitals in any sentence
MOST_LOWER_CASE_SPACES = 2  # after those, in a heading that has no further capital
SHORTEST_CAPITALISED = 4  # letters of a word that a heading gives a capital
LEAST_CAPITALISED_SHARE = 2 / 3  # of such words
RECURRING_HEADING_TIMES = 3  # a line that looks like a heading may come this often,
PAGES_PER_RECURRING_HEADING = 10  # or once in this many pages; more often, it is none

# ---- Ranking. These weights stand beside 1 for a page's BM25.

CLOSE_WORDS_WEIGHT = 0.8
HEADING_WEIGHT = 0.5
SENTENCE_WEIGHT = 1.0  # of the page's best sentence
UNDER_HEADING_WEIGHT = 2.0  # of a matching sentence under a matching heading
# These are times the best score that any page has by its words.
WHOLE_WORDING_WEIGHT = 1.4  # of a sentence that has, with its heading, the whole of one wording
FIGURE_WEIGHT = 4.0  # of a sentence that has the query's words and the kind of figure asked for
STATEMENT_WEIGHT = 3.5  # of the financial statement that has what is asked
# These are what is left of a score.
CONTENTS_FACTOR = 0.25  # on a table of contents
HEADING_SENTENCE_FACTOR = 0.5  # for a heading as best sentence: the text under it says more
UNCOUNTED_FACTOR = 0.7  # for a unit of time with no number: "one month", but also "the last day"
LATER_STATEMENT_FACTOR = 0.8  # after the first of a title: others are of subsidiaries, or notes

SHORTLIST = 12  # pages that gain by their best sentence
NEAR = 8  # terms between two words of a sentence that stand close
MEAN_SENTENCE = 25  # terms
MEAN_HEADING = 3  # terms, also of the label of a statement's row
SENTENCE_LENGTH_EFFECT = 0.5  # BM25's b, for a sentence
LABEL_LENGTH_EFFECT = 0.3  # BM25's b, for the label of a statement's row
VERBATIM_REACH = 2  # terms on either side, for each typed word, within which the others stand

LEAST_ANSWERING_SHARE = 0.6  # of a wording, in a sentence whose figure is taken for the answer
ANSWERING_POWER = 3  # of that share, so that a sentence with all the words stands out
COUNTS_OF_TIME = range(1, 366)  # numbers that count days, months or years
COUNT_REACH = 2  # terms between such a number and its unit: "30 calendar days"

TERMS_BEFORE_STATEMENT = 3  # in its title, such as "Condensed Consolidated"
TERMS_ABOVE_STATEMENT = 8  # on its page, above the title: the company's name
TERMS_ABOVE_STATEMENT_HEADING = 40  # the same, where the title is set as a heading
LEAST_STATEMENT_DIGITS = 0.06  # of the page's characters

MOST_CITATIONS = 5  # sections, like "Article 12", that are taken from one query
TERMS_BEFORE_NUMBER = 2  # in the heading of a cited section
CITED_OPENING = 40  # characters of a heading that hold its kind and number

TERMS_BESIDE_SUBJECT = 5  # in a heading that is about the query: its number, or a second subject
LONGEST_SUBJECT = 3  # words of a query whose other wordings are looked for as headings too

# ---- How well a hit answers. `python -m benchmarks.search CORPUS` shows how well these tell.

# A hit is weak if the share of a wording in its sentence and heading, plus its lead, is too low.
LEAST_STRENGTH = 0.93
LEAD_WEIGHT = 0.5  # of the share of its score by which a hit leads the next,
MOST_LEAD = 0.5  # up to this
LEAST_HELD_SHARE = 0.5  # of a wording, by its letters: a file with less of each has no hit
SHORT_WORDING = 4  # words; a longer wording has words to spare,
MOST_SPARED = 2  # so the share that is found of it counts up to this many times

# ---- Excerpts. Rooms are in characters, set so that five hits stay under 500 tokens.

DEFAULT_HITS = 5
MOST_HITS = 50_000  # mentions, or rows of one sheet, that can be listed
FIRST_HIT_ROOM = 380  # the first hit is the one most read
FILE_HIT_ROOM = 300  # for the first hit of each file
OTHER_HIT_ROOM = 105
MENTION_ROOM = 150
TITLE_ROOM = 60
ROW_ROOM = 240  # for a row of a table
LONGEST_TABLE_HEADER = 200  # characters of a header that is shown above an excerpt
LONGEST_UNIT = 120  # characters of a line that states a table's unit
ITEM_OPENING = 12  # letters by which an item of a list is known in an excerpt
ENGLISH_ROOM_FACTOR = 1.4  # English packs that many more characters into a token
ROOM_SLACK = 1.25  # times its room, a statement is still given whole
BRIEF_EXCERPT = 80  # characters: so little is followed by the next sentence, whatever it says
ROOM_AFTER_MATCH = 0.35  # of the room is kept for what follows the words: mostly the answer
SPARE_BEFORE_MATCH = 0.25  # of the room that the matching words leave goes before them
LONGEST_CUT_WORD = 30  # characters that a cut may move to reach a space
SENTENCE_TAIL = 12  # characters in which a sentence's closing punctuation is looked for

# ---- Advice

MOST_ABSENT_WORDS = 4  # that a note names
NEAREST_WORDS = 3  # offered for each absent word
LEAST_LIKENESS = 0.75  # of such a word, which also has the same initial
NEAR_LENGTHS = range(-4, 8)  # characters that a near spelling, with its punctuation, has more
LETTER_PAIRS_PER_SHARED = 3  # a near spelling has one in this many of a word's pairs of letters
MOST_COMPARED_SPELLINGS = 20_000
SAMPLED_DOCUMENTS = 5  # of a folder, whose words are offered

# ---- Cells

LONGEST_VALUE = 1_000  # characters of a query in a table
MOST_ROW_WORDS = 8  # of a wording whose words are looked for apart in a row
SHORTEST_DATE = 5  # characters: more than a year has
SHORTEST_TRUTH = 4  # characters: "true" or "faux", but not "1" or "no"
LARGEST_EXPONENT = 20  # of a number whose spellings are looked for in the shared index
MOST_TRAILING_ZEROS = 3  # that a cell may have after a number's decimals
LONGEST_FRAGMENT = 24  # characters sought inside a token: tantivy limits the size of a pattern
MOST_TOKENS_PER_FRAGMENT = 5_000  # tantivy refuses a phrase that stands for over 16,384 in all

# ---- Folders

OPENED_DOCUMENTS = 20  # ranked in full, beside `limit`,
OPENED_PAGES = 1_500  # unless they have this many pages
MOST_READ_FILES = 5_000  # for `all` or `per_file`
MOST_LISTED_WITHOUT = 50  # files without a mention that are listed before the hits
TABLES_PER_HIT = 2  # where no more tables may hold a value, all are read
HITS_PER_COMMON_TABLE = 2  # where more do, one is read for this many hits
FILE_NAME_WEIGHT = 1.5  # of a query word in a file's name, times its rarity among the names
VERBATIM_SCORE = 1_000  # puts a page that has the query's terms in a row before all others
PAGES_PER_CANDIDATE = 20  # best pages that are looked at for each document that is asked for
FEW_WITH_PHRASE_WORDS = 24  # documents: where no more have its words, all are read for a phrase
LONGEST_WITH_ONE_TYPO = 5  # letters; a longer word may differ by two edits
SEAM_TERMS = 12  # indexed on either side of a page break, for the phrases that cross it
