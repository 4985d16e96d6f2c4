"""Italian in tables."""

SURE_TOTALS = (
    "sub[- ]?totale|total[ei]|importo totale"
    "|totale (?:generale|complessivo|parziale|fattura|documento|imponibile|movimenti|da pagare)"
)
TOTALS = "somma"
PART_TOTALS = "sub[- ]?totale|totale (?:parziale|pagina)"
BALANCES = (
    "saldo(?: (?:contabile|disponibile|liquido))?"
    "(?: (?:iniziale|finale|precedente|di apertura|di chiusura|a nuovo))?"
    "|(?:da|a) riport(?:are|o)|riporto (?:da )?(?:pagina|saldo)"
)
OPENINGS = "iniziale|apertura"
CARRIES = "riporto"
RESULTS = (
    "(?:netto )?(?:a|da) pagare|lordo|utile|perdita|avanzo|risultato|differenza|media|residuo"
    "|variazione|numero di|anno precedente"
)
NET_OR_GROSS = "lordo"
TAXES = r"i\.?v\.?a|imponibile|imposta|aliquota|ritenuta"
ADJUSTMENTS = (
    "sconto|acconto|anticipo|caparra|(?:spese di )?(?:spedizione|trasporto)|bollo|arrotondamento"
)
BREAKDOWNS = "di cui"
QUALIFIERS = "al|del|pagina|iva|inclusa|esclusa"
FIELDS = "^(?:nome|dipendente|reparto|cliente|progetto|periodo|mese|anno|conto)$"
PAGE_MARKS = r"pag(?:ina|\.) ?\d|\bsegue$|\bcontinua$"

DATE_NAMES = r"^data\b"
NUMBERING_NAMES = r"\b(?:posizione|codice)\.?$|^(?:articolo|conto)$|^codice "
PARTY_NAMES = "fornit|azienda|ditta"
TEXT_NAMES = "causale"
AMOUNT_NAMES = "importo|prezzo|ammontare"
DURATION_NAMES = r"\b(?:ore|durata|pausa)\b"
CLOCK_NAMES = r"\b(?:inizio|fine|dalle|alle|entrata|uscita)\b"

SIDES = """d/a dare/avere addebito/accredito addebiti/accrediti debito/credito uscita/entrata
    uscite/entrate"""
TOTAL_STEMS = "som saldo riport"

FRONT_MATTER = r"leggimi|\bnot[ai]s?\b|contenuto|\bindice\b"
