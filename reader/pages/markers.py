"""Our own remarks inside a page's text. Loaders open them with a sign that no file may hold."""

OURS = "\ufdd0"
"""Stands for the `[` of a remark of ours, until `compose` has defused the file's look-alikes."""


def remark(label: str, text: str) -> str:
    """Like `[Hidden: …]`, `[Struck: …]` or `[Comment by A: …]`. It stays on one line."""
    inside = " ".join(text.replace("[", "(").replace("]", ")").replace(OURS, "(").split())
    return f"{OURS}{label}: {inside}]"
