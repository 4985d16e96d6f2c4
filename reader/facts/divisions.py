"""The names that documents give to their parts: "Article 12", "art. 12bis", "Annexe B"."""

import re
from dataclasses import dataclass
from typing import Literal

from reader.pages.document import Language

# A clause is cited under any of its words, and its heading often shows the number alone. A part
# is cited under its own word, which is often used for other things too ("Part 11", "Title 35").
Family = Literal["clause", "part", "attachment"]

_SPELLINGS: dict[Family, dict[str, str]] = {
    "clause": {
        "Article": "articles?",
        "Artikel": "artikel[ns]?",
        "Articolo": "articol[oi]",
        "Art.": r"artt?\.?",
        "Section": r"(?:sub-?)?sections?|secs?\.",
        "Abschnitt": "abschnitt(?:e[ns]?|s)?",
        "Sezione": "sezion[ei]",
        "Clause": "(?:sub-?)?clauses?",
        "Klausel": "klauseln?",
        "Clausola": "clausol[ae]",
        "Ziffer": r"ziffern?|ziff\.",
        "Chiffre": r"chiffres?|ch\.",
        "Cifra": "cifr[ae]",
        "Paragraph": "(?:sub-?)?paragraphs?",
        "Paragraphe": "paragraphes?",
        "Paragrafo": "paragraf[oi]",
        "Point": "points?",
        "Punkt": "punkt(?:en?)?",
        "Punto": "punt[oi]",
        "§": "§§?",
    },
    "part": {
        "Chapter": "chapters?",
        "Chapitre": "chapitres?",
        "Kapitel": "kapitel[ns]?",
        "Capitolo": "capitol[oi]",
        "Capo": "cap[oi]",
        "Title": "titles?",
        "Titre": "titres?",
        "Titel": "titel[ns]?",
        "Titolo": "titol[oi]",
        "Part": "parts?",
        "Partie": "parties?",
        "Teil": "teil(?:e[ns]?|s)?",
        "Parte": "parte",
        "Item": "items?",
        "Note": "notes?",
        "Avenant": "avenants?",
        "Nachtrag": "nachtrag(?:e?s)?",
        "Addendum": "addendum",
    },
    "attachment": {
        "Annexe": "annexes?",
        "Annex": "annex",
        "Appendix": "appendix",
        "Appendice": "appendic(?:es?|i)",
        "Exhibit": "exhibits?",
        "Schedule": "schedules?",
        "Attachment": "attachments?",
        "Anhang": "anhang(?:e?s)?|anhängen?",
        "Anlage": "anlagen?",
        "Beilage": "beilagen?",
        "Allegato": "allegat[oi]",
    },
}
_WORDS = [
    (word, family, re.compile(spelling, re.IGNORECASE))
    for family, words in _SPELLINGS.items()
    for word, spelling in words.items()
]
_ARTICLE = {"en": "Article", "fr": "Article", "de": "Artikel", "it": "Articolo"}
_ENGLISH_PLURALS = {"Annexe": "Annex", "Appendice": "Appendix"}
# Without a dotted number, these mean a paragraph of the clause at hand, or nothing.
RELATIVE = {"Paragraph", "Paragraphe", "Paragrafo", "Point", "Punkt", "Punto"}
CHAPTERS = {"Chapter", "Chapitre", "Kapitel", "Capitolo"}

_LATIN = "bis|ter|quater|quinquies|sexies"
NUMBER = (
    rf"(?:\d{{1,4}}(?:\.\d{{1,3}}){{0,6}}(?:er|[ -]?(?:{_LATIN})(?! \d)|[a-z]|\.?[A-Z])?"
    r"|(?:[IVX]{1,7}[ab]|[IVXL]{1,7}|[A-Z]|AA|BB|CC)(?:\.\d{1,3}){0,4}|premier)(?![\w'°%]|[/,]\d)"
)
_TAIL = re.compile(r"-\d{1,2}\b")
_ANY_WORD = "|".join(pattern.pattern for _, _, pattern in _WORDS)
MENTION = re.compile(
    rf"(?<![\w/])(?=[ABCEIKNPSTZabceiknpstz§])(?P<word>(?i:{_ANY_WORD}))"
    r"(?:\s{1,3}|(?<=[.§]))(?:(?i:n[°º]|nos?\.?|nr?\.)\s?)?"
    rf"[\"“]?(?P<number>{NUMBER})"
)
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}


@dataclass(frozen=True)
class Division:
    word: str  # in the singular and in full; empty for a number that stands alone
    family: Family
    number: str

    @property
    def key(self) -> str:
        """The same for "IV", "4" and "4.0", and for "3.02" and "3.2"."""
        first, *rest = self.number.split(".")
        # Among attachments, "I" is as likely the one after "H".
        if self.family != "attachment" and set(first) <= _ROMAN.keys():
            values = [_ROMAN[letter] for letter in first]
            pairs = zip(values, [*values[1:], 0], strict=True)
            first = str(sum(-value if value < after else value for value, after in pairs))
        parts = [part.lstrip("0").lower() or "0" for part in (first, *rest)]
        return ".".join(parts).removesuffix(".0")

    def __str__(self) -> str:
        return f"{self.word} {self.number}"


def read_division(word: str, number: re.Match[str], language: Language) -> tuple[Division, int]:
    """The division that a word and the `number` group of a match name, and where its name ends."""
    name, family = next((name, family) for name, family, form in _WORDS if form.fullmatch(word))
    if name == "Art.":
        name = _ARTICLE[language]
    elif language == "en":
        name = _ENGLISH_PLURALS.get(name, name)
    start, end = number.span("number")
    # "Exhibit A-1" is one name, but "articles 3-5" is a range.
    if family == "attachment" and (tail := _TAIL.match(number.string, end)):
        end = tail.end()
    written = re.sub(r"[ -](?=[a-z])", "", number.string[start:end])
    return Division(name, family, "1" if written in ("premier", "1er") else written), end
