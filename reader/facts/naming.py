"""The ways in which a text gives a term its meaning, each as a search of its own."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from reader.facts.divisions import NUMBER
from reader.facts.items import opens_paragraph
from reader.language import Language, by_language, pattern
from reader.language.divisions import ANY_WORD
from reader.language.sayings import said

FEW_TITLES = 3

_ARTICLE = rf"(?:{said('ARTICLES')}(?:\s+|(?<=')))"
_AND = said("LISTING")
_QUOTED = re.compile(
    r"(?<![^\s(\[*_'/,:])"
    r"(?:[“”„\"](?P<a>[^\s“”„\"][^“”„\"]{0,90}?|(?<=“) [^“”\"]{1,60})(?:”|[“\"](?!\w))"
    r"|[«‹]\s?(?P<b>[^«»‹›]{1,90}?)\s?[»›]|»(?P<c>\w[^«»]{0,90})«"
    r"|['‚](?P<d>[^\W\d](?:[^'\n]|'s |(?<=\b[dDlL])'){1,50}?)'(?!\w))"
)
_NEXT_NAME = re.compile(rf"[*,\s]*(?:(?:{_AND}|/|bzw\.),?\s*(?:{said('ALSO')}\s)?)?{_ARTICLE}?\**")
_ASIDE = r"(?:\s*\([^()]{1,120}\))?"
_MEANS = re.compile(rf"{said('MEANS')}(?!\w)")
_DEFINES = re.compile(
    rf"[*\s]*{_ASIDE}(?:[:,\s]*(?:{said('MEANS')}|{said('STANDS_FOR')})"
    rf"|[,\s][^.;:“”\"«»()]{{1,90}}?\s(?<!by )(?<!any ){said('MEANS')})(?!\w)"
)
_EXPLAINS = re.compile(rf"[* ]*{_ASIDE}(?:\s*[:\t]|\s+[-–—]|\s+{said('IS')}\s)")
_IS = re.compile(rf"[*\s,]*{said('IS')}\s")
_CALLED = re.compile(rf"(?<!\w){said('CALLED')}[\s,:]*{_ARTICLE}?\**\Z")
_CALLED_AFTER = re.compile(rf"[*\s]*{said('CALLED_AFTER')}")
_BY_WHICH = re.compile(rf"(?<!\w)(?:{said('BY_WHICH')}|{said('UNDERSTOOD_BY')})[\s:]*\**\Z")
_UNDERSTOOD = re.compile(said("UNDERSTOOD_BY"))  # "on entend par" needs no verb after the term
_QUOTING = re.compile(rf"(?<!\w){said('QUOTING')}[\s,:]*(?:\w+\s+){{0,2}}\Z")
_TITLED = re.compile(
    rf"(?<!\w)(?i:{ANY_WORD})\s+(?:{NUMBER})(?:\s?\([^()]{{1,60}}\)|,?\s(?:{_AND}\s)?(?:{NUMBER})){{0,12}}"
    r"\s*\((?=[“\"«„])"
)
_COUNTS_AS = re.compile(rf"(?<!\w){said('COUNTS_AS')}\s+{_ARTICLE}?\Z")
_STARTS = re.compile(rf"[.,]\s+(?:(?P<the>(?=[A-Z]){_ARTICLE})|{_ARTICLE})?\Z")
_ENDS_NAME = re.compile(rf"[*\s]*(?:[),;]|{_AND}\s|{said('CALLED_AFTER')})")
_NAMES = re.compile(rf"(?:^|[,;:]|(?<!\w)(?:{_ARTICLE}|{_AND}|each|as))[\s*]*\Z")
_MARK = r"(?:(?:Section )?[\dA-Z]{1,3}(?:\.\d{1,3})+\.?|\(?\w{1,5}[.)]|\d\d?)"
_BULLET = r"[ \t*•·>|#—–-]{0,12}"
_OPENING = re.compile(rf"\n{_BULLET}(?:{_MARK}[ \t]*)?{_ARTICLE}?\**\Z")

_CAPITAL = r"[A-ZÀ-Þ][\w'&/®-]{0,40}(?:\(s\))?"
_NAME = rf"{_CAPITAL}(?: (?:{said('TERM_JOINS')} ?){{0,2}}(?:{_CAPITAL}|\d{{1,3}}\b)){{0,6}}"
_PHRASE = r"[^\W\d][\w'-]{0,40}(?: [^\W\d][\w'-]{0,40}){0,9}?"
_LINE = rf"(?m)^{_BULLET}(?P<mark>{_MARK}\s{{1,9}})?\**"
_UNQUOTED = re.compile(
    rf"{_LINE}(?:(?:{'|'.join(lead for lead, _ in by_language('DEEMED').values())}) )?"
    rf"(?P<term>{_NAME}|{_PHRASE}(?=\sim\sSinn))[*:\s]{{1,9}}(?={said('MEANS')}\b)"
)
# In a glossary, little more than a mark or a verb parts a term from its meaning.
_LISTED = re.compile(
    rf"{_LINE}{_ARTICLE}?(?P<term>{_NAME}|{_PHRASE}(?=\**\s?:\** \S))\**"
    rf"(?:\s?:\**\s|\t| ?[-–—] | ?\| |\s(?=(?:{said('STANDS_FOR')}|{said('IS')})\s)"
    r"| (?=(?:Section |Article )?\d+\.\d\S*$)"
    rf"|(?P<faint>,? (?=(?:{pattern('ARTICLES')}|{pattern('ANY')}) )|(?(mark)(?:\.\**\s|$)|(?!))))"
    r"(?=\s*\S)"
)
_HEADER = re.compile(rf"(?m)\W*(?:{said('DEFINITIONS')}|{said('MEANING')})\W*$")
_AFTER_CALLED = re.compile(
    rf"(?:\(|[,–-] ){said('CALLED')}[\s,:]+{_ARTICLE}?\**"
    rf"(?P<term>{_NAME}(?:(?: [a-zà-ÿ']+){{1,3}}(?=\))(?<!genannt))?)\**"
    rf"(?=\s*(?:[),;]|\.\s|\.?$|[-–]|{said('CALLED_AFTER')}))",
    re.MULTILINE,
)
_NAMED = re.compile(
    rf"[(,\n] ?(?={said('CALLED')})(?:\S+\s){{1,3}}{said('NAMED')}\s+{_ARTICLE}?"
    r"(?P<term>[a-zà-ÿ]{4,})(?=[),;.]|\s*\n)"
)
_UNDERSTOOD_BY = re.compile(rf"\b{said('UNDERSTOOD_BY')}\s+{_ARTICLE}?\**(?P<term>{_NAME})")
_AFTER_ARTICLE = re.compile(rf"\((?:{pattern('ARTICLES')})(?:\s|(?<='))\**(?P<term>{_NAME})\**\)")
_BARE = re.compile(rf"(?<=[a-z.)] )(?<!\d\. )(?<!\(\w\) )\(\**(?P<term>{_NAME})\**\)")
_NOUN = re.compile(
    rf"(?<=[a-zäöüß\d] )\((?P<term>(?:[a-zäöü]+(?:lich|ig|isch)e[rs]? )?[A-ZÄÖÜ][a-zäöüß]{{3,}}"
    rf"(?: {said('TERM_JOINS')} [A-ZÄÖÜ][a-zäöüß]+)?)\)"
)
_DIVISION = re.compile(rf"\b(?i:{ANY_WORD})(?:\s+(?:{NUMBER}))?$")


class Name(NamedTuple):
    start: int
    end: int
    lead: int | None  # where the wording opens, if the meaning comes after the term
    meaning: int = 0  # where that meaning starts
    weak: bool = False  # only a term if the text uses it


Where = Callable[[int], bool]


def find_names(
    text: str, language: Language, in_glossary: Where, in_article: Where
) -> Iterator[Name]:
    """The two functions tell whether an offset lies among definitions, and in a law's article."""
    yield from _quoted(text, in_glossary)
    for found in _UNQUOTED.finditer(text):
        if found["mark"] or opens_paragraph(text, found.start()) or in_glossary(found.start()):
            yield from _each(found)
    yield from _listed(text, in_glossary)
    for found in _UNDERSTOOD_BY.finditer(text):
        yield Name(*found.span("term"), found.start(), found.end())
    for found in _AFTER_CALLED.finditer(text):
        yield Name(*found.span("term"), None)
    for found in (*_AFTER_ARTICLE.finditer(text), *_NAMED.finditer(text)):
        if not _DIVISION.fullmatch(found["term"]):
            yield Name(*found.span("term"), None, weak=True)
    if capital_nouns := language in by_language("CAPITAL_NOUNS"):
        nouns = [found for found in _NOUN.finditer(text) if not _DIVISION.search(found["term"])]
        times = Counter(found["term"].removesuffix("n") for found in nouns)  # a gloss recurs
        once = (found for found in nouns if times[found["term"].removesuffix("n")] == 1)
        yield from (Name(*one.span("term"), None) for one in once if in_article(one.start()))
    else:  # "Anvil Ltd (Supplier)" names a party if the text goes on to "the Supplier"
        for found in _BARE.finditer(text):
            used = re.search(rf"\b{_ARTICLE}{re.escape(found['term'])}\b(?! [A-Z])", text)
            if used and not _DIVISION.search(found["term"]):
                yield Name(*found.span("term"), None, weak=True)
    if deemed := by_language("DEEMED").get(language):
        words = rf"(?:[a-zäöü]+ )?{_CAPITAL}" if capital_nouns else r"\w+(?: \w+){0,3}?"
        term = (
            rf"[„«\"]?(?P<term>(?<=[„«\"])[^“»\"]{{1,60}}|{words})[“»\"]?(?: im Sinne? \w+ \w+)?,?"
        )
        for found in re.finditer(rf"\b{deemed[0]} {term}\s(?:{deemed[1]})\s", text):
            yield Name(*found.span("term"), found.start(), found.end())


def _listed(text: str, in_glossary: Where) -> Iterator[Name]:
    """One line of this shape may be a remark, but a run of them is a list of terms."""
    lines = (line.start() for line in re.finditer(r"(?m)^.", text) if in_glossary(line.start()))
    entries = [
        found
        for at in lines
        if (found := _LISTED.match(text, at))
        and (found["mark"] or _follows_entry(text, at))
        and not _HEADER.match(text, found.end())
    ]
    for at, found in enumerate(entries):
        near = entries[max(at - 1, 0) : at + 2]
        alike = sum(_shape(one) == _shape(found) for one in near)
        weak = alike < 2 or found["term"].islower() or found["faint"] is not None
        yield from (name._replace(weak=weak) for name in _each(found))


def _shape(entry: re.Match[str]) -> tuple[bool, str]:
    return bool(entry["mark"]), entry.string[entry.end("term") : entry.end()].strip("* \n")


def _each(found: re.Match[str]) -> Iterator[Name]:
    """Both of "Party or Parties"."""
    start = found.start("term")
    for term in found["term"].split(" or "):
        yield Name(start, start + len(term), found.start(), found.end())
        start += len(term) + len(" or ")


def _follows_entry(text: str, line: int) -> bool:
    above = text[max(line - 100, 0) : line].removesuffix("\n").rpartition("\n")[2]
    return opens_paragraph(text, line) or len(above) < 70 or "\t" in above or "|" in above


def _quoted(text: str, in_glossary: Where) -> Iterator[Name]:
    # Some contracts give each clause that they cite its title: Clause 11 ("Notices").
    cited = [
        [at for at in range(*found.span()) if text.startswith(('("', "(“", "(«", "(„"), at)]
        for found in _TITLED.finditer(text)
    ]
    titles = {at for own in cited if len(own) > 1 or len(cited) > FEW_TITLES for at in own}
    for group in _groups(text):
        start, end = group[0].start(), group[-1].end()
        before = text[max(start - 120, 0) : start]
        opening = _OPENING.search(before if start > 120 else f"\n{before}")
        line = start - len(opening[0]) + 1 if opening else start
        apart = opening and (opens_paragraph(text, line) or text[line:start].strip()[:1].isdigit())
        announced = _BY_WHICH.search(before)
        bracket = _open_bracket(text, start)
        weak = False
        if bracket in titles:
            continue
        dashed = before.endswith(("\n- ", "\n– ")) and text.startswith((" -\n", " –\n"), end)
        if dashed or (bracket is not None and _names(text, bracket, start, end)):
            lead = None
        elif _DEFINES.match(text, end) and not _QUOTING.search(before):
            lead = line
        elif announced and (_UNDERSTOOD.search(announced[0]) or _IS.match(text, end)):
            # 'The word "including" is without limitation' is a rule of reading.
            lead, weak = start, text[start + 1].islower() and not _UNDERSTOOD.search(announced[0])
        elif opening and (
            (in_glossary(start) and (apart or _follows_entry(text, line)))
            or ((apart or text.startswith("\t", end)) and _EXPLAINS.match(text, end))
        ):
            lead = line
        elif _CALLED.search(before) or _CALLED_AFTER.match(text, end):
            lead = None
        elif not text[start + 1 : start + 3].strip()[:1].isupper():
            continue
        elif (first := _STARTS.search(before)) and (first["the"] or _IS.match(text, end)):
            lead, weak = start, True
        elif _COUNTS_AS.search(before) and not _QUOTING.search(before):
            lead, weak = None, True
        else:
            continue
        yield from (Name(*quoted.span(quoted.lastgroup or 0), lead, end, weak) for quoted in group)


def _groups(text: str) -> Iterator[list[re.Match[str]]]:
    """Names that share a meaning: "Party" or "Parties"."""
    group: list[re.Match[str]] = []
    for quoted in _QUOTED.finditer(text):
        if group and not _NEXT_NAME.fullmatch(text, group[-1].end(), quoted.start()):
            yield group
            group = []
        group.append(quoted)
    if group:
        yield group


def _open_bracket(text: str, start: int) -> int | None:
    depth = 0
    for bracket in reversed(list(re.compile(r"[()]").finditer(text, max(start - 400, 0), start))):
        depth += 1 if bracket[0] == ")" else -1
        if depth < 0:
            return bracket.start()
    return None


def _names(text: str, bracket: int, start: int, end: int) -> bool:
    """Whether the quoted words name something, as they do not in `(e.g. "urgent")`."""
    inside = text[bracket + 1 : start]
    punctuated = text[end - 2] in ",;"
    quoting = _QUOTING.search(inside) and not _BY_WHICH.search(inside)
    if quoting or not (punctuated or _ENDS_NAME.match(text, end)):
        return False
    capital = text[start + 1 : start + 4].strip(" *")[:1].isupper()
    return bool(_NAMES.search(inside[-40:].lstrip()) or (capital and text.startswith(")", end)))
