"""A form's fields: their values, and making page text of those that are displayed as text."""

from collections.abc import Collection
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from reader.formats.pdf.source.file import read_string

COMB = 1 << 24  # the flag of a text field that has a box for each letter

_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_BUTTONS = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_TYPED = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX)
_NO_FORM = -1  # the kind of a widget whose form was dropped, as merging PDFs often does


class FormField(NamedTuple):
    name: str
    value: str  # empty if it is not filled in
    is_text: bool  # it is displayed as running text, unlike a button or a list


def read_field(pdf: Any, widget: Any) -> FormField:
    form = pdf.formenv.raw if pdf.formenv else None
    name = (
        read_string(raw.FPDFAnnot_GetFormFieldAlternateName, form, widget)
        or read_string(raw.FPDFAnnot_GetFormFieldName, form, widget)
        or read_entry(widget, b"T")
    )
    value = read_string(raw.FPDFAnnot_GetFormFieldValue, form, widget) or read_entry(widget, b"V")
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    if kind == _NO_FORM and (state := read_entry(widget, b"AS")):  # only buttons have a state
        return FormField(name or "chosen", "" if state == "Off" else state, is_text=False)
    if kind in _BUTTONS:
        return FormField(name, _button_value(form, widget, kind, value), is_text=False)
    if kind in _CHOICES:
        value = ", ".join(_chosen_labels(form, widget)) or value
    is_comb = kind != _NO_FORM and raw.FPDFAnnot_GetFormFieldFlags(form, widget) & COMB
    is_text = kind in (*_TYPED, _NO_FORM) and not is_comb and bool(value) and _draws_text(widget)
    return FormField(name, value, is_text)


def read_entry(annotation: Any, key: bytes) -> str:
    return read_string(raw.FPDFAnnot_GetStringValue, annotation, key)


def _button_value(form: Any, widget: Any, kind: int, value: str) -> str:
    checked = raw.FPDFAnnot_IsChecked(form, widget)
    if kind == raw.FPDF_FORMFIELD_CHECKBOX:
        return "checked" if checked else "not checked"
    return value if checked else ""


def _chosen_labels(form: Any, widget: Any) -> list[str]:
    options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
    chosen = (n for n in options if raw.FPDFAnnot_IsOptionSelected(form, widget, n))
    return [read_string(raw.FPDFAnnot_GetOptionLabel, form, widget, n) for n in chosen]


def _draws_text(widget: Any) -> bool:
    """Whether the widget's appearance holds text. Some programs store a value, and draw nothing."""
    count = raw.FPDFAnnot_GetObjectCount(widget)
    drawn = (raw.FPDFAnnot_GetObject(widget, index) for index in range(count))
    return any(raw.FPDFPageObj_GetType(item) == raw.FPDF_PAGEOBJ_TEXT for item in drawn)


def flatten(pdf: Any, index: int, kept: Collection[int]) -> bool:
    """Makes these annotations a part of the page, drops the others, and tells whether it could.

    The change is made in memory, and shows when the page is next opened.
    """
    with closing(pdf[index]) as page:
        for at in range(raw.FPDFPage_GetAnnotCount(page.raw)):
            if at not in kept:
                annotation = raw.FPDFPage_GetAnnot(page.raw, at)
                raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
                raw.FPDFPage_CloseAnnot(annotation)
        return bool(raw.FPDFPage_Flatten(page.raw, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS)
