"""Where a text names clauses: "articles 12, 14 et 20 à 22", "Section 4.2(b) of Exhibit A"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter

from reader.facts.clauses.anchors import Anchors
from reader.facts.clauses.divisions import COUNTED, Division, read_division
from reader.facts.clauses.items import ItemPath, read_path
from reader.facts.context import LookBehind
from reader.facts.links.citations import Citations, Owner
from reader.facts.prose import Prose
from reader.facts.records import BODY
from reader.facts.thresholds import (
    HIGHEST_ATTACHMENT,
    LEAST_LETTERED_CLAUSES,
    LONGEST_RANGE,
)
from reader.language import Language, pattern, words
from reader.language.figures import is_year
from reader.pages.numbering import CITED_NUMBER, LETTERED_NUMBER

_AND, _TO = pattern("LISTING"), pattern("UP_TO")
_ITEM_WORD = f"(?i:{pattern('ITEM_WORDS')}|{pattern('MORE_ITEM_WORDS')})"
_PARAGRAPH = f"(?i:{pattern('PARAGRAPH_WORDS')})"
_ITEM_NAME = r"(?:\d{1,2}[a-z]{0,3}|[a-z]{1,2}|[ivx]{1,4})\b\)?"
# What narrows a mention without changing its target. It may match nothing.
_DETAILS = re.compile(
    rf"(?:\s?\(\w{{1,5}}(?:\s\w)?\)(?:(?:,|,?\s{_AND}|\s{_TO}|-)\s?\(\w{{1,4}}\))*"  # (b) and (c)
    r"|\s[a-z]\)"
    rf"|,?\s{{1,2}}{_ITEM_WORD}\s?{_ITEM_NAME}"  # al. 2 et 3
    rf"(?:(?:,|\s{_AND}|\s{_TO})\s{_ITEM_NAME}(?![.'\w]\w|\s{_PARAGRAPH})(?<![a-z]{{2}}))*"
    r"|\s{1,2}\([\"“]?[A-Z][^()]{2,120}\)"  # (Term and Termination)
    rf"|{pattern('AFTER_A_MENTION')}){{0,8}}"
)
_NEXT_NUMBER = re.compile(
    rf"(?:(?P<range>\s{{1,2}}{_TO}\s{{1,2}}|\s?[-–]\s?)|,?\s{{1,2}}{_AND}\s{{1,2}}|,\s{{1,2}})"
    rf"(?P<number>{CITED_NUMBER})(?!{COUNTED.pattern})"
)
# These also stand in "Section 9-102" and "give Section 4 to 2 others".
_DOUBTFUL_RANGES = ("-", "–", *words("UNSURE_UP_TO"))
_HYPHENATED = re.compile(rf"(?:-\d+)+{_DETAILS.pattern}")  # its law follows "Section 9-102(a)"
_BETWEEN_ITEMS = re.compile(rf",?\s{_AND}|\s{_TO}|[,-]")

# Between two mentions: the first is listed with the second, or lies inside it.
_LISTED_WITH = re.compile(
    rf"(?:,|,?\s{{1,2}}(?:{_AND}|{_TO}))\s{{1,2}}{pattern('REPEATED_ARTICLE')}?"
)
_INSIDE = re.compile(rf"(?i),?\s{{1,2}}{pattern('INSIDE')}\s{{0,2}}(?:{pattern('THE_OR_THIS')}\s)?")

_BARE_LETTERED = re.compile(rf"(?<![\w./]){LETTERED_NUMBER}(?![\w/]|[.,]\d)")
_EVERYDAY_WORDS = tuple(words("EVERYDAY_DIVISIONS"))
_SUBDIVISION = tuple(words("SUBDIVISION"))
_INVARIABLE = words("INVARIABLE_DIVISIONS")  # "Artikel" is its own plural
_CITING = LookBehind(rf"(?<!\S)(?:{'|'.join(words('CITING'))})\s+", reach=8)
_ONE_LETTER_WORDS = words("ONE_LETTER_WORDS")
_CODE_ARTICLE = re.compile(pattern("CODE_ARTICLE"))  # "article L. 145-4"
_SENTENCE_GOES_ON = re.compile(r"\s[a-z]|\.\s[A-Z]{2}")
_CAPITALS_GO_ON = re.compile(r"\s[A-Z]{2}")


@dataclass(frozen=True)
class Mention:
    """One word and all its numbers: "articles 12, 14 et 20 à 22"."""

    start: int
    end: int
    named: tuple[Division, ...]
    implied: tuple[Division, ...]  # inside a range, where a gap is no fault
    items: tuple[tuple[ItemPath, ...], ...]  # of each that is named: "(a)(i) and (b)" are two
    owner: Owner = Owner.HERE
    has_long_range: bool = False  # of which only the ends are named, and nothing is implied
    attachment: Division | None = None  # "Section 2 of Exhibit B"


def find_mentions(prose: Prose, anchors: Anchors) -> list[Mention]:
    """The mentions in order, each with its owner."""
    mentions, end = [], 0
    for match in anchors.mentioned:
        if match.start() < end:
            continue
        division, end = read_division(match["word"], match, prose.document.language)
        if _names_a_division(match, division):
            mentions.append(_read_mention(match, division, end, prose.document.language))
            end = mentions[-1].end
    mentions += _bare_mentions(prose.text, anchors, mentions)
    return _with_owners(prose.text, sorted(mentions, key=attrgetter("start")))


def _bare_mentions(text: str, anchors: Anchors, worded: list[Mention]) -> list[Mention]:
    """The clauses like "A4.3" that are cited without a word, in a document that has them."""
    if len(anchors.lettered) < LEAST_LETTERED_CLAUSES:
        return []
    taken = anchors.lettered.union(*(range(one.start, one.end) for one in worded))
    mentions = []
    for number in _BARE_LETTERED.finditer(text):
        division = Division("", "clause", number[0])
        # "A4" may be a size of paper, whereas "A4.3" is a clause even if it is not there.
        if number.start() not in taken and (division.is_dotted or anchors.find(division, BODY)):
            details = _DETAILS.match(text, number.end())
            assert details
            items = (tuple(_item_paths(details[0])),)
            mentions.append(Mention(number.start(), details.end(), (division,), (), items))
    return mentions


def _names_a_division(match: re.Match[str], division: Division) -> bool:
    """Whether a word and a number name a part of a document, and do not just follow each other."""
    word, number, text = match["word"], match["number"], match.string
    if word.islower() and word.startswith(_EVERYDAY_WORDS):  # "to schedule 3 visits"
        return bool(_CITING.before(text, match.start()))
    if _CODE_ARTICLE.match(text, match.start("number")) or is_year(number):
        return False
    if division.family == "attachment" and number.isdigit() and int(number) > HIGHEST_ATTACHMENT:
        return False
    if word.lower().startswith(_SUBDIVISION) and "." not in number:  # a part of the clause at hand
        return False
    return not _letter_opens_a_sentence(match, division)


def _letter_opens_a_sentence(match: re.Match[str], division: Division) -> bool:
    """Whether the number is a word or an item's letter: "this Article\\nA party shall"."""
    word, number, text = match["word"], match["number"], match.string
    is_one_letter = len(number) == 1 and number.isalpha()
    if is_one_letter and "\n" in match[0] and not word.endswith("."):
        return division.family != "attachment" and bool(_SENTENCE_GOES_ON.match(text, match.end()))
    is_word = number in _ONE_LETTER_WORDS and word.isupper()
    return is_word and bool(_CAPITALS_GO_ON.match(text, match.end()))


def _read_mention(match: re.Match[str], first: Division, end: int, language: Language) -> Mention:
    """The mention that opens with `first`, whose name ends at `end`, and all that it lists."""
    text, word = match.string, match["word"]
    is_plural = word.lower() != first.word.lower() and not word.endswith(".")
    named, implied, items = [first], [], []
    has_long_range = False
    while True:
        details = _DETAILS.match(text, end)
        assert details
        items.append(tuple(_item_paths(details[0])))
        end = details.end()
        following = _NEXT_NUMBER.match(text, end)
        if not following:
            break
        other, other_end = read_division(word, following, language)
        if not _continues_list(named[-1], other, following, is_plural):
            break
        if following["range"]:
            implied += _between(named[-1], other)
            has_long_range |= _distance(named[-1], other) > LONGEST_RANGE
        named.append(other)
        end = other_end
    if tail := _HYPHENATED.match(text, end):
        end = tail.end()
    listed = tuple(named), tuple(implied), tuple(items)
    return Mention(match.start(), end, *listed, has_long_range=has_long_range)


def _item_paths(details: str) -> Iterator[ItemPath]:
    """The items that a mention's details name. In "(a)(i) and (ii)", both stand in (a)."""
    path, end = read_path(details, 0)
    while path:
        yield path
        joint = _BETWEEN_ITEMS.match(details, end)
        if not joint:
            return
        following, end = read_path(details, joint.end())
        if not following:
            return
        alike = [at for at, name in enumerate(path) if _style(name) == _style(following[0])]
        path = path[: max(alike, default=0)] + following


def _style(name: str) -> tuple[bool, ...]:
    """What the names of one list's items have in common."""
    return name.isdigit(), name.isupper(), name[0] in "ivxIVX"


def _continues_list(last: Division, other: Division, joint: re.Match[str], is_plural: bool) -> bool:
    """Whether a number after a mention is one more of its list, and not a count in the sentence."""
    if last.number[0].isdigit() != other.number[0].isdigit():
        return False
    if other.is_lettered:
        return last.is_lettered
    last_is_dotted = "." in last.number
    if "." in other.number:
        return is_plural or last_is_dotted
    if (joint["range"] or "").strip() in _DOUBTFUL_RANGES:
        return is_plural and (not last_is_dotted or bool(_between(last, other)))
    if is_plural:
        return True
    return not last_is_dotted and (last.word in _INVARIABLE or not joint[0].startswith(","))


def _distance(first: Division, last: Division) -> int:
    """How far the numbers at a range's ends lie apart; 0 if they do not count in one sequence."""
    low, high = (one.key.rpartition(".")[2] for one in (first, last))
    in_sequence = first.parent_key == last.parent_key and (low + high).isdigit()
    return int(high) - int(low) if in_sequence else 0


def _between(first: Division, last: Division) -> list[Division]:
    """The divisions inside a range, without its ends."""
    if (distance := _distance(first, last)) > LONGEST_RANGE:
        return []
    stem, dot, low = first.key.rpartition(".")
    return [replace(first, number=f"{stem}{dot}{int(low) + step}") for step in range(1, distance)]


def _with_owners(text: str, mentions: list[Mention]) -> list[Mention]:
    """The mentions with their owners. An owner is named last, so they are read from the end."""
    citations = Citations(text)
    owned: list[Mention] = []
    for mention in reversed(mentions):
        owned.append(_with_owner(text, citations, mention, owned[-1] if owned else None))
    owned.reverse()
    for at in range(1, len(owned)):
        if _may_lie_in_attachment(text, owned[at], owned[at - 1]):
            owned[at] = replace(owned[at], owner=Owner.UNSURE)
    return owned


def _with_owner(
    text: str, citations: Citations, mention: Mention, following: Mention | None
) -> Mention:
    """The mention with its owner. In "Section 4 and Section 5 of the Act", the Act owns both."""
    first = mention.named[0]
    if following and _INSIDE.fullmatch(text, mention.end, following.start):
        outer = following.named[0]
        in_attachment = outer.family == "attachment" and first.family != "attachment"
        attachment = outer if in_attachment else following.attachment
        return replace(mention, owner=following.owner, attachment=attachment)
    owner = citations.owner(first, mention.start, mention.end)
    if (
        owner is Owner.HERE
        and following
        and _LISTED_WITH.fullmatch(text, mention.end, following.start)
    ):
        owner = Owner.UNSURE if following.owner is Owner.OUTSIDE else following.owner
    return replace(mention, owner=owner)


def _may_lie_in_attachment(text: str, mention: Mention, before: Mention) -> bool:
    """Whether this is "Schedule A, Section 2": a place in the schedule, or the next of a list."""
    if before.named[-1].family != "attachment" or mention.named[0].family == "attachment":
        return False
    return mention.owner is Owner.HERE and text[before.end : mention.start].strip() == ","
