"""Many questions to pdfium at once.

A checked call costs several times the work behind it, and a page needs thousands. So each question
is put for many characters or objects, to an unchecked function that fills one buffer. The answers
come as arrays, in which a value costs nothing until it is read.
"""

import ctypes
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any

AT_ONCE = 512
SLOT = 32  # bytes for one answer: four values, or a matrix
VALUE = 8  # bytes from one value of an answer to the next, where each has its own pointer
NAME = 3 * SLOT  # bytes for a font's name

# A worker runs one task at a time, so one buffer serves.
_answers = ctypes.create_string_buffer(AT_ONCE * NAME)
_bytes = memoryview(_answers).cast("B")
# By the place of the argument, then by item.
_slots = [[ctypes.byref(_answers, SLOT * n + VALUE * k) for n in range(AT_ONCE)] for k in range(4)]
_name_slots = [ctypes.byref(_answers, NAME * n) for n in range(AT_ONCE)]

Column = Sequence[Any]  # one field of each item's answer


def unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """pdfium's function, without ctypes' check of its arguments."""
    bare: Any = ctypes.cast(function, ctypes.PYFUNCTYPE(result))
    bare.argtypes = None
    return bare


def handles(addresses: Iterable[int | None]) -> Iterator[Any]:
    """The addresses as unchecked functions take them: a bare number would be cut to 32 bits."""
    return map(ctypes.c_void_p.from_param, addresses)


def ask(
    function: Any, owner: Any, items: Sequence[Any], kind: str, fields: Iterable[int]
) -> list[Column]:
    """Has a function fill a structure for each item, and gives a column for each of its `fields`.

    `owner` is the function's first argument, if one comes before the item. `kind` is the type of
    the fields: "f" for float, "d" for double, "I" for unsigned.
    """
    answers = _answers_of(function, owner, items, kind, pointers=1)
    step = SLOT // answers.itemsize
    return [answers[field::step] for field in fields]


def ask_each(
    function: Any, owner: Any, items: Sequence[Any], kind: str, count: int
) -> list[Column]:
    """Like `ask`, for a function that takes a pointer for each of its `count` values."""
    answers = _answers_of(function, owner, items, kind, pointers=count)
    step, apart = SLOT // answers.itemsize, VALUE // answers.itemsize
    return [answers[field::step] for field in range(0, apart * count, apart)]


def _answers_of(
    function: Any, owner: Any, items: Sequence[Any], kind: str, pointers: int
) -> "array[Any]":
    """The slots that the function fills for the items, one after the other."""
    answers = array(kind)
    first = () if owner is None else (repeat(owner),)
    for start in range(0, len(items), AT_ONCE):
        results = list(map(function, *first, items[start : start + AT_ONCE], *_slots[:pointers]))
        answers.frombytes(_bytes[: len(results) * SLOT])
    return answers


def ask_names(function: Any, owner: Any, items: Sequence[Any]) -> list[bytes]:
    """The name that the function gives each item; empty for one that is too long."""
    found = []
    for start in range(0, len(items), AT_ONCE):
        some = items[start : start + AT_ONCE]
        lengths = list(map(function, repeat(owner), some, _name_slots, repeat(NAME), repeat(None)))
        names = bytes(_bytes[: len(some) * NAME])
        found += [
            names[at : at + length] if length <= NAME else b""
            for at, length in zip(range(0, len(names), NAME), lengths, strict=True)
        ]
    return found
