"""An XFA form keeps its values apart from its pages, which often only ask for another viewer."""

import ctypes
from collections import Counter
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

import pypdfium2.raw as raw

from reader.pages.markers import remark
from reader.phrases import clip

MAX_BYTES = 20_000_000
MAX_DEPTH = 50
OPENING = 200  # bytes of a packet, which hold its first tag
LONGEST_VALUE = 5_000  # characters: more, without a space, is an embedded picture
UNREADABLE = "its XFA values cannot be read. Open it in Adobe Reader, and print it to PDF"


def read_form(pdf: Any, *, filled: bool) -> list[str]:
    """Remarks for the first page. If its fields are `filled`, a static form needs none."""
    kind = raw.FPDF_GetFormType(pdf.raw)
    if kind == raw.FORMTYPE_XFA_FOREGROUND and filled:
        return []
    try:
        form = _parse(pdf)
    except (ParseError, ValueError, LookupError):
        return [remark("Form", UNREADABLE)]
    fields = {field.get("name"): field for field in form.iterfind(".//{*}template//{*}field")}
    values = [
        remark(f"Field {_name(fields.get(name), path)}", _label(fields.get(name), value))
        for data in form.iterfind(".//{*}datasets/{*}data/*")
        for path, name, value in _values(data, [])
    ]
    unread = ", whose own text and layout cannot be read" if kind == raw.FORMTYPE_XFA_FULL else ""
    holds = "its values follow" if values else "no value is filled in"
    return [remark("Form", f"XFA{unread}; {holds}"), *values]


def _parse(pdf: Any) -> Element:
    """The form's XML, under one root. Raises ParseError, or ValueError if it is too large."""
    packets: list[bytes] = []
    size = ctypes.c_ulong()
    for index in range(raw.FPDF_GetXFAPacketCount(pdf.raw)):
        raw.FPDF_GetXFAPacketContent(pdf.raw, index, None, 0, size)
        if size.value + sum(map(len, packets)) > MAX_BYTES:
            raise ValueError
        buffer = ctypes.create_string_buffer(size.value)
        raw.FPDF_GetXFAPacketContent(pdf.raw, index, buffer, size.value, size)
        packets.append(buffer.raw)
    # Some files leave out the packets that open and close the whole.
    form = Element("form")
    try:
        form.append(fromstring(b"".join(packets).strip()))
    except ParseError:
        form.extend(
            fromstring(each.strip()) for each in packets if b"xfa:datasets" in each[:OPENING]
        )
        if not len(form):
            raise
    return form


def _text(element: Element) -> str:
    return " ".join(" ".join(element.itertext()).split())


def _values(element: Element, parents: list[str]) -> Iterator[tuple[str, str, str]]:
    """The path, the name and the value of each filled field. A path numbers rows that repeat."""
    totals, counts = Counter(child.tag for child in element), Counter[str]()
    for child in element:
        name = child.tag.rpartition("}")[2]
        counts[child.tag] += 1
        path = [*parents, f"{name} {counts[child.tag]}" if totals[child.tag] > 1 else name]
        if len(child) and "xhtml" not in child[0].tag and len(path) < MAX_DEPTH:
            yield from _values(child, path)
        elif value := _text(child):
            yield ".".join(path), name, value if " " in value else clip(value, LONGEST_VALUE)


def _name(field: Element | None, path: str) -> str:
    """What a field is called: its caption, or its path; both if it is in a row that repeats."""
    caption = None if field is None else field.find("{*}caption")
    if caption is None or not (wording := clip(_text(caption).rstrip(" :"))):
        return path
    return f"{wording}, {path}" if " " in path else wording


def _label(field: Element | None, value: str) -> str:
    """What a value shows as. A drop-down lists its labels, and beside them what it saves."""
    lists = [] if field is None else field.findall("{*}items")
    if len(lists) != 2:
        return value
    labels, saved = sorted(lists, key=lambda items: items.get("save") == "1")
    return dict(zip(map(_text, saved), map(_text, labels), strict=False)).get(value, value)
