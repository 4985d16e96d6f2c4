"""An equation on one line (22.1). Run together, the figures of a half would read as twelve."""

from reader.formats.word.markup import MATH, NOT_TEXT, Element, W
from reader.formats.word.symbols import raised

_FORMS = {
    "f": "{num}/{den}",
    "sSup": "{e}{sup}",
    "sSub": "{e}{sub}",
    "sSubSup": "{e}{sub}{sup}",
    "sPre": "{sub}{sup}{e}",
    "rad": "{deg}√{e}",
    "nary": "{chr}{sub}{sup} {e}",
    "func": "{fName} {e}",
    "limLow": "{e}_{lim}",
    "limUpp": "{e}^{lim}",
}
_PARTS = ("num", "den", "e", "sub", "sup", "deg", "fName", "lim")
_BETWEEN = {"m": "; ", "mr": ", ", "eqArr": "; ", "oMathPara": "; "}


def equation(element: Element) -> str:
    """An equation, or a part of one, as it would be typed."""
    if element.tag in (MATH + "t", W + "t"):
        return element.text or ""
    kind = str(element.tag).removeprefix(MATH)

    def sign(name: str, usual: str) -> str:
        found = element.find(f"{MATH}{kind}Pr/{MATH}{name}")
        return usual if found is None else str(found.get(MATH + "val", ""))

    if kind in _FORMS:
        parts = {name: _operand(name, element.find(MATH + name)) for name in _PARTS}
        text = _FORMS[kind].format(chr=sign("chr", "∫"), **parts)
        # Or three and a half would read as thirty-one halves.
        return f"({text})" if kind == "f" and _has_neighbour(element) else text
    texts = [text for part in element if part.tag not in NOT_TEXT and (text := equation(part))]
    if kind == "d":
        return sign("begChr", "(") + sign("sepChr", "|").join(texts) + sign("endChr", ")")
    return _BETWEEN.get(kind, "").join(texts)


def _has_neighbour(element: Element) -> bool:
    """Whether a letter or a figure touches the element."""
    before, after = (
        "" if other is None else "".join(other.itertext())
        for other in (element.getprevious(), element.getnext())
    )
    return before[-1:].isalnum() or after[:1].isalnum()


def _operand(name: str, element: Element) -> str:
    """One part of a fraction, a power or the like, in brackets unless it is a single term."""
    if element is None or not (text := equation(element)):
        return ""
    if name == "deg":
        return raised(text)
    bracketed = text[0] == "(" and text.find(")") == len(text) - 1
    unsigned = text.lstrip("-−") if name == "sup" else text
    bare = bracketed or unsigned.replace(".", "").isalnum()
    return {"sup": "^", "sub": "_"}.get(name, "") + (text if bare else f"({text})")
