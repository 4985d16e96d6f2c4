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
ORDINALS = (
    "primo secondo terzo quarto quinto sesto settimo ottavo nono decimo",
    "prima seconda terza quarta quinta",
)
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

SURE_TOTALS = "subtotale|total[ei]|totale (?:generale|complessivo)"
TOTALS = "somma"
BALANCES = "saldo (?:iniziale|finale)"
TOTAL_STEMS = "tot som saldo"
