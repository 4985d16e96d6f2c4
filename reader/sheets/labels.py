"""What the words in a row's label, or in a column's name, suggest that it is."""

import re
from functools import cache
from typing import Literal, NamedTuple

import polars as pl

from reader.language import pattern, words
from reader.language.currencies import CODES
from reader.language.dates import MONTH
from reader.language.folding import fold

Kind = Literal["total", "balance", "result", "tax", "adjustment", "breakdown"]

_STEMS = words("TOTAL_STEMS")
_LONGEST = 90  # a longer text is a description


class Label(NamedTuple):
    kind: Kind
    weight: int  # 3: it names nothing else; 2: it may (Total is a firm); 1: it only starts so


# In order: the first that fits counts.
_TOPICS: tuple[tuple[str, Kind, int], ...] = (
    ("SURE_TOTALS", "total", 3),
    ("BALANCES", "balance", 3),
    ("TOTALS", "total", 2),
    ("CARRIES", "balance", 2),
    ("TAXES", "tax", 1),
    ("RESULTS", "result", 1),
    ("ADJUSTMENTS", "adjustment", 0),
    ("BREAKDOWNS", "breakdown", 0),
)


def read_label(text: str) -> Label | None:
    if len(text) > _LONGEST:
        return None
    text = " ".join(fold(text).split())
    bare = re.sub(r"^(?:[^a-z]|[a-z][.)] )*", "", text)  # "+ 19 % MwSt", "a) Total"
    led = bare.partition(" ")[2]  # "plus VAT", "zzgl. MwSt"
    if _opening("TAXES").match(led) and _opening("ADJUSTMENTS").match(bare):
        return Label("tax", 1)
    found = [
        (Label(kind, weight), _opening(topic))
        for topic, kind, weight in _TOPICS
        if _opening(topic).match(bare)
    ]
    # It is the same label with a date, a currency or "incl. VAT" after it.
    ends = [len(bare)]
    for word in reversed(list(re.finditer("[a-z]+", bare))) if found else ():
        ends.append(word.end())
        if not _qualifier().fullmatch(word[0]):
            break
    for label, spelt in found:
        if any(spelt.fullmatch(bare, 0, end) for end in ends):
            return label
    if found:
        label = found[0][0]
        opens = label == ("balance", 3) and mentions(bare, "OPENINGS")  # "Balance of last bill"
        return label._replace(weight=min(label.weight, 1 + opens))
    last = re.sub(r"[^a-z]*$", "", bare).rpartition(" ")[2].lstrip("(")  # "North Total"
    starred = re.match(r"\*+ ", text)  # SAP marks the levels of its totals so
    if starred or any(_opening(topic).fullmatch(last) for topic in ("SURE_TOTALS", "TOTALS")):
        return Label("total", 1)
    if _ending("BALANCES").search(last):  # "Bank balance", "Eindsaldo"
        return Label("balance", 1)
    converted = re.fullmatch(f"(?:in|en) [tkm]?(?:{CODES.lower()}|euros?)", bare)
    return Label("result", 1) if converted or _opening("NET_OR_GROSS").fullmatch(last) else None


def is_label(text: str, *kinds: Kind) -> bool:
    """For totals and balances. Most tables never need the patterns, which are slow to compile."""
    likely = any(stem in text.lower() for stem in _STEMS)
    return bool(likely and (label := read_label(text)) and label.kind in kinds)


def may_be_label(text: pl.Expr) -> pl.Expr:
    """True for the labels of totals and balances, and quick enough for millions of cells."""
    return text.str.contains_any(_STEMS, ascii_case_insensitive=True)


def mentions(text: str, topic: str) -> bool:
    return bool(re.search(pattern(topic), fold(text)))


@cache
def sides() -> dict[str, int]:
    """-1 for each folded word for a debit, and 1 for a credit."""
    pairs = (pair.split("/") for pair in words("SIDES"))
    return {word: sign for pair in pairs for word, sign in zip(pair, (-1, 1), strict=True)}


@cache
def _opening(topic: str) -> re.Pattern[str]:
    return re.compile(rf"{pattern(topic)}(?![a-z])")


@cache
def _ending(topic: str) -> re.Pattern[str]:
    return re.compile(f"{pattern(topic)}$")


@cache
def _qualifier() -> re.Pattern[str]:
    return re.compile(f"{pattern('QUALIFIERS')}|{CODES.lower()}|euros?|s?frs?|{MONTH}")
