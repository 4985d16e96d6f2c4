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
# Its words and initials that are spelled like another language's stop words, and so tell nothing.
LIKE_FOREIGN = """
    ad ai al au bin ca ce col come con era et hat im ma man non par per sa se son sue un vi war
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
WORDS_LIKE_MONTHS = "set ago"  # are another language's short months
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
BEFORE_HALF, AFTER_HALF = "a|one", "an?|of one"  # "a half", "half of one percent"
ARTICLE_FOR_ONE = "a"  # "a million"; where the article is the number too, NUMBERS has it
# Each string counts from one.
ORDINALS = (
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""",
)
# From an ordinal's last word to the count's: its folded ending, and the endings to try.
ORDINAL_ENDINGS = {"first": "one", "second": "two", "third": "three", "fifth": "five"}
ORDINAL_ENDINGS |= {"twelfth": "twelve", "ieth": "y", "th": "|t|e"}
ORDINAL_MARKS = "st|nd|rd|th"  # after digits; a dot only behind BEFORE_DOTTED_ORDINAL
# The ordinals that name a day of the month. Most languages spell only the first so.
SPELLED_DAYS = {word: day for day, word in enumerate(ORDINALS[0].split(), 1)}
SPELLED_DAYS |= {f"twenty-{word}": 20 + day for word, day in SPELLED_DAYS.items() if day < 10}
SPELLED_DAYS |= {"thirtieth": 30, "thirty-first": 31}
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

# The name that a heading uses: its `DivisionKind`, and how a citation may spell it.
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
NUMBERED = (
    r"paragraphs?|version|release|phase|page|no\."  # other words after which a number is a name
)
BEFORE_DIVISION_NUMBER = r"nos?\.?"  # "Amendment No. 2"
# FIRST_DIVISION, which English lacks, is how a citation spells the number 1: "article premier".

# == Headings and broken words

# The title of a financial statement, which is a heading in any type.
STATEMENT_TITLES = (
    r"(?:notes to (?:the )?)?(?:(?:condensed|consolidated|combined|group|unaudited) )*"
    r"(?:statements? of (?:consolidated )?(?:income|operations|earnings|cash|comprehensive|profit"
    r"|financial (?:position|condition)|changes|stockholders|share(?:holders|owners)|equity)"
    r"[\w ,’'()/&-]{0,60}|balance sheets?|(?:income|cash flows?) statements?"
    r"|(?:condensed|consolidated|combined|unaudited) financial statements)"
    r"|notes to (?:the )?financial statements"
)
TITLE_CONTINUED = "continued|cont['’]d"  # ends a title that is repeated on a later page
# Halves of a compound that keeps its hyphen at a line's end.
BEFORE_HYPHEN = (
    "non|self|third|well|long|short|full|half|cross|year|high|low"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
)
AFTER_HYPHEN = "based|free|related|owned|wide|party|term"
AFTER_OPEN_HYPHEN = "and or"  # "short- and long-term"

# == Tables; patterns are matched against folded text

# The labels of rows that are no entries. A label is evidence, and never proof.
# A new label for totals goes into one of the first two.
SURE_TOTALS = (  # never the name of anything else
    "(?:sub|grand)[- ]?totals?|totals|(?:overall|page|account|invoice|running|daily|monthly) total"
    "|total (?:amount|due|payable|debits?|credits?|transactions)"
)
TOTALS = r"total|tot\.?|sum|altogether|ytd|year[- ]to[- ]date"
CATEGORY_TOTALS = "^total"  # may be one of a column's values, beside "Men" and "Women"
PART_TOTALS = "sub[- ]?totals?|page total|total (?:of |for )?(?:this )?page"  # the table goes on
BALANCES = (
    "(?:(?:opening|closing|initial|final|beginning|starting|start|ending|end|previous|prior|new"
    "|old|current|available|ledger|account|statement) )?balance"
    "(?: (?:forward|due|at (?:the )?(?:start|beginning|end)(?: of (?:the )?[a-z]+)?))?"
    "|(?:(?:balance|amount|total) )?(?:(?:brought|carried) (?:forward|down|over)|[bc]/[fd](?:wd)?)"
)
# Among balances. "Solde" holds "old", and "Belastung" holds "last".
OPENINGS = r"opening|initial|begin|start|previous|prior|\b(?:last|old)\b|brought|b/[fd]"
CARRIES = "carry[- ]?(?:over|forward)"  # a balance, or an ordinary entry
# What is worked out from totals.
RESULTS = (
    "net|gross|(?:net|gross|operating) (?:amount|income|profit|loss|result|margin|change|pay)"
    "|profit|loss|surplus|deficit|result|difference|variance|ebit(?:da)?|turnovers?|average|mean"
    "|(?:amount|now) (?:due|payable)|to pay|remainder|remaining|outstanding|count"
    "|(?:min|max)(?:imum)?|number of|(?:prior|previous|last) year"
)
NET_OR_GROSS = "net|gross"  # the last word of such a label
TAXES = "vat|[cis]?gst|[hp]st|(?:sales )?tax(?: rate)?|taxable|tax base"
# What else stands between an invoice's net total and the amount to pay.
ADJUSTMENTS = (
    "discount|rebate|deposit|advance|paid|payments?|prepayment|shipping|s ?& ?h|freight|postage"
    "|delivery|handling|rounding|less|plus|retention|tip"
)
BREAKDOWNS = "of which|thereof"
# Words after a label that leave it the same label: "Total incl. VAT", "Balance as of 31.03.".
QUALIFIERS = "as|at|of|on|in|to|per|from|page|previous|next|last|year|incl|excl|net|gross|vat|tax"
# Of a form, where they stand without a colon.
FIELDS = "^(?:name|employee|department|customer|client|project|period|month|year|account|purpose)$"
PAGE_MARKS = r"\bpage \d|continued\)?$|cont'?d\b"  # beside a header that is printed again

# The names of columns.
DATE_NAMES = r"\bdate\b"
NUMBERING_NAMES = r"\b(?:pos|position|no|ref|id|code|version)\.?$|^(?:article|item|account)$|^code "
BIRTH_NAMES = r"birth|\bborn\b|\bd\.?o\.?b\b"
JOURNAL_NAMES = r"^journal(?: ?(?:code|lib|no|id))?$|^(?:journal )?entry (?:no|id|number)"
CARD_NAMES = "card|funding"
FOREIGN_NAMES = r"origin|foreign|\bfx\b"  # of a payment abroad, before it was converted
FEE_NAMES = r"\bfees?\b|commission"
PARTY_NAMES = r"suppl|vendor|compan|custom|client|firm|brand|payee|merchant|name"
KEY_NAMES = r"\b(?:number|num|key|sku|zip|year|month|week|rate|account|article|item|product)\b|_id$"
ACCOUNT_LABELS = "iban|account(?: number| no)?"  # also before its number, in a title
AMOUNT_NAMES = r"amount|total|price|cost|value"
PRICE_NAMES = "price"
DURATION_NAMES = r"\b(?:hours|hrs|duration|overtime|break|worked|time spent)\b"
CLOCK_NAMES = r"\b(?:start|begin|end|from|to|in|out|open|opening)\b"  # even beside those

# The two sides of an account, debit first: as a column's cells or name, and after an amount.
SIDES = "d/c dr/cr db/cr dbit/crdt debit/credit debits/credits out/in expense/income -/+"
SIDE_MARKS = "DR/CR Dr/Cr D/C"
# The last words of a heading or a total, for the two parts of an income statement.
INCOME = r"\b(?:incomes?|revenues?|receipts)$"
EXPENSES = r"\b(?:expenses|expenditures?|costs|outgoings|disbursements)$"
IN_CURRENCY = "in"  # before a currency, labels a total that is converted: "in EUR"

# Around a table on a sheet. These are matched against text that is not folded.
SHEET_CAPTIONS = r"table|tab\.|figure"  # before the number in a title
FOOTNOTE_OPENERS = r"sources?|notes?|n\.?b\.?|legend|disclaimer|footnotes?"  # before a colon
ANY_FIGURE = "number"  # in a legend that says what brackets mean: "(number): few observations"
NEGATIVE = "negati"  # in such a legend, gives brackets their usual meaning
# BEFORE_TIME and AFTER_TIME, which English lacks, stand around a time of day: "um 14:30 Uhr".

# The names of sheets that hold no data.
FRONT_MATTER = (
    r"read.?me|\bnotes?\b|contents|\bindex\b|cover|\binfos?\b|informations?\b"
    r"|\bdoc(?:umentation)?\b|metadat|instructions"
)

# == Tables in documents; folded

# What opens the title of a table or a figure, before its number.
CAPTIONS = r"table|tab\.|exhibit|figure|fig\.|chart"
# The whole label, without figures or signs, of a line that takes a sum over a page break.
CARRIED = (
    r"(?:(?:balance|total|sub ?total|amount) )?(?:(?:brought|carried) (?:forward|over|fwd|down)"
    r"|[bc] ?f(?:wd)?|carry ?(?:over|forward))(?: (?:from|to)(?: previous| next)? page)?"
    r"|balance forward|page (?:sub ?)?total|(?:sub ?)?total (?:of |for )?(?:this )?page"
    r"|(?:balance|total|sub ?total) continued(?: (?:from|on|to)(?: previous| next)? page)?"
)
CONTINUED = r"\b(?:continued|cont'd|continuation)\b"  # beside a table that goes on
CLOSING = r"\b(?:closing|ending|final|new) balance|^(?:grand )?total\b"  # in a table's last row
PAGE_NUMBERS = r"\b(?:page|p\.|sheet) ?\d+(?: ?(?:/|of) ?\d+)?|^\W*\d+(?: ?/ ?\d+)?\W*$"
# How a table says in what its figures are counted.
UNITS = (
    r"\b(?:in|of) (?:\S+ )?(?:thousands|millions|billions)\b|\((?:thousands|millions|billions)\b"
    r"|[$€£] ?(?:m|mn|bn|k|million|thousand)s?\b|(?:[$€£(]|\b[a-z]{3} )'?000'?s?\b"
    r"|\b(?:k|t|m)(?:chf|eur|usd)\b"
    r"|\b(?:chf|eur|usd|gbp) (?:m|mn|bn|millions?|thousands?|1[,' ]?000)\b"
)

# == Numbers as Word spells them before a paragraph; beyond these it writes figures

SPELLED_COUNTS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
SPELLED_RANKS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
# What follows an ordinal's figures: by the whole number ("=1"), its last two, its last, or else.
RANK_ENDINGS = {"11": "th", "12": "th", "13": "th", "1": "st", "2": "nd", "3": "rd", "": "th"}

# == Clauses, terms and periods in contracts and laws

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
REPEALED = "repealed|deleted|omitted|reserved|revoked|not used|left blank"  # said of a clause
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
ALSO, MEANING = "also|simply", "meanings?|description|section(?: reference)?"
ANY = "any|all|each|every"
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
BEFORE_A_NAME = "each|as"  # in brackets, like an article
INDEXED_AT = "Section|Article"  # before a definition's number, in a glossary or an index of terms
BEFORE_MEANS_AS_NOUN = "by any"  # after these, MEANS is no verb: "by means of"
BETWEEN_TERMS = "or"  # "Party or Parties"; in other languages it is too often inside a term
OPTIONAL_PLURAL = r"\((?i:e?s)\)"  # no part of a term: "Product(s)"
# OR_RATHER joins synonyms, IN_THE_SENSE follows a term, and ADJECTIVE_ENDINGS mark its adjective.
# DEEMED, which English lacks, is the two words around a term: "Als Mangel gilt".
# CALLED_AFTER follows a name: "genannt". CASE_ENDING leaves a statute's noun the same one.

# Periods.
BUSINESS_DAYS = r"business|work(?:ing)?\s?days?|banking|trading"  # in a number of days
# Ties a period to an event. Those of WITHIN do so only after its first word: "within 5 days of".
COUNTED_FROM = (
    r"(?:(?:'s?|of)? (?:(?:prior|advance|written) )*notice(?= (?:prior|before)))?"
    "(?: period)?(?: immediately| next)?"
    " (?P<en>(?:starting |commencing |beginning )?(?:after|from)(?:,? and including,?)?"
    "|following|subsequent to"
    "|before|prior to|preceding|in advance of|(?:starting|commencing|beginning) (?:on|with|upon)"
    "|thereafter|prior thereto)"
)
WITHIN = "(?:within(?: a period of)?|later than)", "of|upon"
NEXT_CLAUSE = "and|but|shall|will|may|must|unless|if|provided|except|to (?:cure|pay)"
NEGATIONS = "not|no|never|nor", "not|never"  # before the words that they deny, and after them

# Headings.
CONSOLIDATED = "consolidated|condensed|combined"  # before the name of a financial statement
AS_OF = r"(?:as )?at|as of|for the"  # between that name and its date
# Opens a part whose headings repeat those of the main text.
SUBSIDIARY = r"notes? (?:to|\d+)|notes$|transitional"
REDACTED = "redacted"  # in square brackets, in place of a figure

# == Figures in running text

UNCOUNTED_SCALES = "hundreds?|thousands?"  # no number without a count before them
INSIDE_NUMBERS = "of|an"  # no number themselves: "one half of one percent"
IN_SCALES = "in (?:thousands|[mb]illions)"  # above a table
# Powers of ten, by the letters before a currency ("350 k€") and after digits ("$5m").
SCALE_PREFIXES = {"k": 3, "K": 3, "M": 6}
SCALE_LETTERS = {"k": 3, "m": 6, "mm": 6, "b": 9}
LEADING_SIGNS = "$ £"  # the currency signs that never follow their number
AFTER_PERCENT = "of"  # may touch the sign, and is then no escape like "%20"
AFTER_A_MOMENT = "-end"  # makes a unit of time a moment: "year-end"
# How figures are set. A language that leaves one of these out does otherwise.
MONTH_FIRST = True  # 3/31/2026, and never 31.03.26
SPELLS_DAY_AS_ORDINAL = True  # "the fifteenth of March", as opposed to "le quinze mars"
GROUPS_WITHOUT_SPACES = True  # so "$ 120 450" is two cells of a table
PERCENT_WITHOUT_SPACE = True  # so no line breaks before the sign
MILLIONS_OF = r"of\s"  # between a scale and its currency
# Between a number and its unit of time. AFTER_TIME_UNITS follow the unit: "jours ouvrables".
BEFORE_TIME_UNITS = (
    "business|calendar|working|work|banking|trading|consecutive|successive|full|additional|further"
    "|more|clear|contract|fiscal|whole|complete|continuous|lease"
)
AND_A_HALF = "and a half"  # after the unit
MAKES_A_ONE = "within|least|than|after|period of|up to|for"  # before "a month"
RANGE_TO, OR, BETWEEN = "to", "or", "between"  # "3 to 6", "3 or 6", "between 3 and 6 months"
TIME_PLURALS = "s"  # the endings of a unit's plural
SURE_TIME_PLURALS = "(?:work)?days|weeks|months|years"  # which no ordinal counts: "the first days"
A_SHARE = "quarters? of"  # no unit of time: "one quarter of the shares"
DAY_WORD, DAY_OF = " day", " of"  # between a day's number and its month
OF_ANY_MONTH = r"of (?:each|every|any) (?:\w+ )?month"  # after a day of the calendar
SCALE_WORDS = r"ll?i[oa]\w{1,3}"  # the end of a word for millions, before MILLIONS_OF
CENTS = r"\sand\s(no|xx|\d\d)/100(?:ths)?"  # its group holds them: "Five and 50/100 Dollars"
FROM_DAY, TO_DAY = "from", "to"  # around the first of two days in one month
# Topics that English lacks:
# ONE_OR_A is both a number and an article. BEFORE_A_COUNT and AFTER_A_COUNT show that it is the
# number ("dans un jour", "un jour avant"), and MOMENT_OF that it is the article ("fin d'un mois").
# TIME_HOMONYMS are units that mean something else in another language, and SHARED_TIME_UNIT is one
# that another language spells alike. CURRENCY_ADJECTIVES are no money after "a": "un franc succès".
# OPENS_A_CLAUSE ties a period to a clause that ends in its own verb: "nachdem".
# AT_MOST, after a comma, opens the upper end of a range.
# TIME_ADJECTIVES join a number to make one word, with TIME_ADJECTIVE_ENDINGS: "dreimonatige".
# SINGULAR_HOMONYM is a unit that is a common word elsewhere, even after a number: "an".
# BEFORE_LEADING_UNIT comes before a unit that precedes its number: "entro giorni 30".
# LEADING_CURRENCIES are the names that may precede their number: "euro 500".

# == Whose clause a mention names. These patterns spell white space out.

EVERYDAY_DIVISIONS = "schedule exhibit note item part point"  # in lower case, only after CITING
CITING = "in of see under"
INSIDE = "of|in|to"  # between a clause and the part that holds it
LAWS = "codes?|acts?|laws?|regulations?|rules?|directives?|statutes?|treaty|constitution|convention"
DEEDS = "agreement|contract|lease"
SAID = "said|such|that"  # before a law that was named earlier
WHICH_DEED = "dated|between"  # after a deed, shows that it is another one
OF_THE = "of"  # between a mention and its owner's name
OF_OR_TO, THIS = "of|to", "these|this"  # together, they say that the owner is the document
OF_THIS = "here(?:of|to|in)|above|below"  # says so alone
THIS_AMENDMENT = r"this\s(?:\w+\s)?amendment"
THIS_DOCUMENT = r"[Tt]his\s((?:[A-Z][\w-]*\s?){1,5})"  # its group holds the document's name
THE, THE_OR_THIS = "the", "the|this"  # may follow OF_THE, and INSIDE
ATTACHED_TO = r"(?:to|under)\s(?:the|that\scertain)"  # between an annex and its owner's name
OTHER_DEEDS = "conditions"  # like DEEDS, but never a document's word for itself
DIVISIONS_BEFORE_PARTIES = "Section Clause Paragraph"  # after these, an acronym may be no law
AFTER_A_MENTION = r",\srespectively"  # narrows or widens it, and leaves its target the same
UNSURE_UP_TO = "to"  # joins a range only after a plural
ONE_LETTER_WORDS = "A"  # among capitals, these follow "ARTICLE" and are no number
SUBDIVISION = "sub"  # opens the word for a part of the clause at hand
# Topics that English lacks:
# KIND_OF_DEED is a compound that names a deed, and LAW_LIKE_A_WORD a law's name that is a word too.
# After DIVISIONS_BEFORE_NOUNS a capital proves no name, and INVARIABLE_DIVISIONS have no plural.
# PARAGRAPH_WORDS follow the next number of a list of articles, and MORE_ITEM_WORDS count only in a
# mention. REPEATED_ARTICLE stands between two listed mentions: "et à l'".
# CODE_ARTICLE is a number that only a law's article has: "L. 145-4".
# Right before or after a mention, these show that a law owns it. Their case counts.
LAW_BEFORE = (
    r"C\.?F\.?R\.?|U\.?S\.?C\.?A?\.?|FAR|Code|Act|Law|Regulations?|Stat\.|Ann\.|Statutes|Reg\."
    r"|Rules?|its|Sub(?:title|part) \w+"
)
LAW_AFTER = r"et\sseq|thereof|thereto"
# CAPITAL_ARTICLES, which English lacks, are no part of a term even with a capital: "Le Bailleur".

# == Search

# Folded patterns: how a question asks for a duration, an amount or a jurisdiction.
ASKS = {
    "duration": "how long|how many (?:days|weeks|months|years)|duration|deadline|time limit"
    r"|(?:notice|what(?: is the)?(?: \w+)?) period|how much notice",
    "amount": "how much|amount|price",
    "place": r"governing law|choice of law|laws? (?:governs?|appl\w+)|jurisdiction|venue"
    "|(?:which|what) (?:state|country|canton|law|court)s?",
}
# Of those, the words that are no clue to the page.
ASKING = r"how long|(?:which|what) (?:state|country|canton)(?:(?:/| or )\w+)?(?:['’]s)?"
SHORT_DIVISIONS = "sec chap"  # as a query or a heading may shorten them
FISCAL_YEAR = "fy"  # before a year of two digits
NUMBER_SIGNS = r"no\."  # before a code, and no part of it
COMPOUNDS = False  # whether it joins words into one
# Words that show such an answer in a sentence.
FIGURE_WORDS = {
    "duration": "hour day week month year",
    "amount": "chf eur usd gbp dollar euro percent million",
    "place": """
        Alabama Alaska Arizona Arkansas California Carolina Colorado Connecticut Dakota Delaware
        Florida Georgia Hampshire Hawaii Idaho Illinois Indiana Iowa Jersey Kansas Kentucky
        Louisiana Maine Maryland Massachusetts Michigan Minnesota Mississippi Missouri Montana
        Nebraska Nevada Ohio Oklahoma Oregon Pennsylvania Rhode Tennessee Texas Utah Vermont
        Virginia Washington Wisconsin Wyoming York Columbia Ontario Quebec Alberta Commonwealth
        Province Republic Kingdom Canton England English Wales Scotland Ireland Irish Switzerland
        Swiss Germany German France French Italy Italian Austria Belgium Netherlands Dutch
        Luxembourg Spain Sweden Denmark Norway Finland Israel India China Japan Korea Taiwan
        Singapore Kong Australia Canada Mexico Brazil London Paris Geneva Zurich
    """,
}

# Each line is a notion, then its names. A name finds all the others, in every language.
GLOSSARY = """
    lease: lease, tenancy, rental agreement
    landlord: landlord, lessor
    tenant: tenant, lessee, renter
    rent: rent, rental
    premises: premises, leased property
    dwelling: apartment, dwelling
    deposit: security deposit, rent deposit, deposit
    service charges: service charges, ancillary costs, utilities
    sublease: sublease, sublet, subletting, underlet
    rent increase: rent increase, rent review, indexation
    repair: repair, maintenance, upkeep
    alteration: alterations, renovation
    handover: inventory of fixtures, handover, move out
    wear: wear and tear
    eviction: eviction, evict
    pet: pet, animal, dog
    parking: parking, car park
    heating: heating
    key: keys

    employer: employer
    employee: employee, worker, staff, personnel
    salary: salary, wage, remuneration
    bonus: bonus, gratuity
    holiday: holiday, vacation, annual leave, paid leave
    overtime: overtime, extra hours
    working time: working hours, working time, hours of work
    probation: probation, probationary period, trial period
    dismissal: dismissal, dismiss, fired, laid off, redundancy
    resignation: resignation, resign, quit
    sickness: sick, sickness, illness, incapacity for work
    maternity: maternity, pregnancy, pregnant
    pension: pension, retirement
    severance: severance, termination payment
    expenses: expenses reimbursement, out-of-pocket expenses
    reference: reference letter, employment certificate
    remote work: remote work, work from home, telework
    competition: non-compete, non-competition, restraint of trade, competing business
    solicitation: non-solicitation, solicit, poach, entice

    seller: seller, vendor, supplier
    buyer: buyer, purchaser
    price: price
    payment: payment, pay
    invoice: invoice, bill
    delivery: delivery, shipment
    order: purchase order
    discount: discount, rebate
    late payment: late payment, overdue, arrears, default interest
    reminder: reminder, formal demand
    warranty: warranty, guarantee
    defect: defect, faulty, broken, nonconforming
    refund: refund, reimburse, money back
    withdrawal: cooling-off, right of withdrawal
    title: retention of title
    vat: vat, value added tax, sales tax
    tax: tax
    loan: loan, borrowing
    surety: guarantor, surety
    pre-emption: right of first refusal, pre-emption, preemptive right

    notice: notice period, period of notice, prior notice, advance notice
    termination: terminate, cancel, end the contract
    without cause: without cause, for convenience, for any reason
    good cause: for cause, good cause, with immediate effect
    duration: duration, initial term, term of this agreement
    expiry: expire, expiry, remain in force, continue in effect
    start: effective date, commencement date, start date, enter into force
    renewal: renewal, extension, prolong
    deadline: deadline, time limit
    breach: breach, violation, default
    liability: liability, liable
    liability cap: limitation of liability, liability cap, maximum liability, aggregate liability
    damages: damages, compensation
    indemnity: indemnify, indemnity, indemnification, hold harmless
    penalty: penalty, liquidated damages
    insurance: insurance
    force majeure: force majeure, act of god
    confidentiality: confidentiality, non-disclosure, secrecy
    personal data: personal data, data protection, privacy
    intellectual property: intellectual property, ip
    licence: licence, license
    assignment: assign, transfer
    subcontracting: subcontract, outsource
    consent: consent, approval, permission
    amendment: amendment, modification
    audit: audit, inspect
    governing law: governing law, choice of law, conflict of laws, law applies
    venue: jurisdiction, venue, competent court
    dispute: dispute, litigation, lawsuit, legal proceedings
    arbitration: arbitration
    limitation: statute of limitations, limitation period, time-barred
    insolvency: insolvency, bankruptcy
    writing: in writing, written form
    registered letter: registered letter, registered mail, certified mail

    balance sheet: balance sheet, statement of financial position, statement of financial condition
    income statement: income statement, statement of income, statement of operations,
        statement of earnings, profit and loss, P&L
    cash flow statement: cash flow statement, statement of cash flows
    revenue: revenue, net sales, turnover, top line
    cost of sales: cost of sales, cost of goods sold, cost of revenue, cost of products sold, COGS
    gross profit: gross profit, gross margin
    overheads: selling general and administrative, SG&A, overheads
    research: research and development, R&D
    operating profit: operating income, operating profit, income from operations, EBIT,
        operating margin
    net profit: net income, net profit, net earnings, profit for the year, bottom line
    interest expense: interest expense, finance costs, interest coverage
    pre-tax profit: income before taxes, income before income taxes, profit before tax,
        pre-tax income
    income tax: income tax expense, provision for income taxes
    earnings per share: earnings per share, EPS
    cash: cash and cash equivalents, liquid funds
    receivables: receivables, accounts receivable, trade debtors
    inventory: inventory, stock in trade
    current assets: current assets
    fixed assets: property plant and equipment, property and equipment, fixed assets, PP&E, PPE
    goodwill: goodwill
    total assets: total assets
    payables: accounts payable, trade payables, trade creditors
    current liabilities: current liabilities, short-term liabilities
    debt: long-term debt, borrowings
    provisions: provisions for liabilities, accrued liabilities
    liabilities: total liabilities, debt to equity, debt ratio, gearing
    equity: shareholders equity, stockholders equity, net assets, book value
    retained earnings: retained earnings, accumulated deficit
    working capital: working capital, current ratio, quick ratio
    depreciation: depreciation and amortization, depreciation and amortisation, D&A
    capital expenditure: capital expenditure, capital spending, capex, purchases of property,
        additions to property
    operating cash flow: operating cash flow, cash from operations, operating activities
    free cash flow: free cash flow, FCF
    investing cash flow: investing cash flow, investing activities
    financing cash flow: financing cash flow, financing activities
    dividend: dividend
    buyback: share buyback, share repurchase, repurchase of common stock
    auditor: auditor, accounting firm
    financial year: financial year, fiscal year
"""
# The notions that each financial statement gives a figure for. The same in every language.
STATEMENTS = {
    "balance sheet": "cash, receivables, inventory, current assets, fixed assets, goodwill, "
    "total assets, payables, current liabilities, debt, provisions, equity, retained earnings, "
    "liabilities, working capital",
    "income statement": "revenue, cost of sales, gross profit, overheads, research, "
    "operating profit, net profit, interest expense, pre-tax profit, income tax, "
    "earnings per share",
    "cash flow statement": "depreciation, capital expenditure, operating cash flow, "
    "free cash flow, investing cash flow, financing cash flow, dividend, buyback",
}
