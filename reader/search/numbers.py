"""Amounts and references, which a person and a file seldom write alike.

An amount has a few known spellings. A reference may be grouped in any way, so both indexes list
the long numbers of their text, and a query takes its forms from that list.
"""

import re
from collections.abc import Iterator, Sequence

from reader.language import Language
from reader.language.figures import YEAR
from reader.search import thresholds
from reader.search.terms import Form, terms_for, words_of

_GAP = "_"  # between the groups of a listed number
_RUN = re.compile(rf"[0-9](?:[ \xa0\u202f\n./-]?[0-9]){{{thresholds.SHORTEST_REFERENCE - 1},}}")
_AMOUNT = re.compile(r"(?P<whole>[1-9][0-9]{2,14})(?:\.(?P<cents>[0-9]{1,2}))?")
_DECIMAL = re.compile(r"[0-9]+\.[0-9]+")
# An IBAN or a creditor's reference in fours, and digits in any groups.
_IN_FOURS = re.compile(
    r"(?i)\b[a-z]{2}\d\d [a-z\d]{4}(?: (?=[a-z]*\d)[a-z\d]{4})+(?: (?=[a-z]*\d)[a-z\d]{1,3})?\b"
)
_IN_GROUPS = re.compile(r"(?<![\w.,'])\d+(?:[ .]\d+){2,}(?![.,']?\w)")


def long_numbers(text: str, language: Language) -> list[str]:
    """The terms of each long run of digits, as one word: "21_00000_00003"."""
    terms = terms_for(language)
    runs = dict.fromkeys(_RUN.findall(text))
    return [_GAP.join(terms[group] for group in words_of(run)) for run in runs]


def without_gaps(text: str) -> list[str]:
    """The bare digits of each long run that is written in groups."""
    return [re.sub(r"\D", "", run) for run in set(_RUN.findall(text)) if not run.isdecimal()]


def groupings(digits: str, listed: str) -> Iterator[Form]:
    """The groups of the listed numbers that hold these digits, whole or as a reference's end."""
    for found in re.finditer(f"[{_GAP}.]?".join(digits) + r"(?![\d.])", listed):
        start = listed.rfind("\n", 0, found.start()) + 1
        groups = listed[start : found.end()].split(_GAP)
        form = tuple(groups[-1 - found[0].count(_GAP) :])
        is_whole = _GAP.join(form) == found[0] and len(digits) >= thresholds.SHORTEST_REFERENCE
        if (is_whole or _end_a_reference(groups)) and not any(map(_DECIMAL.fullmatch, form)):
            yield form


def cut_in_two(digits: str) -> list[Form]:
    """The ways in which a gap may cut the few digits that follow a letter inside an IBAN."""
    return [(digits[:cut], digits[cut:]) for cut in range(1, len(digits))]


def amount_forms(term: str) -> list[Form]:
    """An amount with and without zeros after its point, and with spaces between its thousands."""
    amount = _AMOUNT.fullmatch(term)
    if not amount:
        return []
    cents = (amount["cents"] or "").ljust(2, "0")
    endings = dict.fromkeys([f".{cents}", f".{cents.rstrip('0')}".rstrip(".")])
    wholes = dict.fromkeys([amount["whole"], f"{int(amount['whole']):,}"])
    return [tuple(f"{whole}{ending}".split(",")) for whole in wholes for ending in endings]


def close_references(text: str) -> str:
    """A typed text in which each IBAN or reference has lost the gaps between its groups."""

    def closed(found: re.Match[str]) -> str:
        groups = re.split("[ .]", found[0])
        are_years = all(re.fullmatch(YEAR, group) for group in groups)
        return "".join(groups) if _are_blocks(groups) and not are_years else found[0]

    return _IN_GROUPS.sub(closed, _IN_FOURS.sub(lambda found: found[0].replace(" ", ""), text))


def _end_a_reference(groups: Sequence[str]) -> bool:
    if len(groups[-1]) >= thresholds.SURE_REFERENCE:
        return True
    return _are_blocks(groups[-thresholds.FEWEST_BLOCKS :])


def _are_blocks(groups: Sequence[str]) -> bool:
    """Whether digits are grouped as in a reference: evenly, but for the first and last group."""
    lengths = list(map(len, groups))
    if len(lengths) < thresholds.FEWEST_BLOCKS or sum(lengths) < thresholds.SURE_REFERENCE - 1:
        return False
    return max(lengths) in thresholds.BLOCK_DIGITS and min(lengths[1:-1]) == max(lengths)
