"""What one document's pages and sentences score under one query."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from math import sqrt

from reader.search import signals
from reader.search.bm25 import K1, saturated
from reader.search.citations import cited_sentences
from reader.search.searched import Searched
from reader.search.weights import Mask, Weights

# Beside 1 for a page's BM25.
CLOSE = 0.8
HEADING = 0.5
SENTENCE = 1.0
UNDER_HEADING = 2.0
# Times the best score that any page has by its words.
WORDING = 1.4  # for a sentence that has the whole of one wording
FIGURE = 4.0  # for one that has the whole query, and the kind of figure that it asks for
STATEMENT = 1.2
CONTENTS = 0.25  # what is left of the score of a table of contents
WEAK = 0.5  # of a short wording, by the weight of its words

_MEAN_SENTENCE, _MEAN_HEADING = 25, 3  # terms


class Scores:
    """Making one scores the pages by their words. `lift` comes next, once all have been made."""

    def __init__(self, searched: Searched, weights: Weights) -> None:
        self.searched = searched
        self.weights = weights
        self.pages: defaultdict[int, float] = defaultdict(float)  # those that match
        self.tiers: dict[int, int] = {}  # of the pages that go before others, whatever they score
        self._leading: dict[int, list[int]] = {}  # the sentences that put them there
        self._headings: defaultdict[int, float] = defaultdict(float)
        self._answering: list[tuple[float, set[int]]] = []
        self._statements: dict[int, float] = {}
        self._unit = 0.0
        self._score_words()
        self._score_headings()
        if searched.phrases:
            allowed = sorted(signals.allowed_pages(searched))
            self.pages = defaultdict(float, {page: self.pages[page] + 1 for page in allowed})

    def lift(self, unit: float) -> None:
        searched, index, pages = self.searched, self.searched.index, self.pages
        self._unit = unit
        self._answering = signals.answering(searched, self.weights)
        left = set(pages) if self._answering else set()
        for strength, sentences in self._answering:
            found = left.intersection(map(index.sentence_pages.__getitem__, sentences))
            left -= found
            for page in found:
                pages[page] += FIGURE * unit * strength
        self._statements = signals.statements(searched)
        for page, strength in self._statements.items():
            if page in pages:
                pages[page] += STATEMENT * unit * strength
        for page in pages.keys() & index.contents:
            pages[page] *= CONTENTS
        for tier, leading in enumerate((signals.verbatim(searched), cited_sentences(searched)), 1):
            for sentence in leading:
                if (page := index.sentence_pages[sentence]) in pages:
                    if self.tiers.get(page) != tier:
                        self.tiers[page], self._leading[page] = tier, []
                    self._leading[page].append(sentence)

    def best_sentence(self, page: int) -> tuple[float, int]:
        """What the page gains by its best sentence, and which that is."""
        searched, index = self.searched, self.searched.index
        first, end = index.page_sentences[page : page + 2]
        starts, headings, shares = index.sentence_positions, index.headings, self.weights.shares
        masks: dict[int, Mask] = {}
        own: dict[int, float] = {}
        for number, found in enumerate(searched.found):
            if page not in found.on_pages:
                continue
            weight, counts = self.weights.in_text[number] * (K1 + 1), found.in_sentences
            at = bisect_left(found.sentences, first)
            for sentence in found.sentences[at : at + found.on_pages[page]]:
                damping = K1 / 2 * (1 + (starts[sentence + 1] - starts[sentence]) / _MEAN_SENTENCE)
                # BM25 for the sentence, a share at each use of the word.
                own[sentence] = own.get(sentence, 0) + weight / (counts[sentence] + damping)
                masks[sentence] = masks.get(sentence, 0) | 1 << number
        quoted = searched.phrases and [m.sentence for m in searched.phrases_in(first, end)]
        lines = sum(1 << n for n in searched.plan.lines) if page in self._statements else 0
        best, chosen, gained = -1.0, first, 0.0
        leading = self._leading.get(page, [])
        titled = {bisect_right(headings, own) for own in leading if own in index.heading_set}
        below = [own for own in sorted(masks) if titled and bisect_right(headings, own) in titled]
        for sentence in quoted or [*leading, *below] or sorted(own):
            score = own.get(sentence, 0)
            gain = SENTENCE * score + WORDING * self._unit * max(shares(masks.get(sentence, 0)))
            if self._headings and (at := bisect_right(headings, sentence)):
                gain += UNDER_HEADING * sqrt(score * self._headings.get(headings[at - 1], 0))
            if sentence in index.heading_set:
                gain /= 2  # the text under a heading says more, if it holds a query word at all
            worth = gain
            for strength, sentences in self._answering:
                if sentence in sentences:
                    worth += FIGURE * self._unit * strength
            if lines & masks.get(sentence, 0):
                worth += STATEMENT * self._unit
            if worth > best:
                best, chosen, gained = worth, sentence, gain
        return gained * (CONTENTS if page in index.contents else 1), chosen

    def weak(self, page: int) -> bool:
        """Whether the page has little of any wording, and nothing else that sets it apart."""
        held = (1 << n for n, found in enumerate(self.searched.found) if page in found.on_pages)
        sure = page in self.tiers or page in self._statements or any(self.searched.phrases.values())
        return not sure and self.weights.answered(sum(held)) < WEAK

    def _score_words(self) -> None:
        index, plan, pages = self.searched.index, self.searched.plan, self.pages
        weights, damping = self.weights.in_text, index.page_damping
        for found, weight in zip(self.searched.found, weights, strict=True):
            weight *= K1 + 1
            for page, count in found.on_pages.items():
                pages[page] += weight * count / (count + damping[page])  # `saturated`, inline
        for a, b in plan.pairs:
            if self.searched.found[a].positions and self.searched.found[b].positions:
                weight = CLOSE * (weights[a] + weights[b]) / 2 * (K1 + 1)
                for page, count in index.near(plan.wanted[a].forms, plan.wanted[b].forms).items():
                    pages[page] += weight * count / (count + K1)

    def _score_headings(self) -> None:
        """A heading that says little else goes first: "Term" before "Term of the Warranty"."""
        index = self.searched.index
        matched: defaultdict[int, int] = defaultdict(int)
        for number, found in enumerate(self.searched.found):
            for heading in found.headings:
                self._headings[heading] += self.weights.in_headings[number]
                matched[heading] += number not in self.searched.plan.notions
        best: dict[int, float] = {}
        for heading, count in matched.items():
            length, page = index.length(heading), index.sentence_pages[heading]
            fit = min((count + 1) / length, 1)  # one more, for its number
            self._headings[heading] *= fit * saturated(1, length / _MEAN_HEADING)
            best[page] = max(best.get(page, 0), self._headings[heading])
        for page, score in best.items():
            self.pages[page] += HEADING * score
