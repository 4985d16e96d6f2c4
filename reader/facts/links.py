"""The `links` sheet: every internal cross-reference, and the page that it leads to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from reader.facts.anchors import Anchor, Anchors
from reader.facts.citations import Citations, Owner
from reader.facts.divisions import NUMBER, RELATIVE, Division, read_division
from reader.facts.durations import UNIT
from reader.facts.prose import Prose, one_line
from reader.language.dates import MONTH
from reader.notes import Note
from reader.pages.document import Document

RANGE_LIMIT = 50  # a longer range gives its two ends
LIST_LIMIT = 60

_AND = r"(?:and/or|and|or|et|ou|und|oder|sowie|ed?|o|&)"
_TO = r"(?:to|through|à|bis|a)"
_SMALL = r"(?:\d{1,2}[a-z]{0,3}|[a-z]{1,2}|[ivx]{1,4})\b\)?"
# What narrows a mention without changing its target: "(b)(ii)", "al. 2 et 3", "(Term)", "ss".
_DETAIL = re.compile(
    rf"(?:\s?\(\w{{1,5}}(?:\s\w)?\)(?:(?:,|,?\s{_AND}|\s{_TO}|-)\s?\(\w{{1,4}}\))*|\s[a-z]\)"
    r"|,?\s{1,2}(?i:al\.|alinéas?|abs\.|abs[aä]tze?s?|satz|let\.|lit\.|lettres?|bst\.|buchstabe|nr\."
    r"|ch\.|ziff\.|cpv\.|comm[ai]|lett\.|par\.|paragraphe?s?|points?)"
    rf"\s?{_SMALL}(?:(?:,|\s{_AND}|\s{_TO})\s{_SMALL}(?![.'\w]\w|\s(?i:al\.|abs\.))(?<![a-z]{{2}}))*"
    r"|\s{1,2}\([\"“]?[A-Z][^()]{2,120}\)|\s(?:ss|ff?|segg?)\b\.?|\set\ssuivants"
    r"|,\s\w+\salinéa|,\srespectively){0,8}"
)
_NEXT = re.compile(
    rf"(?:(?P<range>\s{{1,2}}{_TO}\s{{1,2}}|\s?[-–]\s?)|(?P<and>,?\s{{1,2}}{_AND}\s{{1,2}})|,\s{{1,2}})"
    rf"(?P<number>{NUMBER})(?!\s{{0,2}}(?i:%|(?:{UNIT}|{MONTH}|business|calendar|francs|CHF|EUR)\b))"
)
_CHAIN = re.compile(rf"(?:,|,?\s{{1,2}}(?:{_AND}|{_TO}))\s{{1,2}}(?:(?:à|de)\s)?(?:l'|all')?")
_INSIDE = re.compile(r"(?i),?\s{1,2}(?:of|in|to|de\sl'|du|des|der|dell')\s{0,2}(?:the\s|this\s)?")


class LinkRow(NamedTuple):
    page: int
    section: str | None
    text: str
    target: str
    target_page: int | None
    sentence: str


@dataclass(frozen=True)
class _Mention:
    """One word and all its numbers: "articles 12, 14 et 20 à 22"."""

    start: int
    end: int
    named: tuple[Division, ...]
    implied: tuple[Division, ...]  # inside a range, where a gap is no fault
    owner: Owner = Owner.HERE
    attachment: Division | None = None  # "Section 2 of Exhibit B"


def list_links(document: Document) -> tuple[list[LinkRow], list[Note]]:
    prose = Prose(document)
    anchors = Anchors(prose)
    mentions = _with_owners(prose.text, list(_mentions(prose, anchors)))
    cited = {str(one) for m in mentions if m.owner is Owner.OUTSIDE for one in m.named}
    rows = []
    for mention in mentions:
        if mention.owner is Owner.OUTSIDE:
            continue
        text = one_line(prose.written[mention.start : mention.end])
        for target, anchor in _targets(mention, anchors, cited).items():
            rows.append(
                LinkRow(
                    page=prose.page(mention.start),
                    section=prose.section(mention.start),
                    text=text,
                    target=target,
                    target_page=prose.page(anchor.offset) if anchor else None,
                    sentence=prose.sentence(mention.start, mention.end),
                )
            )
    return rows, [
        Note("omission", "Citations of laws and other documents are left out.")
    ] if cited else []


def _targets(mention: _Mention, anchors: Anchors, cited: set[str]) -> dict[str, Anchor | None]:
    within = "" if mention.owner is Owner.BODY else anchors.attachment_at(mention.start)
    prefix, sure = "", mention.owner is not Owner.UNSURE
    if mention.attachment:
        within, prefix, sure = mention.attachment.key, f"{mention.attachment}, ", False
    targets: dict[str, Anchor | None] = {}
    for division in (*mention.named, *mention.implied):
        if division.word in RELATIVE and "." not in division.key:
            continue
        anchor = anchors.find(division, within)
        if anchor and mention.attachment and anchors.attachment_at(anchor.offset) != within:
            anchor = None
        if anchor:
            same = anchor.division.word == division.word and anchor.division.key == division.key
            targets[prefix + str(anchor.division if same else division)] = anchor
        # A number once cited as a law's ("Section 365(n) of the Code") is then cited bare.
        elif str(division) in cited:
            continue
        elif sure and division in mention.named and anchors.knows(division):
            targets[str(division)] = None
    return targets


def _mentions(prose: Prose, anchors: Anchors) -> Iterator[_Mention]:
    text, language = prose.text, prose.document.language
    end = 0
    for match in anchors.mentions:
        if match.start() < end or match.start() in anchors.headings:
            continue
        division, end = read_division(match["word"], match, language)
        if not _is_name(match, division):
            continue
        named, implied = [division], []
        plural = match["word"].lower() != division.word.lower() and match["word"][-1] != "."
        while len(named) < LIST_LIMIT:
            end = _past_details(text, end)
            following = _NEXT.match(text, end)
            if not following:
                break
            other, other_end = read_division(match["word"], following, language)
            if not _continues(named[-1], other, following, plural):
                break
            if following["range"]:
                implied += _between(named[-1], other)
            named.append(other)
            end = other_end
        yield _Mention(match.start(), end, tuple(named), tuple(implied))


def _past_details(text: str, end: int) -> int:
    details = _DETAIL.match(text, end)
    return details.end() if details else end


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


def _with_owners(text: str, mentions: list[_Mention]) -> list[_Mention]:
    """The owner is named last: in "Section 4 and Section 5 of the Act", it is that of both."""
    citations = Citations(text)
    owned: list[_Mention] = []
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
