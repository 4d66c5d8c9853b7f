"""Time whole games of `normal` here and in another checkout, by turns: compare_speed.py FOLDER

Each set of games counts with its quickest turn, which leaves out most of a machine's moods.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_TURNS, _SETS, _GAMES = 9, 10, 40
_TIMING = f"""
import sys, time
sys.path.insert(0, ".")
import powergrid
for seed in range({_SETS + 2}):
    began = time.process_time()
    powergrid.arena(["normal"] * 4, map=sys.argv[1], rules=sys.argv[2], games={_GAMES}, seed=seed)
    print(time.process_time() - began)
"""


def seconds(checkout: Path, board: str, edition: str) -> list[float]:
    """By set of games, after two that load the map and warm up."""
    command = [sys.executable, "-c", _TIMING, board, edition]
    return [float(n) for n in subprocess.check_output(command, cwd=checkout).split()[-_SETS:]]


if __name__ == "__main__":
    for game in ("germany", "classic"), ("usa", "recharged"):
        turns = [(seconds(ROOT, *game), seconds(Path(sys.argv[1]), *game)) for _ in range(_TURNS)]
        ours, theirs = (sum(map(min, *side)) for side in zip(*turns, strict=True))
        print(
            f"{', '.join(game)}: {_SETS * _GAMES / ours:.0f} games a CPU-second against "
            f"{_SETS * _GAMES / theirs:.0f}, {ours / theirs - 1:+.1%} time"
        )
