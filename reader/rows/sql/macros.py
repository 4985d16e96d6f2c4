"""The functions that the engine gets beside DuckDB's own, or in their place.

A macro cannot be overloaded for decimals, so each asks for its argument's type, which DuckDB
settles before the query runs.
"""

from reader.language.folding import LETTERS, MARKS
from reader.rows.sql.task import literal
from reader.rows.thresholds import SIGNIFICANT_DIGITS

# A float that stands for 2.025 may be slightly less. That noise is at most:
_RELATIVE_NOISE = 2e-15  # of the float itself,
_NOISE_OF_A_PLACE = 1e-8  # and, after a subtraction, this share of the last place that is kept,
_MOST_OF_A_PLACE = 1e-4  # but never more than this share of that place.
_FEWEST_SETTLED_DECIMALS = 4

_FLOAT = "try_cast(x AS DOUBLE)"
_FORMS = MARKS | LETTERS | {old.upper(): plain for old, plain in LETTERS.items()}
_SHORT = {old: plain for old, plain in _FORMS.items() if len(old) == len(plain) == 1}
_LONG = {old: plain for old, plain in _FORMS.items() if len(old) == 1 < len(plain)}
UNFOLDED = _SHORT | _LONG
"""The characters that the row tools fold and DuckDB's collation does not, with their plain form."""


def _only_for(type: str, value: str) -> str:
    """The SQL that gives `value` for an `x` of this type, and any other `x` as it is."""
    return f"CASE WHEN typeof(x) = '{type}' THEN cast_to_type({value}, x) ELSE x END"


def _plain_text() -> str:
    """The SQL that gives `x` with each of `UNFOLDED` in its plain form."""
    olds, plains = literal("".join(_SHORT)), literal("".join(_SHORT.values()))
    text = f"translate(x::VARCHAR, {olds}, {plains})"
    for old, plain in _LONG.items():
        text = f"replace({text}, '{old}', '{plain}')"
    return text


def _rounding(name: str) -> str:
    """A function that rounds to so many places, and takes a float for the number it stands for."""
    return (
        f'{name}(x) AS system.main.{name}(_outward(+x, 0)), (x, "precision") AS '
        f'system.main.{name}(_outward(+x, "precision"), "precision")'
    )


_WHOLE_DIGITS = f"try_cast(system.main.ceil(log10(nullif(abs({_FLOAT}), 0))) AS INT)"
_DECIMALS = f"greatest({SIGNIFICANT_DIGITS} - {_WHOLE_DIGITS}, {_FEWEST_SETTLED_DECIMALS})"
_MACROS = [
    "ends_with(text, part) AS starts_with(reverse(text), reverse(part))",
    # DuckDB turns a simple pattern into a comparison, and then folds the text but not the pattern.
    r"""regexp_matches(text VARCHAR, pattern VARCHAR) AS CASE
            WHEN system.main.regexp_matches(pattern COLLATE c, '^[\pL\pN ]+$')
            THEN contains(text, pattern)
            ELSE system.main.regexp_matches(text COLLATE c, pattern) END,
        (text VARCHAR, pattern VARCHAR, options)
            AS system.main.regexp_matches(text COLLATE c, pattern, options)""",
    """regexp_full_match(text VARCHAR, pattern VARCHAR)
            AS system.main.regexp_full_match(text COLLATE c, pattern),
        (text VARCHAR, pattern VARCHAR, options)
            AS system.main.regexp_full_match(text COLLATE c, pattern, options)""",
    f"_plain(x) AS {_only_for('VARCHAR', _plain_text())}",
    f"""_noise(x, places) AS least({_MOST_OF_A_PLACE} * 0.1 ^ places,
        abs(x) * {_RELATIVE_NOISE} + {_NOISE_OF_A_PLACE} * 0.1 ^ places)""",
    "_outward(x, places) AS "
    + _only_for("DOUBLE", f"{_FLOAT} + sign({_FLOAT}) * _noise({_FLOAT}, places)"),
    "_toward(x, way) AS " + _only_for("DOUBLE", f"{_FLOAT} + way * _noise({_FLOAT}, 0)"),
    "_settled(x) AS " + _only_for("DOUBLE", f"system.main.round({_FLOAT}, {_DECIMALS})"),
    # `from_json` is the one function that makes a type from its name.
    r"""_narrowed(x) AS cast_to_type(x, from_json('null', to_json(
        regexp_replace(typeof(x), '^DECIMAL\((29|3\d),(\d)\)$', 'DECIMAL(28,\2)'))))""",
    *map(_rounding, ("round", "trunc")),
    "floor(x) AS system.main.floor(_toward(+x, 1))",
    "ceil(x) AS system.main.ceil(_toward(+x, -1))",
    "ceiling(x) AS ceil(x)",
]
MACROS = "".join(f"CREATE MACRO {macro};" for macro in _MACROS)
