"""Queries that name a section, like "Article 12": it goes before the pages that only cite it."""

import re

from reader.language.divisions import CLAUSES, HEADING_KINDS
from reader.language.folding import plain
from reader.search.searched import Searched

_WORD = "|".join(word for word in HEADING_KINDS if word != "§") + "|sec|chap"
_NUMBER = r"\d{1,4}(?:\.\d+)*(?:[a-z]|bis|ter|quater)?|[ivx]{1,6}|[a-z]"
_CITED = re.compile(rf"(?:\b({_WORD})[.\s]+|§\s*|^(?=[\d.]+$))({_NUMBER})(?![\w']|\.\d)")
_OPENING = re.compile(rf"[\s#]*(?:(?:\w{{1,5}} )?({_WORD})[.\s]+|§\s*)?({_NUMBER})(?![\w']|\.\d)")


def cited_sentences(searched: Searched) -> list[int]:
    """The headings and numbered clauses that the query names."""
    index = searched.index
    found = []
    for kind, number in _CITED.findall(plain(searched.query.text).strip())[:5]:
        first = re.match(r"[\d.]+|\w+", number)
        words = searched.plan.words[0]
        at = words.get(first[0], words.get(first[0].upper())) if first else None
        positions = () if at is None else searched.found[at].positions
        for position, sentence in zip(positions, index.sentences_at(positions), strict=True):
            heads = sentence in index.heading_set or "." in number
            if not heads or position - index.sentence_positions[sentence] > 2:
                continue
            opening = _OPENING.match(plain(searched.sentence(sentence)[:40]))
            if opening and opening[2] == number and _same_kind(kind, opening[1], number):
                found.append(sentence)
    return found


def _same_kind(asked: str, written: str | None, number: str) -> bool:
    """A bare "12." is Article 12 or Section 12, as one likes; "Annexe 12" is neither."""
    if not written:
        return number[0].isdigit() and HEADING_KINDS.get(asked, "article") in (*CLAUSES, "chapter")
    return not asked or asked[:3] == written[:3] or "." in number
