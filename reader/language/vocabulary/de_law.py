"""German: what contracts and laws say about their own clauses, terms and periods."""

LISTING = "und|oder|sowie"
UP_TO = "bis"
ITEM_WORDS = r"abs\.|abs[aä]tze?s?|lit\.|bst\.|buchstabe|nr\.|ziff\."
HEREIN = "oben|unten|hiervor|hiernach"
LEADS_IN = "nach|gemäss|gemäß|der|dem|den|im|und|oder|siehe|von|mit|aus|auf"
COUNTS = "franken"
PAGE, OUT_OF = r"seite|s\.", "von"

ARTICLES = "der|die|das|den|dem|eine?"
DEFINITIONS = "definitionen|begriffe|begriffsbestimmung(?:en)?|begriffsdefinitionen|glossar"
MEANS = (
    r"im Sinne? (?:dieses|dieser|des vorliegenden) [\w-]+ (?:ist|sind|gilt|gelten)"
    r"|(?:hat|haben) die (?:\S+ ){0,9}?Bedeutung"
)
STANDS_FOR = (
    "bedeute[nt]|bezeichne[nt]|meint|umfass(?:t|en)|steht für|liegt vor"
    "|(?:ist|sind) in .{1,30} definiert"
)
IS = "ist|sind"
SEE = r"(?:hat|haben) die (?:\S+ ){0,9}?Bedeutung|(?:ist|sind) in .{1,30} definiert"
PREAMBLE = "Präambel"
CALLED = (
    "(?:nachfolgend|nachstehend|im Folgenden|im Weiteren|in der Folge|fortan|hiernach)"
    "(?: (?:auch|kurz|nur|gemeinsam|zusammen|einzeln|jeweils|als))*|(?:gemeinsam|zusammen) als"
)
CALLED_AFTER = "genannt"
BY_WHICH = "de[rn] (?:Begriff|Ausdruck)|unter"
DEEMED = "Als", "gilt|gelten"
# A statute defines such a noun by putting it in brackets after its meaning.
CAPITAL_NOUNS = True
QUOTING = r"z\. ?B\.|beispielsweise|etwa|siehe|vgl\.|sog\.|sogenannte[mnrs]?|Vermerk|Titel"
INFLECTIONS = "en|es|e|n|s"
TERM_JOINS = "der|des|und|für|von|nach|zur|zum"

BUSINESS_DAYS = "(?:werk|arbeits|geschäfts|börsen)tag"
COUNTED_FROM = "(?:,? gerechnet)? (?P<de>nach(?:dem)?|ab|seit|vor)"
NEXT_CLAUSE = "und|oder|aber|sofern|wenn|zu|ist|sind|kann|muss|hat|wird|schriftlich"
NEGATIONS = r"nicht|kein\w*", r"nicht|nie|kein\w*"

QUALIFIERS = "konsolidierte[rs]?|konzern"
AS_OF = "per|zum"
SUBSIDIARY = (
    r"anhang zu[mr] \w*(?:rechnung|abschluss)|schlusstitel|schlussbestimmungen"
    r"|(?:\w+ und )?ubergangs\w*"
)
REDACTED = "geschwärzt"
