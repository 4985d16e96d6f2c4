"""`where` and `having` as they arrive, checked for their shape. No table is needed yet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from reader.errors import ReaderError
from reader.phrases import quoted
from reader.rows.query.shapes import as_list, checked

MAX_DEPTH = 8
MAX_CONDITIONS = 200
MAX_VALUES = 10_000

ORDERINGS = ("lt", "le", "gt", "ge")
TEXT_OPS = ("contains", "starts_with", "ends_with", "matches")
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
class Comparison:
    column: str
    op: str
    values: tuple[object, ...] = ()
    value_column: str | None = None

    def __str__(self) -> str:
        values = self.values[0] if len(self.values) == 1 else list(self.values[:20])
        right = self.value_column or (quoted(values) if self.op not in EMPTINESS else "")
        return f"{self.column} {self.op} {right}".strip()


@dataclass(frozen=True)
class Group:
    join: str  # "any" or "all"
    conditions: tuple["Condition", ...]

    def __str__(self) -> str:
        shown = [str(condition) for condition in self.conditions[:4]]
        shown += ["…"] * (len(self.conditions) > 4)
        return f"({(' or ' if self.join == 'any' else ' and ').join(shown)})"


Condition = Comparison | Group


def read_conditions(raw: object, argument: str) -> list[Condition]:
    conditions = _read_list(raw, argument, 1)
    if sum(1 for _ in comparisons(conditions)) > MAX_CONDITIONS:
        raise _too_many(argument)
    return conditions


def comparisons(conditions: Sequence[Condition]) -> Iterator[Comparison]:
    for condition in conditions:
        if isinstance(condition, Group):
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
    item = checked(raw, KEYS, f"A condition in {argument}", EXAMPLE)
    given = [key for key, value in item.items() if value is not None]
    for join in ("any", "all"):
        if join in given and (item[join] or len(given) == 1):
            if len(given) > 1 or not item[join]:
                raise ReaderError(
                    f'{argument}: "{join}" stands alone in its object and lists conditions: '
                    f'{{"{join}": [{EXAMPLE}, ...]}}.'
                )
            return Group(join, tuple(_read_list(item[join], argument, depth + 1)))
    return _comparison(item, argument)


def _comparison(item: Mapping[str, object], argument: str) -> Comparison:
    if not isinstance(item.get("column"), str | int):
        raise ReaderError(f'A condition in {argument} needs one "column", as in {EXAMPLE}.')
    name, value, other = str(item["column"]), item.get("value"), item.get("value_column")
    op = "_".join(str(item.get("op") or "eq").lower().split())
    op = SYNONYMS.get(op, op)
    if op not in OPS:
        raise ReaderError(f"{argument}: no op {quoted(item['op'])}. Use one of: {' '.join(OPS)}.")
    subject = f"{argument}: {op} on {quoted(name)}"
    if other not in (None, ""):
        if value is not None or not isinstance(other, str | int):
            raise ReaderError(f'{subject} takes either a "value" or one "value_column".')
        if op not in ("eq", "ne", *ORDERINGS, *TEXT_OPS[:3]):
            raise ReaderError(f'{subject} takes no "value_column". Use eq ne lt le gt ge.')
        return Comparison(name, op, value_column=str(other))
    if op in EMPTINESS:
        if value not in (None, "", True, []):
            raise ReaderError(
                f'{subject} takes no "value". Its opposite is the other of is_empty and not_empty.'
            )
        return Comparison(name, op)
    if "value" not in item:
        raise ReaderError(f'{subject} needs a "value". For empty cells, use op is_empty.')
    if value in (None, "") and op in ("eq", "ne"):
        return Comparison(name, "is_empty" if op == "eq" else "not_empty")
    return Comparison(name, op, _values(value, op, subject))


def _values(value: object, op: str, subject: str) -> tuple[object, ...]:
    values = as_list(value)
    if len(values) > MAX_VALUES:
        raise ReaderError(f"{subject} has more than {MAX_VALUES:,} values. Use a lookup.")
    if op in TEXT_OPS and len(values) > MAX_CONDITIONS:
        raise ReaderError(f"{subject} has more than {MAX_CONDITIONS} values. Use fewer, or `in`.")
    if any(isinstance(one, list | tuple | Mapping) for one in values):
        raise ReaderError(f"{subject} takes plain values or a list of them, not {quoted(value)}.")
    blank = any(one in (None, "") for one in values)
    if op == "between" and (len(values) != 2 or blank):
        raise ReaderError(
            f"{subject} takes a list of two values, [low, high]. For one, use ge or le."
        )
    if op in ORDERINGS and (len(values) != 1 or blank):
        raise ReaderError(f"{subject} takes one value, not {quoted(value)}.")
    if op in TEXT_OPS and (not values or blank):
        raise ReaderError(f"{subject} needs some text. For filled cells, use op not_empty.")
    return tuple(values)
