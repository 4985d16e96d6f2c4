"""Queries that name a section, like "Article 12": it goes before the pages that only cite it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reader.language import words
from reader.language.divisions import CLAUSES, HEADING_KINDS
from reader.language.folding import fold, plain
from reader.pages.numbering import CITED_NUMBER
from reader.search import thresholds
from reader.search.ranking.searched import SearchedDocument

_WORDS = [word for word in (*HEADING_KINDS, *words("SHORT_DIVISIONS")) if word != "§"]
_WORD = "|".join(_WORDS)
_NUMBER = rf"(?P<number>(?i:{CITED_NUMBER}))(?!\.\d)"
# Both patterns are slow to compile and few queries need them, so `re` does that at first use.
# A number alone is a citation only as the whole query.
_IN_QUERY = rf"(?:\b(?P<word>{_WORD})[.\s]+|§\s*|^(?=[\d.]+$)){_NUMBER}"
# A statute's initials may come first: "GG Art 1".
_OPENING = rf"[\s#]*(?:(?:\w{{1,5}} )?(?P<word>{_WORD})[.\s]+|§\s*)?{_NUMBER}"
_FIRST_PART = re.compile(r"[\d.]+|\w+")  # of a number: the "12" of "12bis"


class _SectionName(NamedTuple):
    word: str  # "article", folded; empty for a bare number or a §
    number: str  # "12bis", "3.2", "iv"

    @staticmethod
    def of(match: re.Match[str]) -> "_SectionName":
        return _SectionName(match["word"] or "", re.sub("[ -]", "", match["number"]))

    @property
    def has_levels(self) -> bool:
        return "." in self.number


def cited_sentences(searched: SearchedDocument) -> list[int]:
    """The headings and numbered clauses that the query names."""
    query = fold(searched.query.text)
    if not any(map(str.isdigit, query)) and not any(word in query for word in ("§", *_WORDS)):
        return []
    matches = list(re.finditer(_IN_QUERY, query))
    found = []
    for cited in map(_SectionName.of, matches[: thresholds.MOST_CITATIONS]):
        for sentence in _sentences_numbered_like(searched, cited):
            heading = plain(searched.sentence(sentence)[: thresholds.CITED_OPENING])
            opening = re.match(_OPENING, heading)
            if opening and _is_same_section(cited, _SectionName.of(opening)):
                found.append(sentence)
    return found


def _sentences_numbered_like(searched: SearchedDocument, cited: _SectionName) -> Iterator[int]:
    """The headings that have the number near their start. A clause like 3.2 needs no heading."""
    index, typed = searched.index, searched.plan.words[0]
    part = _FIRST_PART.findall(cited.number)[0]
    wanted = typed.get(part, typed.get(part.upper()))
    if wanted is None:
        return
    postings = searched.postings[wanted]
    for position, sentence in zip(postings.positions, postings.sentences, strict=True):
        opens = position - index.sentence_positions[sentence] <= thresholds.TERMS_BEFORE_NUMBER
        if opens and (cited.has_levels or sentence in index.heading_set):
            yield sentence


def _is_same_section(cited: _SectionName, written: _SectionName) -> bool:
    """A bare "12." is Article 12 or Section 12, as one likes; "Annexe 12" is neither."""
    if cited.number != written.number:
        return False
    if not written.word:
        kind = HEADING_KINDS.get(cited.word, "article")
        return cited.number[0].isdigit() and kind in (*CLAUSES, "chapter")
    opening = slice(thresholds.SHARED_OPENING)  # "Art." is "Article" and "Artikel"
    return not cited.word or cited.word[opening] == written.word[opening] or cited.has_levels
