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
_STEMS = "erst zweit dritt viert funft sechst siebt acht neunt zehnt "
ORDINALS = tuple(_STEMS.replace(" ", f"{ending} ") for ending in ("er", "es", "en"))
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
NUMBERED = r"abs\.?|absatz|nr\."

SURE_TOTALS = (
    "(?:zwischen|gesamt|end)(?:summe|total|ergebnis|betrag)|insgesamt|gesamt|zusammen|summe"
)
TOTALS = "ergebnis"
BALANCES = "(?:anfangs|end|schluss)saldo|(?:alter |neuer )?kontostand|saldo per|saldovortrag"
TOTAL_STEMS = "tot sum samt ergebnis betrag zusammen saldo kontostand"
