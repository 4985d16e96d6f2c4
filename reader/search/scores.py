"""What one document's pages and sentences score under one query."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import lru_cache
from math import sqrt

from reader.language.small_words import FRAMING
from reader.search.answers import answer_in
from reader.search.bm25 import ALL, K1, Rarity, idf, saturated
from reader.search.citations import cited_sentences
from reader.search.searched import Searched

MOST_TRIED = 500  # sentences of a document that are looked at for a direct answer
LEAST_DIRECT = 0.6  # of the closeness that the whole query in a row would have

# Weights, beside 1 for a page's BM25.
NEAR = 1.0
NEAR_SENTENCE = 0.3
HEADING = 0.3
PHRASE = 1.0
CITED = 12.0  # for the section that the query names by its number
SENTENCE = 1.0
UNDER_HEADING = 1.2
OUTER_HEADING = 0.25  # what is left of a heading's score for the sections inside its own
TABLE_TITLE = 0.8  # and for the rows of a table further down its page, past any subheading
ANSWER = 0.6  # of a sentence's score, when it holds the duration or amount asked for
CONTENTS = 0.25  # what is left of the score of a table of contents

_MEAN_SENTENCE = 25  # terms
_MEAN_HEADING = 3
_TRIED = 4  # of a page's best sentences, for the figure asked for
_CLOSENESS = {1: 1.0, 0: 0.8, 2: 0.8, 3: 0.8, -1: 0.8, -2: 0.8, -3: 0.7}  # by distance
_FAR, _FAR_CLOSENESS = 8, 0.35


class Scores:
    """Making one adds the document to `rarity`; `pages` comes next, once all have been added."""

    def __init__(self, searched: Searched, rarity: Rarity) -> None:
        self.searched = searched
        index, wanted = searched.index, searched.lookup.wanted
        self._sentences = [index.sentences_at(one.positions) for one in wanted]
        page_of = index.sentence_pages.__getitem__
        self._on_pages = [Counter(map(page_of, sentences)) for sentences in self._sentences]
        distinct = list(map(set, self._sentences))
        self._in_headings = [index.heading_set & sentences for sentences in distinct]
        rarity.pages[ALL] += len(index.page_damping)
        rarity.headings[ALL] += len(index.page_damping)
        rarity.sentences[ALL] += len(index.sentence_offsets)
        for number, one in enumerate(wanted):
            rarity.pages[one.name] += len(self._on_pages[number])
            rarity.sentences[one.name] += len(distinct[number])
            rarity.headings[one.name] += len(set(map(page_of, self._in_headings[number])))
        self.weights: list[float] = []
        self._cited = cited_sentences(searched)
        self._headings: defaultdict[int, float] = defaultdict(float)
        self._top_headings: dict[int, int] = {}  # by page
        self._sections: dict[int, float] = {}
        self._nearest = 0.0  # what a sentence gets for having the whole query in a row
        self._near: defaultdict[int, float] = defaultdict(float)  # by sentence

    def pages(self, rarity: Rarity) -> dict[int, float]:
        """The first score of each page that matches."""
        index, wanted = self.searched.index, self.searched.lookup.wanted
        self.weights = [one.weight * rarity.of(one.name) for one in wanted]
        scores: defaultdict[int, float] = defaultdict(float)
        damping = index.page_damping
        for number, weight in enumerate(self.weights):
            weight *= K1 + 1
            for page, count in self._on_pages[number].items():
                scores[page] += weight * count / (count + damping[page])  # `saturated`, inline
            weight = wanted[number].weight * idf(rarity.headings, wanted[number].name)
            for heading in sorted(self._in_headings[number]):
                length = index.length(heading) / _MEAN_HEADING
                self._headings[heading] += weight * saturated(1, length)
        for heading in sorted(self._headings, key=self._headings.__getitem__):
            self._top_headings[index.sentence_pages[heading]] = heading
        for page, heading in self._top_headings.items():
            scores[page] += HEADING * self._headings[heading]
        for first, second in self.searched.lookup.pairs:
            self._reward_closeness(first, second, scores)
        for page in {index.sentence_pages[sentence] for sentence in self._cited}:
            scores[page] += CITED
        for pages in self.searched.phrase_pages():
            for page in pages:
                scores[page] += PHRASE
        if self.searched.phrases and not self.searched.query.question:
            for page in scores.keys() - set.intersection(*self.searched.phrase_pages()):
                del scores[page]
        for page in scores.keys() & index.contents:
            scores[page] *= CONTENTS
        return scores

    def _reward_closeness(self, first: int, second: int, scores: defaultdict[int, float]) -> None:
        wanted, direction = self.searched.lookup.wanted, 1
        if len(wanted[first].positions) > len(wanted[second].positions):
            first, second, direction = second, first, -1
        others = wanted[second].positions
        closest: dict[int, float] = {}
        for position, sentence in zip(wanted[first].positions, self._sentences[first], strict=True):
            at = bisect_left(others, position - _FAR)
            while at < len(others) and (distance := others[at] - position) <= _FAR:
                closeness = _CLOSENESS.get(distance * direction, _FAR_CLOSENESS)
                if self._sentences[second][at] != sentence:
                    closeness = min(closeness, _FAR_CLOSENESS)
                if closeness > closest.get(sentence, 0):
                    closest[sentence] = closeness
                at += 1
        weight = (self.weights[first] + self.weights[second]) / 2
        if wanted[first].positions and FRAMING.isdisjoint(wanted[n].name for n in (first, second)):
            self._nearest += weight
        on_pages: defaultdict[int, float] = defaultdict(float)
        for sentence, closeness in closest.items():
            self._near[sentence] += weight * closeness
            on_pages[self.searched.index.sentence_pages[sentence]] += closeness
        for page, closeness in on_pages.items():
            scores[page] += NEAR * weight * saturated(closeness)

    def direct_answers(self) -> dict[int, tuple[float, int]]:
        """By page, how closely a sentence with the figure asked for words the query, and which."""
        asked, index = self.searched.query.asked, self.searched.index
        if asked is None:
            return {}
        if self._nearest:
            shares = {s: min(near / self._nearest, 1) for s, near in self._near.items()}
        else:
            wanted = zip(self.searched.lookup.wanted, self._sentences, strict=True)
            subject = [at for one, at in wanted if at and one.name not in FRAMING]
            alone = len(self.searched.lookup.words.keys() - FRAMING) == 1
            shares = dict.fromkeys(subject[0], 1.0) if alone and subject else {}
        found: dict[int, tuple[float, int]] = {}
        for sentence in sorted(shares, key=shares.__getitem__, reverse=True)[:MOST_TRIED]:
            page = index.sentence_pages[sentence]
            if shares[sentence] < LEAST_DIRECT:
                break
            if page not in found and answer_in(
                self.searched.sentence(sentence), asked, index.language
            ):
                found[page] = shares[sentence] ** 2, sentence
        return found

    def best_sentence(self, page: int) -> tuple[float, int]:
        """What the page gains by its best sentence, and which that is."""
        index = self.searched.index
        first, end = index.page_sentences[page : page + 2]
        own = self._own_scores(first, end)
        if self.searched.phrases and (quoted := self.searched.phrases_in(first, end)):
            own = {mention.sentence: own.get(mention.sentence, 0) for mention in quoted}
        headings, near = index.parent_of, self._near.get
        scored = []
        for (sentence, score), above in zip(own.items(), self._above(page, own), strict=True):
            if sentence in headings:
                # The text under a heading says more, if it holds a query word at all.
                gain = SENTENCE * (score + above) / 2
            else:
                score += near(sentence, 0) * NEAR_SENTENCE
                gain = SENTENCE * (score + above / 2) + UNDER_HEADING * sqrt(score * above)
            scored.append((gain + CITED if sentence in self._cited else gain, -sentence))
        scored = [(gain, -sentence) for gain, sentence in sorted(scored, reverse=True)[:_TRIED]]
        gain, sentence = self._answering(scored) or scored[0]
        return gain * (CONTENTS if page in index.contents else 1), sentence

    def _own_scores(self, first: int, end: int) -> dict[int, float]:
        """BM25 for those of these sentences that hold a query word."""
        starts = self.searched.index.sentence_positions
        own: dict[int, float] = {}
        for weight, sentences in zip(self.weights, self._sentences, strict=True):
            here = sentences[bisect_left(sentences, first) : bisect_left(sentences, end)]
            for sentence in set(here):
                length = starts[sentence + 1] - starts[sentence]
                gain = weight * _in_sentence(here.count(sentence), length)
                own[sentence] = own.get(sentence, 0) + gain
        return own

    def _answering(self, scored: list[tuple[float, int]]) -> tuple[float, int] | None:
        asked, language = self.searched.query.asked, self.searched.index.language
        for gain, sentence in scored if asked else ():
            if gain * (1 + ANSWER) < scored[0][0]:
                break
            if asked and answer_in(self.searched.sentence(sentence), asked, language):
                return gain * (1 + ANSWER), sentence
        return None

    def _above(self, page: int, sentences: Collection[int]) -> list[float]:
        """For each of these sentences of one page, the score of the headings over it."""
        if not self._headings:
            return [0.0] * len(sentences)
        searched, headings = self.searched, self.searched.index.headings
        scores = [self._of_section(bisect_right(headings, sentence) - 1) for sentence in sentences]
        top = self._top_headings.get(page)
        if top is not None and "\t" in searched.document.pages[page].text:
            title = TABLE_TITLE * self._headings[top]
            for at, sentence in enumerate(sentences):
                if top < sentence and scores[at] < title and "\t" in searched.sentence(sentence):
                    scores[at] = title
        return scores

    def _of_section(self, at: int) -> float:
        """`at` is its heading's place among the headings, or -1 before the first."""
        if at not in self._sections:
            index, best, share = self.searched.index, 0.0, 1.0
            heading = index.headings[at] if at >= 0 else -1
            while heading >= 0:
                best = max(best, share * self._headings.get(heading, 0))
                heading, share = index.parent_of[heading], share * OUTER_HEADING
            self._sections[at] = best
        return self._sections[at]


@lru_cache(maxsize=4096)
def _in_sentence(count: int, length: int) -> float:
    return saturated(count, length / _MEAN_SENTENCE, 0.5)
