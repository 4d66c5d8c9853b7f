"""`powergrid replay`: records through the rules, with no window."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from powergrid.cli import BAD_INPUT, DIFFERS, Commands, complain
from powergrid.message import BadInput
from powergrid.text import excerpt

if TYPE_CHECKING:
    from powergrid.history.record import Record
    from powergrid.history.timeline import Timeline


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "replay",
        help="replay game records through the rules",
        description="Replay game records through the rules, with no window.",
        epilog="Exit status: 0 if all is well, 1 if a replay differs from its recorded "
        "checkpoints or result, 2 if a file cannot be used.",
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a save or record")
    parser.add_argument(
        "--json", action="store_true", help="print each game's checkpoints and result on a line"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    return max(_replay(path, args.json) for path in args.files)


def _replay(path: Path, as_json: bool) -> int:
    from powergrid.history.checkpoints import checkpoint_differences, outcome, result_differences
    from powergrid.history.record import read_record
    from powergrid.history.timeline import Timeline
    from powergrid.wording.faults import explain_fault

    try:
        record = read_record(path)
    except BadInput as fault:
        complain(fault)
        if as_json:
            print(json.dumps({"checkpoints": [], "result": None, "error": explain_fault(fault)}))
        return BAD_INPUT
    timeline = Timeline(record.setup, record.moves)
    result = outcome(timeline.result)
    differences = checkpoint_differences(record.checkpoints, timeline.checkpoints)
    differences += result_differences(record.result, result)
    for difference in differences:
        print(f"powergrid: {excerpt(str(path))}: {difference}", file=sys.stderr)
    if as_json:
        print(json.dumps({"checkpoints": timeline.checkpoints, "result": result}))
    else:
        verdict = "DIFFERS" if differences else "ok"
        print(f"{excerpt(str(path))}: {verdict}, {_summary(record, timeline)}")
    return DIFFERS if differences else 0


def _summary(record: "Record", timeline: "Timeline") -> str:
    result = timeline.result
    played = f"{timeline.at} move{'' if timeline.at == 1 else 's'}, round {timeline.table.round}"
    if result is None:
        return f"{played}, unfinished"
    winners = " and ".join(f"{record.players[seat].name} (seat {seat})" for seat in result.winners)
    return f"{played}, won by {winners} with {result.powered[result.ranking[0]]} powered"
