import threading

import pytest

from reader.workspace.threads import Flight, SingleFlight, in_background, map_in_threads


def test_a_map_keeps_the_order_of_its_items_whichever_ends_first():
    second_is_done = threading.Event()

    def work(number):
        if number == 0:
            assert second_is_done.wait(60)
        second_is_done.set()
        return number * 10

    assert map_in_threads(work, range(5), threads=2) == [0, 10, 20, 30, 40]


def test_a_map_raises_the_failure_of_its_first_failing_item():
    with pytest.raises(ValueError, match="first"):
        map_in_threads(int, ["1", "first", "second"], threads=3)


def test_background_work_hands_over_even_what_is_no_exception():
    def panic():
        raise SystemExit("panic")

    assert isinstance(in_background(panic).exception(60), SystemExit)


def test_callers_of_one_key_share_a_flight_until_it_ends():
    flights, may_end, runs = SingleFlight(), threading.Event(), []

    def work(flight):
        runs.append(flight)
        return may_end.wait(60)

    first = flights.join("a", Flight(), work)
    assert flights.join("a", Flight(), work) is first
    other = flights.join("b", Flight(), work)
    may_end.set()
    assert first.outcome.result() and other.outcome.result()
    later = flights.join("a", Flight(), work)
    assert later.outcome.result()
    assert len(runs) == 3 and set(runs) == {first, other, later}
