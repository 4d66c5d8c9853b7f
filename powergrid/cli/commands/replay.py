"""Replay game records through the rules, with no window."""

import argparse
import json
from pathlib import Path

from powergrid.cli import BAD_INPUT, DIFFERS, complain, tell
from powergrid.history.checkpoints import checkpoint_differences, outcome, result_differences
from powergrid.history.record import Record, read_record
from powergrid.history.timeline import Timeline
from powergrid.message import BadInput
from powergrid.text import excerpt
from powergrid.wording.faults import explain_fault


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 if all is well, 1 if a replay differs from its recorded "
        "checkpoints or result, 2 if a file cannot be used."
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a save or record")
    parser.add_argument(
        "--json", action="store_true", help="print each game's checkpoints and result on a line"
    )


def run(args: argparse.Namespace) -> int:
    return max(_replay(path, args.json) for path in args.files)


def _replay(path: Path, as_json: bool) -> int:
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
        tell(f"{excerpt(str(path))}: {difference}")
    if as_json:
        print(json.dumps({"checkpoints": timeline.checkpoints, "result": result}))
    else:
        verdict = "DIFFERS" if differences else "ok"
        print(f"{excerpt(str(path))}: {verdict}, {_summary(record, timeline)}")
    return DIFFERS if differences else 0


def _summary(record: Record, timeline: Timeline) -> str:
    result = timeline.result
    played = f"{timeline.at} move{'' if timeline.at == 1 else 's'}, round {timeline.table.round}"
    if result is None:
        return f"{played}, unfinished"
    winners = " and ".join(f"{record.players[seat].name} (seat {seat})" for seat in result.winners)
    return f"{played}, won by {winners} with {result.powered[result.ranking[0]]} powered"
