"""What a query looks for among the terms of one text, in each language that it has."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from reader.language import Language
from reader.language.small_words import FRAMING
from reader.search import thresholds
from reader.search.numbers import amount_forms, cut_in_two, groupings
from reader.search.passages import in_each_language, languages_in
from reader.search.query.compounds import Compounds
from reader.search.query.glossary import (
    NamedNotion,
    forms_of,
    notions_in,
    spelled,
    statement_of,
)
from reader.search.query.parse import QueryWording, SearchQuery
from reader.search.terms import (
    JOINED,
    LABELS,
    Form,
    Forms,
    IndexVocabulary,
    terms_for,
    without_umlauts,
)

# These open the names of what was not typed, to keep them apart from the typed words.
_OTHER_NAME, _OUTSIDE_COMPOUND, _PART = "~", "=", "+"
_AFTER_LETTER = re.compile(r"(?<=\d[A-Za-z])\d{2,6}(?!\d)")  # inside a code
_IN_THOUSANDS = re.compile(r"\d+ \d{3}(?:[.,]\d\d?)?")


class Wanted(NamedTuple):
    """One thing that a query looks for, in any of its forms."""

    name: str  # the same in every language, so that its rarity can be judged over them all
    forms: Forms
    weight: float


@dataclass
class SearchPlan:
    """All that a query looks for. The other fields refer to `wanted` by position, as numbers."""

    languages: list[Language]  # of the text, with its main one first
    wanted: list[Wanted] = field(default_factory=list)
    words: list[dict[str, int]] = field(default_factory=list)  # typed, in each wording
    # For a typed word: its other names and its parts, and the share of it that each makes up.
    stand_ins: dict[int, dict[int, float]] = field(default_factory=dict)
    parts: dict[int, tuple[int, int]] = field(default_factory=dict)  # a compound's head and tail
    pairs: list[tuple[int, int]] = field(default_factory=list)  # typed side by side
    statements: set[Forms] = field(default_factory=set)  # the titles of each one asked about
    statement_names: set[int] = field(default_factory=set)  # what names such a statement itself
    notions: set[int] = field(default_factory=set)  # what the glossary brought
    serials: set[int] = field(default_factory=set)  # numbers like 2026-0412

    def sought_by(self, wording: int) -> list[int]:
        """What a page must have one of, to match the wording at this position.

        The tail of a compound is too general for that: "Kosten" are no "Annullierungskosten".
        """
        typed = self.words[wording].values()
        if serials := self.serials.intersection(typed):
            return sorted(serials)
        sought = []
        for number in typed:
            _, tail = self.parts.get(number, (None, None))
            sought += [
                other for other in (number, *self.stand_ins.get(number, ())) if other != tail
            ]
        return list(dict.fromkeys(sought))


class _TypedWord(NamedTuple):
    word: str
    number: int


def plan_for(query: SearchQuery, vocabulary: IndexVocabulary) -> SearchPlan:
    """What to look for in a text that has this vocabulary."""
    planner = _Planner(vocabulary)
    for wording in query.wordings:
        planner.add(wording)
    return planner.finish()


class _Planner:
    def __init__(self, vocabulary: IndexVocabulary) -> None:
        self._vocabulary = vocabulary
        self._terms = terms_for(vocabulary.language)
        self._compounds = Compounds(vocabulary)
        self._plan = SearchPlan(languages_in(vocabulary))
        self._numbers: dict[str, int] = {}  # by term, so that words of one stem count once
        self._uses: Counter[int] = Counter()

    def add(self, wording: QueryWording) -> None:
        """Adds a wording's words, and then what may stand in for them."""
        plan, joined = self._plan, self._written_as_one(wording.words)
        for digits in _AFTER_LETTER.findall(wording.text):
            joined.setdefault(digits, []).extend(cut_in_two(digits))
        typed = [
            _TypedWord(word, self._add_word(word, joined.get(word, [])))
            for word in wording.words
            if word in LABELS or self._terms[word]
        ]
        plan.words.append(dict(typed))
        plan.serials.update(number for word, number in typed if word in wording.serials)
        for first, second in pairwise(typed):
            self._add_neighbours(first, second)
        if not wording.phrases or wording.quotes_inside_question:
            for named in notions_in(wording, self._vocabulary.language, self._compounds):
                self._add_notion(named)

    def finish(self) -> SearchPlan:
        """The plan, in which a word that came several times weighs more."""
        plan = self._plan
        for number, uses in self._uses.items():
            wanted = plan.wanted[number]
            if uses > 1 and wanted.name not in FRAMING:
                plan.wanted[number] = wanted._replace(weight=wanted.weight * sqrt(uses))
        plan.pairs = list(dict.fromkeys(plan.pairs))
        return plan

    def _want(self, key: str, name: str, forms: Iterable[Form], weight: float) -> int:
        """The number of what has this key, which is added to the plan if it is new."""
        if key not in self._numbers:
            self._numbers[key] = len(self._plan.wanted)
            self._plan.wanted.append(Wanted(name, tuple(dict.fromkeys(forms)), weight))
        self._uses[self._numbers[key]] += 1
        return self._numbers[key]

    def _stand_in(self, typed: int, other: int, share: float) -> None:
        self._plan.stand_ins.setdefault(typed, {})[other] = share

    def _add_word(self, word: str, joined: list[Form]) -> int:
        """Adds a typed word with its spellings and compounds, and gives its number."""
        term = word if word in LABELS else self._terms[word]
        terms = [term] if word in LABELS else self._compounds.terms_of(word)
        spellings = [*self._spellings(word, term), *joined, *((one,) for one in terms[1:])]
        compounds = [(compound,) for one in terms for compound in self._compounds.holding(one)]
        weight = thresholds.FRAMING_WEIGHT if word in FRAMING else 1.0
        number = self._want(term, word, [*spellings, *compounds], weight)
        if compounds and self._vocabulary.holds(terms):
            extra = thresholds.OUTSIDE_COMPOUND_WEIGHT * weight
            self._want(_OUTSIDE_COMPOUND + term, _OUTSIDE_COMPOUND + word, spellings, extra)
        if split := self._compounds.split(word):
            first, second = self._add_part(split.first), self._add_part(split.second)
            self._plan.pairs.append((first, second))
            self._plan.parts[number] = first, second
            self._stand_in(number, first, thresholds.PART_SHARE)
            self._stand_in(number, second, thresholds.PART_SHARE)
        return number

    def _add_part(self, term: str) -> int:
        name = _PART + term
        return self._want(name, name, self._with_compounds(term), thresholds.PART_WEIGHT)

    def _add_neighbours(self, first: _TypedWord, second: _TypedWord) -> None:
        """Pairs two words. "12 jours" is also sought as "douze jours", but "Article 12" is not."""
        if first.number != second.number:
            self._plan.pairs.append((first.number, second.number))
        is_count = first.word.isdigit() and second.word.isalpha()
        if is_count and (forms := in_each_language(self._vocabulary, partial(spelled, first.word))):
            name = _OTHER_NAME + first.word
            in_words = self._want(name, name, forms, 1)
            self._stand_in(first.number, in_words, thresholds.OTHER_NAME_SHARE)

    def _add_notion(self, named: NamedNotion) -> None:
        """Adds a notion's other names, and the financial statement that has its figure."""
        plan = self._plan
        typed = plan.words[-1]
        numbers = [typed[word] for word in named.words if word in typed]
        forms = self._notion_forms(named.notion)
        if set(forms) - {(self._terms[named.words[0]],)}:
            numbers.append(self._add_other_names(named, forms, numbers))
        statement = statement_of(named.notion)
        if statement and (titles := self._names(statement)):
            plan.statements.add(titles)
            if named.notion == statement:
                plan.statement_names.update(numbers)

    def _names(self, notion: str) -> Forms:
        return in_each_language(self._vocabulary, partial(forms_of, notion))

    def _notion_forms(self, notion: str) -> list[Form]:
        """The notion's names in the text's languages, and the compounds of those of one word."""
        names = self._names(notion)
        forms = list(names)
        for term, *further_terms in names:
            if not further_terms:
                forms += self._with_compounds(term)
        return forms

    def _add_other_names(self, named: NamedNotion, forms: list[Form], typed: list[int]) -> int:
        plan, name = self._plan, _OTHER_NAME + named.notion
        weight = thresholds.OTHER_NAME_WEIGHT * sqrt(len(named.words))
        other_names = self._want(name, name, forms, weight)
        plan.notions.add(other_names)
        # The words of a foreign name mislead: "applicable" is English too, in another sense.
        misleading = named.language not in plan.languages and len(named.words) > 1
        for number in typed:
            self._stand_in(number, other_names, thresholds.OTHER_NAME_SHARE)
            if misleading:
                plan.wanted[number] = plan.wanted[number]._replace(weight=thresholds.FRAMING_WEIGHT)
        return other_names

    def _spellings(self, word: str, term: str) -> list[Form]:
        """The ways in which a text may write one typed word or number."""
        if word[0].isdigit():
            return self._number_spellings(term)
        if word != without_umlauts(word) and not self._vocabulary.holds([term, JOINED + term]):
            term = self._terms[without_umlauts(word)]  # a German name in another language's text
        return [(term,), (JOINED + term,)]

    def _number_spellings(self, term: str) -> list[Form]:
        """A number as it was typed, as an amount, and in the groups that the text gives it."""
        groups = re.split("[-/]", term)
        digits = "".join(groups)
        forms = [tuple(groups), (digits,), *amount_forms(term)]
        if digits.isdecimal() and len(digits) >= thresholds.SHORTEST_END:
            forms += groupings(digits, self._vocabulary.long_numbers)
        return forms

    def _written_as_one(self, words: Sequence[str]) -> dict[str, list[Form]]:
        """By word, the text's terms that join it to a neighbour: "noncompete", or 12'500."""
        found: dict[str, list[Form]] = {}
        terms = self._terms
        for first, second in pairwise(words):
            if not _may_join(first, second):
                continue
            joined = terms[first + second]
            spellings = self._number_spellings(joined) if first.isdecimal() else [(joined,)]
            for term, *further_terms in spellings:
                is_new = not further_terms and term not in (terms[first], terms[second])
                if is_new and self._vocabulary.holds([term]):
                    found.setdefault(first, []).append((term,))
                    found.setdefault(second, []).append((term,))
        return found

    def _with_compounds(self, term: str) -> list[Form]:
        return [(other,) for other in (term, *self._compounds.holding(term))]


def _may_join(first: str, second: str) -> bool:
    """Whether both are words, or are groups of one amount or reference."""
    joined = first + second
    if joined.isdecimal() and len(joined) >= thresholds.SHORTEST_REFERENCE:
        return True
    return joined.isalpha() or bool(_IN_THOUSANDS.fullmatch(f"{first} {second}"))
