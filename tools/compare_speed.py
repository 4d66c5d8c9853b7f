"""Time whole games of `normal` here and in another checkout, by turns: compare_speed.py FOLDER"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_TURNS = 7
_GAMES = """
import time, powergrid
def games(map, rules):
    powergrid.arena(["normal"] * 4, map=map, rules=rules, games=60)
    began = time.process_time()
    powergrid.arena(["normal"] * 4, map=map, rules=rules, games=200, seed=1)
    return 200 / (time.process_time() - began)
print(games("germany", "classic"), games("usa", "recharged"))
"""


def games_a_second(checkout: Path) -> list[float]:
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, '.'){_GAMES}"]
    return [float(n) for n in subprocess.check_output(command, cwd=checkout).split()]


if __name__ == "__main__":
    runs = [(games_a_second(ROOT), games_a_second(Path(sys.argv[1]))) for _ in range(_TURNS)]
    for n, game in enumerate(("Germany, classic", "USA, Recharged")):
        ours, theirs = (max(run[side][n] for run in runs) for side in (0, 1))
        print(
            f"{game}: {ours:.0f} games a CPU-second against {theirs:.0f}, "
            f"{theirs / ours - 1:+.1%} time"
        )
