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


def pair_days(ours: list[int], theirs: list[int], reach: int) -> tuple[list[int], list[int]]:
    """Places in the two sorted lists: the n-th of one is paired with the n-th of the other."""
    if ours > theirs:  # so that ties fall alike whichever table asks for its leftovers
        return pair_days(theirs, ours, reach)[::-1]
    points = sorted([(day, 1) for day in ours] + [(day, -1) for day in theirs])
    taken = Counter(points[at] for at in _taken(points, ours, theirs, reach))
    return _earliest(ours, 1, taken), _earliest(theirs, -1, taken)


def _taken(
    points: Sequence[tuple[int, int]], ours: Sequence[int], theirs: Sequence[int], reach: int
) -> list[int]:
    count = len(points)
    # A stretch that starts at `at` pairs our n-th day with their (n - lead[at])-th.
    lead = [0, *accumulate(side for _, side in points)]
    cost = _costs(points, lead)
    # The leads that keep a point within reach of its partner, and those for the gap after it.
    least, most = [-count] * count, [count] * count
    for n, at in enumerate(at for at, (_, side) in enumerate(points) if side > 0):
        least[at] = n + 1 - bisect_right(theirs, ours[n] + reach)
        most[at] = n - bisect_left(theirs, ours[n] - reach)
    gaps = [(-count, count)] * count
    before, after = list(range(-1, count - 1)), list(range(1, count + 1))
    steps: list[tuple[int, int, int, int, int]] = []

    def offer(first: int, last: int) -> None:
        low = max(least[first], gaps[first][0], least[last])
        high = min(most[first], gaps[first][1], most[last])
        if points[first][1] != points[last][1] and low <= lead[first] <= high:
            more = cost[last + 1] - cost[first] - cost[last] + cost[first + 1]
            heapq.heappush(steps, (more, first, last, low, high))

    for at in range(count - 1):
        offer(at, at + 1)
    free = [True] * count
    while steps:
        _, first, last, low, high = heapq.heappop(steps)
        if free[first] and free[last]:
            free[first] = free[last] = False
            left, right = before[first], after[last]
            if right < count:
                before[right] = left
            if left >= 0:
                after[left] = right
                lows, highs = zip(gaps[left], (low, high), gaps[last], strict=True)
                gaps[left] = max(lows), min(highs)
                if right < count:
                    offer(left, right)
    return [at for at in range(count) if not free[at]]


def _costs(points: Sequence[tuple[int, int]], lead: Sequence[int]) -> list[int]:
    """Between two places of equal lead, their difference is the distance of all pairs there."""
    sums = [0, *accumulate(day * side for day, side in points)]
    cost, latest = [0] * len(lead), {0: 0}
    for at in range(1, len(lead)):
        if (start := latest.get(lead[at])) is not None:
            cost[at] = cost[start] + abs(sums[at] - sums[start])  # one side leads all the way
        latest[lead[at]] = at
    return cost


def _earliest(days: Sequence[int], side: int, taken: Counter[tuple[int, int]]) -> list[int]:
    """Of the rows of one day, the first are paired and the last left over."""
    return [at for at, day in enumerate(days) if at - bisect_left(days, day) < taken[day, side]]
