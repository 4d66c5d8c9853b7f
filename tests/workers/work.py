"""Work for the tests' workers, which import little else."""

import os
import time

from powergrid.workers import cancelled, report

#: Seconds that no test takes on the busiest machine. They only keep a broken one from hanging.
LONG_ENOUGH = 300


def run(function, *args):
    return function(*args)


def count_until_cancelled():
    for n in range(1, 100_000):
        report(n)
        time.sleep(0.002)


def wait_until_cancelled():
    report("waiting")
    while not cancelled():
        time.sleep(0.002)
    return "stale"


def hang():
    report("hanging")
    time.sleep(600)


def touch_slowly(marker):
    time.sleep(0.3)
    marker.touch()


def think_without_a_limit():
    """In place of a bot worker's set-up, so that a busy machine cuts no search short."""
    from powergrid.bots import thinker

    thinker.THINKING_TIME = LONG_ENOUGH


class SlowToArrive:
    """As an argument is whose class must first be imported."""

    def __reduce__(self):
        return time.sleep, (0.5,)


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return "second time lucky"


class AwkwardError(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} and {second}")


def raise_awkwardly():
    raise AwkwardError("this", "that")


def after_the_marker(task):
    """One task waits for the marker that a later one leaves."""
    marker, leaves_it = task
    if leaves_it:
        marker.touch()
    while not marker.exists():
        time.sleep(0.002)
    return leaves_it


def until(done):
    deadline = time.monotonic() + LONG_ENOUGH
    while not (result := done()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return result
