"""What one document's pages and sentences score under one query."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from enum import IntEnum
from functools import cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

from reader.search import thresholds
from reader.search.index.bm25 import saturated
from reader.search.ranking import signals
from reader.search.ranking.citations import cited_sentences
from reader.search.ranking.searched import SearchedDocument
from reader.search.ranking.weights import Mask, PlanWeights


class Tier(IntEnum):
    """A page of a higher tier goes before the others, whatever they score."""

    ORDINARY = 0
    VERBATIM = 1  # it has the query as it was typed
    HEADED = 2  # it has a heading that is about the query
    CITED = 3  # it has the section that the query names


class BestSentence(NamedTuple):
    sentence: int
    gain: float  # what its page gains by it


class PageScores:
    """A document's pages, scored by their words. `add_signals` follows, once all have theirs."""

    def __init__(self, searched: SearchedDocument, weights: PlanWeights) -> None:
        self.searched = searched
        self.weights = weights
        self.pages: defaultdict[int, float] = defaultdict(float)  # the scores of those that match
        self.tiers: dict[int, Tier] = {}  # of the pages that are not ordinary
        self._tier_sentences: dict[int, list[int]] = {}  # by page, those that gave it its tier
        self._heading_scores: defaultdict[int, float] = defaultdict(float)
        self._heading_masks: defaultdict[int, Mask] = defaultdict(int)
        self._answering: list[signals.AnsweringSentences] = []
        self._statements: dict[int, float] = {}  # strengths, by page
        self._top_score = 0.0
        self._score_words()
        self._score_close_words()
        self._score_headings()
        if searched.phrases or searched.plan.serials:
            # One point each, since a phrase of stop words scores nothing by its terms.
            allowed = sorted(signals.allowed_pages(searched))
            self.pages = defaultdict(float, {page: self.pages[page] + 1 for page in allowed})
        elif searched.plan.parts:
            for page in self.pages.keys() - signals.allowed_pages(searched):
                del self.pages[page]

    def add_signals(self, top_score: float) -> None:
        """Rewards figures and statements, in units of the top score of any document's page."""
        searched = self.searched
        self._top_score = top_score
        self._statements = signals.statement_pages(searched)
        if self._statements:
            self._reward_statements()
        else:
            self._answering = signals.answering_sentences(searched, self.weights)
            self._reward_figures()
        for page in self.pages:
            if self._only_repeats(page):
                self.pages[page] *= thresholds.CONTENTS_FACTOR
        self._promote(signals.verbatim_sentences(searched, 0), Tier.VERBATIM)
        if not self._statements and not self._answering:
            self._promote(signals.subject_headings(searched), Tier.HEADED)
        self._promote(cited_sentences(searched), Tier.CITED)

    def best_sentence(self, page: int) -> BestSentence:
        """The sentence of a page that answers best."""
        scores, masks = self._score_sentences(page)
        gains = {
            sentence: self._gain(sentence, scores.get(sentence, 0), masks.get(sentence, 0))
            for sentence in self._eligible_sentences(page, scores)
        }
        # The page has had its reward for a figure, which still picks the sentence.
        worth = {at: gain + self._figure_reward(at) for at, gain in gains.items()}
        chosen = max(worth, key=worth.__getitem__, default=self.searched.index.page_sentences[page])
        gain = gains.get(chosen, 0)
        if page in self._statements and page not in self.tiers and not self.searched.phrases:
            chosen = self._best_statement_row(masks, preferred=chosen)
        elif not self._figure_reward(chosen) and not self._is_under_wording(chosen):
            worded = [sentence for sentence in worth if sentence in self._with_other_wording]
            chosen = max(worded, key=worth.__getitem__, default=chosen)
        if self._only_repeats(page):
            gain *= thresholds.CONTENTS_FACTOR
        return BestSentence(chosen, gain)

    def answered_share(self, page: int, sentence: int) -> float:
        """How much of a wording a sentence has with its heading; all if its page is set apart."""
        searched = self.searched
        is_set_apart = page in self.tiers or page in self._statements
        if is_set_apart or searched.phrases_in(searched.index.sentences_on(page)):
            return 1
        around = {self._heading_over(sentence), *searched.whole_sentence(sentence)}
        mask = 0
        for number, postings in enumerate(searched.postings):
            if not postings.in_sentences.keys().isdisjoint(around):
                mask |= 1 << number
        return self.weights.answered_share(mask)

    @cached_property
    def _with_other_wording(self) -> set[int]:
        """The sentences that have one of the other wordings word for word."""
        others = range(1, len(self.searched.query.wordings))
        return {found for at in others for found in signals.verbatim_sentences(self.searched, at)}

    def _is_under_wording(self, sentence: int) -> bool:
        """Whether the heading over it has a wording. A line that ends in a figure says more."""
        heading = self._heading_over(sentence)
        if heading is None or heading not in self._with_other_wording:
            return False
        return not self.searched.sentence(heading).rstrip()[-1].isdigit()

    def _only_repeats(self, page: int) -> bool:
        """Whether the page is one of contents, or of running headers and footers."""
        return page >= self.searched.body_pages or page in self.searched.index.contents

    def _figure_reward(self, sentence: int) -> float:
        strengths = (strength for strength, group in self._answering if sentence in group)
        return thresholds.FIGURE_WEIGHT * self._top_score * sum(strengths)

    def _score_words(self) -> None:
        pages = self.pages
        for weight, postings in zip(self.weights.in_text, self.searched.postings, strict=True):
            for page, frequency in postings.on_pages.items():
                pages[page] += weight * frequency

    def _score_close_words(self) -> None:
        """Rewards pages on which two words that were typed side by side stand close."""
        index, plan, postings = self.searched.index, self.searched.plan, self.searched.postings
        weights, pages = self.weights.in_text, self.pages
        for first, second in plan.pairs:
            if postings[first].positions and postings[second].positions:
                weight = thresholds.CLOSE_WORDS_WEIGHT * (weights[first] + weights[second]) / 2
                close = index.near(plan.wanted[first].forms, plan.wanted[second].forms)
                for page, frequency in close.items():
                    pages[page] += weight * frequency

    def _score_headings(self) -> None:
        """A heading that says little else goes first: "Term" before "Term of the Warranty"."""
        index, scores = self.searched.index, self._heading_scores
        typed_words: defaultdict[int, int] = defaultdict(int)
        for number, postings in enumerate(self.searched.postings):
            for heading in postings.headings:
                scores[heading] += self.weights.in_headings[number]
                self._heading_masks[heading] |= 1 << number
                if number not in self.searched.plan.notions:
                    typed_words[heading] += 1
        best: dict[int, float] = {}
        for heading in scores:
            length, page = index.length(heading), index.sentence_pages[heading]
            fit = min((typed_words[heading] + 1) / length, 1)  # one more, for its number
            scores[heading] *= fit * saturated(1, length / thresholds.MEAN_HEADING)
            best[page] = max(best.get(page, 0), scores[heading])
        for page, score in best.items():
            self.pages[page] += thresholds.HEADING_WEIGHT * score

    def _reward_statements(self) -> None:
        for page, strength in self._statements.items():
            if page in self.pages:
                self.pages[page] += thresholds.STATEMENT_WEIGHT * self._top_score * strength

    def _reward_figures(self) -> None:
        """Rewards each page once, for its strongest sentence that has the figure asked for."""
        if not self._answering:
            return
        page_of, unrewarded = self.searched.index.sentence_pages.__getitem__, set(self.pages)
        for strength, sentences in self._answering:
            pages = unrewarded.intersection(map(page_of, sentences))
            unrewarded -= pages
            for page in pages:
                self.pages[page] += thresholds.FIGURE_WEIGHT * self._top_score * strength

    def _promote(self, sentences: list[int], tier: Tier) -> None:
        """Puts the matching pages that have these sentences into a tier."""
        for sentence in sentences:
            page = self.searched.index.sentence_pages[sentence]
            if page in self.pages:
                if self.tiers.get(page) != tier:
                    self.tiers[page], self._tier_sentences[page] = tier, []
                self._tier_sentences[page].append(sentence)

    def _score_sentences(self, page: int) -> tuple[dict[int, float], dict[int, Mask]]:
        """For a page's sentences that have a query word: their BM25, and which words they have."""
        index = self.searched.index
        on_page, starts = index.sentences_on(page), index.sentence_positions
        scores: dict[int, float] = {}
        masks: dict[int, Mask] = {}
        for number, postings in enumerate(self.searched.postings):
            if page not in postings.on_pages:
                continue
            weight, bit, sentences = self.weights.in_text[number], 1 << number, postings.sentences
            low, high = bisect_left(sentences, on_page.start), bisect_left(sentences, on_page.stop)
            for sentence in set(sentences[low:high]):
                length = starts[sentence + 1] - starts[sentence]
                score = weight * _sentence_frequency(postings.in_sentences[sentence], length)
                if sentence in scores:
                    scores[sentence] += score
                    masks[sentence] |= bit
                else:
                    scores[sentence], masks[sentence] = score, bit
        return scores, masks

    def _eligible_sentences(self, page: int, scores: dict[int, float]) -> list[int]:
        """The sentences that may be shown for a page.

        Those with a quoted phrase come first. Next are those that gave the page its tier, with
        the text under them if they are headings. Otherwise it is any that has a query word.
        """
        searched, index = self.searched, self.searched.index
        if searched.phrases and (quoted := searched.phrases_in(index.sentences_on(page))):
            return [mention.sentence for mention in quoted]
        if leading := self._tier_sentences.get(page):
            under = [other for other in sorted(scores) if self._heading_over(other) in leading]
            return leading + under
        return sorted(scores)

    def _heading_over(self, sentence: int) -> int | None:
        """The last heading up to this sentence, which may be the sentence itself."""
        headings = self.searched.index.headings
        after = bisect_right(headings, sentence)
        return headings[after - 1] if after and not self.searched.in_margin(sentence) else None

    def _gain(self, sentence: int, score: float, mask: Mask) -> float:
        """What a sentence adds to its page, by its words and those of the heading over it."""
        gain = thresholds.SENTENCE_WEIGHT * score
        heading = self._heading_over(sentence)
        if heading is not None and heading in self._heading_scores:
            gain += thresholds.UNDER_HEADING_WEIGHT * sqrt(score * self._heading_scores[heading])
            mask |= self._heading_masks[heading]
        gain += thresholds.WHOLE_WORDING_WEIGHT * self._top_score * self.weights.best_shares[mask]
        return gain * thresholds.HEADING_SENTENCE_FACTOR if heading == sentence else gain

    def _best_statement_row(self, masks: dict[int, Mask], preferred: int) -> int:
        """The row that the query names best. Of equals it is `preferred`, or else the first."""
        return max(
            masks, key=lambda row: (self._row_score(row, masks[row]), row == preferred, -row)
        )

    def _row_score(self, sentence: int, mask: Mask) -> float:
        """How well a statement's row is named by the query: not by its title, nor by a year."""
        plan = self.searched.plan
        label, *figures = self.searched.sentence(sentence).split("\t")
        if not figures:
            return 0
        weights = (
            weight
            for number, weight in enumerate(self.weights.in_text)
            if mask >> number & 1 and number not in plan.statement_names
            if not plan.wanted[number].name.isdigit()
        )
        length = len(label.split()) / thresholds.MEAN_HEADING
        return sum(weights) * saturated(1, length, thresholds.LABEL_LENGTH_EFFECT)


@lru_cache(maxsize=4096)
def _sentence_frequency(count: int, length: int) -> float:
    """BM25's frequency for `count` uses of a word in a sentence of `length` terms."""
    return saturated(count, length / thresholds.MEAN_SENTENCE, thresholds.SENTENCE_LENGTH_EFFECT)
