"""How a duration is counted: in which days, and from what event."""

import re

from reader.facts.context import LookBehind
from reader.facts.figures.figure import Figure
from reader.facts.prose import Prose
from reader.facts.thresholds import LONGEST_EVENT
from reader.language import by_language, pattern, phrase, spaced

_BUSINESS = re.compile(phrase("BUSINESS_DAYS"))
# A tie is the word between a duration and its event. Its group is named after its language.
_TIE = re.compile(rf"{phrase('COUNTED_FROM')}(?!\w)")
# "of" is a tie only after "within": "within 5 days of".
_WEAK_TIES = [
    (
        LookBehind(rf"\b{spaced(within)}\s+", reach=24, any_case=True),
        re.compile(rf"(?i)\s+(?P<{code}>{of})\b"),
    )
    for code, (within, of) in by_language("WITHIN").items()
]
_EVENT_ENDS = {
    code: re.compile(rf"[;:]|\((?!\d+\) [a-z])|(?<!\d)\)|,(?!\d| \d{{4}})|\s(?:{spaced(words)})\s")
    for code, words in by_language("NEXT_CLAUSE").items()
}
_OPENS_A_CLAUSE = re.compile(pattern("OPENS_A_CLAUSE"))  # which has a verb of its own
_LOOSE_END = re.compile(rf"(?:\.| {phrase('LISTING')})$")


def is_in_business_days(text: str, days: Figure) -> bool:
    """Whether a number of days says that it leaves out weekends and holidays."""
    return bool(_BUSINESS.search(text, days.start, days.end))


def counted_from(prose: Prose, duration: Figure) -> str | None:
    """The words that follow a duration and name its event, as "after receipt of the notice"."""
    _, sentence_end = prose.bounds(duration.start, duration.end)
    tie = _tie_after(prose.text, duration, sentence_end)
    if not tie:
        return None
    language = tie.lastgroup
    assert language  # each pattern has its group
    stop = _EVENT_ENDS[language].search(prose.text, tie.end(), sentence_end)
    words = prose.written[tie.start(language) : stop.start() if stop else sentence_end].split()
    if language in by_language("CAPITAL_NOUNS"):
        words = _without_final_verb(words)
    event = _LOOSE_END.sub("", " ".join(words[:LONGEST_EVENT]))
    return f"{event} …" if len(words) > LONGEST_EVENT else event


def _tie_after(text: str, duration: Figure, sentence_end: int) -> re.Match[str] | None:
    if tie := _TIE.match(text, duration.end, sentence_end):
        return tie
    for within, of in _WEAK_TIES:
        if within.before(text, duration.start):
            return of.match(text, duration.end, sentence_end)
    return None


def _without_final_verb(words: list[str]) -> list[str]:
    """The words up to the last noun. German puts the sentence's verb after the event."""
    nouns = [at for at, word in enumerate(words) if not word[0].islower()]
    if not nouns or _OPENS_A_CLAUSE.fullmatch(words[0]):
        return words
    return words[: nouns[-1] + 1]
