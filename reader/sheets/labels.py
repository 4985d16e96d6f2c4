"""What the words in a row's label, or in a column's name, suggest that it is.

The words are in `language/vocabulary`: a new label for totals goes into its `SURE_TOTALS` or
`TOTALS`, and nowhere else.
"""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import polars as pl

from reader.language import pattern
from reader.language.currencies import CODES
from reader.language.dates import MONTH
from reader.language.folding import fold
from reader.sheets.thresholds import MAX_LABEL_LENGTH

LabelKind = Literal["total", "balance", "result", "tax", "adjustment", "breakdown"]

# How much a label speaks against its row being an entry.
SURE = 3  # it names nothing else
LIKELY = 2  # it may: Total is also a firm
WEAK = 1  # it only starts or ends like a label, or entries have it too
NO_WEIGHT = 0


class RowLabel(NamedTuple):
    """What a text calls its row, and how surely."""

    kind: LabelKind
    weight: int


# The topics of the vocabulary, and what each says. The first that fits counts.
_TOPICS = {
    "SURE_TOTALS": RowLabel("total", SURE),
    "BALANCES": RowLabel("balance", SURE),
    "TOTALS": RowLabel("total", LIKELY),
    "CARRIES": RowLabel("balance", LIKELY),
    "TAXES": RowLabel("tax", WEAK),
    "RESULTS": RowLabel("result", WEAK),
    "ADJUSTMENTS": RowLabel("adjustment", NO_WEIGHT),
    "BREAKDOWNS": RowLabel("breakdown", NO_WEIGHT),
}
_TOTAL_OR_BALANCE = "|".join(
    pattern(topic) for topic, label in _TOPICS.items() if label.kind in ("total", "balance")
)
_CACHED_LABELS = 50_000
_ACCENTED = {
    "a": "[aàâä]",
    "c": "[cç]",
    "e": "[eèéêë]",
    "i": "[iìîï]",
    "o": "[oòôö]",
    "u": "[uùûü]",
}


@lru_cache(maxsize=_CACHED_LABELS)
def read_label(text: str) -> RowLabel | None:
    """What a cell's text says of its row, if it starts or ends with the words of a label."""
    if len(text) > MAX_LABEL_LENGTH:
        return None
    text = " ".join(fold(text).split())
    bare = re.sub(r"^(?:[^a-z]|[a-z][.)] )*", "", text)  # "+ 19 % MwSt", "a) Total"
    if label := _read_opening(bare):
        return label
    if re.match(r"\*+ ", text):  # SAP marks the levels of its totals so
        return RowLabel("total", WEAK)
    return _read_ending(bare)


def _read_opening(text: str) -> RowLabel | None:
    """The label that a folded text starts with. It weighs less if other words follow."""
    after_first_word = text.partition(" ")[2]
    if _opening("TAXES").match(after_first_word) and _opening("ADJUSTMENTS").match(text):
        return RowLabel("tax", WEAK)  # "plus VAT", "zzgl. MwSt"
    if not (topics := [topic for topic in _TOPICS if _opening(topic).match(text)]):
        return None
    ends = _possible_ends(text)
    for topic in topics:
        if any(_opening(topic).fullmatch(text, 0, end) for end in ends):
            return _TOPICS[topic]
    if topics[0] == "BALANCES" and mentions(text, "OPENINGS"):
        return RowLabel("balance", LIKELY)  # "Balance of last bill"
    label = _TOPICS[topics[0]]
    return label._replace(weight=min(label.weight, WEAK))


def _possible_ends(text: str) -> list[int]:
    """Where a label may end in the text, if only a date, a currency or "incl. VAT" follows it."""
    ends = [len(text)]
    for word in reversed(list(re.finditer("[a-z]+", text))):
        ends.append(word.end())
        if not _qualifier().fullmatch(word[0]):
            break
    return ends


def _read_ending(text: str) -> RowLabel | None:
    """The label that a folded text ends with: "North Total", "Bank balance", "in EUR"."""
    last_word = re.sub(r"[^a-z]*$", "", text).rpartition(" ")[2].lstrip("(")
    if any(_opening(topic).fullmatch(last_word) for topic in ("SURE_TOTALS", "TOTALS")):
        return RowLabel("total", WEAK)
    if _ending("BALANCES").search(last_word):  # also within a word: "Eindsaldo"
        return RowLabel("balance", WEAK)
    if _conversion().fullmatch(text) or _opening("NET_OR_GROSS").fullmatch(last_word):
        return RowLabel("result", WEAK)
    return None


def is_label(text: str, *kinds: Literal["total", "balance"]) -> bool:
    """Whether the text is the label of a total or a balance, however weak."""
    if not _total_or_balance().search(fold(text)):
        return False  # most tables never need the other patterns, which are slow to compile
    label = read_label(text)
    return label is not None and label.kind in kinds


def is_wording(text: str | None) -> bool:
    """Whether a cell holds more than dashes or dots, which exports put where nothing applies."""
    return bool(text and text.strip("-–—._* "))


def may_be_label(text: pl.Expr) -> pl.Expr:
    """Whether each cell has the words of a total or a balance. It is quick enough for millions."""
    return text.str.contains(_unfolded_total_or_balance())


def mentions(text: str, topic: str) -> bool:
    """Whether the text holds a word of this topic of the vocabulary, in any language."""
    return bool(re.search(pattern(topic), fold(text)))


@cache
def _total_or_balance() -> re.Pattern[str]:
    return re.compile(_TOTAL_OR_BALANCE)


@cache
def _unfolded_total_or_balance() -> str:
    """The pattern in any case and with any accents, since folding every cell would be slow."""
    token = r"\\.|\[[^\]]*\]|."  # an escape or a class stays as it is
    return "(?i)" + re.sub(
        token, lambda found: _ACCENTED.get(found[0], found[0]), _TOTAL_OR_BALANCE
    )


@cache
def _conversion() -> re.Pattern[str]:
    """The label of a total's value in another currency."""
    return re.compile(f"{pattern('IN_CURRENCY')} [tkm]?(?:{CODES.lower()}|euros?)")


@cache
def _opening(topic: str) -> re.Pattern[str]:
    return re.compile(rf"{pattern(topic)}(?![a-z])")


@cache
def _ending(topic: str) -> re.Pattern[str]:
    return re.compile(f"{pattern(topic)}$")


@cache
def _qualifier() -> re.Pattern[str]:
    return re.compile(f"{pattern('QUALIFIERS')}|{CODES.lower()}|euros?|s?frs?|{MONTH}")
