"""The game screen as a picture, with no display."""

import io

import pygame
from pygame import Surface

from powergrid.history.record import Record
from powergrid.host.match import Match
from powergrid.ui.kit.app import App
from powergrid.ui.screens.game.scene import GameScene
from powergrid.user.settings import Settings


def screenshot(record: Record, at: int | None, size: tuple[int, int], language: str) -> bytes:
    """A PNG. The user's settings play no part, so the same arguments give the same picture."""
    app = App(Surface(size, depth=32), Settings(language=language, muted=True), patient=True)
    app.push(GameScene(app, Match.from_record(record, at)))
    app.draw()
    app.quit()
    png = io.BytesIO()
    pygame.image.save(app.surface, png, "png")
    return png.getvalue()
