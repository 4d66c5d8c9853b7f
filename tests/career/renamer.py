"""Renames Ann, and stops for good at a given step of writing the career, to be killed there."""

import os
import sys
import time

from powergrid.career.ledger import rename_player


def stop(*_args):
    print("stopped", flush=True)
    time.sleep(600)


def half_written(descriptor):
    os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
    stop()


if __name__ == "__main__":
    swap = os.replace
    if sys.argv[1] == "writing":
        os.fsync = half_written
    else:
        os.replace = lambda old, new: stop(swap(old, new))
    rename_player("Ann", "Anna")
