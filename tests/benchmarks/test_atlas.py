"""Making a board, from a cold start. Run with `-s` to see the figures."""

import subprocess
import sys
import time

import psutil
import pytest

PICTURE = """
import sys
from powergrid.atlas.drafts import from_place
from powergrid.history.record import Record
from powergrid.host.making import read_draft
from powergrid.rules import deal, rules_for
from powergrid.ui.screenshot import screenshot

map = read_draft(from_place(sys.argv[1]).text)
screenshot(Record.of(map, deal(map.board, rules_for(map.board, 4), 0)), None, (1280, 720), "en")
"""


def measure(what, *words):
    """The memory is that of the process and its workers together."""
    began, cpu, memory = time.perf_counter(), {}, 0
    child = psutil.Popen([sys.executable, *map(str, words)], stdout=subprocess.DEVNULL)
    while child.poll() is None:
        try:
            family = [child, *child.children(recursive=True)]
            memory = max(memory, sum(process.memory_info().rss for process in family))
            cpu |= {process.pid: sum(process.cpu_times()[:2]) for process in family}
        except psutil.NoSuchProcess:
            pass
        time.sleep(0.05)
    assert child.returncode == 0
    wall = time.perf_counter() - began
    print(f"\n{what}: {wall:.1f} s, {sum(cpu.values()):.1f} s CPU, {memory >> 20} MB", end="")


@pytest.mark.parametrize("place", ["Lyon", "France", "Russia", "Canada"])
def test_a_first_picture(place):
    measure(f"A first picture of {place}", "-c", PICTURE, place)


@pytest.mark.parametrize("place", ["France", "Canada"])
def test_a_tuned_board(place, tmp_path):
    measure(f"{place}, tuned", "-m", "powergrid", "new-map", tmp_path / "a.tmx", "--place", place)
