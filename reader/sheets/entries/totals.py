"""The rows that arithmetic proves to be totals, and the entries that those totals confirm.

No sum proves it alone, since an amount may equal the two above it by chance. The less a row looks
like a total, the more unlikely the sum must be.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import inf

from reader.sheets.entries.row import Proof, Row, RowShape, column_sums
from reader.sheets.entries.sweep import Scale, sweep
from reader.sheets.labels import LIKELY
from reader.sheets.thresholds import (
    ANNOUNCED_BITS,
    BOOKING_BITS,
    CHAIN_BITS,
    FOOT_BITS,
    MIN_ENTRY_PEERS,
    MIN_SIGNIFICANT_RUN,
    ODD_BITS,
    ORDINARY_BITS,
    SHORT_RUN_BITS,
    STANDING_OUT_BITS,
)


def prove_totals(rows: Sequence[Row], scale: Scale) -> None:
    """Leaves out the rows that add up, and settles the entries that they add up."""
    last = next((row for row in reversed(rows) if row.has_amount), None)
    for down in (True, False):
        unsettled: list[tuple[int, Row]] = []  # each with the number of entries before it
        entries = 0
        for row, proof in sweep(rows, scale, down=down):
            if proof and proof.bits >= _bits_needed(row, proof, is_last=row is last):
                _accept(row, proof)
                while proof.run and unsettled and unsettled[-1][0] >= proof.run[0]:
                    unsettled.pop()[1].settled |= proof.from_break
            elif row.has_amount and not row.left_out:
                unsettled.append((entries, row))
                entries += 1


def _accept(row: Row, proof: Proof) -> None:
    row.proof = proof
    if not row.left_out:
        row.leave_out()


def _bits_needed(row: Row, proof: Proof, *, is_last: bool) -> float:
    """How unlikely the proof must be as chance, for a row with these looks."""
    if row.proof and row.closes_run:
        return row.proof.bits if proof.run and proof.downward == row.proof.downward else inf
    if row.left_out:
        return -inf if proof.from_break and proof.terms > 1 else 0
    if proof.terms == 1:
        return 0 if _may_repeat_one(row, proof) else inf
    if _is_belied(row, proof) and not (is_last and row.after_blank):
        return inf
    if row.is_announced or (row.has_label("result") and proof.run is None and not row.dated):
        return ANNOUNCED_BITS
    at_foot = is_last and proof.from_edge and proof.terms >= MIN_SIGNIFICANT_RUN and not row.side
    return _bits_by_looks(row, proof) - (FOOT_BITS if at_foot else 0)


def _is_belied(row: Row, proof: Proof) -> bool:
    """Whether a row that looks like any other has as many figures that do not add up as that do.

    An article's round quantity is often the sum of those above it, and its amount is not. A
    figure too exact for chance outweighs that, since a subtotal may have a rate beside it.
    """
    is_ordinary = not (row.is_odd or row.emphasized or row.left_out)
    return is_ordinary and proof.misses >= proof.columns and proof.bits < ORDINARY_BITS


def _may_repeat_one(row: Row, proof: Proof) -> bool:
    """Whether a row that equals one other is its total. Equal entries are common too."""
    is_marked = row.is_announced or (row.has_label("result", "balance") and proof.run is None)
    is_clean = proof.from_break and (row.label is not None or not proof.misses)
    return is_marked and is_clean and row.shape is not RowShape.FULL


def _bits_by_looks(row: Row, proof: Proof) -> float:
    """The bits needed for a row that nothing announces as a total, wherever it stands."""
    is_worded = row.has_label("total", "balance", "result")
    if _is_booking(row):
        if proof.terms < MIN_SIGNIFICANT_RUN or not proof.downward:
            return inf
        return ORDINARY_BITS if row.has_label("total") else BOOKING_BITS
    if row.shape is RowShape.BARE or row.emphasized:
        return STANDING_OUT_BITS
    if row.shape is not RowShape.FULL and (is_worded or (row.after_blank and proof.downward)):
        return STANDING_OUT_BITS
    if is_worded or row.shape is RowShape.THIN or proof.run is None:
        return ODD_BITS
    if proof.terms >= MIN_SIGNIFICANT_RUN and proof.from_break:
        return ORDINARY_BITS
    return SHORT_RUN_BITS if proof.columns > 1 else inf


def _is_booking(row: Row) -> bool:
    """Whether the row has a date and a text, and nothing that a total would have."""
    return row.dated and bool(row.text) and not row.emphasized and not row.has_label("result")


def prove_hierarchy(rows: Sequence[Row], scale: Scale) -> None:
    """Finds subtotals that look like any row, by the other sums that they fit in with.

    Every row that adds up is supposed to be a total. Those stay whose runs adjoin or nest, and
    are too unlikely together; and all stay if a grand total then adds up.
    """
    if all(row.settled or row.left_out or row.dated for row in rows):
        return
    for down in (True, False):
        _try_hierarchy(rows, scale, down=down, least_terms=2)
    for down in (False, True):  # a group of one row is believed only for a grand total's sake
        if _unproved_totals(rows):
            _try_hierarchy(rows, scale, down=down, least_terms=1)


def _try_hierarchy(rows: Sequence[Row], scale: Scale, *, down: bool, least_terms: int) -> None:
    """Supposes each sum of at least so many rows to be a total, and keeps those that fit."""
    proofs, supposed, unproved = {}, [], _unproved_totals(rows)
    for row, proof in sweep(rows, scale, down=down):
        if proof and proof.terms >= least_terms and _may_be_supposed(row, proof):
            proofs[row] = proof
            if not row.left_out:
                supposed.append(row)
                row.leave_out()
    entries = [row for row in rows if row.has_amount and not row.left_out]
    added = column_sums(entries, scale.width)
    bits = max((scale.exact_bits(total.figures, added) for total in unproved), default=0)
    for row in supposed:
        row.kind = "entry"
    for chain in _chains(proofs):
        is_significant = least_terms > 1 and _is_significant(
            [proofs[row] for row in chain], len(entries)
        )
        if is_significant or bits >= STANDING_OUT_BITS:
            for row in chain:
                _accept(row, proofs[row])


def _unproved_totals(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.kind == "total" and row.has_amount and not row.closes_run]


def _is_significant(chain: Sequence[Proof], entries: int) -> bool:
    """Whether the sums are too unlikely together. They are more so if they cover all entries."""
    ends = {end for proof in chain for end in proof.run or ()}
    needed = ORDINARY_BITS if {0, entries} <= ends else CHAIN_BITS
    return len(chain) > 1 and sum(proof.bits for proof in chain) >= needed


def _may_be_supposed(row: Row, proof: Proof) -> bool:
    if proof.run is None or proof.bits <= 0 or (_is_booking(row) and not row.left_out):
        return False
    return (proof.from_break or proof.columns > 1) and not _is_belied(row, proof)


def _chains(proofs: dict[Row, Proof]) -> list[list[Row]]:
    """The rows in groups, in each of which the runs start or end at the same places."""
    chains: list[list[Row]] = []
    by_place: dict[int, list[Row]] = {}
    for row, proof in proofs.items():
        start, end = proof.run or (0, 0)
        chain = by_place.get(start) or by_place.get(end)
        if chain is None:
            chains.append(chain := [])
        chain.append(row)
        by_place[start] = by_place[end] = chain
    return chains


def compare_peers(rows: Sequence[Row]) -> None:
    """Gives rows that look alike the same kind.

    If most of them add up, so would the others but for a slip or a missing figure. If hardly any
    does, those few do so by chance.
    """
    alike: defaultdict[Hashable, list[Row]] = defaultdict(list)
    for row in rows:
        if row.is_odd and row.figure_cells and not (row.settled and not row.left_out):
            text = row.text if row.shape is RowShape.FULL else bool(row.text)
            alike[row.label, text, row.shape, row.filled, row.emphasized].append(row)
    for peers in alike.values():
        proved = sum(row.closes_run for row in peers if row.has_amount)
        unproved = sum(not row.closes_run for row in peers if row.has_amount)
        if proved > max(unproved, 1) or (proved and _are_called_totals(peers)):
            for row in peers:
                row.leave_out(row.kind if row.left_out else None)
        elif unproved >= MIN_ENTRY_PEERS * proved and not peers[0].label:
            _restore_chance_totals(peers)


def _are_called_totals(peers: Sequence[Row]) -> bool:
    """Whether the rows have a total's label, or are bare and numbered alike, as `Class 4` is."""
    if peers[0].dated:
        return False
    stems = {row.text.rstrip("0123456789") for row in peers}
    are_numbered = len(stems) == 1 and peers[0].text not in stems
    are_bare = peers[0].shape is RowShape.BARE
    return peers[0].has_label("total", least=LIKELY) or (are_numbered and are_bare)


def _restore_chance_totals(peers: Sequence[Row]) -> None:
    for row in peers:
        if row.proof and not row.settled and row.proof.bits < ORDINARY_BITS:
            row.restore()
