"""Seats the first release's `expert` as an `exec:` bot: a yardstick that never changes.

    powergrid arena --bots "master,exec:python tools/first_expert.py"

It takes that release from the git history, and so plays only its maps, with no house rules.
When it quits it tells its CPU time for a game.
"""

import json
import subprocess
import sys
import tarfile
import time
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

RELEASE = "3462a01"
_PROJECT = Path(__file__).parents[1]
#: Fields of the protocol's table that the release's own takes as they are, and as tuples.
_AS_SENT = "round", "step", "money", "pile", "discount", "top", "uranium_stopped"
_AS_TUPLES = "order", "waiting", "market", "gone", "under"


def released(module: str) -> Any:
    return import_module(f"powergrid.{module}")


class Seat:
    """Rebuilds the release's table from each question of one game."""

    def __init__(self, start: dict[str, Any], seed: int) -> None:
        board = released("maps.catalogue").load_map(start["map"]).board
        regions = tuple(sorted(set(start["cities"].values())))
        self._area = released("rules.board").area_of(board, regions)
        self._rules = released("rules").rules_for(board, start["players"], start["rules"])
        self._seed, self._questions = seed, 0
        self._plants_before: list[list[int]] = [[]] * start["players"]

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        self._questions += 1
        if question["ask"] not in ("auction", "bid", "scrap"):
            self._plants_before = question["table"]["plants"]
        table, moves = self._table(question["ask"], question["table"]), released("history.moves")
        action = import_module("powergrid").advise("expert", table, seed=self._seed)
        return dict(moves.move_to_json(moves.Move(table.seat, action)))

    def _table(self, ask: str, seen: dict[str, Any]) -> Any:
        rules, area, lot = released("rules"), self._area, seen["auction"]
        owners, plants = list(enumerate(seen["cities"])), enumerate(seen["plants"])
        ways = ([area.distance[area.index[city]] for city in own] for own in seen["cities"])
        return rules.Table(
            area=area,
            rules=self._rules,
            moves=self._questions,
            ask=rules.Ask(ask),
            auction=lot and rules.table.Bidding(lot["plant"], lot["bid"], tuple(lot["bidders"])),
            bought=tuple(seat for seat, own in plants if own != self._plants_before[seat]),
            plants=[*map(tuple, seen["plants"])],
            cities=[*map(tuple, seen["cities"])],
            fuel=[rules.Fuels(**held) for held in seen["fuel"]],
            fuel_market=rules.Fuels(**seen["fuel_market"]),
            reach=[tuple(map(min, zip(*rows, strict=True))) for rows in ways],
            houses=tuple(tuple(s for s, own in owners if city in own) for city in area.names),
            step3_drawn=seen["step"] == 3 or len(seen["market"]) < 8,
            **{name: tuple(seen[name]) for name in _AS_TUPLES},
            **{name: seen[name] for name in _AS_SENT if name in seen},
        )


def play() -> None:
    games, seconds = 0, 0.0
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["ask"] == "start":
            games += 1
            seat = Seat(message, games)
        elif message["ask"] != "end":
            began = time.process_time()
            print(json.dumps(seat.answer(message)), flush=True)
            seconds += time.process_time() - began
    print(f"first expert: {seconds / max(1, games):.2f} CPU-seconds a game", file=sys.stderr)


if __name__ == "__main__":
    command = "git", "-C", str(_PROJECT), "archive", RELEASE, "powergrid", "maps", "assets"
    with TemporaryDirectory() as folder:
        with tarfile.open(fileobj=BytesIO(subprocess.check_output(command))) as archive:
            archive.extractall(folder, filter="data")
        sys.path.insert(0, folder)
        play()
