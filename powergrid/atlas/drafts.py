"""A board of a place or of a list of cities, chosen and drawn but not yet tuned."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from powergrid import files
from powergrid.atlas import city_list, lands, world
from powergrid.atlas.choosing import board, towns
from powergrid.atlas.drawing import draw
from powergrid.atlas.plan import Plan, PlannedCity
from powergrid.message import BadInput, Message

USUAL_CITIES = 42
CITIES = range(lands.FEWEST_CITIES, 141)


class BoardDraft(NamedTuple):
    plan: Plan
    #: A whole `.tmx` file, for `maps.starter.write_map`.
    text: str
    #: What the user should know of the choices made.
    notes: list[Message]


def from_place(
    place: str, radius: float | None = None, cities: int | None = None, seed: int = 0
) -> BoardDraft:
    """The same arguments give the same draft, and another seed another draw."""
    count = USUAL_CITIES if cities is None else cities
    if count not in CITIES:
        raise BadInput(
            "A board can have from {low} to {high} cities, not {n}.",
            low=CITIES[0],
            high=CITIES[-1],
            n=count,
        )
    territory, luck = lands.territory(place, radius, count), Random(f"atlas {seed}")
    picked, notes, atlas = towns.pick(territory, count, luck), territory.notes, world.towns()
    if len(picked) < lands.FEWEST_CITIES:
        raise BadInput(lands.too_few(territory, len(picked), count))
    if len(picked) < count:
        notes.append(Message("The atlas has only {n} towns there.", n=len(picked)))
    chosen = [PlannedCity(atlas.names[n], "", tuple(atlas.at[n].tolist())) for n in picked]
    plan = board.plan(territory.title, chosen, territory.land, luck)
    return BoardDraft(plan, draw(plan), notes)


def from_csv(path: Path, title: str, seed: int = 0) -> BoardDraft:
    """Of the cities in a table, with their regions if it names them."""
    with files.naming(path):
        cities, notes = city_list.read(path)
        at = np.array([city.at for city in cities])
        lands.check_span(at)
    plan = board.plan(title, cities, lands.land_under(at), Random(f"atlas {seed}"))
    return BoardDraft(plan, draw(plan), notes)
