"""Many questions to pdfium at once.

A checked call costs several times the work behind it, and a page needs hundreds. So each question
is put for many characters or objects, to an unchecked function that fills one buffer.
"""

import ctypes
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

AT_ONCE = 512
SLOT = 96  # bytes for one answer; the longest is a font's name
VALUE = 8  # bytes from one value of an answer to the next, where each has its own pointer

# A worker runs one task at a time, so one buffer serves.
_answers = ctypes.create_string_buffer(AT_ONCE * SLOT)
_bytes = memoryview(_answers).cast("B")
_views: dict[str, Any] = {"f": _bytes.cast("f"), "d": _bytes.cast("d"), "I": _bytes.cast("I")}
# By the place of the argument, then by item.
_slots = [[ctypes.byref(_answers, SLOT * n + VALUE * k) for n in range(AT_ONCE)] for k in range(4)]


def unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """pdfium's function, without ctypes' check of its arguments."""
    bare: Any = ctypes.cast(function, ctypes.PYFUNCTYPE(result))
    bare.argtypes = None
    return bare


def handles(addresses: Iterable[int | None]) -> list[Any]:
    """The addresses as unchecked functions take them: a bare number would be cut to 32 bits."""
    return list(map(ctypes.c_void_p.from_param, addresses))


def ask(
    function: Any, owner: Any, items: Sequence[Any], kind: str, fields: Sequence[int]
) -> list[list[Any]]:
    """Has a function fill a structure for each item, and gives a list for each of its `fields`.

    `owner` is the function's first argument, if one comes before the item. `kind` is the type of
    the fields: "f" for float, "d" for double, "I" for unsigned.
    """
    return _ask(function, owner, items, _views[kind], fields, 1)


def ask_each(function: Any, owner: Any, items: Sequence[Any], kind: str, count: int) -> list[Any]:
    """Like `ask`, for a function that takes a pointer for each of its `count` values."""
    view = _views[kind]
    apart = VALUE // view.itemsize
    return _ask(function, owner, items, view, range(0, apart * count, apart), count)


def _ask(
    function: Any, owner: Any, items: Sequence[Any], view: Any, fields: Sequence[int], pointers: int
) -> list[list[Any]]:
    if not items:
        return [[] for _ in fields]
    step = SLOT // view.itemsize
    given = (items,) if owner is None else (repeat(owner), items)
    end = len(list(map(function, *given, *_slots[:pointers]))) * step
    columns = [view[field:end:step].tolist() for field in fields]
    for start in range(AT_ONCE, len(items), AT_ONCE):
        more = _ask(function, owner, items[start : start + AT_ONCE], view, fields, pointers)
        for column, values in zip(columns, more, strict=True):
            column += values
    return columns


def ask_names(function: Any, owner: Any, items: Sequence[Any]) -> list[bytes]:
    """The name that the function gives each item; empty for one that is too long."""
    found = []
    for start in range(0, len(items), AT_ONCE):
        some = items[start : start + AT_ONCE]
        lengths = list(map(function, repeat(owner), some, _slots[0], repeat(SLOT), repeat(None)))
        names = bytes(_bytes[: len(some) * SLOT])
        found += [
            names[at : at + length] if length <= SLOT else b""
            for at, length in zip(range(0, len(names), SLOT), lengths, strict=True)
        ]
    return found
