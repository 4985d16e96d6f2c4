"""Questions that ask for a duration or an amount, and the sentences that hold one."""

import re
from functools import lru_cache
from typing import Literal

from reader.language import Language
from reader.language.folding import plain
from reader.language.number_words import read_words
from reader.language.quotes import Span

Asked = Literal["duration", "amount"]

_QUESTIONS: dict[Asked, re.Pattern[str]] = {
    "duration": re.compile(
        r"\b(?:how long|how many (?:days|weeks|months|years)|duration|deadline|time limit"
        r"|(?:notice|what(?: is the)?(?: \w+)?) period|how much notice"
        r"|delais?|duree|preavis|combien de (?:temps|jours|semaines|mois)"
        r"|\w*frist(?:en)?|\w*dauer|\w*laufzeit|wie lange?|wie ?viele (?:tage|wochen|monate|jahre)"
        r"|termin[ei]|durata|preavviso|quanto (?:tempo|dura)|quanti (?:giorni|mesi|anni))\b"
    ),
    "amount": re.compile(
        r"\b(?:how much|amount|price|combien|montant|prix|wie (?:hoch|viel|teuer)|wieviel"
        r"|\w*betrag|\w*preis|hohe de[rs]|quanto|importo|prezzo|ammontare)\b"
    ),
}
_ASKING = re.compile(
    r"(?i)\b(?:how long|wie (?:lange?|hoch|teuer)|combien de temps|quanto (?:tempo|dura))\b(?=.*\w)"
)
_UNIT = re.compile(
    r"[ \n-](?:[Dd]ays?|[Ww]eeks?|[Mm]onths?|[Yy]ears?|hours?|jours?|semaines?|mois|ans?|années?"
    r"|heures?|\w{0,8}[Tt]age?n?|Wochen?|Monate?n?|Jahre?n?|Stunden?|giorn[oi]|settiman[ae]"
    r"|mes[ei]|ann[oi]|ore)\b"
)
_CURRENCY = r"(?:[$€£¥]|CHF|EUR|USD|GBP|Fr\.)"
_AMOUNT = re.compile(
    rf"{_CURRENCY}\s*\(?\d[\d',.]*|\d[.–-]{{0,2}}\s?"
    rf"(?:{_CURRENCY}|%|[Ee]uros?|[Ff]ran(?:cs|ken|chi)|[Dd]ollars|[Mm]illion)"
    r"|\d[,']\d{3}\b"  # a statement gives its currency once, at the top
)
_QUALIFIERS = ("business", "calendar", "working", "full", "consecutive", "additional")


def without_asking(query: str) -> str:
    """In "how long", "long" is no clue to the page."""
    return _ASKING.sub(" ", query)


def asked_for(query: str) -> Asked | None:
    text = plain(query)
    return next((kind for kind, words in _QUESTIONS.items() if words.search(text)), None)


@lru_cache(maxsize=2_000)
def answer_in(sentence: str, asked: Asked, language: Language) -> Span | None:
    if asked == "amount":
        amount = _AMOUNT.search(sentence)
        return amount.span() if amount else None
    for unit in _UNIT.finditer(sentence):
        if language == "de" and unit[0][1:] == "an":
            continue
        start = max(unit.start() - 40, 0)
        words = [w for w in sentence[start : unit.start()].split() if w not in _QUALIFIERS]
        if words and _is_number(words[-1].rpartition("’")[2].rpartition("'")[2], language):
            return sentence.rfind(words[-1], start, unit.start()), unit.end()
    return None


def _is_number(word: str, language: Language) -> bool:
    word = word.strip("()").replace("-", " ")
    return word[-1:].isdigit() or read_words(word, language) is not None
