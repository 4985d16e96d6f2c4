"""How a period is counted: in which days, and from what."""

import re

from reader.facts.figure import Figure
from reader.facts.prose import Prose
from reader.language import by_language
from reader.language.sayings import said, spaced

MOST_WORDS = 14

_BUSINESS = re.compile(said("BUSINESS_DAYS"))
_FROM = re.compile(rf"{said('COUNTED_FROM')}(?!\w)")
_LOOSE_END = re.compile(rf"(?:\.| {said('LISTING')})$")
_WITHIN = [
    (re.compile(rf"(?i)\b{spaced(within)}\s+\Z"), re.compile(rf"(?i)\s+(?P<{code}>{of})\b"))
    for code, (within, of) in by_language("WITHIN").items()
]
_ENDS = {
    code: re.compile(rf"[;:]|\((?!\d+\) [a-z])|(?<!\d)\)|,(?!\d| \d{{4}})|\s(?:{spaced(words)})\s")
    for code, words in by_language("NEXT_CLAUSE").items()
}


def is_in_business_days(text: str, figure: Figure) -> bool | None:
    return bool(_BUSINESS.search(text, figure.start, figure.end)) if figure.unit == "day" else None


def counted_from(prose: Prose, figure: Figure) -> str | None:
    """The words that follow a period and name its event, as "after receipt of the notice"."""
    if figure.kind != "duration":
        return None
    text, last = prose.text, prose.bounds(figure.start, figure.end)[1]
    within = (
        of for word, of in _WITHIN if word.search(text, max(figure.start - 24, 0), figure.start)
    )
    tie = _FROM.match(text, figure.end, last) or next(within, _FROM).match(text, figure.end, last)
    if not tie:
        return None
    language = tie.lastgroup or "en"
    end = _ENDS[language].search(text, tie.end(), last)
    words = prose.written[tie.start(language) : end.start() if end else last].split()
    if language in by_language("CAPITAL_NOUNS"):  # its verb comes last, after the nouns
        nouns = [at for at, word in enumerate(words) if not word[0].islower()]
        words = words[: nouns[-1] + 1] if nouns and words[0] != "nachdem" else words
    event = _LOOSE_END.sub("", " ".join(words[:MOST_WORDS]))
    return event + " …" * (len(words) > MOST_WORDS)
