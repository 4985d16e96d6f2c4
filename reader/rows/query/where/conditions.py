"""`where` and `having` as they arrive, checked for their shape. No table is needed yet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from reader.coercion import as_list, as_object
from reader.errors import ReaderError
from reader.phrases import quoted
from reader.rows.thresholds import LISTED_CONDITION_VALUES, LISTED_GROUPS

MAX_DEPTH = 8
MAX_CONDITIONS = 200
MAX_VALUES = 10_000

ORDERINGS = ("lt", "le", "gt", "ge")
LITERAL_TEXT_OPS = ("contains", "starts_with", "ends_with")
TEXT_OPS = (*LITERAL_TEXT_OPS, "matches")
EMPTINESS = ("is_empty", "not_empty")
OPS = ("eq", "ne", *ORDERINGS, "between", "in", "not_in", *TEXT_OPS, *EMPTINESS)
SYNONYMS = {
    **dict.fromkeys(("=", "==", "equals", "equal", "is"), "eq"),
    **dict.fromkeys(("!=", "<>", "neq", "not_equals", "not_equal", "is_not"), "ne"),
    **dict.fromkeys(("<", "less_than", "before"), "lt"),
    **dict.fromkeys((">", "greater_than", "after"), "gt"),
    **dict.fromkeys(("is_null", "empty"), "is_empty"),
    **dict.fromkeys(("not_null", "is_not_null", "is_not_empty"), "not_empty"),
    **{"<=": "le", "lte": "le", ">=": "ge", "gte": "ge", "nin": "not_in", "regex": "matches"},
    **{"startswith": "starts_with", "endswith": "ends_with"},
}
KEYS = ("column", "op", "value", "value_column", "any", "all")
EXAMPLE = '{"column": "Stock", "op": "lt", "value": 10}'


@dataclass(frozen=True)
class ColumnCondition:
    """A test of one column, against values or against another column."""

    column: str
    op: str
    values: tuple[object, ...] = ()
    value_column: str | None = None

    def __str__(self) -> str:
        if self.value_column:
            right = self.value_column
        elif self.op in EMPTINESS:
            right = ""
        elif len(self.values) == 1:
            right = quoted(self.values[0])
        else:
            right = quoted(list(self.values[:LISTED_CONDITION_VALUES]))
        return f"{self.column} {self.op} {right}".strip()


@dataclass(frozen=True)
class ConditionGroup:
    join: str  # "any" or "all"
    conditions: tuple["Condition", ...]

    def __str__(self) -> str:
        shown = [str(condition) for condition in self.conditions[:LISTED_GROUPS]]
        if len(self.conditions) > LISTED_GROUPS:
            shown.append("…")
        return f"({(' or ' if self.join == 'any' else ' and ').join(shown)})"


Condition = ColumnCondition | ConditionGroup


def read_conditions(raw: object, argument: str) -> list[Condition]:
    conditions = _read_list(raw, argument, 1)
    if sum(1 for _ in comparisons(conditions)) > MAX_CONDITIONS:
        raise _too_many(argument)
    return conditions


def comparisons(conditions: Sequence[Condition]) -> Iterator[ColumnCondition]:
    """Every test of a column among the conditions, however deeply it is nested."""
    for condition in conditions:
        if isinstance(condition, ConditionGroup):
            yield from comparisons(condition.conditions)
        else:
            yield condition


def _too_many(argument: str) -> ReaderError:
    return ReaderError(
        f"{argument} has more than {MAX_CONDITIONS} conditions. Give many values to one `in`."
    )


def _read_list(raw: object, argument: str, depth: int) -> list[Condition]:
    if depth > MAX_DEPTH:
        raise ReaderError(f"{argument} nests more than {MAX_DEPTH} levels deep. Flatten it.")
    items = as_list(raw)
    if len(items) > MAX_CONDITIONS:
        raise _too_many(argument)
    return [_read(item, argument, depth) for item in items]


def _read(raw: object, argument: str, depth: int) -> Condition:
    item = as_object(raw, KEYS, f"A condition in {argument}", EXAMPLE)
    given = [key for key, value in item.items() if value is not None]
    for join in ("any", "all"):
        if join in given and (item[join] or len(given) == 1):
            if len(given) > 1 or not item[join]:
                raise ReaderError(
                    f'{argument}: "{join}" stands alone in its object and lists conditions: '
                    f'{{"{join}": [{EXAMPLE}, ...]}}.'
                )
            return ConditionGroup(join, tuple(_read_list(item[join], argument, depth + 1)))
    return _comparison(item, argument)


def _comparison(item: Mapping[str, object], argument: str) -> ColumnCondition:
    if not isinstance(item.get("column"), str | int):
        raise ReaderError(f'A condition in {argument} needs one "column", as in {EXAMPLE}.')
    name, op, value = str(item["column"]), _read_op(item.get("op"), argument), item.get("value")
    subject = f"{argument}: {op} on {quoted(name)}"
    if item.get("value_column") not in (None, ""):
        return ColumnCondition(name, op, value_column=_value_column(item, op, subject))
    if op in EMPTINESS:
        if value not in (None, "", True, []):
            raise ReaderError(
                f'{subject} takes no "value". Its opposite is the other of is_empty and not_empty.'
            )
        return ColumnCondition(name, op)
    if "value" not in item:
        raise ReaderError(f'{subject} needs a "value". For empty cells, use op is_empty.')
    if value in (None, "") and op in ("eq", "ne"):
        return ColumnCondition(name, "is_empty" if op == "eq" else "not_empty")
    values = _plain_values(value, op, subject)
    _check_count(values, value, op, subject)
    return ColumnCondition(name, op, values)


def _read_op(raw: object, argument: str) -> str:
    written = "_".join(str(raw or "eq").lower().split())
    if (op := SYNONYMS.get(written, written)) not in OPS:
        raise ReaderError(f"{argument}: no op {quoted(raw)}. Use one of: {' '.join(OPS)}.")
    return op


def _value_column(item: Mapping[str, object], op: str, subject: str) -> str:
    name = item["value_column"]
    if item.get("value") is not None or not isinstance(name, str | int):
        raise ReaderError(f'{subject} takes either a "value" or one "value_column".')
    if op not in ("eq", "ne", *ORDERINGS, *LITERAL_TEXT_OPS):
        raise ReaderError(f'{subject} takes no "value_column". Use eq ne lt le gt ge.')
    return str(name)


def _plain_values(value: object, op: str, subject: str) -> tuple[object, ...]:
    values = as_list(value)
    if len(values) > MAX_VALUES:
        raise ReaderError(f"{subject} has more than {MAX_VALUES:,} values. Use a lookup.")
    if op in TEXT_OPS and len(values) > MAX_CONDITIONS:
        raise ReaderError(f"{subject} has more than {MAX_CONDITIONS} values. Use fewer, or `in`.")
    if any(isinstance(one, list | tuple | Mapping) for one in values):
        raise ReaderError(f"{subject} takes plain values or a list of them, not {quoted(value)}.")
    return tuple(values)


def _check_count(values: Sequence[object], value: object, op: str, subject: str) -> None:
    """Raises unless the op has as many values as it takes, none blank. `value` is as written."""
    blank = any(one in (None, "") for one in values)
    if op == "between" and (len(values) != 2 or blank):
        raise ReaderError(
            f"{subject} takes a list of two values, [low, high]. For one, use ge or le."
        )
    if op in ORDERINGS and (len(values) != 1 or blank):
        raise ReaderError(f"{subject} takes one value, not {quoted(value)}.")
    if op in TEXT_OPS and (not values or blank):
        raise ReaderError(f"{subject} needs some text. For filled cells, use op not_empty.")
