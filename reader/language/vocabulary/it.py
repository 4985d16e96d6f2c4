"""Italian."""

NAME = "Italian"
TESSERACT = "ita"
COMMON = "il lo gli di del della dei delle che è per con non una nel alla sono e la le al"
STOP_WORDS = """
    a ad agli ai al all alla alle allo anche c che chi ci cio col come con cos cosa cui d da dagli
    dai dal dall dalla dalle dallo degli dei del dell della delle dello deve devo devono di dove e
    ed era essere fra gli ha hanno ho i il in io l la le lo loro ma mi mia mio ne negli nei nel nell
    nella nelle nello non o ogni per perche piu posso possono puo qual quale quali quando quanta
    quante quanti quanto quella quelle quelli quello questa queste questi questo sara se si sia sono
    su sua sue sugli sui sul sull sulla sulle sullo suo suoi tra un una uno vi viene
"""
FRAMING = """
    clausola contiene contratto dice documento prevede previsto relazione
"""
ABBREVIATIONS = "cpv|lett|sig|gg"
ACCENTED_ENDINGS = "lità cità vità erà irà"

MONTHS = """gennaio gen, febbraio, marzo, aprile, maggio mag, giugno giu, luglio lug, agosto ago,
    settembre set, ottobre ott, novembre, dicembre dic"""
WEEKDAYS = "lunedì, martedì, mercoledì, giovedì, venerdì, sabato, domenica"
DAY_ENDINGS = "°|º"
TIME_UNITS = {
    "day": "giorn[oi]|gg",
    "week": "settiman[ae]",
    "month": "mes[ei]",
    "quarter": "trimestri",
    "year": "ann[oi]",
}
TRUTHS = "vero falso si no"

_SMALL = """zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici
    quattordici quindici sedici diciassette diciotto diciannove"""
_TENS = "venti trenta quaranta cinquanta sessanta settanta ottanta novanta"
NUMBERS = {word: n for n, word in enumerate(_SMALL.split())} | {"un": 1, "una": 1, "un'": 1}
for _n, _tens in enumerate(_TENS.split(), 2):
    _ends = {_tens[-1]: 0, "'": 0, "un": 1, "uno": 1, "otto": 8}
    NUMBERS |= {_tens[:-1] + end: 10 * _n + n for end, n in _ends.items()}
NUMBERS |= {word[1:]: n for word, n in NUMBERS.items() if word.startswith("ott")}  # centotto
NUMBERS |= {"cento": 100, "cent'": 100, "mille": 1000, "mila": 1000, "milione": 10**6}
NUMBERS |= {"milioni": 10**6, "miliardo": 10**9, "miliardi": 10**9}
AND, POINT, HALF = "e", "virgola", "mezzo mezza"
BEFORE_HALF = "una?"
ORDINALS = (
    "primo secondo terzo quarto quinto sesto settimo ottavo nono decimo",
    "prima seconda terza quarta quinta",
)
ORDINAL_ENDINGS = {
    "prim[oa]": "uno",
    "second[oa]": "due",
    "terz[oa]": "tre",
    "quart[oa]": "quattro",
}
ORDINAL_ENDINGS |= {"quint[oa]": "cinque", "sest[oa]": "sei", "settim[oa]": "sette"}
ORDINAL_ENDINGS |= {"ottav[oa]": "otto", "non[oa]": "nove", "decim[oa]": "dieci"}
ORDINAL_ENDINGS |= {"esim[oa]": "|o|a|i|e"}
ORDINAL_MARKS = "[°ºª]"
SPELLED_DAYS = {"primo": 1}
SCALES = {3: "mila", 6: r"milion[ei]|mln\.?", 9: r"miliard[oi]|mld\.?"}
PERCENT = r"per\s?cento"
CURRENCIES = {"USD": "dollari", "GBP": "sterline", "CHF": r"franchi(?:\ssvizzeri)?"}

DIVISIONS = {
    "Articolo": ("article", "articol[oi]"),
    "Clausola": ("article", "clausol[ae]"),
    "Cifra": ("article", "cifr[ae]"),
    "Sezione": ("section", "sezion[ei]"),
    "Paragrafo": ("point", "paragraf[oi]"),
    "Punto": ("point", "punt[oi]"),
    "Libro": ("book", "libr[oi]"),
    "Parte": ("part", "parte"),
    "Titolo": ("title", "titol[oi]"),
    "Capitolo": ("chapter", "capitol[oi]"),
    "Capo": ("chapter", "cap[oi]"),
    "Nota": ("note", "nota"),
    "Allegato": ("annex", "allegat[oi]"),
    "Appendice": ("annex", "appendic[ei]"),
}
NUMBERED = "versione"
BEFORE_DIVISION_NUMBER = r"n\."

# == Headings and broken words

STATEMENT_TITLES = "(?:stato patrimoniale|conto economico|rendiconto finanziario)(?: consolidato)?"
TITLE_CONTINUED = r"\(segue"

# == Tables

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
BIRTH_NAMES = r"nascita|\bnat[oa]\b"
JOURNAL_NAMES = "^giornale$"
CARD_NAMES = "carta"
FOREIGN_NAMES = r"\bester[ao]\b"
FEE_NAMES = r"\bspese\b|tariffa"
PARTY_NAMES = "fornit|azienda|ditta"
KEY_NAMES = r"\b(?:cap|anno|mese|aliquota|conto|prodotto)\b"
ACCOUNT_LABELS = "(?:numero (?:di )?)?conto"
AMOUNT_NAMES = "importo|prezzo|ammontare"
PRICE_NAMES = "prezzo"
DURATION_NAMES = r"\b(?:ore|durata|pausa)\b"
CLOCK_NAMES = r"\b(?:inizio|fine|dalle|alle|entrata|uscita)\b"

SIDES = """d/a dare/avere addebito/accredito addebiti/accrediti debito/credito uscita/entrata
    uscite/entrate"""
INCOME = r"\b(?:entrate|ricavi|proventi)$"
EXPENSES = r"\b(?:uscite|costi|spese|oneri)$"

SHEET_CAPTIONS = "tabella|tavola"
FOOTNOTE_OPENERS = "font[ei]|not[ai]s?"
ANY_FIGURE = "cifra"

FRONT_MATTER = r"leggimi|\bnot[ai]s?\b|contenuto|\bindice\b"

# == Tables in documents

CAPTIONS = "tabella|tavola|figura|grafico"
CARRIED = (
    r"(?:(?:saldo|totale) )?(?:riporto|(?:a|da) riportare|riportato)(?: saldo)?"
    r"(?: (?:da |a )?pagina(?: precedente| successiva)?)?|totale (?:di |della )?pagina"
)
CONTINUED = r"\(segue\)|\b(?:segue|continua)\W*$"
CLOSING = r"\bsaldo (?:finale|di chiusura)\b|^totale\b"
PAGE_NUMBERS = r"\b(?:pagina|pag\.|foglio) ?\d+(?: ?(?:/|di) ?\d+)?"
UNITS = r"\bin (?:migliaia|milioni|miliardi)\b"

# == Numbers as Word spells them before a paragraph

SPELLED_COUNTS = """uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici
    quattordici quindici sedici diciassette diciotto diciannove venti"""
SPELLED_RANKS = """primo secondo terzo quarto quinto sesto settimo ottavo nono decimo undicesimo
    dodicesimo tredicesimo quattordicesimo quindicesimo sedicesimo diciassettesimo diciottesimo
    diciannovesimo ventesimo"""
RANK_ENDINGS = {"": "°"}

# == Clauses, terms and periods in contracts and laws

LISTING = "ed?|o"
UP_TO = "a"
ITEM_WORDS = r"cpv\.|comm[ai]|lett\.|lettera"
HEREIN = r"che\sprecede|del\spresente"
LEADS_IN = "[da]e?l|nel|il|e|agli|degli"
COUNTS = "franchi"
REPEALED = "abrogat[oaie]|soppress[oaie]|stralciat[oaie]"
PAGE, OUT_OF = r"pagina|pag\.", "di"

ARTICLES = "il|lo|la|l'|i|gli|le|una?|uno"
DEFINITIONS = "definizion[ei]|glossario|interpretazione"
MEANS = "si intend(?:e|ono)|s'intend(?:e|ono)|(?:ha|hanno|avrà) il significato"
STANDS_FOR = "(?:si )?(?:indica|significa|designa)(?:no)?|identifica|comprende|si riferisce"
COUNTS_AS = "è|sono|(?:considerat|denominat|definit)[oaie]|costituisce"
DEEMED = "Per", "si intend(?:e|ono)"
IS = "è|sono"
SEE = "(?:ha|hanno|avrà) il significato"
PREAMBLE = "premess[ae]"
CALLED = (
    r"(?:(?:qui )?di seguito|(?:nel|in) (?:seguito|prosieguo)|d'ora (?:in (?:poi|avanti)|innanzi))"
    r"(?:,? (?:anche|solo|per brevità|\w+mente"
    "|(?:denominat|dett|indicat|definit|chiamat)[oaie]|come))*"
    "|congiuntamente|collettivamente|singolarmente|disgiuntamente"
)
ANY, NAMED = "ogni|qualsiasi|tutt[ei]", "denominat[oaie/]+"
BY_WHICH = "(?:il|con il|col) termine|l'espressione"
UNDERSTOOD_BY = "si intend(?:e|ono) per"
ALSO, MEANING = "anche|solo|semplicemente", "significato|descrizione"
QUOTING = r"es\.|esempio|vedi|cfr\.|cosiddett[oaie]|c\.d\.|dicitura|intitolat[oa]"
OPTIONAL_PLURAL = r"\([iI]\)|/[ei]\b"
INFLECTIONS = "[aeio]"
TERM_JOINS = "di|del|della|dei|delle|d'|e|per"
INDEXED_AT = "Articolo"

BUSINESS_DAYS = "lavorativ[oi]|ferial[ei]"
COUNTED_FROM = (
    "(?: (?:e|naturali|consecutivi|continuativi|continui|interi|liberi|di calendario)){0,3}"
    ",? (?P<it>data fattura|fine mese|dopo|"
    "(?:a (?:decorrere|partire|far data) |decorrenti )?da(?:l|ll[aeo]|ll(?=')|i|gli)?"
    "|prima (?:d[ie]l?|dell[aeo]?|che)|successiv[io]|precedenti)"
)
NEXT_CLAUSE = "e|ma|salvo|se|per|pena|mediante|è|sono|deve|può"
NEGATIONS = "non", "mai"

CONSOLIDATED = "consolidat[oaie]"
AS_OF = "al"
SUBSIDIARY = (
    "nota integrativa|note (?:al|esplicative)|titolo finale"
    "|disposizion[ei] (?:transitori|final)[aie]"
)
REDACTED = "omissis"

# == Figures in running text

IN_SCALES = "in (?:migliaia|milioni)"
AFTER_PERCENT = "di"
MILLIONS_OF = r"di\s"
BEFORE_TIME_UNITS = "ulteriori"
AFTER_TIME_UNITS = "lavorativi|feriali|solari"
AND_A_HALF = "e mezz[oa]"
RANGE_TO, OR, BETWEEN = "a", "o", "tra|fra"
TIME_PLURALS, SHARED_TIME_UNIT = "i", "trimestre"
OF_ANY_MONTH = "di (?:ogni|ciascun) mese"
SURE_TIME_PLURALS = "giorni|settimane|mesi|anni"
SCALE_WORDS = r"ml[nd]\.?"
FROM_DAY, TO_DAY = "dal", "al"
ONE_OR_A = "uno?"
BEFORE_A_COUNT = "entro|dopo|almeno|(?:termine|preavviso|durata) di"
AFTER_A_COUNT = "prima|dopo"
MOMENT_OF = r"(?:fine|inizio|corso)\sdi"
BEFORE_LEADING_UNIT = "di|in|per|entro|a|altri|ulteriori|almeno|oltre"
LEADING_CURRENCIES = "euro franchi"

# == Whose clause a mention names

INSIDE = "dell'"
LAWS = (
    "codice|legge|regolamento|direttiva|decreto|ordinanza|trattato|costituzione|convenzione"
    r"|d\.\s?lgs"
)
DEEDS = "contratto|accordo"
SAID = "citat[oa]"
WHICH_DEED = "di"
OF_THE = r"del(?:l[aeo]\s|l')?|dei|degli|di"
OF_OR_TO, THIS = "del(?:la)?|al|di", "presente|quest[oa]"
AFTER_A_MENTION = r"\ssegg?\b\.?"
UNSURE_UP_TO = "a"
REPEATED_ARTICLE = "all'"
LAW_AFTER = r"Cost\.|c\.\s?(?:p\.\s?)?[cp]\.|cod\."
CAPITAL_ARTICLES = "Il"

# == Search

ASKS = {
    "duration": "termin[ei]|durata|preavviso|quanto (?:tempo|dura)|quanti (?:giorni|mesi|anni)",
    "amount": "quanto|importo|prezzo|ammontare",
    "place": "(?:diritto|legge) applicabile|quale (?:diritto|legge|tribunale)|foro",
}
ASKING = "quanto (?:tempo|dura)"
FIGURE_WORDS = {
    "duration": "ore giorno settimana mese anno",
    "amount": "chf eur usd fr franchi euro milioni",
    "place": """svizzero italiano tedesco francese inglese cantone Ticino Lugano Bellinzona Locarno
        Zurigo Berna Ginevra Roma Milano Torino""",
}

GLOSSARY = """
    lease: locazione, contratto di affitto
    landlord: locatore, proprietario, padrone di casa
    tenant: conduttore, inquilino, locatario
    rent: pigione, canone, affitto
    premises: cosa locata, ente locato, locali
    dwelling: appartamento, abitazione, alloggio
    deposit: deposito cauzionale, deposito di garanzia, cauzione, caparra
    service charges: spese accessorie, oneri accessori, spese condominiali
    sublease: sublocazione, subaffitto, sublocare
    rent increase: aumento della pigione, aumento del canone, indicizzazione
    repair: riparazione, manutenzione
    alteration: migliorie, ristrutturazione
    handover: riconsegna, verbale di consegna, trasloco
    wear: usura
    eviction: sfratto, espulsione
    pet: animale, cane
    parking: parcheggio, posteggio, posto auto
    heating: riscaldamento
    key: chiavi

    employer: datore di lavoro
    employee: lavoratore, dipendente, impiegato, collaboratore
    salary: salario, stipendio, retribuzione
    bonus: gratifica, bonus, tredicesima
    holiday: vacanze, ferie
    overtime: straordinari, ore supplementari
    working time: orario di lavoro, durata del lavoro
    probation: periodo di prova, tempo di prova
    dismissal: licenziamento, licenziare
    resignation: dimissioni, dimettersi
    sickness: malattia, malato, inabilità al lavoro
    maternity: maternità, gravidanza, incinta
    pension: pensione, previdenza
    severance: indennità di partenza, trattamento di fine rapporto, TFR, buonuscita
    expenses: rimborso spese
    reference: attestato di lavoro, certificato di lavoro
    remote work: telelavoro, lavoro agile
    competition: divieto di concorrenza, patto di non concorrenza
    solicitation: storno di dipendenti, divieto di sollecitazione

    seller: venditore, fornitore
    buyer: compratore, acquirente
    price: prezzo, corrispettivo
    payment: pagamento, pagare, versamento
    invoice: fattura
    delivery: consegna, fornitura
    order: ordinazione, ordine di acquisto
    discount: sconto, ribasso
    late payment: mora, ritardo nel pagamento, arretrati
    reminder: sollecito, diffida
    warranty: garanzia
    defect: difetto, vizio, guasto
    refund: rimborso, rimborsare
    withdrawal: revoca, ripensamento
    title: riserva di proprietà
    vat: IVA, imposta sul valore aggiunto
    tax: imposta, tassa
    loan: prestito, mutuo
    surety: fideiussore, fideiussione, garante
    pre-emption: prelazione

    notice: preavviso, termine di disdetta
    termination: disdetta, recesso, risoluzione, disdire
    without cause: senza motivo, in ogni tempo, in qualsiasi momento
    good cause: giusta causa, gravi motivi, effetto immediato
    duration: durata
    expiry: scadenza, scade
    start: entrata in vigore, decorrenza
    renewal: rinnovo, proroga, protrazione
    deadline: termine
    breach: inadempimento, violazione
    liability: responsabilità, responsabile
    liability cap: limitazione di responsabilità
    damages: risarcimento, indennizzo
    indemnity: manleva, tenere indenne
    penalty: pena convenzionale, clausola penale
    insurance: assicurazione, polizza
    force majeure: forza maggiore, caso fortuito
    confidentiality: riservatezza, confidenzialità, segreto
    personal data: dati personali, protezione dei dati, privacy
    intellectual property: proprietà intellettuale
    licence: licenza
    assignment: cessione, cedere, trasferimento
    subcontracting: subappalto
    consent: consenso, autorizzazione, permesso
    amendment: modifica
    audit: audit, ispezione
    governing law: diritto applicabile, legge applicabile, regolato dalla legge, retto dal diritto
    venue: foro, tribunale competente, giurisdizione
    dispute: controversia, lite
    arbitration: arbitrato
    limitation: prescrizione
    insolvency: fallimento, insolvenza
    writing: per iscritto, forma scritta
    registered letter: raccomandata

    balance sheet: stato patrimoniale, bilancio, situazione patrimoniale
    income statement: conto economico
    cash flow statement: rendiconto finanziario, conto dei flussi di tesoreria
    revenue: ricavi, fatturato, cifra d'affari
    cost of sales: costo del venduto, costi per il materiale
    gross profit: utile lordo, margine lordo
    overheads: spese generali, costi amministrativi
    research: ricerca e sviluppo
    operating profit: risultato operativo, utile operativo, EBIT
    net profit: utile netto, utile d'esercizio, risultato d'esercizio
    interest expense: oneri finanziari, interessi passivi
    pre-tax profit: utile ante imposte, risultato prima delle imposte
    income tax: imposte sul reddito, imposte dirette
    earnings per share: utile per azione
    cash: disponibilità liquide, liquidità
    receivables: crediti verso clienti, crediti commerciali
    inventory: rimanenze, scorte
    current assets: attivo circolante, attività correnti
    fixed assets: immobilizzazioni materiali, attivo fisso
    goodwill: avviamento
    total assets: totale attivo
    payables: debiti verso fornitori, debiti commerciali
    current liabilities: passività correnti, debiti a breve termine
    debt: debiti a lungo termine, debiti finanziari
    provisions: accantonamenti, fondi rischi
    liabilities: totale passività, capitale di terzi, grado di indebitamento
    equity: patrimonio netto, capitale proprio
    retained earnings: utili portati a nuovo, utile riportato
    working capital: capitale circolante
    depreciation: ammortamenti
    capital expenditure: investimenti
    operating cash flow: attività operativa
    free cash flow: flusso di cassa libero
    investing cash flow: attività di investimento
    financing cash flow: attività di finanziamento
    dividend: dividendo
    buyback: riacquisto di azioni
    auditor: ufficio di revisione, revisore
    financial year: esercizio sociale, anno fiscale
"""
