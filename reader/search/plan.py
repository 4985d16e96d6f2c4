"""What a query looks for among the terms of one language."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, Protocol

from reader.language import Language
from reader.language.small_words import FRAMING
from reader.search.glossary import forms_of, notions_in, number_forms, statement_of
from reader.search.index import Form, Forms
from reader.search.query import Query, Wording
from reader.search.words.terms import JOINED, LABELS, terms_for, without_umlauts

# Weights, beside 1 for a word that was typed.
FRAMING_WEIGHT = 0.3
OTHER_NAMES = 0.7
PART = 0.6  # of a compound
ALONE = 0.3  # on top, for a word that stands outside any compound
# How far they stand in for that word.
NAME_SHARE, PART_SHARE = 0.8, 0.45
SHORTEST_PART, LONGEST_COMPOUND = 4, 60  # letters


class Vocabulary(Protocol):
    """The terms of one document, or of all that a search covers in one language."""

    @property
    def language(self) -> Language: ...

    def holds(self, terms: Sequence[str]) -> bool:
        """Any of them."""

    def terms_holding(self, part: str) -> list[str]: ...


class Wanted(NamedTuple):
    """One thing that a query looks for, in any of its forms."""

    name: str  # the same in every language, so that its rarity can be judged over them all
    forms: Forms
    weight: float


@dataclass
class Plan:
    """Its numbers are places in `wanted`."""

    wanted: list[Wanted] = field(default_factory=list)
    words: list[dict[str, int]] = field(default_factory=list)  # of each wording
    stand_ins: dict[int, dict[int, float]] = field(default_factory=dict)  # and how far each goes
    pairs: list[tuple[int, int]] = field(default_factory=list)  # typed side by side
    statements: set[Forms] = field(default_factory=set)  # the titles of each
    notions: set[int] = field(default_factory=set)  # those that the glossary brought
    titles: set[int] = field(default_factory=set)  # those that name a statement
    serials: set[int] = field(default_factory=set)

    def sought_by(self, wording: int) -> list[int]:
        """A page matches the wording if it has one of these."""
        typed = self.words[wording].values()
        if serials := self.serials.intersection(typed):
            return sorted(serials)
        return list(dict.fromkeys(n for own in typed for n in (own, *self.stand_ins.get(own, ()))))


def plan_for(query: Query, vocabulary: Vocabulary) -> Plan:
    planner = _Planner(vocabulary)
    for wording in query.wordings:
        planner.add(wording)
    return planner.finish()


class _Planner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._terms = terms_for(vocabulary.language)
        self._plan = Plan()
        self._numbers: dict[str, int] = {}  # by term, so that words of one stem count once
        self._uses: Counter[int] = Counter()

    def add(self, wording: Wording) -> None:
        plan, joined = self._plan, self._written_as_one(wording.words)
        plan.words.append({})
        typed = [
            (word, self._add_word(word, joined.get(word, [])))
            for word in wording.words
            if word in LABELS or self._terms[word]
        ]
        plan.words[-1].update(typed)
        plan.serials.update(number for word, number in typed if word in wording.serials)
        for (word, number), (after, _) in pairwise(typed):  # "12 jours", but not "Article 12"
            if (
                after.isalpha()
                and word.isdigit()
                and (forms := number_forms(self._vocabulary.language).get(word))
            ):
                spelt = self._want(f"~{word}", f"~{word}", forms, 1)
                plan.stand_ins.setdefault(number, {})[spelt] = NAME_SHARE
        plan.pairs += [(a, b) for (_, a), (_, b) in pairwise(typed) if a != b]
        if not wording.phrases or wording.question:
            for notion, words, own in notions_in(wording, self._vocabulary.language, self._lacks):
                self._add_notion(notion, words, foreign=own != self._vocabulary.language)

    def finish(self) -> Plan:
        plan = self._plan
        for number, uses in self._uses.items():
            if uses > 1 and (one := plan.wanted[number]).name not in FRAMING:
                plan.wanted[number] = one._replace(weight=one.weight * uses**0.5)
        plan.pairs = list(dict.fromkeys(plan.pairs))
        return plan

    def _want(self, key: str, name: str, forms: Iterable[Form], weight: float) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self._plan.wanted)
            self._plan.wanted.append(Wanted(name, tuple(dict.fromkeys(forms)), weight))
        self._uses[self._numbers[key]] += 1
        return self._numbers[key]

    def _add_word(self, word: str, joined: list[Form]) -> int:
        term = word if word in LABELS else self._terms[word]
        own = [*self._spellings(word, term), *joined]
        compounds = [(compound,) for compound in self._compounds(term)]
        weight = FRAMING_WEIGHT if word in FRAMING else 1.0
        number = self._want(term, word, [*own, *compounds], weight)
        if compounds and self._vocabulary.holds([term]):
            self._want(f"={term}", f"={word}", own, ALONE * weight)
        if parts := self._parts(word):
            a, b = (self._want(f"+{p}", f"+{p}", self._with_compounds(p), PART) for p in parts)
            self._plan.pairs.append((a, b))
            self._plan.stand_ins.setdefault(number, {}).update({a: PART_SHARE, b: PART_SHARE})
        return number

    def _add_notion(self, notion: str, words: list[str], foreign: bool) -> None:
        plan, language = self._plan, self._vocabulary.language
        numbers = [plan.words[-1][word] for word in words if word in plan.words[-1]]
        forms = list(forms_of(notion, language))
        forms += [own for term, *rest in forms if not rest for own in self._with_compounds(term)]
        if set(forms) - {(self._terms[words[0]],)}:
            number = self._want(f"~{notion}", f"~{notion}", forms, OTHER_NAMES * len(words) ** 0.5)
            plan.notions.add(number)
            for typed in numbers:
                plan.stand_ins.setdefault(typed, {})[number] = NAME_SHARE
                if foreign and len(words) > 1:  # "applicable" is English too, in another sense
                    plan.wanted[typed] = plan.wanted[typed]._replace(weight=FRAMING_WEIGHT)
            numbers.append(number)
        if (statement := statement_of(notion)) and (titles := forms_of(statement, language)):
            plan.statements.add(titles)
            plan.titles.update(numbers if notion == statement else ())

    def _lacks(self, word: str) -> bool:
        term = self._terms[word]
        return bool(term) and not self._vocabulary.holds([term, *self._compounds(term)])

    def _spellings(self, word: str, term: str) -> list[Form]:
        if len(groups := word.replace("/", "-").split("-")) > 1:
            return [tuple(groups), ("".join(groups),)]
        if term.isdecimal() and 4 <= len(term) <= 15:
            return [(term,), tuple(f"{int(term):,}".split(","))]  # "12 500"
        if word != without_umlauts(word) and not self._vocabulary.holds([term, JOINED + term]):
            term = self._terms[without_umlauts(word)]  # a German name in another language's text
        return [(term,), (JOINED + term,)]

    def _written_as_one(self, words: Sequence[str]) -> dict[str, list[Form]]:
        """ "noncompete" stands for both words of "non-compete", and 12'500 for "12 500"."""
        found: dict[str, list[Form]] = {}
        terms = self._terms
        for a, b in pairwise(words):
            joins = (a + b).isalpha() or ((a + b).isdecimal() and len(b) == 3)
            if joins and (one := terms[a + b]) not in (terms[a], terms[b]):
                for word in (a, b) if self._vocabulary.holds([one]) else ():
                    found.setdefault(word, []).append((one,))
        return found

    def _with_compounds(self, term: str) -> list[Form]:
        return [(other,) for other in (term, *self._compounds(term))]

    def _compounds(self, term: str) -> list[str]:
        """German words that hold this one: Kündigungsfrist and Teilkündigung for Kündigung."""
        if not self._terms.compounds or len(term) < SHORTEST_PART or not term.isalpha():
            return []
        return [
            other
            for other in self._vocabulary.terms_holding(term)
            if len(other) >= len(term) + 3
            and not other.startswith(JOINED)
            and (len(term) > SHORTEST_PART or other.startswith(term) or other.endswith(term))
        ]

    def _parts(self, word: str) -> tuple[str, ...]:
        """The two terms of a German compound. The text knows both, or one if it lacks the word."""
        if not self._terms.compounds or not word.isalpha() or len(word) > LONGEST_COMPOUND:
            return ()
        holds = self._vocabulary.holds
        splits = [
            (self._terms[word[:cut]], self._terms[word[cut:]])
            for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
        ]

        def known(part: str) -> int:
            return 2 if holds([part]) else holds(self._compounds(part))

        likely = [
            (known(a) + known(b), min(len(a), len(b)), a, b)
            for a, b in splits
            if a != b and holds([own for own in (a, b) if len(own) >= SHORTEST_PART])
            if min(len(a), len(b)) >= SHORTEST_PART - 1
        ]
        best = max(likely, default=None)
        return best[2:] if best and best[0] >= 3 - self._lacks(word) else ()
