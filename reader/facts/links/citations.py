"""Whose article a mention means: the document's own, or that of a law or another agreement."""

import re
from enum import Enum

from reader.facts.clauses.divisions import Division
from reader.facts.context import LookBehind
from reader.facts.prose import one_line
from reader.facts.thresholds import DOCUMENT_HEADING, DOCUMENT_OPENING
from reader.language import pattern, words

_LAW, _DEED = pattern("LAWS"), pattern("DEEDS")

# What follows a mention.
_OF_THIS = re.compile(  # "of this", "hereof", "above"
    rf"(?i)[\s,]{{1,4}}(?:{pattern('OF_OR_TO')}\s+{pattern('THIS')}\b|{pattern('OF_THIS')})"
)
_OF_A_NAME = re.compile(
    rf"(?i),?\s{{1,3}}{pattern('OF_THE')}\s?(?<=[\s'])\s{{0,2}}(?:{pattern('THE')}\s+)?"
    r"(?P<name>(?:[\w.&'-]+\s?){1,6})"
)
_ATTACHED_TO_A_NAME = re.compile(
    rf"\s{{1,3}}{pattern('ATTACHED_TO')}\s+(?P<name>(?:[A-Z]\S*\s?){{1,6}})"
)
_LAW_IN_SHORT = re.compile(  # "CO", "LTVA", "StGB", "Cst.", "c.c."
    r"[ \n\u00a0]{1,2}(?:(?P<acronym>[A-Z][a-zäöü]{0,4}[A-Z][A-Za-z]{0,5})\b"
    rf"|{pattern('LAW_AFTER')}|(?=[A-Z])(?i:{_LAW})\b)"
)
_CAPITALS_REACH = 16  # characters after a mention that show whether its sentence is in capitals
_DEED_REACH = 30  # characters after "of this" that hold the word for the document

# What precedes one: "17 C.F.R. § 240", "son article 3".
_LAW_BEFORE = LookBehind(
    rf"(?:\b(?:{pattern('LAW_BEFORE')}|\d+-\d+(?=,)),?"
    rf"|[a-z] {pattern('LAW_LIKE_A_WORD')})\s{{1,2}}",
    reach=16,
)

# What an owner's name may be.
_A_LAW = re.compile(rf"(?i)\b(?:{pattern('SAID')}\s)?{_LAW}\b")
_THE_DEED = re.compile(rf"(?i){_DEED}\b(?!\s{pattern('WHICH_DEED')}\b)")  # not "agreement dated"
_SOME_DEED = re.compile(rf"(?i)(?:{pattern('SAID')}\s)?(?:{_DEED}|{pattern('OTHER_DEEDS')})\b")
_KIND_OF_DEED = re.compile(pattern("KIND_OF_DEED"))
_PROPER_NAME = re.compile(r"(?:[A-Z][\w&-]*\s?)+")
_NAME_OPENING = 14  # characters of a name that must stand in the document's heading

# How a document speaks of itself.
_THIS_AMENDMENT = re.compile(pattern("THIS_AMENDMENT"), re.IGNORECASE)
_THIS_DOCUMENT = re.compile(rf"\b{pattern('THIS_DOCUMENT')}")

_BEFORE_PARTIES = words("DIVISIONS_BEFORE_PARTIES")
_BEFORE_NOUNS = words("DIVISIONS_BEFORE_NOUNS")


class Owner(Enum):
    """The text whose part a mention names."""

    HERE = "here"  # this part of the document, or else any other
    BODY = "body"  # "of this Agreement", said in an annex
    UNSURE = "unsure"  # a link if the document has the number, a citation if not
    OUTSIDE = "outside"


class Citations:
    """Tells the owners of a document's mentions, from the words around each."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._is_amendment = bool(_THIS_AMENDMENT.search(text, 0, DOCUMENT_OPENING))
        self._names_for_itself = {_plain("".join(name)) for name in _THIS_DOCUMENT.findall(text)}

    def owner(self, division: Division, start: int, end: int) -> Owner:
        """The owner of the mention, or the list of them, that lies between these offsets."""
        text = self._text
        if of_this := _OF_THIS.match(text, end):
            noun = text[of_this.end() : of_this.end() + _DEED_REACH].lstrip()
            return Owner.BODY if _THE_DEED.match(noun) else Owner.HERE
        if _LAW_BEFORE.before(text, start):
            return Owner.OUTSIDE
        if owner := self._by_short_name(division, start, end):
            return owner
        named = _OF_A_NAME.match(text, end)
        if not named and division.family == "attachment":
            named = _ATTACHED_TO_A_NAME.match(text, end)
        return self._by_name(named["name"], division, start) if named else Owner.HERE

    def _by_short_name(self, division: Division, start: int, end: int) -> Owner | None:
        """The owner, if a law's short name follows the mention: "art. 266 CO"."""
        law = _LAW_IN_SHORT.match(self._text, end)
        if not law or division.family == "attachment":
            return None
        if not law["acronym"]:
            return Owner.OUTSIDE
        if self._is_in_capitals(start, end):  # there, any word looks like an acronym
            return None
        # "Under Section 5 IBM shall" names a party.
        return Owner.UNSURE if division.word in _BEFORE_PARTIES else Owner.OUTSIDE

    def _is_in_capitals(self, start: int, end: int) -> bool:
        opening = self._text[start : start + len("ART")]
        return opening.isupper() and self._text[end : end + _CAPITALS_REACH].isupper()

    def _by_name(self, name: str, division: Division, start: int) -> Owner:
        """The owner, given the words that follow "of the"."""
        heading = _plain(self._text[: min(start, DOCUMENT_HEADING)])
        if self._is_this_deed(name, heading):  # in an amendment, it may be the amended one
            return Owner.UNSURE if self._is_amendment else Owner.BODY
        proper = _PROPER_NAME.match(name)
        title = _plain(proper[0]) if proper else ""
        if title in self._names_for_itself:
            return Owner.UNSURE
        if _A_LAW.match(name) or _A_LAW.search(title):
            return Owner.OUTSIDE
        if _SOME_DEED.match(name):
            return Owner.UNSURE if name.lower()[:_NAME_OPENING] in heading else Owner.OUTSIDE
        if not proper:
            return Owner.HERE
        if title in heading or _may_be_common_noun(proper[0], division):
            return Owner.UNSURE
        return Owner.OUTSIDE

    def _is_this_deed(self, name: str, heading: str) -> bool:
        """Whether the name is like "Agreement". "Mietvertrag" counts if the document is one."""
        if not _THE_DEED.match(name):
            return False
        kind = _KIND_OF_DEED.match(name.lower())
        return not kind or kind[0] in heading or kind[0] in self._names_for_itself


def _may_be_common_noun(name: str, division: Division) -> bool:
    """Whether a capital proves no name, as in "wenn nach Artikel 5 der Mieter kündigt"."""
    is_acronym = name[:2].isupper()
    return division.word in _BEFORE_NOUNS and not is_acronym


def _plain(text: str) -> str:
    return one_line(text.lower())
