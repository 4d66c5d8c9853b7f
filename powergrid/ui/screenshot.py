"""The game screen as a picture, with no display."""

import io

import pygame
from msgspec.structs import replace
from pygame import Surface

from powergrid.history.record import Record
from powergrid.host.match import Match
from powergrid.maps.catalogue import with_pictures
from powergrid.message import BadInput
from powergrid.ui.navigation import Navigator
from powergrid.ui.screens.game.scene import GameScene
from powergrid.user.settings import Settings


def screenshot(record: Record, at: int | None, size: tuple[int, int], language: str) -> bytes:
    """A PNG. The user's settings play no part, so the same arguments give the same picture."""
    count = len(record.moves)
    if at is not None and not 0 <= at <= count:
        raise BadInput("There is no move {n}: the game has {count}.", n=at, count=count)
    if at is not None and at < count:
        record = replace(record, moves=record.moves[:at], undone=record.moves[at:])
        record = replace(record, bid_limits=(), fuel_orders=())
    record = replace(record, map=with_pictures(record.map))
    app = Navigator(Surface(size, depth=32), Settings(language=language, muted=True), patient=True)
    app.push(GameScene(app, Match.resume(record, autosave=False)))
    app.draw()
    app.close()
    png = io.BytesIO()
    pygame.image.save(app.surface, png, "png")
    return png.getvalue()
