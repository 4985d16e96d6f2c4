"""Rows that are no entries for the block they stand in, which no row shows by itself."""

import re
from collections.abc import Sequence
from itertools import takewhile

from reader.sheets.entries.arithmetic import Arithmetic, is_near
from reader.sheets.entries.row import Row
from reader.sheets.entries.statements import SURE
from reader.sheets.labels import mentions

_LONGEST_ANNEX = 12
_SOME_BITS, _MANY_BITS = 5, 9
_CLOSING = ("tax", "adjustment", "result", "total", "balance")


def extend(rows: Sequence[Row], sums: Arithmetic) -> None:
    entries = 0
    for at, row in enumerate(rows):
        if row.left_out == "total" and entries:
            _annex(rows, at)
        elif (
            row.kind == "tax" and not row.left_out and _taxes_all(row, rows[max(at - 500, 0) : at])
        ):
            row.left_out = "annex"
        elif row.kind == "breakdown" and not row.left_out:
            _breakdown(rows, at)
        elif row.shape < 1 and not row.left_out:
            _details(rows, at, sums)
        entries += not row.left_out and any(row.figures)
    _recapitulation(rows, sums)
    _headings(rows)


def _annex(rows: Sequence[Row], at: int) -> None:
    """Under an invoice's lines: discount, tax, gross, deposit, remainder, or a converted total."""
    total, block = rows[at], list[Row]()
    below = rows[at + 1 : at + 1 + 2 * _LONGEST_ANNEX]
    worked = _worked_from(total, below)
    for row in below:
        derived = row.number in worked or _is_derived(row, [total, *block])
        if not (row.left_out or derived or row.kind in _CLOSING or row.shape > 0 or row.is_lone):
            break
        if row.shape < 0 and not (row.left_out or derived):
            break
        block.append(row)
    ends = bool(block) and block[-1] is rows[-1]
    if not ends:  # entries follow, so the block goes no further than its last total
        while block and not (block[-1].left_out or block[-1].kind == "result"):
            block.pop()
    closes_all = not any(row.left_out == "total" for row in rows[max(at - 200, 0) : at]) or bool(
        total.match and total.match.start < rows[0].number
    )
    for turn, row in enumerate(block):
        if row.left_out or (row.is_lone and not ends):
            continue
        closer = next((other for other in block[turn:] if other.left_out), None)
        if closer and (own := closer.match) and not own.based and own.start >= total.number:
            continue  # a section of its own
        named = row.kind in _CLOSING or _is_derived(row, [total, *block[:turn]])
        named |= row.number in worked
        if named or ((closes_all or not closer) and len(block) <= _LONGEST_ANNEX):
            row.left_out = "annex"


def _worked_from(total: Row, below: Sequence[Row]) -> set[int]:
    """The rows whose formulas go back to the total, and the rates that these take."""
    found = {total.number}
    for row in below:
        if row.uses & found and row.shape >= 0 and row.stated < SURE:
            found |= {row.number, *row.uses} if min(row.uses) >= total.number else set()
    return found


def _is_derived(row: Row, block: Sequence[Row]) -> bool:
    """By the rate in its label, or as the sum of the block so far."""
    rate = _rate(row.text)
    for at, figure in enumerate(row.figures):
        earlier = [other.figures[at] for other in block if other.figures[at]]
        if figure and earlier and row.shape >= 0:
            sums = [sum(earlier[start:]) for start in range(len(earlier) - 1)]
            sums += [own * rate for own in (*earlier, *sums)] if rate else []
            if any(is_near(abs(figure), abs(own), 2, 0.01) for own in sums):
                return True
    return False


def _rate(text: str) -> float:
    found = re.search(r"([0-9]{1,2}(?:[.,][0-9]+)?)\s?%", text)
    return float(found[1].replace(",", ".")) / 100 if found else 0


def _taxes_all(row: Row, above: Sequence[Row]) -> bool:
    """The tax on lines that have no net total, whether they include it or not."""
    if row.shape < 0:
        return False
    run = list(takewhile(lambda other: not other.left_out, reversed(above)))
    for at, figure in enumerate(row.figures):
        net = sum(other.figures[at] for other in run)
        for rate in (_rate(row.text), *(own for own in row.figures if 0 < own < 0.3)):
            taxes = (net * rate, net * rate / (1 + rate))
            if figure and rate and any(abs(figure - tax) < 0.03 for tax in taxes):
                return True
    return row.shape == 2 and row.weight > 2 and all(other.has != row.has for other in run)


def _breakdown(rows: Sequence[Row], at: int) -> None:
    """An "of which" row. Alone in its row and under a total, it heads a block of them."""
    if any(rows[at].figures):
        rows[at].left_out = "part"
    elif at and rows[at - 1].left_out:
        rows[at].left_out = "part"
        for row in rows[at + 1 :]:
            if row.left_out or (row.apart and row is not rows[at + 1]):
                row.left_out = row.left_out and "part"
                break
            row.left_out = "part"


def _details(rows: Sequence[Row], at: int, sums: Arithmetic) -> None:
    """The payments of a batch, under the one booking that is their sum."""
    batch = rows[at]
    if at + 1 == len(rows) or rows[at + 1].shape < 1 or batch.has <= rows[at + 1].has:
        return
    run = takewhile(lambda row: row.shape > 0 and not row.left_out, rows[at + 1 : at + 500])
    parts = [row for row in run if any(row.figures)]
    # One alone is as likely a second purchase, unless it also lacks the booking's balance.
    bare = (
        bool(parts) and parts[0].shape == 2 and parts[0].cells.count(None) > batch.cells.count(None)
    )
    if len(parts) < 2 - bare:
        return
    totals = {at: sum(row.figures[at] for row in parts) for at in range(len(batch.figures))}
    filled = [at for at, total in totals.items() if total]
    if not all(sums.is_exact(batch.figures[at], totals[at], at) for at in filled):
        return
    bits = sum(sums.bits(batch.figures[at], at) for at in filled)
    if bits > (_SOME_BITS if bare else _MANY_BITS):
        for row in parts:
            row.left_out = "part"


def _recapitulation(rows: Sequence[Row], sums: Arithmetic) -> None:
    """A last block that parts the same sum in another way. A balance sheet's half does not."""
    entries = [row for row in rows if not row.left_out and any(row.figures)]
    if len(entries) < 4:
        return
    at = max(range(len(rows[0].figures)), key=lambda at: (bool(entries[-1].figures[at]), at))
    half, below = sum(row.figures[at] for row in entries) / 2, 0.0
    for start in range(len(entries) - 1, max(len(entries) - 40, 1), -1):
        below += entries[start].figures[at]
        if abs(below - half) < 0.002 and sums.bits(half, at) > _SOME_BITS:
            last, block = entries[start - 1], entries[start:]
            closed = any(
                r.left_out == "total" for r in rows if last.number < r.number < block[0].number
            )
            barer = all(not row.has >= entries[0].has for row in block)
            set_off = closed or last.number + 1 < block[0].number
            if len(block) > 1 and ((barer and set_off) or (closed and not rows[-1].left_out)):
                for row in rows:
                    if row.number >= block[0].number or (row.is_lone and row.number > last.number):
                        row.left_out = "part"
            return


def _headings(rows: Sequence[Row]) -> None:
    """Texts alone in their rows at the start of each section, and years among the figures."""
    lone, totals = [], [row.text for row in rows if row.left_out == "total"][:_LONGEST_ANNEX]
    for at, row in enumerate(rows[:-1]):
        below, filled = rows[at + 1], [cell for cell in row.cells if cell is not None]
        if len(filled) == 1 and not row.text and filled[0] in range(1900, 2101):
            if sum(cell is not None for cell in below.cells) > 2:
                row.left_out, row.text = "heading", str(int(filled[0]))
        elif row.is_lone and row.text and row.shape >= 0 and not row.left_out:
            after = at > 0 and bool(rows[at - 1].left_out)
            named = any(total.endswith(f" {row.text}") for total in totals)
            if named or (row.apart and (below.apart or after)) or mentions(row.text, "PAGE_MARKS"):
                row.left_out = "heading"
            if not below.is_lone and (not at or row.apart or row.stressed or after):
                lone.append(row)
    for row in lone if len(lone) > 1 else ():
        row.left_out = "heading"
