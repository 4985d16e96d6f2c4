"""Writes a Word body, so that embedded text is read by the same rules as all other."""

import re
from collections.abc import Mapping

from lxml import etree  # type: ignore[import-untyped]

from reader.formats.word.markup import Element, W
from reader.pages.markers import OURS, RAISED

_NOT_XML = re.compile(rf"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff{OURS}{RAISED}]")


def add(parent: Element, *path: str, **attributes: str) -> Element:
    for step in path:
        parent = etree.SubElement(parent, W + step)
    for name, text in attributes.items():
        parent.set(W + name, _NOT_XML.sub("", text))
    return parent


class Writer:
    def __init__(self) -> None:
        self.body = self.container = add(etree.Element(W + "document"), "body")
        self.paragraph: Element = None
        self.level = 0  # of the next paragraph, if it is a heading

    def text(self, text: str, look: Mapping[str, str] | None = None) -> None:
        """`look` has Word's names and values for the properties of a run."""
        add(self._run(look or {}), "t").text = _NOT_XML.sub("", text)

    def picture(self, described: str, look: Mapping[str, str]) -> None:
        drawing = add(self._run(look), "pict")
        etree.SubElement(drawing, "imagedata", alt=_NOT_XML.sub("", described))

    def end_paragraph(self) -> None:
        self.paragraph = None

    def _run(self, look: Mapping[str, str]) -> Element:
        if self.paragraph is None:
            self.paragraph = add(self.container, "p")
            if self.level:
                add(self.paragraph, "pPr", "outlineLvl", val=str(self.level - 1))
        run = add(self.paragraph, "r")
        properties = add(run, "rPr")
        for name, setting in look.items():
            add(properties, name, **{"fill" if name == "shd" else "val": setting})
        return run
