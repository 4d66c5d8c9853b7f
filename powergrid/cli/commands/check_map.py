"""List every fault of a map, or describe it."""

import argparse
import json
from collections import Counter
from typing import TYPE_CHECKING, Any

import msgspec

from powergrid.cli import INTERRUPTED, tell, warn
from powergrid.cli.terminal import progress_bar
from powergrid.files import about
from powergrid.maps.catalogue import find_map, inspect_entry
from powergrid.maps.layout import Map
from powergrid.maps.summary import special_rules
from powergrid.message import BadInput
from powergrid.rules import player_counts

if TYPE_CHECKING:
    from powergrid.host.balance import Balance, Start

_GAMES = 300


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", metavar="MAP", help="a map's name, or a .tmx, .tmj or .zip file")
    parser.add_argument("--json", action="store_true", help="describe it in JSON")
    option = parser.add_argument_group("balance").add_argument
    option("--balance", action="store_true", help="play bot games, and report wins by first region")
    option("--games", type=int, metavar="N", help=f"how many (default: {_GAMES})")
    option("--players", type=int, metavar="N", help="bots in each (default: 4, if it seats 4)")
    option("--seed", type=int, metavar="N", help="fixes the games (default: 0)")


def run(args: argparse.Namespace) -> int:
    if not args.balance and (args.games, args.players, args.seed) != (None, None, None):
        raise BadInput("--games, --players and --seed go with --balance.")
    games = _GAMES if args.games is None else args.games
    if games < 1:
        raise BadInput("The number of games must be 1 or more, not {n}.", n=games)
    report = inspect_entry(find_map(args.map))
    for warning in report.warnings:
        warn(about(report.path, warning.message))
    map = report.playable()
    description = _description(map)
    stated = {"author": report.author, "description": report.description}
    description |= {name: text for name, text in stated.items() if text}
    description["warnings"] = [str(warning.message) for warning in report.warnings]
    if not args.json:
        _show_map(map, description)
    balance = _play(map, args.players, games, args.seed or 0) if args.balance else None
    if args.json:
        print(
            json.dumps(description | ({"balance": msgspec.to_builtins(balance)} if balance else {}))
        )
    elif balance:
        _show_balance(balance)
    return INTERRUPTED if balance and balance.games < games else 0


def _description(map: Map) -> dict[str, Any]:
    board = map.board
    return {
        "title": board.title,
        "regions": board.regions,
        "cities": dict(board.cities),
        "links": board.links,
        "players": player_counts(board),
        "special_rules": [str(sentence) for sentence in special_rules(map)],
    }


def _show_map(map: Map, description: dict[str, Any]) -> None:
    board = map.board
    sizes = Counter(city.region for city in board.cities)
    costs = [link.cost for link in board.links] or [0]
    print(f"{board.title}: no faults.")
    print(f"Cities:  {len(board.cities)}")
    print("Regions:", ", ".join(f"{region} ({sizes[region]})" for region in board.regions))
    print(
        f"Links:   {len(board.links)}, costing {min(costs)} to {max(costs)}, "
        f"{sum(costs) / len(costs):.1f} on average"
    )
    print("Players:", ", ".join(str(count) for count in description["players"]))
    if map.suggested_rules:
        print(f"Rules:   {map.suggested_rules}")
    for sentence in description["special_rules"]:
        print(f"Sets:    {sentence}")
    for label, name in ("Author: ", "author"), ("About:  ", "description"):
        if name in description:
            print(label, description[name])


def _play(map: Map, players: int | None, games: int, seed: int) -> "Balance":
    """Ctrl-C reports the games played so far."""
    from powergrid.host.balance import rules_to_try, summarise, trials

    rules, played = rules_to_try(map, players), []
    try:
        with progress_bar() as bar:
            for trial in bar.track(
                trials(map.board, rules, games, seed), games, description="Playing"
            ):
                played.append(trial)
    except KeyboardInterrupt:
        tell(f"stopped after {len(played)} of {games} games")
    return summarise(map.board, rules, played)


def _show_balance(balance: "Balance") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    fair = 1 / balance.players
    print(f"\nGames:   {balance.games}, of {balance.players} normal bots, {balance.rules} rules")
    if balance.unfinished:
        print(f"Endless: {balance.unfinished}, given up after round 60")
    if balance.games == balance.unfinished:
        return
    print(
        f"Rounds:  {balance.min_rounds} to {balance.max_rounds}, "
        f"{balance.mean_rounds:.1f} on average"
    )
    figures = ("In play", "Starts", "Wins", "Share", "95% interval")
    table = Table(
        "First city in", *(Column(f, justify="right") for f in figures), "", box=box.SIMPLE_HEAD
    )
    for start in balance.regions:
        low, high = start.interval
        shares = (f"{start.share:.0%}", f"{low:.0%} - {high:.0%}") if start.starts else ("", "")
        counts = (start.games, start.starts, round(start.wins))
        table.add_row(start.region, *map(str, counts), *shares, _verdict(start, fair))
    Console(markup=False, highlight=False, emoji=False).print(table)
    print(f"A fair share is {fair:.0%}.")


def _verdict(start: "Start", fair: float) -> str:
    low, high = start.interval
    if not start.starts:
        return "no start" if start.games else "never played"
    return "strong" if low > fair else "weak" if high < fair else ""
