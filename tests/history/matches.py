"""Matches that are being saved."""

from msgspec.structs import replace

from powergrid.host.match import Match
from tests.history.games import random_game


def begun(moves=0, record=None, **how):
    """A match that is being saved, after the first moves of a record."""
    record = record or random_game()
    match = Match.new(record.map, replace(record.setup, step3_deck=()), record.players, **how)
    go_on(match, moves, record)
    return match


def go_on(match, moves, record=None):
    at = match.table.moves
    for move in (record or random_game()).moves[at : at + moves]:
        match.submit(move.action)
    match.file.wait()


def saved(moves=0, record=None):
    """The file of a game that was played so far and closed."""
    match = begun(moves, record)
    match.close()
    return match.file.path
