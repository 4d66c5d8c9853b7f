"""Play bots against each other, over equal deals with the seats rotated."""

import argparse
import json
import os
from contextlib import closing

import msgspec
from rich import box
from rich.console import Console
from rich.table import Column, Table

from powergrid.bots.programs import IllegalReply
from powergrid.cli import INTERRUPTED, house_rules, split_seats, tell
from powergrid.cli.terminal import progress_bar
from powergrid.host.arena.games import Tournament, outcomes
from powergrid.host.arena.standings import MOST_JOBS, Standings, Tally, check_jobs, make_tournament
from powergrid.message import BadInput
from powergrid.wording.refusals import explain
from powergrid.workers import all_cores


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Ctrl-C stops the run and reports the games played so far."
    option = parser.add_argument
    option(
        "--bots",
        required=True,
        metavar="BOT,BOT,...",
        help="two to six of easy, normal, hard, expert, master and exec:COMMAND",
    )
    option("--map", default="germany", help="a map's name or path (default: germany)")
    option("--rules", default="classic", help="classic (the default), beginner or recharged")
    house_rules.add_option(parser)
    option("--games", type=int, default=100, metavar="N", help="how many (default: 100)")
    option("--seed", type=int, default=0, metavar="N", help="fixes the games (default: 0)")
    option("--jobs", type=int, metavar="N", help="games at a time (default: one for each core)")
    option("--effort", type=float, default=1.0, metavar="X", help="scales thinking (default: 1)")
    option("--save", metavar="DIR", help="write a record of each game to this folder")
    option("--json", action="store_true", help="print the standings as JSON")


def run(args: argparse.Namespace) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the games already keep every core busy
    jobs = min(all_cores(), MOST_JOBS) if args.jobs is None else args.jobs
    check_jobs(jobs)
    tournament = make_tournament(
        split_seats(args.bots),
        args.map,
        args.rules.lower(),
        args.games,
        args.seed,
        args.effort,
        args.save,
        house_rules.read(args),
    )
    house_rules.warn_of_idle(tournament.rules)
    tally, status = Tally(tournament), 0
    try:
        with progress_bar() as bar, closing(outcomes(tournament, jobs)) as played:
            for outcome in bar.track(played, tournament.games, description="Playing"):
                tally.add(outcome)
    except KeyboardInterrupt:
        status = INTERRUPTED
        tell(f"stopped after {tally.standings().games} of {tournament.games} games")
    except IllegalReply as fault:
        why = explain(fault.refusal) if fault.refusal else ""
        raise BadInput("{fault} {why}", fault=fault.messages[0], why=why) from None
    if args.json:
        print(json.dumps(msgspec.to_builtins(tally.standings())))
    else:
        _show(tournament, tally.standings())
    return status


def _show(tournament: Tournament, standings: Standings) -> None:
    figures = ("Wins", "Share", "95% interval", "Think mean", "Think max")
    columns = (Column(heading, justify="right", no_wrap=True) for heading in figures)
    table = Table(Column("Bot", overflow="fold"), *columns, box=box.SIMPLE_HEAD)
    for bot in standings.bots:
        low, high = bot.interval
        times = (f"{seconds * 1000:.2f} ms" for seconds in (bot.think_mean_s, bot.think_max_s))
        table.add_row(
            bot.name, f"{bot.wins:g}", f"{bot.share:.1%}", f"{low:.1%} - {high:.1%}", *times
        )
    console = Console(markup=False, highlight=False, emoji=False)
    games = "1 game" if standings.games == 1 else f"{standings.games} games"
    console.print(
        f"{games} on {tournament.map.name}, {tournament.rules.name} rules, seed {tournament.seed}"
    )
    console.print(table)
    if standings.games > standings.unfinished:
        console.print(
            f"A game took {standings.mean_rounds:.1f} rounds on average, "
            f"and its winner powered {standings.mean_powered:.1f} cities."
        )
    if standings.unfinished:
        console.print(f"Unfinished after round 60: {standings.unfinished}.")
