"""The first stage of a folder's search: which files are worth opening."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import log

from tantivy import Occur
from tantivy import Query as Match

from reader.language import Language
from reader.language.small_words import FRAMING
from reader.search import scores
from reader.search.bm25 import idf
from reader.search.index import NEAR, Forms
from reader.search.plan import plan_for
from reader.search.query import Query
from reader.search.shared.cells import spellings
from reader.search.shared.filings import SEAM
from reader.search.shared.scope import Scope, Spoken
from reader.search.shared.store import any_term, schema, term
from reader.search.weights import Rarity
from reader.search.words.terms import split_terms, terms_for

FILE_NAME = 1.5
VERBATIM = 1_000  # puts a page that has the query's terms in a row before all that have not
PAGES_A_FILE = 20  # looked at, for each file that is asked for
FEW = 24  # documents: where no more have a phrase's words, the text alone says which have it


class Candidates:
    def __init__(self, scope: Scope, query: Query) -> None:
        self._scope, self._query = scope, query
        self.plans = {
            own: plan_for(query, Spoken(scope, own)) for own in sorted(map(str, scope.languages))
        }

    @cached_property
    def rarity(self) -> Rarity:
        holding: Counter[str] = Counter()
        for language, plan in self.plans.items():
            for one in plan.wanted:
                holding[one.name] += self._scope.count(
                    _any_form(language, one.forms), (language, one.forms)
                )
        return Rarity(self._scope.pages, holding)

    @cached_property
    def favours(self) -> dict[str, float]:
        """What each document's pages gain for query words that tell its name from the others."""
        gains: dict[str, float] = {}
        documents = self._scope.languages.total()
        words = {word for plan in self.plans.values() for own in plan.words for word in own}
        for word in sorted(words - FRAMING):
            names = self._scope.named.get(word, ())
            for name in names:
                gains[name] = gains.get(name, 0) + FILE_NAME * log(documents / len(names))
        return gains

    @property
    def blind(self) -> bool:
        """Whether a phrase has no term in some language, so that any page there may have it."""
        wordings = self._query.wordings
        phrases = ((p, own) for own in self.plans for w in wordings for p in w.phrases_in(own))
        return not all(split_terms(*phrase)[0] for phrase in phrases)

    def best(self, count: int) -> list[str]:
        """That many documents at most, by their best pages."""
        bonuses = [bonus for language in self.plans for bonus in self._bonuses(language)]
        by_gain: dict[float, list[int]] = {}
        for name, gain in self.favours.items():
            by_gain.setdefault(gain, []).append(self._scope.contents[name])
        bonuses += [_worth(any_term("content", own), gain) for gain, own in by_gain.items()]
        parts = [(Occur.Must, _worth(self._matching, 0)), *((Occur.Should, b) for b in bonuses)]
        return self._scope.best(Match.boolean_query(parts), count * PAGES_A_FILE)[:count]

    def pages_beside(self, names: Iterable[str]) -> int:
        """How many match in all the other documents."""
        opened = Counter(self._scope.contents[name] for name in names)
        own = self._matching.and_must_match(any_term("content", list(opened)))
        (found,) = self._scope.view.values(own, "content")
        return self._scope.count(self._matching) - sum(opened[content] for content in found)

    def matching(self) -> list[str]:
        return self._scope.files(self._scope.holding(self._matching))

    def mentioning(self) -> list[str]:
        """The documents that have every word of a wording, on whatever pages."""
        contents: set[int] = set()
        for language, plan in self.plans.items():
            for at, wording in enumerate(self._query.wordings):
                needs = [self._phrase(language, at, own) for own in wording.phrases_in(language)]
                words = plan.words[at].values() if not needs else ()
                needs += [_any_form(language, plan.wanted[number].forms) for number in words]
                contents |= set.intersection(*map(self._scope.holding, needs)) if needs else set()
        return self._scope.files(contents)

    def alike(self, words: Sequence[str], count: int) -> list[str]:
        """Documents that have a word nearly like one of these, or failing that any."""
        near = _any(
            _worth(Match.fuzzy_term_query(schema(), language, own, 1 + (len(own) > 5)), 1)
            for language in self.plans
            for word in words
            if (own := terms_for(language)[word.lower()]).isalpha()
        )
        documents = (name for name, record in self._scope.records.items() if record.language)
        return self._scope.files(self._scope.holding(near))[:count] or [*documents][:1]

    @cached_property
    def _matching(self) -> Match:
        """The pages that a wording allows, as `signals.allowed_pages` has it."""
        allowed = []
        for language, plan in self.plans.items():
            for at, wording in enumerate(self._query.wordings):
                quoted = [self._phrase(language, at, own) for own in wording.phrases_in(language)]
                if quoted and not wording.question:
                    allowed.append(_all(quoted))
                else:
                    forms = (plan.wanted[number].forms for number in plan.sought_by(at))
                    allowed.append(
                        _any_form(language, tuple(form for own in forms for form in own))
                    )
        return _any(allowed)

    def _phrase(self, language: Language, wording: int, phrase: str) -> Match:
        """No index of terms knows all the spellings that a phrase may have: see `quotes`."""
        terms, plan = split_terms(phrase, language)[0], self.plans[language]
        if not terms:
            return Match.regex_query(schema(), language, ".+")
        exact = _any([_run(language, terms), _run("seam", terms[:SEAM])])
        own = [plan.wanted[number].forms for number in plan.words[wording].values()]
        words = [_any_form(language, forms) for forms in own if forms[0][0] in terms]
        loose = _any([exact, _all(words)])
        return loose if len(self._scope.holding(loose)) <= FEW else exact

    def _bonuses(self, language: Language) -> Iterable[Match]:
        """`Scores`, as far as tantivy can follow it, with rarities that are the scope's own."""
        plan, searcher = self.plans[language], self._scope.view.searcher
        weights = [
            one.weight * idf(self.rarity.holding[one.name], self.rarity.pages)
            for one in plan.wanted
        ]
        firsts = [one.forms[0][0] for one in plan.wanted]
        for one, first, weight in zip(plan.wanted, firsts, weights, strict=True):
            ways = [_worth(_any_form(language, one.forms), weight)]
            if len(one.forms[0]) == 1:
                theirs = idf(searcher.doc_freq(language, first), searcher.num_docs)
                ways.append(Match.boost_query(term(language, first), weight / theirs))
                yield _worth(term("titles", first), weight)
            yield Match.disjunction_max_query(ways)
        for a, b in plan.pairs:
            close = _run(language, [firsts[a], firsts[b]], NEAR)
            yield _worth(close, scores.CLOSE * (weights[a] + weights[b]))
        typed = split_terms(self._query.text, language)[0]
        for terms in [
            typed,
            *(split_terms(p, language)[0] for w in self._query.wordings for p in w.phrases),
        ]:
            if len(terms) > 1:
                yield _worth(_any([_run(language, terms), _run("seam", terms[:SEAM])]), VERBATIM)


def tables_holding(scope: Scope, attempts: Sequence[Sequence[Sequence[str]]]) -> list[str]:
    """Those that may have a row for one of these lists of words, the earliest attempt's first."""
    names: list[str] = []
    for attempt in attempts if scope.tables else ():
        rows = (
            _all(_any(_run("cells", run) for run in runs) for runs in map(spellings, words) if runs)
            for words in attempt
        )
        names += scope.files(scope.holding(_any(rows)))
    return list(dict.fromkeys(names))


def _any_form(language: Language, forms: Forms) -> Match:
    """As `Index.postings` has it: a number's groups in a row, a name's words near each other."""
    several = [
        _run(language, order, 0 if form[1].isdigit() else len(form) - 1)
        for form in forms
        if len(form) > 1
        for order in ([form] if form[1].isdigit() else [form, form[::-1]])
    ]
    return _any([any_term(language, [form[0] for form in forms if len(form) == 1]), *several])


def _run(field: str, terms: Sequence[str], slop: int = 0) -> Match:
    if len(terms) == 1:
        return term(field, terms[0])
    return Match.phrase_query(schema(), field, list(terms), slop)


def _any(matches: Iterable[Match]) -> Match:
    return Match.boolean_query([(Occur.Should, match) for match in matches])


def _all(matches: Iterable[Match]) -> Match:
    return Match.boolean_query([(Occur.Must, match) for match in matches])


def _worth(match: Match, score: float) -> Match:
    return Match.const_score_query(match, score)
