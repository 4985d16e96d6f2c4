"""What one document's pages and sentences score under one query."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import lru_cache
from math import sqrt

from reader.search import signals
from reader.search.bm25 import saturated
from reader.search.citations import cited_sentences
from reader.search.searched import Searched
from reader.search.weights import Mask, Weights

# Beside 1 for a page's BM25.
CLOSE = 0.8
HEADING = 0.5
SENTENCE = 1.0
UNDER_HEADING = 2.0
# Times the best score that any page has by its words.
WORDING = 1.4  # for a sentence that has, with its heading, the whole of one wording
FIGURE = 4.0  # for one that has the whole query, and the kind of figure that it asks for
STATEMENT = 3.5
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
        self._in_headings: defaultdict[int, Mask] = defaultdict(int)
        self._answering: list[tuple[float, set[int]]] = []
        self._statements: dict[int, float] = {}
        self._unit = 0.0
        self._score_words()
        self._score_headings()
        if searched.phrases or searched.plan.serials:
            allowed = sorted(signals.allowed_pages(searched))
            self.pages = defaultdict(float, {page: self.pages[page] + 1 for page in allowed})

    def lift(self, unit: float) -> None:
        searched, index, pages = self.searched, self.searched.index, self.pages
        self._unit = unit
        self._statements = signals.statements(searched)
        self._answering = [] if self._statements else signals.answering(searched, self.weights)
        left = set(pages) if self._answering else set()
        for strength, sentences in self._answering:
            found = left.intersection(map(index.sentence_pages.__getitem__, sentences))
            left -= found
            for page in found:
                pages[page] += FIGURE * unit * strength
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
        index = self.searched.index
        own, masks = self._sentences_on(page)
        whole, best_share = WORDING * self._unit, self.weights.best_share
        best, chosen, gained = -1.0, index.page_sentences[page], 0.0
        for sentence in self._eligible(page, own):
            score, mask = own.get(sentence, 0), masks.get(sentence, 0)
            gain = SENTENCE * score
            at = bisect_right(index.headings, sentence)
            if at and (heading := index.headings[at - 1]) in self._headings:
                gain += UNDER_HEADING * sqrt(score * self._headings[heading])
                mask |= self._in_headings[heading]
            gain += whole * best_share(mask)
            if sentence in index.heading_set:
                gain /= 2  # the text under a heading says more, if it holds a query word at all
            worth = gain  # the page has had its reward for a figure, which still picks the sentence
            for strength, sentences in self._answering:
                if sentence in sentences:
                    worth += FIGURE * self._unit * strength
            if worth > best:
                best, chosen, gained = worth, sentence, gain
        if page in self._statements and page not in self.tiers and not self.searched.phrases:
            chosen = max(masks, key=lambda s: (self._as_line(s, masks[s]), s == chosen, -s))
        return gained * (CONTENTS if page in index.contents else 1), chosen

    def weak(self, page: int) -> bool:
        """Whether the page has little of any wording, and nothing else that sets it apart."""
        held = (1 << n for n, found in enumerate(self.searched.found) if page in found.on_pages)
        sure = page in self.tiers or page in self._statements or any(self.searched.phrases.values())
        return not sure and self.weights.answered(sum(held)) < WEAK

    def _as_line(self, sentence: int, mask: Mask) -> float:
        """How well a statement's row is named by the query: not by its title, nor by a year."""
        plan = self.searched.plan
        label, *figures = self.searched.sentence(sentence).split("\t")
        weights = (
            weight
            for number, weight in enumerate(self.weights.in_text)
            if mask >> number & 1 and number not in plan.titles
            if not plan.wanted[number].name.isdigit()
        )
        return (
            sum(weights) * saturated(1, len(label.split()) / _MEAN_HEADING, 0.3) if figures else 0
        )

    def _sentences_on(self, page: int) -> tuple[dict[int, float], dict[int, Mask]]:
        """For those that have a query word: their BM25, and which words they have."""
        index = self.searched.index
        first, end = index.page_sentences[page : page + 2]
        starts = index.sentence_positions
        own: dict[int, float] = {}
        masks: dict[int, Mask] = {}
        for number, found in enumerate(self.searched.found):
            if page not in found.on_pages:
                continue
            weight, bit, sentences = self.weights.in_text[number], 1 << number, found.sentences
            for sentence in {
                *sentences[bisect_left(sentences, first) : bisect_left(sentences, end)]
            }:
                length = starts[sentence + 1] - starts[sentence]
                gain = weight * _in_sentence(found.in_sentences[sentence], length)
                if sentence in own:
                    own[sentence] += gain
                    masks[sentence] |= bit
                else:
                    own[sentence], masks[sentence] = gain, bit
        return own, masks

    def _eligible(self, page: int, own: dict[int, float]) -> list[int]:
        """The sentences that put the page ahead, with those under them if they are headings."""
        searched, headings = self.searched, self.searched.index.headings
        if searched.phrases and (
            quoted := searched.phrases_in(*searched.index.page_sentences[page : page + 2])
        ):
            return [mention.sentence for mention in quoted]
        if leading := self._leading.get(page):
            titled = {
                bisect_right(headings, s) for s in searched.index.heading_set.intersection(leading)
            }
            return leading + [s for s in sorted(own) if bisect_right(headings, s) in titled]
        return sorted(own)

    def _score_words(self) -> None:
        index, plan, pages = self.searched.index, self.searched.plan, self.pages
        weights, found = self.weights.in_text, self.searched.found
        parts = [(weight, own.on_pages) for weight, own in zip(weights, found, strict=True)]
        parts += [
            (
                CLOSE * (weights[a] + weights[b]) / 2,
                index.near(plan.wanted[a].forms, plan.wanted[b].forms),
            )
            for a, b in plan.pairs
            if found[a].positions and found[b].positions
        ]
        for weight, frequencies in parts:
            for page, frequency in frequencies.items():
                pages[page] += weight * frequency

    def _score_headings(self) -> None:
        """A heading that says little else goes first: "Term" before "Term of the Warranty"."""
        index = self.searched.index
        matched: defaultdict[int, int] = defaultdict(int)
        for number, found in enumerate(self.searched.found):
            for heading in found.headings:
                self._headings[heading] += self.weights.in_headings[number]
                self._in_headings[heading] |= 1 << number
                matched[heading] += number not in self.searched.plan.notions
        best: dict[int, float] = {}
        for heading, count in matched.items():
            length, page = index.length(heading), index.sentence_pages[heading]
            fit = min((count + 1) / length, 1)  # one more, for its number
            self._headings[heading] *= fit * saturated(1, length / _MEAN_HEADING)
            best[page] = max(best.get(page, 0), self._headings[heading])
        for page, score in best.items():
            self.pages[page] += HEADING * score


@lru_cache(maxsize=4096)
def _in_sentence(count: int, length: int) -> float:
    return saturated(count, length / _MEAN_SENTENCE, 0.5)
