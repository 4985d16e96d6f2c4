"""Italian: what contracts and laws say about their own clauses, terms and periods."""

LISTING = "ed?|o"
UP_TO = "a"
ITEM_WORDS = r"cpv\.|comm[ai]|lett\.|lettera"
HEREIN = r"che\sprecede|del\spresente"
LEADS_IN = "[da]e?l|nel|il|e|agli|degli"
COUNTS = "franchi"
PAGE, OUT_OF = r"pagina|pag\.", "di"

ARTICLES = "il|lo|la|l'|i|gli|le|una?|uno"
DEFINITIONS = "definizion[ei]|glossario"
MEANS = "si intend(?:e|ono)|s'intend(?:e|ono)|(?:ha|hanno|avrà) il significato"
STANDS_FOR = "indica(?:no)?|significa(?:no)?|designa(?:no)?|identifica|comprende|si riferisce"
COUNTS_AS = "è|sono|(?:considerat|denominat|definit)[oaie]|costituisce"
DEEMED = "Per", "si intend(?:e|ono)"
IS = "è|sono"
SEE = "(?:ha|hanno|avrà) il significato"
PREAMBLE = "premess[ae]"
CALLED = (
    r"(?:(?:qui )?di seguito|(?:nel|in) (?:seguito|prosieguo)|d'ora (?:in (?:poi|avanti)|innanzi))"
    r"(?:,? (?:anche|solo|per brevità|\w+mente"
    "|(?:denominat|dett|indicat|definit|chiamat)[oaie]|come))*"
    "|congiuntamente|collettivamente|singolarmente"
)
BY_WHICH = "si intend(?:e|ono) per|(?:il|con il|col) termine|l'espressione"
QUOTING = r"es\.|esempio|vedi|cfr\.|cosiddett[oaie]|c\.d\.|dicitura|intitolat[oa]"
INFLECTIONS = "[aeio]"
TERM_JOINS = "di|del|della|dei|delle|d'|e|per"

BUSINESS_DAYS = "lavorativ[oi]|ferial[ei]"
COUNTED_FROM = (
    " (?P<it>dopo|(?:a (?:decorrere|partire|far data) |decorrenti )?da(?:l|ll[aeo]|ll(?=')|i|gli)?"
    "|prima (?:d[ie]l?|dell[aeo]?|che)|successiv[io]|precedenti)"
)
NEXT_CLAUSE = "e|o|ma|salvo|se|per|pena|mediante|è|sono|deve|può"
NEGATIONS = "non", "mai"

QUALIFIERS = "consolidat[oaie]"
AS_OF = "al"
SUBSIDIARY = (
    "nota integrativa|note (?:al|esplicative)|titolo finale"
    "|disposizion[ei] (?:transitori|final)[aie]"
)
REDACTED = "omissis"
