"""Find the shipped puzzles in games of bots, or prove them again.

python tools/puzzles.py --check
python tools/puzzles.py --find 3000   # games to look through; replaces assets/puzzles/
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import msgspec

from powergrid import files
from powergrid.history.record import Record, encode, record_to_json
from powergrid.learning.exercise import play_out
from powergrid.learning.motifs import Theme
from powergrid.learning.puzzles import FOLDER, INDEX, LastRound, Listing, puzzles
from powergrid.maps.catalogue import list_maps, load_map
from powergrid.notation.moves import action_to_json
from powergrid.rules import Ask, Game, Table, player_counts, score
from tools.puzzling import exact, tried
from tools.puzzling.exact import Solution
from tools.puzzling.games import positions

#: How many puzzles begin with each idea, the rarest first. Others fill in for any that are lacking.
_WANTED: dict[Theme, int] = {"block": 3, "choice": 5, "plant": 6, "corner": 7, "pass": 6, "tie": 3}
_STARS: dict[Theme, int] = {"block": 3, "corner": 2, "plant": 2, "choice": 2}
#: The first so many games are also searched by trials, which is slower.
_TRIED_GAMES = 72


class Find(NamedTuple):
    record: Record
    solution: Solution


def search(seeds: Iterable[int]) -> Iterator[list[Find]]:
    """The puzzles of each game."""
    names = _boards()
    for seed in seeds:
        rng, map_ = Random(f"puzzle {seed}"), load_map(names[seed % len(names)])
        edition = "recharged" if "recharged" in map_.name else "classic"
        game = positions(map_, rng.choice(player_counts(map_.board, edition)), edition, seed)
        end, found = game.pop().game.table, []
        for position in game:
            table, solution = position.game.table, None
            if _is_close(table, end) and exact.is_promising(table):
                solution = exact.solve(position.game)
            elif seed < _TRIED_GAMES and tried.is_promising(table):
                solution = tried.solve(table) if tried.survives_heats(table) else None
            if solution and (solution := solve(record := position.record())):
                found.append(Find(record, solution))
        yield found


def _is_close(table: Table, end: Table) -> bool:
    """Whether this is the last round of a game that the seat to act only just won or lost."""
    if table.round != end.round:
        return False
    powered = [*score(end).powered]
    return abs(powered.pop(table.seat) - max(powered)) <= 1


def choose(games: Iterable[list[Find]]) -> list[Find]:
    """At most one from a game, on as many boards as can be."""
    left, chosen = [finds for finds in games if finds], list[Find]()
    boards = Counter[str]()
    themes: list[Theme | None] = [theme for theme, n in _WANTED.items() for _ in range(n)]
    for theme in themes:
        fitting = [
            (finds, find)
            for finds in left
            for find in finds
            if theme in (None, find.solution.motifs[0].theme)
        ]
        if not fitting:
            themes += [None] if theme else []
            continue
        finds, find = min(fitting, key=lambda pair: _demerit(pair[1], boards))
        left.remove(finds)
        boards[find.record.map.name] += 1
        chosen.append(find)
    return chosen


def _demerit(find: Find, boards: Counter[str]) -> tuple[int, ...]:
    """A new board comes first, then a puzzle of several ideas, then one of the first boards."""
    name, motifs = find.record.map.name, find.solution.motifs
    return boards[name], -len(motifs), not motifs[0].plant, _boards().index(name)


def _boards() -> list[str]:
    return [entry.name for entry in list_maps() if entry.bundled]


def stars(solution: Solution) -> int:
    first, *more = solution.motifs
    return 3 if more else _STARS.get(first.theme, 1)


def write(finds: list[Find]) -> None:
    """The easiest first, and otherwise mixed. A name never passes to another position."""
    Random(0).shuffle(finds)
    for old in FOLDER.glob("*.json"):
        old.unlink()
    listings = []
    for record, solution in sorted(finds, key=lambda find: stars(find.solution)):
        name = f"{record.map.name}-{record.setup.seed}-{len(record.moves)}"
        moves = tuple(map(action_to_json, solution.moves))
        title, players = record.map.board.title, len(record.players)
        listings.append(Listing(name, title, players, stars(solution), moves, solution.motifs))
        write_position(FOLDER / f"{name}.json", record)
    files.write_safely(INDEX, b"[\n%b\n]\n" % b",\n".join(map(msgspec.json.encode, listings)))


def write_position(path: Path, record: Record) -> None:
    """A record that names its bundled map, and holds nothing that follows from its moves."""
    derived = "board", "checkpoints", "numbers"
    data = {name: value for name, value in record_to_json(record).items() if name not in derived}
    files.write_safely(path, encode(data))


def check() -> int:
    """Prints each puzzle's fate, and returns how many no longer hold."""
    failed = 0
    for puzzle in puzzles():
        solution = solve(puzzle.record)
        same = solution is not None and solution.moves == tuple(puzzle.solution())
        if solution and isinstance(puzzle, LastRound):  # a choice's figures follow the bots
            same &= solution.motifs == puzzle.listing.motifs
        holds = same and play_out(puzzle, puzzle.solution()).solved
        print("ok    " if holds else "FAILED", puzzle.name, puzzle.listing.motifs[0].theme)
        failed += not holds
    return failed


def solve(record: Record) -> Solution | None:
    game = Game.start(record.setup)
    for move in record.moves:
        game.apply(move.action)
    if exact.is_promising(game.table):
        return exact.solve(game)
    return tried.solve(game.table) if game.table.ask is Ask.AUCTION else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    work = parser.add_mutually_exclusive_group(required=True)
    work.add_argument("--check", action="store_true", help="prove the shipped puzzles again")
    work.add_argument("--find", type=int, metavar="GAMES", help="replace them with new ones")
    arguments = parser.parse_args()
    if arguments.check:
        return min(1, check())
    finds = choose(search(range(arguments.find)))
    if len(finds) < sum(_WANTED.values()):
        parser.error(f"these games hold only {len(finds)} puzzles, so nothing was written")
    write(finds)
    return 0


if __name__ == "__main__":
    sys.exit(main())
