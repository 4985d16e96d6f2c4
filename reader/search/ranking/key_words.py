"""What a whole document lacks of a query. One that lacks most of it has no answer to it."""

from reader.search import thresholds
from reader.search.ranking.searched import SearchedDocument
from reader.search.ranking.weights import with_words_to_spare


def lacks_key_words(searched: SearchedDocument) -> bool:
    """Whether the document has too little of every wording, and none of their phrases or numbers.

    A word counts by its letters: the long ones tell, however rare a short document makes the rest.
    A wording in another language shows nothing.
    """
    serials = (searched.postings[number].positions for number in searched.plan.serials)
    if any(searched.phrases.values()) or any(serials):
        return False
    shares = [
        _held_share(searched, at)
        for at, wording in enumerate(searched.query.wordings)
        if wording.language in (None, searched.index.language)
    ]
    return max(shares, default=1) < thresholds.LEAST_HELD_SHARE


def lacking_words(searched: SearchedDocument) -> list[str]:
    """The key words of the query itself that the document has in no form."""
    return [word for word, held in _held(searched, 0).items() if held < 1]


def _held_share(searched: SearchedDocument, wording: int) -> float:
    held = _held(searched, wording)
    share = sum(len(word) * part for word, part in held.items()) / (sum(map(len, held)) or 1)
    return with_words_to_spare(share, len(held))


def _held(searched: SearchedDocument, wording: int) -> dict[str, float]:
    """How much the document has of each key word: all of it, nothing, or a compound's head."""
    numbers = searched.plan.words[wording]
    words = [word for word in searched.query.wordings[wording].subject_words if word in numbers]
    return {word: _held_of_word(searched, numbers[word]) for word in words or numbers}


def _held_of_word(searched: SearchedDocument, number: int) -> float:
    plan = searched.plan
    found = {n for n in (number, *plan.stand_ins.get(number, ())) if searched.postings[n].positions}
    head, tail = plan.parts.get(number, (None, None))
    if found - {head, tail} or {head, tail} <= found:
        return 1
    return thresholds.PART_SHARE if head in found else 0
