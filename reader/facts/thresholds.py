"""The sizes and counts that the rules of this package go by.

How far back a pattern can match is a property of that pattern, and stands beside it.
"""

# == Lines and sentences, in characters

LONGEST_LINE = 200  # rules that look at a line look at no more of it
LONGEST_SENTENCE_SHOWN = 600

# == Figures

LONGEST_NUMBER_IN_WORDS = 140  # characters
LEAST_SPELLED_AMOUNT = 100  # before a sign or a code; "due" and "sei" are also English and German
LEAST_SPELLED_AMOUNT_AFTER = 10  # after the currency's name: "euro cinquecento"
LEAST_AMOUNT_ENDING_A_LINE = 1_000  # with its currency on the next; less may number a page or row
LONGEST_TRAILING_COUNT = 999  # of units, in "giorni 30"; more is a year
LONGEST_EVENT = 14  # words shown of the event that a period is counted from
REDACTION_REACH = 40  # characters on each side of a redaction that may hold its unit

# == Clauses and items

LONGEST_TITLE = 100  # characters; a longer line is a clause's text
LONGEST_LINE_OPENING = 20  # characters of markup or numbering before a heading's first word
HEADING_MARKUP = 8  # characters by which a heading's line may be longer than its title
HEADING_INDENT = 5  # characters between the start of a heading's line and its number
LONGEST_ITEM_INDENT = 9  # characters of spaces and bullets before an item's mark
PAGE_DIGITS = 3  # of a number that may point to a page at a line's end; one with more is a year
FULL_LINE = 60  # characters; a longer line that ends in a plain word goes on in the next
SEQUENCE_NEIGHBOURS = 4  # numbers of its style among which a number's forerunner is looked for
LONGEST_STEP = 2  # from one clause number to the next: one clause between may have been struck out
DEEPEST_ITEM = 6  # levels of lists inside one clause

# == Links

LONGEST_RANGE = 50  # clauses; a longer range gives only its two ends
LEAST_LETTERED_CLAUSES = 4  # like "A4.3", from which such a number alone is a link
HIGHEST_ATTACHMENT = 99  # "Schedule 404" is a form
DOCUMENT_OPENING = 3_000  # characters in which a document says what it is
DOCUMENT_HEADING = 300  # characters in which it gives its own name

# == Terms

LONGEST_TERM = 10  # words
LONGEST_ACRONYM = 5  # letters; a longer term in capitals may be used with only its initials so
LONGEST_INTRODUCTION = 120  # characters before a quoted term that may announce it
LONGEST_BRACKET = 400  # characters from an opening bracket to a term inside it
LONGEST_GLOSSARY_TITLE = 50  # characters of a heading in which "Definitions" must stand
FULL_GLOSSARY_LINE = 70  # characters; a line this long may go on in the next, a shorter one ends
FEW_CITED_TITLES = 3  # with more citations like `Clause 11 ("Notices")`, that is the house style
LONGEST_DEFINITION = 4_000  # characters of one whose end nothing marks
LONGEST_DEFINITION_SHOWN = 1_200  # characters
MOST_MARKS_IN_A_DEFINITION = 99  # of items, looked through for the one that ends it
