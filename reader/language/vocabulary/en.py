"""English, and what each topic is."""

NAME = "English"  # also names its stemmer
TESSERACT = "eng"
# The commonest words, which tell a document's language.
COMMON = "the of and to is that for with by or shall be this are any from which not"
# Folded words that carry a sentence, not its subject. Those that are also nouns are left out.
STOP_WORDS = """
    a about according after against all also am an and any are as at be been before being between
    both but by can could d did do does doing during each either etc for from had has have he her
    here his how i if in into is it its ll m many me might much must my no nor not of on one or
    other our over please s shall she should so some such t tell than that the their them then there
    these they this those through to under until up upon ve was we were what when where whether
    which while who whom whose why will with within would you your
"""
# How a question speaks of the document itself. A contract that calls itself an agreement seldom
# says "contract", which would pass for a rare clue.
FRAMING = """
    agreement answer clause contain contains contract details document explain fy give include
    included includes including mention mentioned mentions pdf provision question report response
    say says shown
"""
ABBREVIATIONS = "artt?|para?|secs?|nos?|cf|inc|corp|co|ltd|mrs?|ms|dr|st|vs|ex"  # end no sentence

# Commas part the months and the days; the full name comes first.
MONTHS = """january jan, february feb, march mar, april apr, may, june jun, july jul, august aug,
    september sep sept, october oct, november nov, december dec"""
WEEKDAYS = "monday, tuesday, wednesday, thursday, friday, saturday, sunday"
DAY_ENDINGS = "st|nd|rd|th"
TIME_UNITS = {
    "day": "(?:work)?days?",
    "week": "weeks?",
    "month": "months?",
    "quarter": "quarters?",
    "year": "years?|yrs",
}
TRUTHS = "true false yes no"

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
# Folded pieces of numbers in words. Below a hundred, they only add up as tens and then units.
NUMBERS = {word: n for n, word in enumerate(_SMALL.split())} | {"hundred": 100, "thousand": 1000}
NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
NUMBERS |= {"million": 10**6, "billion": 10**9}
AND, POINT, HALF = "and", "point", "half"
# Each string counts from one.
ORDINALS = (
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""",
)
SCALES = {3: "thousand", 6: "millions?|mn", 9: "billions?|bn", 12: "trillions?"}  # powers of ten
PERCENT = r"per\s?cent(?:um)?"
# The particular comes before the general.
CURRENCIES = {
    "CAD": r"canadian\sdollars?",
    "AUD": r"australian\sdollars?",
    "USD": r"(?:(?:u\.?s\.?|united\sstates)[\s-])?dollars?",
    "EUR": "euros?",
    "GBP": r"pounds?\ssterling|british\spounds?",
    "JPY": "yens?",
    "CNY": "yuans?|renminbi",
    "CHF": r"swiss\sfrancs?",
}

# The name that a heading uses: its kind (see `divisions.Kind`), and how a citation may spell it.
DIVISIONS = {
    "Article": ("article", "articles?"),
    "Art.": ("article", r"artt?\.?"),
    "Clause": ("article", "(?:sub-?)?clauses?"),
    "Section": ("section", r"(?:sub-?)?sections?|secs?\."),
    "Subsection": ("subsection", "subsections?"),
    "Paragraph": ("point", "(?:sub-?)?paragraphs?"),
    "Point": ("point", "points?"),
    "§": ("paragraph", "§§?"),
    "Book": ("book", "books?"),
    "Part": ("part", "parts?"),
    "Title": ("title", "titles?"),
    "Chapter": ("chapter", "chapters?"),
    "Item": ("item", "items?"),
    "Items": ("item", "items"),
    "Note": ("note", "notes?"),
    "Addendum": ("amendment", "addendum"),
    "Amendment": ("amendment", "amendments?"),
    "Annex": ("annex", "annex(?:es)?"),
    "Appendix": ("annex", "appendix|appendices"),
    "Exhibit": ("annex", "exhibits?"),
    "Schedule": ("annex", "schedules?"),
    "Attachment": ("annex", "attachments?"),
}
NUMBERED = r"version|release|phase|page|no\."  # other words after which a number is a name

SURE_TOTALS = "(?:sub|grand)[- ]?totals?|totals|overall total"  # never the name of anything else
TOTALS = r"total|tot\.|sum"
BALANCES = "(?:opening|closing) balance|balance (?:brought|carried) forward"
TOTAL_STEMS = "tot sum balance"  # one of them is in every label above
