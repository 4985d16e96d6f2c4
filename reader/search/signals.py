"""What sets a page apart, beyond the query's words: the very phrase, a figure, a statement."""

from functools import cache

from reader.language import Language, by_language
from reader.language.quotes import letters
from reader.search.glossary import number_forms
from reader.search.index import Forms, Postings, stands_within
from reader.search.searched import Searched
from reader.search.weights import Mask, Weights
from reader.search.words.terms import MONEY, terms_for, words_of

LEAST_SHARE = 0.6  # of a wording, in a sentence whose figure is taken for the answer
UNCOUNTED = 0.7  # for a unit of time with no number: "one month", but also "the last day"
LATER = 0.8  # beside 1 for the first of a title: others are of subsidiaries, or notes on it
# In terms. Before a statement's name stand "Condensed" or "Consolidated" at most; above it the
# company's name, or more if it is set as a heading.
TITLE_SLACK, TITLE_TOP, TITLE_DEPTH = 3, 8, 40
LEAST_DIGITS = 0.06  # of a statement's characters


def allowed_pages(searched: Searched) -> set[int]:
    """A wording matches only the pages that have all its phrases, or one of its serial numbers."""
    pages: set[int] = set()
    for at, wording in enumerate(searched.query.wordings):
        quoted = [searched.pages_with(p) for p in wording.phrases_in(searched.index.language)]
        if quoted and not wording.question:
            pages |= set.intersection(*quoted)
        else:
            found = (searched.found[number].on_pages for number in searched.plan.sought_by(at))
            pages = pages.union(*quoted, *found)
    return pages


def verbatim(searched: Searched) -> list[int]:
    """The sentences in which a query of several words stands as it was typed."""
    wording = searched.query.wordings[0]
    if len(wording.words) < 2 or not searched.plan.words[0]:
        return []
    numbers = searched.plan.words[0].values()
    rarest, *others = sorted((searched.found[number].positions for number in numbers), key=len)
    reach = 2 * len(wording.words)
    for positions in others:
        rarest = [at for at in rarest if stands_within(positions, at - reach, at + reach)]
    typed, found = letters(wording.text), []
    for sentence in dict.fromkeys(searched.index.sentences_at(rarest)):
        text = letters(searched.sentence(sentence))
        if searched.runs_on(sentence - 1):
            text = letters(searched.sentence(sentence - 1))[1 - len(typed) :] + text
        if searched.runs_on(sentence):
            text += letters(searched.sentence(sentence + 1))[: len(typed) - 1]
        if typed in text:
            found.append(sentence)
    return found


def figures(searched: Searched) -> Postings:
    """Where the kind of figure stands that the query asks for, if it asks for any."""
    return searched.index.postings(_figure_forms(searched.query.asked, searched.index.language))


def answering(searched: Searched, weights: Weights) -> list[tuple[float, set[int]]]:
    """The sentences that have most of a wording and such a figure, the strongest first."""
    if not searched.query.asked:
        return []
    groups: dict[Mask, set[int]] = {0: set(figures(searched).in_sentences)}
    for number in range(len(searched.found)):
        for mask, sentences in list(groups.items()):
            if holding := searched.found[number].in_sentences.keys() & sentences:
                groups[mask | 1 << number] = holding
                sentences -= holding
    shares = ((weights.best_share(mask), sentences) for mask, sentences in groups.items())
    strong = [(share**3, sentences) for share, sentences in shares if share >= LEAST_SHARE]
    if strong and searched.query.asked == "duration":
        counted = searched.index.kept("durations", lambda: _counted(searched), len)
        strong = [
            part
            for strength, own in strong
            for part in ((strength, own & counted), (strength * UNCOUNTED, own - counted))
        ]
    return sorted(strong, key=lambda group: -group[0])


def statements(searched: Searched) -> dict[int, float]:
    """The pages that are a financial statement which the query names, or asks a line of."""
    index = searched.index
    found: dict[int, float] = {}
    for titles in searched.plan.statements:
        postings, strength = index.postings(titles), 1.0
        for position, sentence in zip(postings.positions, postings.sentences, strict=True):
            page = index.sentence_pages[sentence]
            above = position - index.sentence_positions[index.page_sentences[page]]
            opens = position - index.sentence_positions[sentence] <= TITLE_SLACK
            if opens and above <= (TITLE_DEPTH if sentence in index.heading_set else TITLE_TOP):
                text = searched.document.pages[page].text
                if sum(map(text.count, "0123456789")) >= LEAST_DIGITS * len(text):
                    found[page], strength = max(found.get(page, 0), strength), LATER
    return found


def _counted(searched: Searched) -> set[int]:
    """The sentences in which a number comes just before a unit of time."""
    index, units = searched.index, figures(searched)
    spelt = (form for forms in number_forms(index.language).values() for form in forms)
    numbers = index.postings((*spelt, *((str(number),) for number in range(1, 366)))).positions
    places = zip(units.positions, units.sentences, strict=True)
    return {sentence for at, sentence in places if stands_within(numbers, at - 2, at - 1)}


@cache
def _figure_forms(asked: str | None, language: Language) -> Forms:
    words = words_of(by_language("FIGURE_WORDS").get(language, {}).get(asked, ""))
    terms = [*map(terms_for(language).__getitem__, words), *[MONEY] * (asked == "amount")]
    return tuple((term,) for term in terms)
