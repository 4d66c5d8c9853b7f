"""Finished saves, written as quickly as a career can read them."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count

from powergrid import folders
from powergrid.bots import LEVELS
from powergrid.career.people import Household

_numbers = count()
_FIRST_DAY = datetime(2024, 1, 1, tzinfo=UTC)


def finished(*ranking, file=None, **fields):
    """The path of a new save. `ranking` has names, levels and commands, the winner first."""
    n, seats = next(_numbers), range(len(ranking))
    bots = [who if who in LEVELS or who.startswith("exec:") else None for who in ranking]
    data = {
        "format": "powergrid-game/1",
        "date": (_FIRST_DAY + timedelta(minutes=n)).isoformat(),
        "map": "germany",
        "players": len(ranking),
        "seats": [{"name": ranking[s], "color": s, "bot": bots[s]} for s in seats],
        "moves": [],
        "result": {"ranking": list(seats), "places": [s + 1 for s in seats]},
    }
    path = folders.saves() / (file or f"{n}.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data | fields))
    return path


def table():
    """By name: games, wins and rated games."""
    return {p.name: (len(p.outings), p.wins, p.rated_games) for p in Household.load().people}


def person(name):
    return Household.load().find(name)
