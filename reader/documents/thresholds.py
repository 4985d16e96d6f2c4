"""The limits and sizes that the operations on documents go by. `compare/` has its own."""

# == Reading

MOST_SECTIONS = 100  # in one call
LONG_CLAUSE = 1_500  # tokens; of a longer cited clause, like a whole annex, only the opening comes
CLAUSE_OPENING = 300  # characters of that opening
LONGEST_LEAD_IN = 300  # characters shown of the words that open an item's list

# == Finding a section

LONGEST_HEADING = 400  # characters of one that are matched
LONGEST_LABEL = 60  # characters of a request that is only a number, like "Article 12bis"
LONGEST_ITEM_REQUEST = 200  # characters in which a request like "4.2(b)" must reach its item
LONGEST_TITLE_LISTED = 70  # characters of a title in a message
MATCHES_IN_AN_ERROR = 12
MATCHES_IN_A_NOTE = 3
SUGGESTIONS = 6  # sections named where none matches
NEAREST_NUMBERS = 3  # of those, where a number was asked for
LONGEST_SKIP = 12  # numbers; after a longer jump a new range begins, as from Article 199 to 301

# == Verifying a quote

MOST_QUOTES = 1_000  # in one call
MOST_EVIDENCE_PAGES = 500  # cited in one PDF
LONGEST_QUOTE = 20_000  # characters
MOST_OCCURRENCES = 1_000  # of a quote, that are counted
FEW_WORDS = 8  # a shorter quote that cuts a number is about that number
MOST_DIFFERENCES = 8  # listed
QUOTE_CONTEXT = 40  # characters shown on either side
LONGEST_QUOTE_SHOWN = 400  # characters of a true quote

# == The passage nearest to a false quote

LEAST_ALIKE = 0.5  # share of the letters that the two have in common
PROBES = 16  # runs of the quote's words that are looked up
WORDS_PER_PROBE_WORD = 4  # a probe has one word for so many of the quote's,
LONGEST_PROBE = 3  # up to this many words
MOST_PROBE_HITS = 300  # places that one probe votes for
PROBE_DRIFT = 40  # letters by which two probes may disagree on where the passage starts
CANDIDATE_PASSAGES = 8  # that are compared with the quote word by word
SLACK = 30  # letters compared on each side of a candidate,
SLACK_SHARE = 0.25  # and this share of the quote's length more
LONGEST_WORD = 40  # characters
STRAY_DISTANCE = 3  # words between a lone matching word and the others, beyond which it is chance
