"""French."""

NAME = "French"
TESSERACT = "fra"
COMMON = "le les des du et est une que pour dans par au aux sur ou ne pas ce de la à être"
STOP_WORDS = """
    a afin ai ainsi alors apres au aux avant avec avoir c ca ce ceci cela celle celles celui ces cet
    cette ceux chez combien comme comment d dans de des doit doivent dois donc dont du elle elles en
    entre est et etaient etait ete etre eux faut il ils j je l la laquelle le lequel les lesquelles
    lesquels leur leurs lors lorsqu lorsque lui m ma mais me mes moi mon n ne ni nos notre nous on
    ont ou par pas peut peuvent peux pour pourquoi puis qu quand que quel quelle quelles quels qui
    quoi s sa se selon sera seront ses si soit son sont suis sur t te tous tout toute toutes tu un
    une vos votre vous y
"""
FRAMING = """
    contient contrat dit disposition mentionne prevoit prevu prevue rapport
"""
ABBREVIATIONS = "al|let|ch|chap|s?frs?|env|resp|mm"
# The stemmer tells these endings by their accents.
ACCENTED_ENDINGS = "ée ées ité ités ière ières ièrement cié ciés fié fiés lié liés"

MONTHS = """janvier janv, février fév févr, mars, avril avr, mai, juin, juillet juil juill, août,
    septembre, octobre, novembre, décembre déc"""
WEEKDAYS = "lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche"
DAY_ENDINGS = "er|ᵉʳ"
TIME_UNITS = {
    "day": "jours?|journées?",
    "week": "semaines?",
    "month": "mois",
    "quarter": "trimestres?",
    "year": "ans?|ann[ée]es?",
}
TRUTHS = "vrai faux oui non"

_SMALL = """zero,un,deux,trois,quatre,cinq,six,sept,huit,neuf,dix,onze,douze,treize,quatorze,quinze,
seize,dix sept,dix huit,dix neuf""".replace("\n", "").split(",")
_TENS = "vingt trente quarante cinquante soixante septante huitante nonante"
NUMBERS = {word: n for n, word in enumerate(_SMALL)} | {"une": 1, "soixante et onze": 71}
NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)} | {"octante": 80}
NUMBERS |= {f"soixante {word}": n for n, word in enumerate(_SMALL[10:], 70)}
NUMBERS |= {f"quatre vingt {word}": n for n, word in enumerate(_SMALL[10:], 90)}
NUMBERS |= {"quatre vingt": 80, "quatre vingts": 80, "cent": 100, "cents": 100, "mille": 1000}
NUMBERS |= {"mil": 1000, "million": 10**6, "millions": 10**6, "milliard": 10**9, "milliards": 10**9}
AND, POINT, HALF = "et", "virgule", "demi demie"
ORDINALS = (
    "premier deuxieme troisieme quatrieme cinquieme sixieme septieme huitieme neuvieme dixieme",
    "premiere seconde",
)
SCALES = {3: "mille", 9: "milliards?"}
PERCENT = r"pour[\s-]?cents?"
CURRENCIES = {
    "CAD": r"dollars?\scanadiens?",
    "GBP": r"livres?\ssterling",
    "CHF": r"francs?(?:\ssuisses?)?",
}

DIVISIONS = {
    "Article": ("article", "articles?"),
    "Chiffre": ("article", r"chiffres?|ch\."),
    "Sous-section": ("subsection", "sous-sections?"),
    "Paragraphe": ("point", "paragraphes?"),
    "Livre": ("book", "livres?"),
    "Partie": ("part", "parties?"),
    "Titre": ("title", "titres?"),
    "Chapitre": ("chapter", "chapitres?"),
    "Avenant": ("amendment", "avenants?"),
    "Annexe": ("annex", "annexes?"),
    "Appendice": ("annex", "appendices?"),
}
NUMBERED = r"al\.|alinéa|n°"

SURE_TOTALS = "sous[- ]?total|totaux|total g[ée]n[ée]ral"
TOTALS = "somme|ensemble"
BALANCES = (
    "(?:ancien|nouveau) solde|solde (?:initial|final|report[ée]|au|d'ouverture|de cl[ôo]ture)"
)
TOTAL_STEMS = "tot som ensemble sold"
