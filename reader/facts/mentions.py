"""Where a text names clauses: "articles 12, 14 et 20 à 22", "Section 4.2(b) of Exhibit A"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from reader.facts.anchors import Anchors
from reader.facts.citations import Citations, Owner
from reader.facts.divisions import COUNTED, NUMBER, Division, read_division
from reader.facts.items import read_steps
from reader.facts.prose import Prose
from reader.language import pattern

RANGE_LIMIT = 50  # a longer range gives its two ends
LIST_LIMIT = 60

Steps = tuple[str, ...]

_AND, _TO = pattern("LISTING"), pattern("UP_TO")
_SMALL = r"(?:\d{1,2}[a-z]{0,3}|[a-z]{1,2}|[ivx]{1,4})\b\)?"
# What narrows a mention without changing its target: "(b)(ii)", "al. 2 et 3", "(Term)", "ss".
_DETAIL = re.compile(
    rf"(?:\s?\(\w{{1,5}}(?:\s\w)?\)(?:(?:,|,?\s{_AND}|\s{_TO}|-)\s?\(\w{{1,4}}\))*|\s[a-z]\)"
    rf"|,?\s{{1,2}}(?i:{pattern('ITEM_WORDS')}|satz)"
    rf"\s?{_SMALL}(?:(?:,|\s{_AND}|\s{_TO})\s{_SMALL}(?![.'\w]\w|\s(?i:al\.|abs\.))(?<![a-z]{{2}}))*"
    r"|\s{1,2}\([\"“]?[A-Z][^()]{2,120}\)|\s(?:ss|ff?|segg?)\b\.?|\set\ssuivants"
    r"|,\s\w+\salinéa|,\srespectively){0,8}"
)
_NEXT = re.compile(
    rf"(?:(?P<range>\s{{1,2}}{_TO}\s{{1,2}}|\s?[-–]\s?)|(?P<and>,?\s{{1,2}}{_AND}\s{{1,2}})|,\s{{1,2}})"
    rf"(?P<number>{NUMBER})(?!{COUNTED.pattern})"
)
_HYPHENATED = re.compile(rf"(?:-\d+)+{_DETAIL.pattern}")  # its law follows "Section 9-102(a)"
_ALSO = re.compile(rf",?\s{_AND}|\s{_TO}|[,-]")
_CHAIN = re.compile(rf"(?:,|,?\s{{1,2}}(?:{_AND}|{_TO}))\s{{1,2}}(?:(?:à|de)\s)?(?:l'|all')?")
_INSIDE = re.compile(r"(?i),?\s{1,2}(?:of|in|to|de\sl'|du|des|der|dell')\s{0,2}(?:the\s|this\s)?")


@dataclass(frozen=True)
class Mention:
    """One word and all its numbers: "articles 12, 14 et 20 à 22"."""

    start: int
    end: int
    named: tuple[Division, ...]
    implied: tuple[Division, ...]  # inside a range, where a gap is no fault
    items: tuple[tuple[Steps, ...], ...]  # of each that is named: "(a)(i) and (b)" are two
    owner: Owner = Owner.HERE
    attachment: Division | None = None  # "Section 2 of Exhibit B"


def find_mentions(prose: Prose, anchors: Anchors) -> list[Mention]:
    return _with_owners(prose.text, list(_mentions(prose, anchors)))


def _mentions(prose: Prose, anchors: Anchors) -> Iterator[Mention]:
    text, language = prose.text, prose.document.language
    end = 0
    for match in anchors.mentions:
        if match.start() < end or match.start() in anchors.headings:
            continue
        division, end = read_division(match["word"], match, language)
        if not _is_name(match, division):
            continue
        named, implied, items = [division], [], []
        plural = match["word"].lower() != division.word.lower() and match["word"][-1] != "."
        while True:
            details = _DETAIL.match(text, end)
            assert details
            items.append(tuple(_items(details[0])))
            end = details.end()
            following = _NEXT.match(text, end)
            if not following or len(named) == LIST_LIMIT:
                break
            other, other_end = read_division(match["word"], following, language)
            if not _continues(named[-1], other, following, plural):
                break
            if following["range"]:
                implied += _between(named[-1], other)
            named.append(other)
            end = other_end
        if tail := _HYPHENATED.match(text, end):
            end = tail.end()
        yield Mention(match.start(), end, tuple(named), tuple(implied), tuple(items))


def _items(details: str) -> Iterator[Steps]:
    steps, end = read_steps(details, 0)
    while steps:
        yield tuple(steps)
        also = _ALSO.match(details, end)
        more, end = read_steps(details, also.end()) if also else ([], end)
        # In "(a)(i) and (ii)", the second stands in (a) too.
        alike = [at for at, step in enumerate(steps) if more and _look(step) == _look(more[0])]
        steps = steps[: max(alike, default=0)] + more if more else []


def _look(step: str) -> tuple[bool, ...]:
    return step.isdigit(), step.isupper(), step[0] in "ivxIVX"


def _is_name(match: re.Match[str], division: Division) -> bool:
    """Many of the words are also ordinary ones: "to schedule 3 visits", "this Article. A party"."""
    word, number, text = match["word"], match["number"], match.string
    after = text[match.end() : match.end() + 12]
    if word.islower() and word.startswith(("schedule", "exhibit", "note", "item", "part", "point")):
        before = text[max(0, match.start() - 8) : match.start()].split()
        return bool(before) and before[-1] in ("in", "of", "see", "voir", "la", "au", "du", "under")
    if re.match(r"[LRD]\.?\s?\d{3}", number + after):  # French codes: "article L. 145-4"
        return False
    if division.family == "attachment" and number.isdigit() and int(number) > 99:
        return False
    if word.lower().startswith("sub") and "." not in number:
        return False
    if number.isdigit() and len(number) == 4 and number.startswith(("19", "20")):
        return False
    if "\n" in match[0] and word[-1] != "." and len(number) == 1 and number.isalpha():
        return not re.match(r"\s[a-z]|\.\s[A-Z]{2}", after) or division.family == "attachment"
    return not (number == "A" and word.isupper() and re.match(r"\s[A-Z]{2}", after))


def _continues(last: Division, other: Division, joint: re.Match[str], plural: bool) -> bool:
    if last.number[0].isdigit() != other.number[0].isdigit():
        return False
    if "." in other.number:
        return plural or "." in last.number
    if joint["range"] and joint["range"].strip() in ("-", "–", "a", "to"):
        return plural and bool(_between(last, other) or "." not in last.number)
    return plural or ("." not in last.number and (last.word == "Artikel" or joint[0][0] != ","))


def _between(first: Division, last: Division) -> list[Division]:
    stem, dot, low = first.key.rpartition(".")
    other_stem, _, high = last.key.rpartition(".")
    if stem != other_stem or not (low + high).isdigit() or int(high) - int(low) > RANGE_LIMIT:
        return []
    return [replace(first, number=f"{stem}{dot}{n}") for n in range(int(low) + 1, int(high))]


def _with_owners(text: str, mentions: list[Mention]) -> list[Mention]:
    """The owner is named last: in "Section 4 and Section 5 of the Act", it is that of both."""
    citations = Citations(text)
    owned: list[Mention] = []
    for mention in reversed(mentions):
        after = owned[-1] if owned else None
        first = mention.named[0]
        if after and _INSIDE.fullmatch(text, mention.end, after.start):
            inside = after.named[0].family == "attachment" and first.family != "attachment"
            attachment = after.named[0] if inside else after.attachment
            owned.append(replace(mention, owner=after.owner, attachment=attachment))
            continue
        owner = citations.owner(first, mention.start, mention.end)
        chained = after and _CHAIN.fullmatch(text, mention.end, after.start)
        if after and chained and owner is Owner.HERE and after.owner is not Owner.HERE:
            owner = Owner.BODY if after.owner is Owner.BODY else Owner.UNSURE
        owned.append(replace(mention, owner=owner))
    owned.reverse()
    for index, (before, mention) in enumerate(pairwise(owned), 1):
        if before.named[-1].family == "attachment" != mention.named[0].family and (
            text[before.end : mention.start].strip() == "," and mention.owner is Owner.HERE
        ):
            # "Schedule A, Section 2" may be a place in the schedule, or the next of a list.
            owned[index] = replace(mention, owner=Owner.UNSURE)
    return owned
