"""What sets a page apart, beyond the query's words: the very phrase, a figure, a statement."""

from functools import cache, partial
from typing import NamedTuple

from reader.language import Language, by_language
from reader.language.quotes import letters
from reader.search import thresholds
from reader.search.index.positions import Postings, stands_within
from reader.search.passages import in_each_language
from reader.search.query.glossary import number_forms
from reader.search.ranking.searched import SearchedDocument
from reader.search.ranking.weights import Mask, PlanWeights
from reader.search.terms import MONEY, Forms, terms_for, words_of


class AnsweringSentences(NamedTuple):
    """Sentences that have the kind of figure asked for, and the same share of the query."""

    strength: float  # up to 1
    sentences: set[int]


def allowed_pages(searched: SearchedDocument) -> set[int]:
    """A wording matches only the pages that have all its phrases, or one of its serial numbers."""
    pages: set[int] = set()
    for at, wording in enumerate(searched.query.wordings):
        quoted = list(map(searched.pages_with, wording.phrases_in(searched.index.language)))
        if quoted and not wording.quotes_inside_question:
            pages |= set.intersection(*quoted)
        else:
            sought = (searched.postings[number].on_pages for number in searched.plan.sought_by(at))
            pages = pages.union(*quoted, *sought)
    return pages


def verbatim_sentences(searched: SearchedDocument, number: int) -> list[int]:
    """The sentences in which a wording of several words stands as it was typed."""
    wording, numbers = searched.query.wordings[number], searched.plan.words[number].values()
    if len(wording.words) <= 1 or not numbers:
        return []
    rarest, *others = sorted((searched.postings[word].positions for word in numbers), key=len)
    reach = thresholds.VERBATIM_REACH * len(wording.words)
    for positions in others:
        rarest = [at for at in rarest if stands_within(positions, at - reach, at + reach)]
    typed, sentences = letters(wording.text), dict.fromkeys(searched.index.sentences_at(rarest))
    return [sentence for sentence in sentences if _has_letters(searched, sentence, typed)]


def subject_headings(searched: SearchedDocument) -> list[int]:
    """The headings that have all the query's words and little else; or nothing else, if any has.

    Where the query is just a subject, its other wordings are other names for it, and count too.
    """
    wordings = searched.plan.words
    if len(wordings[0]) > thresholds.LONGEST_SUBJECT:
        wordings = wordings[:1]
    found: set[int] = set()
    for words in filter(None, wordings):
        with_each = [set(searched.postings[number].headings) for number in words.values()]
        longest = len(words) + thresholds.TERMS_BESIDE_SUBJECT
        found |= {at for at in set.intersection(*with_each) if searched.index.length(at) <= longest}
    return sorted([at for at in found if _is_titled(searched, at)] or found)


def asked_figures(searched: SearchedDocument) -> Postings:
    """Where the kind of figure stands that the query asks for, if it asks for any."""
    forms = in_each_language(searched.index, partial(_figure_forms, searched.query.asked_figure))
    return searched.index.postings(forms)


def answering_sentences(
    searched: SearchedDocument, weights: PlanWeights
) -> list[AnsweringSentences]:
    """The sentences that have most of a wording and the figure asked for, the strongest first."""
    if not searched.query.asked_figure:
        return []
    groups = [
        AnsweringSentences(share**thresholds.ANSWERING_POWER, sentences)
        for mask, sentences in _figure_sentences_by_mask(searched).items()
        if (share := weights.best_shares[mask]) >= thresholds.LEAST_ANSWERING_SHARE
    ]
    if groups and searched.query.asked_figure == "duration":
        groups = _weaken_uncounted(searched, groups)
    return sorted(groups, key=lambda group: -group.strength)


def statement_pages(searched: SearchedDocument) -> dict[int, float]:
    """The pages of a financial statement that the query names or asks a line of, with strengths."""
    index = searched.index
    strengths: dict[int, float] = {}
    for titles in searched.plan.statements:
        postings, strength = index.postings(titles), 1.0
        for position, sentence in zip(postings.positions, postings.sentences, strict=True):
            page = index.sentence_pages[sentence]
            if _titles_page(searched, position, sentence) and _is_full_of_digits(searched, page):
                strengths[page] = max(strengths.get(page, 0), strength)
                strength = thresholds.LATER_STATEMENT_FACTOR
    return strengths


def _is_titled(searched: SearchedDocument, heading: int) -> bool:
    """Whether the heading is the query itself, after its number."""
    title, typed = letters(searched.sentence(heading)), letters(searched.query.text)
    return title.endswith(typed) and not title.removesuffix(typed)[-1:].isalpha()


def _has_letters(searched: SearchedDocument, sentence: int, typed: str) -> bool:
    """Whether the typed letters stand in the sentence, or run over its page break."""
    text, overhang = letters(searched.sentence(sentence)), len(typed) - 1
    if searched.runs_on(sentence - 1):
        text = letters(searched.sentence(sentence - 1))[-overhang:] + text
    if searched.runs_on(sentence):
        text += letters(searched.sentence(sentence + 1))[:overhang]
    return typed in text


def _figure_sentences_by_mask(searched: SearchedDocument) -> dict[Mask, set[int]]:
    """The sentences that have the figure asked for, grouped by what they have of the query."""
    groups: dict[Mask, set[int]] = {0: set(asked_figures(searched).in_sentences)}
    for number, postings in enumerate(searched.postings):
        for mask, sentences in list(groups.items()):
            if holding := postings.in_sentences.keys() & sentences:
                groups[mask | 1 << number] = holding
                sentences -= holding
    return groups


def _weaken_uncounted(
    searched: SearchedDocument, groups: list[AnsweringSentences]
) -> list[AnsweringSentences]:
    """Splits each group, since a unit of time that has no number is less surely a duration."""
    counted = searched.index.remembered("durations", lambda: _counted_durations(searched), len)
    split = []
    for strength, sentences in groups:
        split += [
            AnsweringSentences(strength, sentences & counted),
            AnsweringSentences(strength * thresholds.UNCOUNTED_FACTOR, sentences - counted),
        ]
    return split


def _counted_durations(searched: SearchedDocument) -> set[int]:
    """The sentences in which a number comes just before a unit of time."""
    index, units = searched.index, asked_figures(searched)
    in_words = in_each_language(index, _number_words)
    in_digits = ((str(number),) for number in thresholds.COUNTS_OF_TIME)
    numbers = index.postings((*in_words, *in_digits)).positions
    return {
        sentence
        for at, sentence in zip(units.positions, units.sentences, strict=True)
        if stands_within(numbers, at - thresholds.COUNT_REACH, at - 1)
    }


def _number_words(language: Language) -> Forms:
    return tuple(form for forms in number_forms(language).values() for form in forms)


def _titles_page(searched: SearchedDocument, position: int, sentence: int) -> bool:
    """Whether a statement's name opens a line at the top of its page, and is not just cited."""
    index = searched.index
    if position - index.sentence_positions[sentence] > thresholds.TERMS_BEFORE_STATEMENT:
        return False
    first_on_page = index.page_sentences[index.sentence_pages[sentence]]
    above = position - index.sentence_positions[first_on_page]
    if sentence in index.heading_set:
        return above <= thresholds.TERMS_ABOVE_STATEMENT_HEADING
    return above <= thresholds.TERMS_ABOVE_STATEMENT


def _is_full_of_digits(searched: SearchedDocument, page: int) -> bool:
    """Whether the page has as many digits as a statement has, and prose about one has not."""
    text = searched.document.pages[page].text
    return sum(map(text.count, "0123456789")) >= thresholds.LEAST_STATEMENT_DIGITS * len(text)


@cache
def _figure_forms(kind: str | None, language: Language) -> Forms:
    """The terms that go with a kind of figure, such as "days" and "months" with a duration."""
    words = words_of(by_language("FIGURE_WORDS").get(language, {}).get(kind, ""))
    terms = [terms_for(language)[word] for word in words]
    if kind == "amount":
        terms.append(MONEY)
    return tuple((term,) for term in terms)
