"""The first stage of a folder's search: which documents are worth opening."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import log

from tantivy import Occur, Query

from reader.language import Language
from reader.language.small_words import FRAMING
from reader.search import thresholds
from reader.search.index.bm25 import idf
from reader.search.query.parse import SearchQuery
from reader.search.query.plan import Wanted, plan_for
from reader.search.ranking.weights import Rarity
from reader.search.shared.fields import all_of, any_of, any_term, in_a_row, schema, scoring, term
from reader.search.shared.scope import IndexScope, ScopedVocabulary
from reader.search.terms import Form, Forms, split_terms, terms_for


class Candidates:
    """The documents of a scope that may answer a query, as far as the shared index can tell."""

    def __init__(self, scope: IndexScope, query: SearchQuery) -> None:
        self._scope, self._query = scope, query
        self.plans = {
            language: plan_for(query, ScopedVocabulary(scope, language))
            for language in sorted(scope.languages)
        }

    @cached_property
    def rarity(self) -> Rarity:
        holding: Counter[str] = Counter()
        for language, plan in self.plans.items():
            for name, forms, _ in plan.wanted:
                query = _any_form(language, forms)
                holding[name] += self._scope.remembered_count(query, (language, forms))
        return Rarity(self._scope.pages, holding)

    @cached_property
    def name_gains(self) -> dict[str, float]:
        """What each document's pages gain for query words that tell its name from the others."""
        gains: dict[str, float] = {}
        words = {word for plan in self.plans.values() for typed in plan.words for word in typed}
        for word in sorted(words - FRAMING):
            if names := self._scope.by_name_word.get(word):
                gain = thresholds.FILE_NAME_WEIGHT * log(self._scope.documents / len(names))
                for name in names:
                    gains[name] = gains.get(name, 0) + gain
        return gains

    def has_phrase_without_terms(self) -> bool:
        """Whether a phrase is all stop words in some language, so that any page may have it."""
        return any(
            not split_terms(phrase, language).in_order
            for language in self.plans
            for wording in self._query.wordings
            for phrase in wording.phrases_in(language)
        )

    def best(self, count: int) -> list[str]:
        """The `count` documents with the best pages, or fewer."""
        scores = [score for language in self.plans for score in self._page_scores(language)]
        parts = [(Occur.Must, scoring(self._allowed_pages, 0))]
        parts += [(Occur.Should, score) for score in (*scores, *self._name_scores())]
        pages = count * thresholds.PAGES_PER_CANDIDATE
        return self._scope.best(Query.boolean_query(parts), pages)[:count]

    def pages_outside(self, names: Iterable[str]) -> int:
        """How many pages match in all documents but these."""
        opened = Counter(self._scope.contents[name] for name in names)
        in_opened = self._allowed_pages.and_must_match(any_term("content", list(opened)))
        (contents,) = self._scope.view.values(in_opened, "content")
        return self._scope.count(self._allowed_pages) - sum(opened[content] for content in contents)

    def matching(self) -> list[str]:
        """The documents that have a matching page."""
        return self._scope.files(self._scope.holding(self._allowed_pages))

    def mentioning(self) -> list[str]:
        """The documents that have every phrase, or else word, of a wording, on whatever pages."""
        contents: set[int] = set()
        for language in self.plans:
            for at in range(len(self._query.wordings)):
                needed = self._phrases(language, at) or [
                    _any_form(language, forms) for forms in self._typed_forms(language, at)
                ]
                if needed:
                    contents |= set.intersection(*map(self._scope.holding, needed))
        return self._scope.files(contents)

    def with_phrase(self, phrase: str) -> list[str]:
        """The documents that may have a phrase of the query itself."""
        pages = any_of(self._phrase(language, 0, phrase) for language in self.plans)
        return self._scope.files(self._scope.holding(pages))

    def with_words_like(self, words: Sequence[str], count: int) -> list[str]:
        """Documents that have a word nearly like one of these, or failing that any one."""
        near = any_of(
            scoring(_nearly(language, stem), 1)
            for language in self.plans
            for word in words
            if (stem := terms_for(language)[word.lower()]).isalpha()
        )
        documents = (name for name, record in self._scope.records.items() if record.language)
        return self._scope.files(self._scope.holding(near))[:count] or [*documents][:1]

    @cached_property
    def _allowed_pages(self) -> Query:
        """The pages that a wording allows, as `signals.allowed_pages` has it."""
        allowed = []
        for language, plan in self.plans.items():
            for at, wording in enumerate(self._query.wordings):
                phrases = self._phrases(language, at)
                if phrases and not wording.quotes_inside_question:
                    allowed.append(all_of(phrases))
                else:
                    sought = [plan.wanted[number] for number in plan.sought_by(at)]
                    forms = tuple(form for wanted in sought for form in wanted.forms)
                    allowed.append(_any_form(language, forms))
        return any_of(allowed)

    def _typed_forms(self, language: Language, wording: int) -> list[Forms]:
        """The forms of each word of the wording at this position."""
        plan = self.plans[language]
        return [plan.wanted[number].forms for number in plan.words[wording].values()]

    def _phrases(self, language: Language, wording: int) -> list[Query]:
        phrases = self._query.wordings[wording].phrases_in(language)
        return [self._phrase(language, wording, phrase) for phrase in phrases]

    def _phrase(self, language: Language, wording: int, phrase: str) -> Query:
        """The pages that may have a phrase.

        No index of terms knows all the spellings that a phrase may have (see `quotes`). So where
        few documents have its words at all, each of those is a candidate.
        """
        terms = split_terms(phrase, language).in_order
        if not terms:
            return Query.regex_query(schema(), language, ".+")
        exact = _in_a_row_on_page(language, terms)
        typed = self._typed_forms(language, wording)
        words = [_any_form(language, forms) for forms in typed if _main_term(forms) in terms]
        loose = any_of([exact, all_of(words)])
        are_few = len(self._scope.holding(loose)) <= thresholds.FEW_WITH_PHRASE_WORDS
        return loose if are_few else exact

    def _page_scores(self, language: Language) -> Iterator[Query]:
        """The parts of `PageScores` that tantivy can follow, with the scope's own rarities."""
        plan = self.plans[language]
        weights = [wanted.weight * self.rarity.idf(wanted.name) for wanted in plan.wanted]
        for wanted, weight in zip(plan.wanted, weights, strict=True):
            yield from self._word_scores(language, wanted, weight)
        for pair in plan.pairs:
            terms = [_main_term(plan.wanted[number].forms) for number in pair]
            weight = thresholds.CLOSE_WORDS_WEIGHT * sum(weights[number] for number in pair)
            yield scoring(in_a_row(language, terms, thresholds.NEAR), weight)
        phrases = [phrase for wording in self._query.wordings for phrase in wording.phrases]
        for text in (self._query.text, *phrases):
            terms = split_terms(text, language).in_order
            if len(terms) > 1:
                yield scoring(_in_a_row_on_page(language, terms), thresholds.VERBATIM_SCORE)

    def _word_scores(self, language: Language, wanted: Wanted, weight: float) -> Iterator[Query]:
        """Any form scores the weight. A plain word scores by BM25 too, and again in a title."""
        ways = [scoring(_any_form(language, wanted.forms), weight)]
        word, *further_terms = wanted.forms[0]
        if not further_terms:
            searcher = self._scope.view.searcher
            tantivy_idf = idf(searcher.doc_freq(language, word), searcher.num_docs)
            ways.append(Query.boost_query(term(language, word), weight / tantivy_idf))
            yield scoring(term("titles", word), weight)
        yield Query.disjunction_max_query(ways)

    def _name_scores(self) -> list[Query]:
        by_gain: dict[float, list[int]] = {}
        for name, gain in self.name_gains.items():
            by_gain.setdefault(gain, []).append(self._scope.contents[name])
        return [scoring(any_term("content", contents), gain) for gain, contents in by_gain.items()]


def _main_term(forms: Forms) -> str:
    """The first term of the form that was typed."""
    return forms[0][0]


def _any_form(language: Language, forms: Forms) -> Query:
    words = any_term(language, [form[0] for form in forms if len(form) == 1])
    return any_of([words, *(_together(language, form) for form in forms if len(form) > 1)])


def _together(language: Language, form: Form) -> Query:
    """As `DocumentIndex` has it: a number's groups in a row, a name's words near each other."""
    if form[1][0].isdigit():
        return in_a_row(language, form)
    return any_of(in_a_row(language, order, slop=len(form) - 1) for order in (form, form[::-1]))


def _nearly(language: Language, stem: str) -> Query:
    edits = 1 if len(stem) <= thresholds.LONGEST_WITH_ONE_TYPO else 2
    return Query.fuzzy_term_query(schema(), language, stem, edits)


def _in_a_row_on_page(language: Language, terms: Sequence[str]) -> Query:
    """The pages that have these terms in a row, or on which they start and run over its end."""
    return any_of([in_a_row(language, terms), in_a_row("seam", terms[: thresholds.SEAM_TERMS])])
