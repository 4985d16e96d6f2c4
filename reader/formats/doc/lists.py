"""The lists of a `.doc` file. Paragraphs name a use of a list, which may change its definition."""

from collections.abc import Iterator
from typing import NamedTuple

from reader.formats.doc.binary import DocFile, DocPart, number, sized_text
from reader.formats.word.lists import LEVELS
from reader.formats.word.translation.writer import NumberStyle, Writer

# The records' sizes in bytes, each with the places of its fields. The first two open with a key.
_KEY_SIZE = 4
_DEFINITION_SIZE, _IS_SIMPLE_AT = 28, 26
_USE_SIZE, _CHANGE_COUNT_AT = 16, 12
_CHANGE_SIZE, _CHANGE_FLAGS_AT = 8, 4
_LEVEL_SIZE, _FORM_AT, _LEVEL_FLAGS_AT, _PROPERTY_SIZES_AT = 28, 4, 5, 24

_DEPTH, _SETS_START, _SETS_STYLE = 0x0F, 0x10, 0x20  # in a change's flags
_IS_LEGAL = 0x04  # in a level's

_FORMS = {1: "upperRoman", 2: "lowerRoman", 3: "upperLetter", 4: "lowerLetter", 5: "ordinal"}
_FORMS |= {6: "cardinalText", 7: "ordinalText", 22: "decimalZero", 23: "bullet", 255: "none"}


class _ListChanges(NamedTuple):
    """What one use of a list changes in it, by depth."""

    starts: dict[int, int]
    styles: dict[int, NumberStyle]


def lists_in_use(file: DocFile, writer: Writer) -> Iterator[str]:
    """The writer's list for each use of a list. Uses with the same styles count together."""
    defined = dict(_definitions(file.part(DocPart.LISTS, and_after=True)))
    shared = {key: writer.new_list(levels) for key, levels in defined.items()}
    for key, changes in _uses(file.part(DocPart.LIST_USES)):
        if key in shared and not changes.styles:
            name = shared[key]
        else:
            levels = dict(enumerate(defined.get(key, []))) | changes.styles
            name = writer.new_list(list(levels.values()))
        yield writer.restarted(name, changes.starts)


def _records(data: bytes, count_size: int, size: int) -> tuple[list[bytes], int]:
    """The records of this size that follow their count, and where they end."""
    end = min(count_size + size * number(data, 0, count_size), len(data))
    return [data[at : at + size] for at in range(count_size, end, size)], end


def _definitions(data: bytes) -> Iterator[tuple[bytes, list[NumberStyle]]]:
    """Each list's key and levels. The levels of all follow the last record."""
    records, at = _records(data, 2, _DEFINITION_SIZE)
    for record in records:
        levels = []
        for _ in range(1 if record[_IS_SIMPLE_AT] & 1 else LEVELS):
            level, at = _level(data, at)
            levels.append(level)
        yield record[:_KEY_SIZE], levels


def _uses(data: bytes) -> Iterator[tuple[bytes, _ListChanges]]:
    """Each use's list and changes. The changes of all follow the last record."""
    records, at = _records(data, 4, _USE_SIZE)
    for record in records:
        changes = _ListChanges({}, {})
        at += 4  # a position in the text
        for _ in range(record[_CHANGE_COUNT_AT]):
            start, flags = number(data, at, 4), number(data, at + _CHANGE_FLAGS_AT, 1)
            at += _CHANGE_SIZE
            if flags & _SETS_STYLE:
                changes.styles[flags & _DEPTH], at = _level(data, at)
            elif flags & _SETS_START:
                changes.starts[flags & _DEPTH] = start
        yield record[:_KEY_SIZE], changes


def _level(data: bytes, at: int) -> tuple[NumberStyle, int]:
    """A level, and where it ends. In its pattern, the characters 0 to 8 stand for the counts."""
    record = data[at : at + _LEVEL_SIZE]
    properties_size = record[_PROPERTY_SIZES_AT] + record[_PROPERTY_SIZES_AT + 1]
    written, end = sized_text(data, at + _LEVEL_SIZE + properties_size)
    form = _FORMS.get(record[_FORM_AT], "decimal")
    pattern = written.translate({depth: f"%{depth + 1}" for depth in range(LEVELS)})
    start, is_legal = number(record, 0, 4), bool(record[_LEVEL_FLAGS_AT] & _IS_LEGAL)
    return NumberStyle(form, "•" if form == "bullet" else pattern, start, is_legal), end
