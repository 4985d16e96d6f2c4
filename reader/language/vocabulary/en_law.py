"""English: what contracts and laws say about their own clauses, terms and periods."""

LISTING = "and/or|and|or|&"  # joins the last two of a list
UP_TO = "to|through"  # joins the ends of a range
# Names a part of a clause, before its letter or number.
ITEM_WORDS = r"par\.|(?:sub-?)?paragraphs?\b|points?|items?"
HEREIN = r"above|below|hereof|of\sthis"  # after an item's letter, makes it a mention
# A line that ends in one of these goes on in the next, so that one is no heading.
LEADS_IN = (
    "in|of|to|under|this|and|or|with|by|on|as|see|per|the|that|including|from|at"
    "|IN|OF|TO|UNDER|THIS|AND|OR|See"
)
# After a number, shows that it counts something, as a unit of time does.
COUNTS = r"(?:business|calendar)\s+(?:day|week|month|quarter|year)s?"
PAGE, OUT_OF = r"page|p\.", "of"  # "Page 2 of 9"

# Defined terms. In these patterns a space stands for any white space.
ARTICLES = "the|an?|this"
DEFINITIONS = "definitions?|defined terms|glossary|interpretation"  # in a heading
# Follows a term and opens its meaning. MEANS does so even for a term without quote marks.
MEANS = (
    "(?:shall |will )?(?:means?|ha(?:s|ve) the (?:\\w+ )?meanings?)|(?:is|are) defined (?:as|in)"
)
STANDS_FOR = (
    "(?:shall |will )?(?:refers? to|includes?|denotes?|designates?|consists? of)|as defined in"
    "|(?:shall|will|is to|are to) be (?:interpreted|construed|defined|deemed)"
    "|ha(?:s|ve) (?:a |an )?(?:correlative|corresponding)"
)
IS = "is|are|shall be|will be"
# Opens a meaning that only says where the real one is.
SEE = r"(?:shall |will )?ha(?:s|ve) the (?:\w+ )?meanings?|(?:is |are |as )defined in"
PREAMBLE = "preamble|recitals?"  # where an index of terms may send the reader
# Comes before the name that something is given, or after it.
CALLED = (
    r"(?:refer(?:s|red)? to|defined|known (?:herein|collectively))(?: [\w,.-]+){0,8}? as"
    "|herein(?:after)?(?: called)?|hereafter|each(?=,? an? )"
    "|(?:collectively|together|individually)(?: called|,? as)?"
    "|(?:each|shall|will|to) (?:be |constitutes? )(?:called|deemed|considered)"
)
BY_WHICH = "the (?:terms?|expressions?|words?)"  # comes before a term that is being defined
# In brackets, before words that are quoted for another reason than to name something.
QUOTING = (
    r"e\.g\.|i\.e\.|such as|including|see|entitled|titled|marked|labell?ed|captioned|heading"
    "|example|so-called|within the meaning of|definition of|formerly|d/b/a"
)
INFLECTIONS = "ies|y|es|s|e"  # endings that leave a term the same one
TERM_JOINS = "of|and|for|to|in|on|the|or|by|per"  # small words inside a name in capitals
COUNTS_AS = (
    "(?:is|are|be|becomes?|constitutes?|considered|deemed|as|have)(?: its)?"  # may give a name
)
# DEEMED, which English lacks, is the two words around a term: "Als Mangel gilt".
# CALLED_AFTER follows a name: "genannt".

# Periods.
BUSINESS_DAYS = r"business|work(?:ing)?\s?days?|banking|trading"  # in a number of days
# Ties a period to an event. Those of WITHIN do so only after its first word: "within 5 days of".
COUNTED_FROM = (
    r"(?:(?:'s?|of)? (?:(?:prior|advance|written) )*notice(?= (?:prior|before)))?"
    "(?: period)?(?: immediately| next)?"
    " (?P<en>(?:starting |commencing |beginning )?(?:after|from)|following"
    "|before|prior to|preceding|in advance of|(?:starting|commencing|beginning) (?:on|with|upon)"
    "|thereafter|prior thereto)"
)
WITHIN = "within", "of"
NEXT_CLAUSE = "and|or|but|shall|will|may|must|unless|if|provided|except|is|are|to (?:cure|pay)"
NEGATIONS = "not|no|never|nor", "not|never"  # before the words that they deny, and after them

# Headings.
QUALIFIERS = "consolidated|condensed|combined"  # before the name of a financial statement
AS_OF = r"(?:as )?at|as of|for the"  # between that name and its date
# Opens a part whose headings repeat those of the main text.
SUBSIDIARY = r"notes? (?:to|\d+)|notes$|transitional"
REDACTED = "redacted"  # in square brackets, in place of a figure
