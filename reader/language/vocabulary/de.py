"""German."""

NAME = "German"
TESSERACT = "deu"
COMMON = "der die das und ist den dem des von mit für nicht ein eine zu im auf oder wird werden"
STOP_WORDS = """
    a aber alle als am an auch auf aus bei beim bin bis da darf das dass dem den denn der deren des
    dessen die dies diese diesem diesen dieser dieses doch du durch durfen ein eine einem einen
    einer eines er es fur gemass gibt haben hat hatte ich ihm ihn ihr ihre ihrem ihren ihrer im in
    ist kann konnen laut man mein meine mich mir mit muss mussen nach nicht noch nur ob oder s sein
    seine seinem seinen seiner sich sie sind so soll sowie uber um und uns unser unter viel viele
    vom von vor wann war warum was welche welchem welchen welcher welches wem wen wenn wer werden
    wie wieviel wir wird wo wurden zu zum zur zwischen
"""
LIKE_FOREIGN = "à"
FRAMING = """
    bericht bestimmung dokument enthalt geregelt klausel regelt sagt steht vertrag
"""
ABBREVIATIONS = "lit|ziff|abs|bst|nr|vgl|bzw|ggf|ca|inkl|exkl|zzgl|gem|mio|mrd|mia"

MONTHS = """januar jänner, februar febr, märz maerz mär mrz, april, mai, juni, juli, august,
    september, oktober okt, november, dezember dez"""
WEEKDAYS = "montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag"
_OF = "(?:kalender|werk|arbeits|bankarbeits|bankwerk|geschäfts|börsen|miet|vertrags|dienst)?"
TIME_UNITS = {
    "day": f"{_OF}tag(?:e[ns]?)?",
    "week": f"{_OF}wochen?",
    "month": f"{_OF}monat(?:e[ns]?|s)?",
    "quarter": f"{_OF}(?:quartal|vierteljahr)(?:e[ns]?|s)?",
    "year": f"{_OF}jahr(?:e[ns]?|s)?",
}
TRUTHS = "wahr falsch ja nein"

_SMALL = """null ein zwei drei vier funf sechs sieben acht neun zehn elf zwolf dreizehn vierzehn
    funfzehn sechzehn siebzehn achtzehn neunzehn""".split()  # noqa: SIM905
_TENS = "zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig"
NUMBERS: dict[str, float] = {word: n for n, word in enumerate(_SMALL)}
for _n, _tens in enumerate(_TENS.split(), 2):
    NUMBERS |= {f"{_SMALL[n]}und{_tens}" if n else _tens: 10 * _n + n for n in range(10)}
NUMBERS |= {word.replace("fu", "fue").replace("wo", "woe"): n for word, n in NUMBERS.items()}
NUMBERS |= {f"{word}einhalb": n + 0.5 for word, n in NUMBERS.items()} | {"anderthalb": 1.5}
NUMBERS |= {f"ein{ending}": 1 for ending in ("s", "e", "em", "en", "er", "es")}
NUMBERS |= {"hundert": 100, "tausend": 1000, "million": 10**6, "millionen": 10**6}
NUMBERS |= {"milliarde": 10**9, "milliarden": 10**9}
AND, POINT, HALF = "und", "komma", "halb halbe halben halbes"
BEFORE_HALF = r"ein\w*"
_STEMS = "erst zweit dritt viert funft sechst siebt acht neunt zehnt "
ORDINALS = tuple(_STEMS.replace(" ", f"{ending} ") for ending in ("er", "es", "en"))
ORDINAL_ENDINGS = {"erste[mnrs]?": "eins", "dritte[mnrs]?": "drei", "siebte[mnrs]?": "sieben"}
ORDINAL_ENDINGS |= {"ste[mnrs]?": "", "te[mnrs]?": "|t"}
ORDINAL_MARKS, BEFORE_DOTTED_ORDINAL = r"\.", "am|im|vom|zum|zur|ab|bis|die|das|(?:je)?de[mnrs]"
SPELLED_DAYS = {"erster": 1, "ersten": 1}
SCALES = {3: r"tausend|tsd\.?", 6: r"millionen|mios?\.?", 9: r"milliarden?|mrd\.?|mia\.?"}
PERCENT = r"prozent|vom\shundert|v\.\s?H\."
CURRENCIES = {"GBP": r"pfund\ssterling", "CHF": r"(?:schweizer\s?)?franken"}

DIVISIONS = {
    "Artikel": ("article", "artikel[ns]?"),
    "Klausel": ("article", "klauseln?"),
    "Ziffer": ("article", r"ziffern?|ziff\."),
    "Abschnitt": ("section", "abschnitt(?:e[ns]?|s)?"),
    "Unterabschnitt": ("subsection", "unterabschnitt(?:e[ns]?|s)?"),
    "Punkt": ("point", "punkt(?:en?)?"),
    "Buch": ("book", "buch(?:es)?"),
    "Teil": ("part", "teil(?:e[ns]?|s)?"),
    "Titel": ("title", "titel[ns]?"),
    "Kapitel": ("chapter", "kapitel[ns]?"),
    "Nachtrag": ("amendment", "nachtrag(?:e?s)?"),
    "Anhang": ("annex", "anhang(?:e?s)?|anhängen?"),
    "Anlage": ("annex", "anlagen?"),
    "Beilage": ("annex", "beilagen?"),
}
ORDINAL_DIVISIONS = "teil kapitel abschnitt titel buch"
# Around an ordinal whose dot ends no sentence: "am 1. Werktag", "3. Quartal".
BEFORE_ORDINAL, AFTER_ORDINAL = "de[mnrs]|am|vom|zum|bis|ab|per|und|oder", "Quartal|Tag"
NUMBERED = r"abs\.?|absatz|nr\."
BEFORE_DIVISION_NUMBER = r"nr\."

# == Headings and broken words

STATEMENT_TITLES = (
    "(?:konzern-?)?(?:bilanz|gewinn- und verlustrechnung|erfolgsrechnung|kapitalflussrechnung)"
)
TITLE_CONTINUED = "fortsetzung"
CITATION_GOES_ON = "Abs|Absatz|Satz|Nr|Ziff|Buchst"  # "§ 4 Abs. 2" is no heading
AFTER_OPEN_HYPHEN = "und oder bzw sowie"

# == Tables

SURE_TOTALS = (
    "(?:zwischen|gesamt|end|seiten|tages|wochen|monats|jahres|rechnungs|netto|brutto|konto)-?"
    "(?:summe|total)|(?:zwischen|gesamt|end)(?:ergebnis|betrag)|rechnungsbetrag|gesamtkosten"
    "|insgesamt|gesamt|zusammen|summen?"
)
TOTALS = "ergebnis"
PART_TOTALS = "(?:zwischen|seiten)(?:summe|total)|(?:summe|total) seite"
BALANCES = (
    "(?:alter |letzter |neuer |aktueller )?(?:(?:anfangs|end|schluss|start|eroe?ffnungs|abschluss"
    "|tages|zwischen|konto|buch)?saldo|kontostand|kassen(?:be)?stand)(?: alt| neu)?|saldo-?vortrag"
    "|(?:kassen)?(?:anfangs|end|schluss)bestand|vortrag|saldoue?bertrag"
    "|ue?bertrag (?:(?:von|auf|aus|vom) )?(?:seite|blatt|vorjahr|vormonat|folgeseite)"
)
OPENINGS = r"anfang|\balt|letzte|eroe?ffnung|vortrag|vorjahr|vormonat"
CARRIES = "ue?bertrag|hertrag|bestand|eb-wert|eroe?ffnung(?:sbuchung|sbestand)?"
RESULTS = (
    "(?:netto|brutto|rest|zahl|auszahlungs)(?:betrag|lohn)?|zu zahlen(?:der betrag)?|differenz"
    "|(?:rein|brutto|jahres|betriebs|roh)?(?:gewinn|verlust|ergebnis|ue?berschuss)|(?:tages|monats)?umsatz|umsatze"
    "|durchschnitt|mittelwert|anzahl|deckungsbeitrag|restzahlung|vorjahr|veranderung"
)
NET_OR_GROSS = "netto|brutto"
TAXES = "mwst|ust|mehrwertsteuer|umsatzsteuer|steuer(?:satz|betrag|basis)"
ADJUSTMENTS = (
    "rabatt|skonto|nachlass|anzahlung|akonto(?:zahlung)?|bezahlt|vorauszahlung"
    "|abschlag(?:szahlung)?|versand(?:kosten)?|porto|fracht|rundung(?:sdifferenz)?|abzgl|abzuglich|zzgl|zuzuglich"
)
BREAKDOWNS = "davon|darunter|hiervon"
QUALIFIERS = "am|vom|zum|seite|inkl|exkl|ohne|mit|netto|brutto|mwst|ust|vorjahr|vormonat|vortag"
FIELDS = "^(?:mitarbeiter(?:in)?|abteilung|kunde|projekt|zeitraum|monat|jahr|konto|kostenstelle)$"
PAGE_MARKS = r"(?:seite|blatt) \d|fortsetzung"

DATE_NAMES = r"datum\b|^buchungstag$|^valuta$"
NUMBERING_NAMES = r"(?:\bziffer|nr|nummer)\.?$|^(?:artikel|konto)$"
BIRTH_NAMES = r"geburt|geboren|\bgeb\b|\bgebdat"
JOURNAL_NAMES = "^journal-?nr"
CARD_NAMES = "karte"
FOREIGN_NAMES = r"fremd|ursprung|\bfw\b"
FEE_NAMES = "gebuhr|spesen"
PARTY_NAMES = "liefer|kunde|marke|empfanger"
KEY_NAMES = r"(?:plz|jahr|monat|woche|satz|konto|stelle|artikel)\b"
ACCOUNT_LABELS = "konto(?:[- ]?(?:nummer|nr))?|auftragskonto"
AMOUNT_NAMES = "betrag|umsatz|preis|kosten|summe"
PRICE_NAMES = "preis"
DURATION_NAMES = r"stunden|dauer\b|\b(?:std|pause|arbeitszeit|aufwand)\b"
CLOCK_NAMES = r"beginn|anfang|ende\b|\b(?:von|bis|kommen|gehen)\b"

SIDES = (
    "s/h d/k soll/haben belastung/gutschrift ausgabe/einnahme ausgaben/einnahmen ausgang/eingang"
)
INCOME = "(?:einnahmen|ertrag|ertrage|ertraege|erlose|einkunfte)$"
EXPENSES = "(?:ausgaben|aufwand|aufwande|aufwendungen|kosten)$"
SIDE_MARKS = "S/H"

SHEET_CAPTIONS = "tabelle"
FOOTNOTE_OPENERS = "quellen?|anmerkung(?:en)?|hinweise?|legende|stand|auskunft"
ANY_FIGURE = "zahl"
BEFORE_TIME, AFTER_TIME = "um", "uhr"

FRONT_MATTER = r"lies.?mich|notizen|inhalt|titel|deckblatt|impressum|hinweis|erlauter"

# == Tables in documents

CAPTIONS = r"tabelle|abbildung|abb\.|grafik"
CARRIED = (
    r"(?:saldo ?)?(?:ubertrag|uebertrag|vortrag)(?: saldo)?(?: (?:von|auf|nach))?"
    r"(?: (?:seite|blatt|vorseite|folgeseite))?|seiten(?:total|summe|ubertrag)|zwischensaldo"
)
CONTINUED = r"\bfortsetzung\b|\bforts\."
CLOSING = r"\b(?:schlusssaldo|endsaldo|neuer (?:saldo|kontostand)|gesamtsumme)\b"
PAGE_NUMBERS = r"\b(?:seite|blatt) ?\d+(?: ?(?:/|von) ?\d+)?"
UNITS = (
    r"\bin (?:tausend|tsd|millionen|mio|milliarden|mrd|1[.' ]?000)\b"
    r"|\b(?:mio|mrd|tsd)\.? (?:chf|eur|€|fr)|\bt€"
)

# == Numbers as Word spells them before a paragraph

SPELLED_COUNTS = """eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn
    fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig"""
SPELLED_RANKS = """erste zweite dritte vierte fünfte sechste siebte achte neunte zehnte elfte
    zwölfte dreizehnte vierzehnte fünfzehnte sechzehnte siebzehnte achtzehnte neunzehnte
    zwanzigste"""
RANK_ENDINGS = {"": "."}

# == Clauses, terms and periods in contracts and laws

LISTING = "und|oder|sowie"
UP_TO = "bis"
ITEM_WORDS = r"abs\.|abs[aä]tze?s?|lit\.|bst\.|buchstabe|nr\.|ziff\."
HEREIN = "oben|unten|hiervor|hiernach"
LEADS_IN = "nach|gemäss|gemäß|der|dem|den|im|und|oder|siehe|von|mit|aus|auf"
COUNTS = "franken"
REPEALED = "aufgehoben|weggefallen|gestrichen|entfällt|entfallen|gegenstandslos"
PAGE, OUT_OF = r"seite|s\.", "von"

ARTICLES = "der|die|das|den|dem|eine?"
DEFINITIONS = "definitionen|begriffe|begriffsbestimmung(?:en)?|begriffsdefinitionen|glossar"
MEANS = (
    r"im Sinne? (?:dieses|dieser|des vorliegenden) [\w-]+ (?:ist|sind|gilt|gelten)"
    r"|(?:hat|haben) die (?:\S+ ){0,9}?Bedeutung"
)
STANDS_FOR = (
    "bedeute[nt]|bezeichne[nt]|meint|versteh(?:t|en)|umfass(?:t|en)|steht für|liegt vor"
    "|(?:ist|sind) in .{1,30} definiert"
)
IS = "ist|sind"
SEE = r"(?:hat|haben) die (?:\S+ ){0,9}?Bedeutung|(?:ist|sind) in .{1,30} definiert"
PREAMBLE = "Präambel"
CALLED = (
    "(?:nachfolgend|nachstehend|im Folgenden|im Weiteren|in der Folge|fortan|hiernach)"
    "(?: (?:auch|kurz|nur|gemeinsam|zusammen|einzeln|jeweils|als))*"
    r"|(?:gemeinsam|zusammen|einzeln)(?: auch)?(?: als|(?= (?:die|eine?) \Z))"  # before a quote
)
CALLED_AFTER = "genannt"
ALSO, MEANING = "auch|kurz|nur", "bedeutung|erklärung|erläuterung|beschreibung"
BY_WHICH = "de[rn] (?:Begriff|Ausdruck)|unter|mit"
DEEMED = "(?:Als|Unter)", r"gilt|gelten|versteht man|(?:ist|sind)(?= [^.]{1,200} zu verstehen)"
# A statute defines such a noun by putting it in brackets after its meaning.
CAPITAL_NOUNS = True
QUOTING = r"z\. ?B\.|beispielsweise|etwa|siehe|vgl\.|sog\.|sogenannte[mnrs]?|Vermerk|Titel"
OPTIONAL_PLURAL = r"\((?i:e?n)\)"
OR_RATHER, IN_THE_SENSE, ADJECTIVE_ENDINGS = r"bzw\.", "im Sinne?", "(?:lich|ig|isch)e[rs]?"
INFLECTIONS = "en|es|e|n|s"
TERM_JOINS = "der|des|und|für|von|nach|zur|zum"
INDEXED_AT = "Artikel|Ziffer"
CASE_ENDING = "n"

BUSINESS_DAYS = "(?:werk|arbeits|geschäfts|börsen)tag"
COUNTED_FROM = (
    ",?(?: gerechnet)? (?P<de>nach(?:dem)?|ab|seit|vo[rm]|beginnend"
    r"|(?:zum|auf(?: das)?|per) \w*(?:ende|ablauf|schluss))"
)
NEXT_CLAUSE = "und|aber|sofern|wenn|zu|ist|sind|kann|muss|hat|wird|schriftlich"
NEGATIONS = r"nicht|kein\w*", r"nicht|nie|kein\w*"

CONSOLIDATED = "konsolidierte[rs]?|konzern"
AS_OF = "per|zum"
SUBSIDIARY = (
    r"anhang zu[mr] \w*(?:rechnung|abschluss)|schlusstitel|schlussbestimmungen"
    r"|(?:\w+ und )?ubergangs\w*"
)
REDACTED = "geschwärzt"

# == Figures in running text

IN_SCALES = r"in (?:tausend|millionen|mio\b)"
SCALE_PREFIXES = {"T": 3}
LEADING_SIGNS = "$ £"
AFTER_PERCENT = "zu|im"
BEFORE_TIME_UNITS = "weiteren?|vollen?|aufeinanderfolgenden?"
RANGE_TO, OR, BETWEEN = "bis", "oder", "zwischen"
TIME_PLURALS, TIME_HOMONYMS = "e en", "tags?"
OF_ANY_MONTH = r"(?:eines )?jede[ns] \w*monats"
SURE_TIME_PLURALS = r"\w*(?:tagen?|wochen|monaten?|jahren?)"
SCALE_WORDS = r"mio\.?"
OPENS_A_CLAUSE = "nachdem"
FROM_DAY, TO_DAY = "vom", "bis(?: zum)?"
ONE_OR_A = "ein(?:e[mnrs]?)?"
BEFORE_A_COUNT = "binnen|innerhalb|innert|von|um|mindestens|höchstens|spätestens"
AFTER_A_COUNT = "vor|nach"
MOMENT_OF = "ende|beginn|anfang|laufe"
AT_MOST = "spätestens|höchstens"
TIME_ADJECTIVES = {
    "tägig": "day",
    "wöchig": "week",
    "monatig": "month",
    "jährig": "year",
    "tagesfrist": "day",
    "wochenfrist": "week",
    "monatsfrist": "month",
    "jahresfrist": "year",
}
TIME_ADJECTIVE_ENDINGS = "e[mnrs]?"
LEADING_CURRENCIES = "euro franken"

# == Whose clause a mention names

INSIDE = "des|der"
LAWS = r"\w*(?:gesetz|gesetzbuch|ordnung|recht|verfassung|richtlinie|abkommen|norm)(?:e?s)?"
DEEDS = r"\w*vertrag(?:e?s)?|vereinbarung"
SAID = r"\w+en"
WHICH_DEED = "vom"
OF_THE = "des|der"
OF_OR_TO, THIS = "des|der", "vorliegenden"
OF_THIS = r"diese[sr]\b"
THIS_AMENDMENT = r"dieser\snachtrag"
THIS_DOCUMENT = r"[Dd]iese[mnrs]\s(\w+vertrag)"
KIND_OF_DEED, LAW_LIKE_A_WORD = r"\w+vertrag", "OR"
DIVISIONS_BEFORE_NOUNS = "Artikel Abschnitt Ziffer § Anhang Anlage"
INVARIABLE_DIVISIONS = "Artikel"
AFTER_A_MENTION = r"\sff?\b\.?"
PARAGRAPH_WORDS, MORE_ITEM_WORDS = r"abs\.", "satz"
LAW_BEFORE = "ZGB|BGB"
CAPITAL_ARTICLES = "D(?:er|ie|as)"

# == Search

ASKS = {
    "duration": r"\w*frist(?:en)?|\w*dauer|\w*laufzeit|wie lange?"
    "|wie ?viele (?:tage|wochen|monate|jahre)",
    "amount": r"wie (?:hoch|viel|teuer)|wieviel|\w*betrag|\w*preis|hohe de[rs]",
    "place": "anwendbares? recht|rechtswahl|gerichtsstand|welche[sm] (?:recht|gericht|land)",
}
ASKING = "wie (?:lange?|hoch|teuer)"
NUMBER_SIGNS = r"nr\."
TELLING_LETTERS = "äöüßÄÖÜ"  # a word that has one is German, in whatever text it stands
COMPOUNDS = True  # and its umlauts may be typed as two letters
FIGURE_WORDS = {
    "duration": "Stunde Tag Werktag Arbeitstag Kalendertag Woche Monat Jahr",
    "amount": "chf eur usd fr Franken Euro Prozent Million",
    "place": """Schweiz schweizerisch Schweizer deutsch Deutschland österreichisch Liechtenstein
        französisch italienisch englisch Kanton Zürich Bern Basel Luzern Gallen Genf Berlin München
        Hamburg Frankfurt Wien""",
}

GLOSSARY = """
    lease: Mietvertrag, Mietverhältnis
    landlord: Vermieter, Vermieterin
    tenant: Mieter, Mieterin
    rent: Miete, Mietzins
    premises: Mietsache, Mietobjekt, Mieträume
    dwelling: Wohnung, Wohnraum
    deposit: Kaution, Mietsicherheit, Sicherheitsleistung, Mietzinsdepot
    service charges: Nebenkosten, Betriebskosten
    sublease: Untermiete, untervermieten, Gebrauchsüberlassung
    rent increase: Mieterhöhung, Mietzinserhöhung, Indexierung
    repair: Reparatur, Unterhalt, Instandhaltung, Ausbesserung
    alteration: Umbau, Renovation, Renovierung, Modernisierung
    handover: Rückgabe, Übergabeprotokoll, Auszug
    wear: Abnutzung
    eviction: Räumung, Ausweisung
    pet: Haustier, Tierhaltung, Hund
    parking: Parkplatz, Stellplatz, Abstellplatz
    heating: Heizung
    key: Schlüssel

    employer: Arbeitgeber, Arbeitgeberin, Chef
    employee: Arbeitnehmer, Arbeitnehmerin, Mitarbeiter, Angestellte
    salary: Lohn, Gehalt, Vergütung, Salär, Arbeitsentgelt
    bonus: Gratifikation, Bonus, Sondervergütung
    holiday: Ferien, Urlaub
    overtime: Überstunden, Überzeit, Mehrarbeit
    working time: Arbeitszeit
    probation: Probezeit
    dismissal: Entlassung, entlassen, Kündigung des Arbeitsverhältnisses
    resignation: Eigenkündigung, Austritt
    sickness: Krankheit, krank, Arbeitsunfähigkeit
    maternity: Mutterschaft, Schwangerschaft, schwanger
    pension: Rente, Pensionskasse, Vorsorge, Pensionierung
    severance: Abfindung, Abgangsentschädigung
    expenses: Spesen, Auslagen, Aufwendungen
    reference: Arbeitszeugnis, Zeugnis
    remote work: Homeoffice, Telearbeit
    competition: Konkurrenzverbot, Wettbewerbsverbot
    solicitation: Abwerbeverbot, abwerben

    seller: Verkäufer, Lieferant
    buyer: Käufer, Erwerber, Besteller
    price: Preis
    payment: Zahlung, zahlen, bezahlen, entrichten
    invoice: Rechnung, Faktura
    delivery: Lieferung, liefern
    order: Bestellung
    discount: Rabatt, Skonto, Preisnachlass
    late payment: Verzug, Verzugszins, Zahlungsrückstand
    reminder: Mahnung
    warranty: Gewährleistung, Garantie
    defect: Mangel, Fehler, defekt, kaputt
    refund: Rückerstattung, Erstattung, zurückzahlen, Geld zurück
    withdrawal: Widerruf, Rücktritt
    title: Eigentumsvorbehalt
    vat: MWST, Mehrwertsteuer, Umsatzsteuer
    tax: Steuer
    loan: Darlehen, Kredit
    surety: Bürge, Bürgschaft
    pre-emption: Vorkaufsrecht

    notice: Kündigungsfrist
    termination: Kündigung, Beendigung, Auflösung
    without cause: ohne Angabe von Gründen, jederzeit
    good cause: wichtiger Grund, fristlos, ausserordentliche Kündigung
    duration: Dauer, Laufzeit
    expiry: Ablauf, endet
    start: Inkrafttreten, Vertragsbeginn, Mietbeginn
    renewal: Verlängerung, Erneuerung, Erstreckung
    deadline: Frist
    breach: Vertragsverletzung, Pflichtverletzung, Nichterfüllung
    liability: Haftung, haften, verantwortlich
    liability cap: Haftungsbeschränkung, Haftungsbegrenzung
    damages: Schadenersatz, Schadensersatz, Entschädigung
    indemnity: Freistellung, schadlos halten
    penalty: Konventionalstrafe, Vertragsstrafe
    insurance: Versicherung
    force majeure: höhere Gewalt
    confidentiality: Vertraulichkeit, Geheimhaltung, Verschwiegenheit, Schweigepflicht
    personal data: Personendaten, personenbezogene Daten, Datenschutz
    intellectual property: geistiges Eigentum, Immaterialgüterrechte, Schutzrechte
    licence: Lizenz, Nutzungsrecht
    assignment: Abtretung, Übertragung
    subcontracting: Subunternehmer, Unterauftrag
    consent: Zustimmung, Einwilligung, Erlaubnis, Genehmigung
    amendment: Nachtrag, Vertragsänderung
    audit: Audit, Einsichtsrecht
    governing law: anwendbares Recht, Rechtswahl, untersteht dem Recht, unterliegt dem Recht
    venue: Gerichtsstand, zuständiges Gericht
    dispute: Streitigkeit, Rechtsstreit
    arbitration: Schiedsgericht, Schiedsverfahren
    limitation: Verjährung
    insolvency: Konkurs, Insolvenz, Zahlungsunfähigkeit
    writing: schriftlich, Schriftform
    registered letter: Einschreiben, eingeschriebener Brief

    balance sheet: Bilanz, Konzernbilanz
    income statement: Erfolgsrechnung, Konzernerfolgsrechnung, Gewinn- und Verlustrechnung, GuV
    cash flow statement: Geldflussrechnung, Mittelflussrechnung, Kapitalflussrechnung
    revenue: Umsatz, Umsatzerlöse, Nettoerlös
    cost of sales: Warenaufwand, Materialaufwand, Herstellungskosten, Umsatzkosten
    gross profit: Bruttogewinn, Rohertrag
    overheads: Verwaltungsaufwand, Gemeinkosten
    research: Forschung und Entwicklung
    operating profit: Betriebsergebnis, Betriebsgewinn, EBIT
    net profit: Jahresgewinn, Reingewinn, Jahresüberschuss, Jahresergebnis, Konzernergebnis
    interest expense: Finanzaufwand, Zinsaufwand
    pre-tax profit: Ergebnis vor Steuern, Gewinn vor Steuern
    income tax: Ertragssteuern, Gewinnsteuer, direkte Steuern
    earnings per share: Ergebnis je Aktie, Gewinn pro Aktie
    cash: flüssige Mittel, Zahlungsmittel
    receivables: Forderungen aus Lieferungen, Debitoren
    inventory: Vorräte, Lagerbestand
    current assets: Umlaufvermögen
    fixed assets: Sachanlagen, Anlagevermögen
    goodwill: Goodwill, Firmenwert
    total assets: Bilanzsumme, Total Aktiven
    payables: Verbindlichkeiten aus Lieferungen, Kreditoren
    current liabilities: kurzfristiges Fremdkapital, kurzfristige Verbindlichkeiten
    debt: langfristiges Fremdkapital, Finanzverbindlichkeiten
    provisions: Rückstellungen
    liabilities: Fremdkapital, Summe der Verbindlichkeiten, Verschuldungsgrad
    equity: Eigenkapital
    retained earnings: Gewinnvortrag, Gewinnreserven
    working capital: Nettoumlaufvermögen
    depreciation: Abschreibungen
    capital expenditure: Investitionen
    operating cash flow: Geldfluss aus Geschäftstätigkeit, operativer Cashflow
    free cash flow: freier Cashflow, Free Cashflow
    investing cash flow: Investitionstätigkeit
    financing cash flow: Finanzierungstätigkeit
    dividend: Dividende, Ausschüttung
    buyback: Aktienrückkauf
    auditor: Revisionsstelle, Abschlussprüfer, Wirtschaftsprüfer
    financial year: Geschäftsjahr
"""
