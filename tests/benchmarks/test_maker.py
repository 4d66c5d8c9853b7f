"""Making a board in the window. Run with `-s` to see the figures."""

import sys
import time

import pytest

from tests.ui.driver import Driver


@pytest.mark.parametrize("place", ["France", "Canada"])
def test_from_enter_to_a_tuned_board(place):
    """A frame is measured by the CPU time of the window's thread."""
    sys.setswitchinterval(0.001)
    ui = Driver()
    ui.app.patient = False
    ui.click("maker")
    ui.write(place)
    ui.press("enter")
    began, shown, frames = time.perf_counter(), None, []
    while ui.scene.making.drawing or ui.scene.making.tuning:
        start = time.thread_time()
        ui.app.frame([], 1 / 30)
        frames.append(1000 * (time.thread_time() - start))
        shown = shown or (ui.scene.board and time.perf_counter())
        time.sleep(1 / 30)
    assert ui.scene.making.made.tuned
    ui.app.close()
    print(
        f"\n{place}: shown after {shown - began:.1f} s, tuned after "
        f"{time.perf_counter() - began:.0f} s. Of {len(frames)} frames "
        f"{sum(ms > 16 for ms in frames)} took over 16 ms, the longest {max(frames):.0f} ms",
        end="",
    )
