"""Pairs two sets of days one to one: as many pairs as can be, and of all such the nearest.

In a best pairing no pair spans a day that is left over. So it grows by taking in two free days of
opposite sides that have only paired days between them, and pairing that stretch anew in order.
Taking the cheapest such step each time is the method of shortest augmenting paths, here in
O(n log n).
"""

import heapq
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

OURS, THEIRS = 1, -1  # as numbers, so that their sum tells which side is ahead

DayAndSide = tuple[int, int]  # a day and its side; plain, since there may be millions


def pair_days(ours: list[int], theirs: list[int], reach: int) -> tuple[list[int], list[int]]:
    """The places, in two sorted lists, of the days that are paired at most `reach` apart.

    The n-th place of one result is paired with the n-th of the other.
    """
    if ours > theirs:  # so that ties fall alike whichever table asks for its leftovers
        there, here = pair_days(theirs, ours, reach)
        return here, there
    points = sorted([(day, OURS) for day in ours] + [(day, THEIRS) for day in theirs])
    taken = Counter(points[at] for at in _taken(points, ours, theirs, reach))
    return _earliest(ours, OURS, taken), _earliest(theirs, THEIRS, taken)


def _taken(
    points: Sequence[DayAndSide], ours: Sequence[int], theirs: Sequence[int], reach: int
) -> list[int]:
    """The places of the points that a best pairing takes in."""
    count = len(points)
    # A stretch that starts at `at` pairs our n-th day with their (n - lead[at])-th.
    lead = [0, *accumulate(side for _, side in points)]
    cost = _costs(points, lead)
    least, most = _leads_in_reach(points, ours, theirs, reach)
    # The same bounds for all the paired points between a free point and the next free one.
    gap_least, gap_most = [-count] * count, [count] * count
    # The free points, as a linked list.
    before, after = list(range(-1, count - 1)), list(range(1, count + 1))
    steps: list[tuple[int, int, int, int, int]] = []  # a heap, the cheapest first

    def offer(first: int, last: int) -> None:
        """Adds the step that takes in these two neighbours, if all its pairs are in reach."""
        low = max(least[first], gap_least[first], least[last])
        high = min(most[first], gap_most[first], most[last])
        (_, first_side), (_, last_side) = points[first], points[last]
        if first_side != last_side and low <= lead[first] <= high:
            added_cost = cost[last + 1] - cost[first] - cost[last] + cost[first + 1]
            heapq.heappush(steps, (added_cost, first, last, low, high))

    for at in range(count - 1):
        offer(at, at + 1)
    free = [True] * count
    while steps:
        _, first, last, low, high = heapq.heappop(steps)
        if not (free[first] and free[last]):
            continue
        free[first] = free[last] = False
        left, right = before[first], after[last]
        if right < count:
            before[right] = left
        if left >= 0:
            after[left] = right
            gap_least[left] = max(gap_least[left], low, gap_least[last])
            gap_most[left] = min(gap_most[left], high, gap_most[last])
            if right < count:
                offer(left, right)
    return [at for at in range(count) if not free[at]]


def _leads_in_reach(
    points: Sequence[DayAndSide], ours: Sequence[int], theirs: Sequence[int], reach: int
) -> tuple[list[int], list[int]]:
    """For each of our points, the least and the most lead that keep its partner within reach."""
    count = len(points)
    least, most = [-count] * count, [count] * count
    for n, at in enumerate(at for at, (_, side) in enumerate(points) if side == OURS):
        least[at] = n + 1 - bisect_right(theirs, ours[n] + reach)
        most[at] = n - bisect_left(theirs, ours[n] - reach)
    return least, most


def _costs(points: Sequence[DayAndSide], lead: Sequence[int]) -> list[int]:
    """Running costs: between two places of equal lead, they differ by the days within all pairs."""
    sums = [0, *accumulate(day * side for day, side in points)]
    cost, latest = [0] * len(lead), {0: 0}
    for at in range(1, len(lead)):
        if (start := latest.get(lead[at])) is not None:
            cost[at] = cost[start] + abs(sums[at] - sums[start])  # one side leads all the way
        latest[lead[at]] = at
    return cost


def _earliest(days: Sequence[int], side: int, taken: Counter[DayAndSide]) -> list[int]:
    """One side's paired places. Of the rows of one day, the first are paired."""
    return [at for at, day in enumerate(days) if at - bisect_left(days, day) < taken[day, side]]
