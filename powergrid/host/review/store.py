"""Finished reviews, each in a file that is named after its game."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from powergrid import files, folders
from powergrid.host.review.findings import Comparison, Review, Transcript
from powergrid.jsontext import parse, typed
from powergrid.message import BadInput
from powergrid.notation.moves import action_from_json, action_to_json
from powergrid.rules import check

FORMAT = "powergrid-review/1"
_MOST_MEGABYTES = 16
#: The parts of a review that hold moves, which are spelt as in a record.
_COMPARISONS = "mistakes", "strong_moves"


class _File(Struct):
    format: Literal["powergrid-review/1"]
    game: str
    checksum: str
    review: dict[str, Any]


def fingerprint(game: Transcript) -> str:
    """The same for the same game, whatever its file and players are called, and in any release."""
    first = game.tables[0]
    positions = [(t.market, t.money, t.fuel_market, t.step) for t in game.tables]
    moves = [action_to_json(action) for action in game.actions]
    return _digest([first.rules.name, sorted(first.area.links), positions, moves])


def path_of(game: Transcript) -> Path:
    return folders.saves() / "reviews" / f"{fingerprint(game)[:32]}.json"


def write_review(game: Transcript, review: Review) -> None:
    """Raises `BadInput`."""
    content = review._asdict()
    for part in _COMPARISONS:
        content[part] = [c._asdict() | {"other": action_to_json(c.other)} for c in content[part]]
    whole = {"format": FORMAT, "game": fingerprint(game), "checksum": _digest(content)}
    path = path_of(game)
    try:
        files.write_safely(path, _encoded(whole | {"review": content}))
    except OSError as error:
        folder, why = path.parent, files.reason(error)
        raise BadInput(
            "The review cannot be kept in {folder}: {why}.", folder=folder, why=why
        ) from None


def read_review(game: Transcript) -> Review | None:
    """None unless there is a whole and unchanged review of this very game."""
    try:
        file = typed(parse(files.read_limited(path_of(game), _MOST_MEGABYTES)), _File)
        if (file.game, file.checksum) != (fingerprint(game), _digest(file.review)):
            return None
        content = file.review
        for part in _COMPARISONS:
            content[part] = [*map(_comparison, typed(content.get(part), list[dict[str, Any]]))]
        review = typed([*map(content.get, Review._fields)], Review)
    except BadInput:
        return None
    return review if _fits(game, review) else None


def _comparison(stored: dict[str, Any]) -> Comparison:
    stored["other"] = action_from_json(stored.get("other"))
    return typed([*map(stored.get, Comparison._fields)], Comparison)


def _fits(game: Transcript, review: Review) -> bool:
    moves, seats = range(len(game.actions)), range(game.tables[0].players)
    forecasts = [*review.forecasts]
    for found in (*review.mistakes, *review.strong_moves):
        table = game.tables[found.at] if found.at in moves else None
        if table is None or table.seat != found.seat or check(table, found.other):
            return False
        forecasts += found.after_played, found.after_other
    for luck in review.luck:
        if luck.at not in moves or not set(luck.seats) <= set(seats):
            return False
        forecasts += luck.expected, luck.actual
    return len(review.forecasts) == len(game.tables) and all(
        len(now) == len(seats)
        and all(
            0 <= chance <= 1 and 0 <= place <= 9 and abs(gap) < 999 for chance, place, gap in now
        )
        for now in forecasts
    )


def _encoded(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def _digest(value: object) -> str:
    return sha256(_encoded(value)).hexdigest()
