"""List the bundled maps and your own, with their editions and players."""

import argparse
import json
from typing import Any

from powergrid.cli import tell
from powergrid.files import about
from powergrid.maps.catalogue import inspect_entry, list_maps
from powergrid.maps.overview import overview_of
from powergrid.maps.report import Report
from powergrid.maps.summary import special_rules
from powergrid.text import excerpt, spans


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="as JSON, with their special rules")


def run(args: argparse.Namespace) -> int:
    found = []
    for entry in list_maps():
        report = inspect_entry(entry)
        if report.map is None:
            fault = about(entry.path, report.faults[0].message)
            tell(f"warning: left out {fault}")
        else:
            found.append({"name": entry.name, **_facts(report), "bundled": entry.bundled})
    print(json.dumps(found, indent=1) if args.json else "\n".join(map(_lines, found)))
    return 0


def _facts(report: Report) -> dict[str, Any]:
    overview = overview_of(report)
    return {
        "title": overview.title,
        "rules": list(overview.players),
        "players": overview.counts,
        "special_rules": [str(rule) for rule in special_rules(report.playable())],
        "players_by_rules": overview.players,
        "description": overview.description,
        "single_source": overview.single_source,
    }


def _lines(facts: dict[str, Any]) -> str:
    games = ", ".join(f"{name} {spans(n, '-')}" for name, n in facts["players_by_rules"].items())
    notes = [excerpt(facts["description"])] if facts["description"] else []
    notes += ["Its rules rest on a single source."] * facts["single_source"]
    head = f"{facts['name']:<20} {facts['title']} ({games})"
    return "\n".join([head, *(f"{'':<20} {note}" for note in notes)])
