"""Whose article a mention means: the document's own, or that of a law or another agreement."""

import re
from enum import Enum

from reader.facts.divisions import Division

_LAW = (
    r"codes?|acts?|laws?|regulations?|rules?|directives?|statutes?|treaty|constitution|convention"
    r"|lois?|règlements?|ordonnances?|décrets?|arrêtés?|traités?|charte|normes?|codice|legge"
    r"|regolamento|direttiva|decreto|ordinanza|trattato|costituzione|convenzione|d\.\s?lgs"
    r"|\w*(?:gesetz|gesetzbuch|ordnung|recht|verfassung|richtlinie|abkommen|norm)(?:e?s)?"
)
_DEED = (
    r"agreement|contract|lease|contrat|bail|accord|contratto|accordo|\w*vertrag(?:e?s)?"
    r"|vereinbarung"
)
_OF = (
    r"(?:of|du|des|de\s(?:la\s|l')?|der|del(?:l[aeo]\s|l')?|dei|degli|di)\s?(?<=[\s'])"
    r"\s{0,2}(?:the\s+)?"
)
_OWN = re.compile(
    r"(?i)[\s,]{1,4}(?:(?:of|to|du|des|de\sla|de|au|del(?:la)?|al|di|der)\s+(?:these|this|présente?s?"
    r"|presente|quest[oa]|vorliegenden|ce\s+(?:contrat|bail))\b|diese[sr]\b|here(?:of|to|in)|above|below|ci-)"
)
_OWNER = re.compile(rf"(?i),?\s{{1,3}}(?:{_OF})(?P<name>(?:[\w.&'-]+\s?){{1,6}})")
_ATTACHED_TO = re.compile(
    r"\s{1,3}(?:to|under)\s(?:the|that\scertain)\s+(?P<name>(?:[A-Z]\S*\s?){1,6})"
)
_NAMES_LAW = re.compile(
    rf"(?i)\b(?:(?:cette|ladite|même|said|such|that|citat[oa]|\w+en)\s)?(?:{_LAW})\b"
)
_NAMES_DEED = re.compile(rf"(?i)(?:{_DEED})\b(?!\s(?:de|d'|di|du|vom|dated|entre|between)\b)")
_OTHER_DEED = re.compile(rf"(?i)(?:(?:said|such|that|\w+en)\s)?(?:{_DEED}|conditions|statuts)\b")
# "CO", "LTVA", "StGB", "Cst.", "c.c."
_ACRONYM = re.compile(
    r"[ \n\u00a0]{1,2}(?:(?P<capitals>[A-Z][a-zäöü]{0,4}[A-Z][A-Za-z]{0,5})\b|Cst\b|Cost\."
    r"|c\.\s?(?:p\.\s?)?[cp]\.|cod\.|C\.\s?(?:civ|com)|et\sseq|thereof|thereto|dudit|précité"
    rf"|(?=[A-Z])(?i:{_LAW})\b)"
)
_CITED_BEFORE = re.compile(
    r"(?:\b(?:C\.?F\.?R\.?|U\.?S\.?C\.?A?\.?|CO|CC|ZGB|BGB|FAR|Code|Act|Law|Regulations?|Stat\.|Ann\."
    r"|Statutes|Reg\.|Rules?|[Ss]on|[Ss]es|its|\d+-\d+(?=,)|Sub(?:title|part) \w+),?"
    r"|[a-z] OR)\s{1,2}\Z"
)
_AMENDMENT = re.compile(r"(?i)this\s(?:\w+\s)?amendment|présent\savenant|dieser\snachtrag")
_OPENING = 3000  # characters in which a document says what it is
_HEADING = 300  # and in which it gives its own name


class Owner(Enum):
    HERE = "here"  # this part of the document, or else any other
    BODY = "body"  # "of this Agreement", said in an annex
    UNSURE = "unsure"  # a link if the document has the number, a citation if not
    OUTSIDE = "outside"


class Citations:
    def __init__(self, text: str) -> None:
        self._text = text
        self._amends = bool(_AMENDMENT.search(text, 0, _OPENING))
        own_names = re.findall(
            r"\b(?:[Tt]his\s((?:[A-Z][\w-]*\s?){1,5})|[Dd]iese[mnrs]\s(\w+vertrag))", text
        )
        self._own_names = {" ".join("".join(name).lower().split()) for name in own_names}

    def owner(self, division: Division, start: int, end: int) -> Owner:
        """For a mention, or a list of them, that lies between these offsets."""
        text = self._text
        if own := _OWN.match(text, end):
            whole = _NAMES_DEED.match(text[own.end() : own.end() + 30].lstrip())
            return Owner.BODY if whole else Owner.HERE
        if _CITED_BEFORE.search(text, max(0, start - 16), start):
            return Owner.OUTSIDE
        acronym = _ACRONYM.match(text, end)
        if acronym and division.family != "attachment":
            in_capitals = text[start : start + 3].isupper() and text[end : end + 16].isupper()
            if not (acronym["capitals"] and in_capitals):
                # "Under Section 5 IBM shall" names a party.
                english = division.word in ("Section", "Clause", "Paragraph")
                return Owner.UNSURE if acronym["capitals"] and english else Owner.OUTSIDE
        named = _OWNER.match(text, end)
        if not named and division.family == "attachment":
            named = _ATTACHED_TO.match(text, end)
        return self._named(named["name"], division, start) if named else Owner.HERE

    def _named(self, name: str, division: Division, start: int) -> Owner:
        heading = " ".join(self._text[: min(start, _HEADING)].lower().split())
        # A compound names a kind of deed: it is this one only if the document calls itself so.
        kind = re.match(r"\w+vertrag", name.lower())
        own = not kind or kind[0] in heading or kind[0] in self._own_names
        if _NAMES_DEED.match(name) and own:
            return Owner.UNSURE if self._amends else Owner.BODY
        proper = re.match(r"(?:[A-Z][\w&-]*\s?)+", name)
        title = " ".join(proper[0].lower().split()) if proper else ""
        if title in self._own_names:
            return Owner.UNSURE
        if _NAMES_LAW.match(name) or _NAMES_LAW.search(title):
            return Owner.OUTSIDE
        if _OTHER_DEED.match(name):
            return Owner.UNSURE if name.lower()[:14] in heading else Owner.OUTSIDE
        if not proper:
            return Owner.HERE
        # German gives every noun a capital: "wenn nach Artikel 5 der Mieter kündigt".
        german = division.word in ("Artikel", "Abschnitt", "Ziffer", "§", "Anhang", "Anlage")
        if (german and not proper[0][:2].isupper()) or title in heading:
            return Owner.UNSURE
        return Owner.OUTSIDE
