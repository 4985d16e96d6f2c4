"""Terms in quote marks. Most quoted words are no terms, so the words around them decide."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from reader.facts.clauses.items import opens_paragraph
from reader.facts.context import text_before
from reader.facts.terms.candidate import (
    ARTICLE,
    BULLET,
    ENTRY_NUMBER,
    OffsetTest,
    TermCandidate,
    may_open_entry,
)
from reader.facts.thresholds import FEW_CITED_TITLES, LONGEST_BRACKET, LONGEST_INTRODUCTION
from reader.language import pattern, phrase, words
from reader.language.divisions import ANY_WORD
from reader.pages.numbering import CITED_NUMBER

_AND = phrase("LISTING")
_QUOTED = re.compile(  # the one group that takes part holds the words
    r"(?<![^\s(\[*_'/,:])"
    r"(?:[“”„\"](?P<double>[^\s“”„\"][^“”„\"]{0,90}?|(?<=“) [^“”\"]{1,60})(?:”|[“\"](?!\w))"
    r"|[«‹]\s?(?P<french>[^«»‹›]{1,90}?)\s?[»›]|»(?P<german>\w[^«»]{0,90})«"
    r"|['‚](?P<single>[^\W\d](?:[^'\n]|'(?=\w)){1,50}?)'(?!\w))"
)
_BETWEEN_SYNONYMS = re.compile(
    rf"[*,\s]*(?:(?:{_AND}|/|{pattern('OR_RATHER')}),?\s*(?:{phrase('ALSO')}\s)?)?{ARTICLE}?\**"
)
_CITED_WITH_TITLES = re.compile(
    rf"(?<!\w)(?i:{ANY_WORD})\s+(?:{CITED_NUMBER})"
    rf"(?:\s?\([^()]{{1,60}}\)|,?\s(?:{_AND}\s)?(?:{CITED_NUMBER})){{0,12}}\s*\((?=[“\"«„])"
)
_BRACKET = re.compile(r"[()]")
_BRACKET_AND_QUOTE = ('("', "(“", "(«", "(„")

# What follows the quoted words.
_NO_NOUN = "".join(f"(?<!{word} )" for word in words("BEFORE_MEANS_AS_NOUN"))
_ASIDE = r"(?:\s*\([^()]{1,120}\))?"
_MEANS = re.compile(
    rf"[*\s]*{_ASIDE}(?:[:,\s]*(?:{phrase('MEANS')}|{phrase('STANDS_FOR')})"
    rf"|[,\s][^.;:“”\"«»()]{{1,90}}?\s{_NO_NOUN}{phrase('MEANS')})(?!\w)"
)
_EXPLANATION = re.compile(rf"[* ]*{_ASIDE}(?:\s*[:\t]|\s+[-–—]|\s+{phrase('IS')}\s)")
_IS = re.compile(rf"[*\s,]*{phrase('IS')}\s")
_CALLED_AFTER = re.compile(rf"[*\s]*{phrase('CALLED_AFTER')}")
_END_OF_NAME = re.compile(rf"[*\s]*(?:[),;]|{_AND}\s|{phrase('CALLED_AFTER')})")

# What precedes them. Each is searched for in a copy of the text before, and ends where that ends.
_CALLED = re.compile(rf"(?<!\w){phrase('CALLED')}[\s,:]*{ARTICLE}?\**\Z")
_THE_TERM = re.compile(rf"(?<!\w)(?:{phrase('BY_WHICH')}|{phrase('UNDERSTOOD_BY')})[\s:]*\**\Z")
_QUOTING = re.compile(rf"(?<!\w){phrase('QUOTING')}[\s,:]*(?:\w+\s+){{0,2}}\Z")
_COUNTS_AS = re.compile(rf"(?<!\w){phrase('COUNTS_AS')}\s+{ARTICLE}?\Z")
_SENTENCE_START = re.compile(rf"[.,]\s+(?:(?P<capital_article>(?=[A-Z]){ARTICLE})|{ARTICLE})?\Z")
_BEFORE_A_NAME = re.compile(
    rf"(?:^|[,;:]|(?<!\w)(?:{ARTICLE}|{_AND}|{pattern('BEFORE_A_NAME')}))[\s*]*\Z"
)
_BEFORE_A_NAME_REACH = 40  # characters
_LINE_OPENING = re.compile(rf"\n{BULLET}(?:{ENTRY_NUMBER}[ \t]*)?{ARTICLE}?\**\Z")
_UNDERSTOOD_BY = re.compile(phrase("UNDERSTOOD_BY"))


@dataclass
class _Quotation:
    """Quoted words, or several that share a meaning: `"Party" or "Parties"`."""

    text: str
    quotes: list[re.Match[str]]

    def __post_init__(self) -> None:
        self.start, self.end = self.quotes[0].start(), self.quotes[-1].end()  # with the marks
        self.before = text_before(self.text, self.start, LONGEST_INTRODUCTION)

    @cached_property
    def line_start(self) -> int | None:
        """Where the line starts, if only a bullet, a number or an article precedes the words."""
        opens_text = self.start <= LONGEST_INTRODUCTION
        opening = _LINE_OPENING.search(f"\n{self.before}" if opens_text else self.before)
        return self.start - len(opening[0]) + len("\n") if opening else None

    @cached_property
    def bracket(self) -> int | None:
        """Where the innermost bracket opens that is still open at the words."""
        depth = 0
        brackets = list(_BRACKET.finditer(self.text, self.start - LONGEST_BRACKET, self.start))
        for bracket in reversed(brackets):
            depth += 1 if bracket[0] == ")" else -1
            if depth < 0:
                return bracket.start()
        return None

    @property
    def is_capitalised(self) -> bool:
        return self.text[self.start + 1 : self.start + 3].strip()[:1].isupper()

    def is_followed_by(self, wording: re.Pattern[str]) -> bool:
        return bool(wording.match(self.text, self.end))

    def candidates(self, *, lead: int | None = None, weak: bool = False) -> list[TermCandidate]:
        """A candidate for the words in each pair of quote marks."""
        spans = (quote.span(quote.lastgroup or 0) for quote in self.quotes)
        return [TermCandidate(start, end, lead, self.end, weak) for start, end in spans]


def find_quoted_terms(text: str, in_glossary: OffsetTest) -> Iterator[TermCandidate]:
    """The quoted words that the text seems to define."""
    title_brackets = _brackets_of_cited_titles(text)
    for quotation in _quotations(text):
        if quotation.bracket not in title_brackets:
            yield from _by_defining_words(quotation, in_glossary) or _by_hints(quotation)


def _by_defining_words(quotation: _Quotation, in_glossary: OffsetTest) -> list[TermCandidate]:
    """The candidates, if the wording is that of a definition. The first rule that fits decides."""
    if _is_named_in_brackets(quotation) or _is_named_between_dashes(quotation):
        return quotation.candidates()
    if _is_followed_by_means(quotation):
        line_start = quotation.line_start
        return quotation.candidates(lead=quotation.start if line_start is None else line_start)
    if _is_understood_by(quotation):
        return quotation.candidates(lead=quotation.start)
    if _is_announced_as_a_term(quotation):
        # In lower case it may be a rule of reading: 'The word "including" is without limitation'.
        is_lower_case = quotation.text[quotation.start + 1].islower()
        return quotation.candidates(lead=quotation.start, weak=is_lower_case)
    if _opens_an_entry(quotation, in_glossary):
        return quotation.candidates(lead=quotation.line_start)
    if _is_called_so(quotation):
        return quotation.candidates()
    return []


def _by_hints(quotation: _Quotation) -> list[TermCandidate]:
    """The weak candidates, if words with a capital stand where a definition may have them."""
    if not quotation.is_capitalised:
        return []
    if _opens_a_sentence(quotation):
        return quotation.candidates(lead=quotation.start, weak=True)
    if _COUNTS_AS.search(quotation.before) and not _is_only_quoted(quotation):
        return quotation.candidates(weak=True)  # `… shall constitute a "Default"`
    return []


def _is_named_in_brackets(quotation: _Quotation) -> bool:
    """Whether the words name what their bracket follows: `(the "Firm")`, not `(e.g. "urgent")`."""
    if quotation.bracket is None:
        return False
    text, start, end = quotation.text, quotation.start, quotation.end
    inside = text[quotation.bracket + 1 : start]
    if _QUOTING.search(inside) and not _THE_TERM.search(inside):
        return False
    ends_in_a_comma = text[end - 2] in ",;"  # American style sets it inside the marks
    if not (ends_in_a_comma or quotation.is_followed_by(_END_OF_NAME)):
        return False
    if _BEFORE_A_NAME.search(inside[-_BEFORE_A_NAME_REACH:].lstrip()):
        return True
    first_letter = text[start + 1 : start + len('"**A')].strip(" *")[:1]
    return first_letter.isupper() and text.startswith(")", end)


def _is_named_between_dashes(quotation: _Quotation) -> bool:
    """Whether the words have a line to themselves, as under a party's address: `- "Käufer" -`."""
    opens = quotation.before.endswith(("\n- ", "\n– "))
    return opens and quotation.text.startswith((" -\n", " –\n"), quotation.end)


def _is_followed_by_means(quotation: _Quotation) -> bool:
    """Whether the wording is like `"Rent" means …` or `"Control" of a company shall mean …`."""
    return quotation.is_followed_by(_MEANS) and not _is_only_quoted(quotation)


def _is_only_quoted(quotation: _Quotation) -> bool:
    """Whether words like "entitled" or "such as" give another reason for the quote marks."""
    return bool(_QUOTING.search(quotation.before))


def _is_understood_by(quotation: _Quotation) -> bool:
    """Whether the wording is like `on entend par « Loyer » …`, which needs no verb after it."""
    announcement = _THE_TERM.search(quotation.before)
    return bool(announcement and _UNDERSTOOD_BY.search(announcement[0]))


def _is_announced_as_a_term(quotation: _Quotation) -> bool:
    """Whether the wording is like `The term "Rent" is …`."""
    return quotation.is_followed_by(_IS) and bool(_THE_TERM.search(quotation.before))


def _opens_an_entry(quotation: _Quotation, in_glossary: OffsetTest) -> bool:
    """Whether the words head an entry of a list of terms, like `1.2 "Rent": the sum …`.

    In a glossary, it is enough that they open a new entry. Elsewhere they must open a paragraph or
    a table's row, and a colon, a dash or "is" must follow.
    """
    text, line = quotation.text, quotation.line_start
    if line is None:
        return False
    is_numbered = text[line : quotation.start].strip()[:1].isdigit()
    starts_paragraph = is_numbered or opens_paragraph(text, line)
    if in_glossary(quotation.start) and (starts_paragraph or may_open_entry(text, line)):
        return True
    fills_a_cell = text.startswith("\t", quotation.end)
    return (starts_paragraph or fills_a_cell) and quotation.is_followed_by(_EXPLANATION)


def _is_called_so(quotation: _Quotation) -> bool:
    """Whether the wording is like `hereinafter the "Seller"` or `„Käufer“ genannt`."""
    return bool(_CALLED.search(quotation.before)) or quotation.is_followed_by(_CALLED_AFTER)


def _opens_a_sentence(quotation: _Quotation) -> bool:
    """Whether the wording is like `. A "Default" occurs …` or `, "Rent" is …`."""
    opening = _SENTENCE_START.search(quotation.before)
    return bool(opening and (opening["capital_article"] or quotation.is_followed_by(_IS)))


def _quotations(text: str) -> Iterator[_Quotation]:
    quotes: list[re.Match[str]] = []
    for quote in _QUOTED.finditer(text):
        if quotes and not _BETWEEN_SYNONYMS.fullmatch(text, quotes[-1].end(), quote.start()):
            yield _Quotation(text, quotes)
            quotes = []
        quotes.append(quote)
    if quotes:
        yield _Quotation(text, quotes)


def _brackets_of_cited_titles(text: str) -> set[int]:
    """Where brackets open that hold a cited clause's title, as in `Clause 11 ("Notices")`.

    One such bracket may as well define a term. They hold titles where a citation has several, or
    where the document often cites so.
    """
    citations = [
        [at for at in range(*citation.span()) if text.startswith(_BRACKET_AND_QUOTE, at)]
        for citation in _CITED_WITH_TITLES.finditer(text)
    ]
    if len(citations) <= FEW_CITED_TITLES:
        citations = [brackets for brackets in citations if len(brackets) > 1]
    return {at for brackets in citations for at in brackets}
