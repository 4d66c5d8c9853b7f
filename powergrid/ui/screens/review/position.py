"""The board just before the move on show, with that move and the other one marked on it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from powergrid.host.review.remarks import Topic
from powergrid.maps.legibility import LEGIBLE
from powergrid.rules import Action, Build, Place, Table
from powergrid.ui.board.markers import NAME_HEIGHT, name_plate
from powergrid.ui.board.view import BoardView
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.screens.review.remarks import BETTER, WORSE
from powergrid.ui.screens.review.study import Study
from powergrid.ui.shell import Shell
from powergrid.ui.table.networks import position_overlay
from powergrid.ui.table.tools import add_camera_controls, camera_tools, draw_toolbar, toolbar_size
from powergrid.ui.table.view import View
from powergrid.wording.language import _

#: Around the cities that are brought into view.
_ROOM = (64, 34)


class Marked(NamedTuple):
    """A move, and how whatever it takes is marked."""

    move: Action
    name: str
    color: str
    icon: str


def marked_moves(study: Study) -> list[Marked]:
    played, found = study.game.actions[study.at], study.comparison
    if not study.review or (study.remark and study.remark.topic in (Topic.ADVICE, Topic.LUCK)):
        return []
    if found is None:
        return [Marked(played, _("Played"), theme.PAPER, "play")]
    if study.mistake:
        return [
            Marked(played, _("Played"), WORSE, "x"),
            Marked(found.other, _("Better"), BETTER, "check"),
        ]
    return [
        Marked(played, _("Played"), BETTER, "check"),
        Marked(found.other, _("Usual"), WORSE, "x"),
    ]


def table_on_show(study: Study) -> Table:
    """Just before the move; but a draw and the advice are about what it led to."""
    return study.game.tables[study.at + (not marked_moves(study))]


def draw_pins(canvas: Canvas, marks: Sequence[Marked], at: Point, size: float = 20) -> None:
    """Side by side, the first at this point."""
    for i, mark in enumerate(marks):
        spot = at[0] + i * (size - 2), at[1]
        canvas.sprite("dot", spot, size + 3, theme.INK)
        canvas.sprite("dot", spot, size, mark.color)
        canvas.sprite(mark.icon, spot, round(size * 0.6), theme.INK)


def ring_color(marks: Sequence[Marked]) -> str:
    """What both moves take is no matter of dispute."""
    return theme.PAPER if marks[1:] else marks[0].color


class BoardPicture:
    def __init__(self, app: Shell, study: Study) -> None:
        self._app, self._study = app, study
        self._replay = study.replay.at(0)
        self.board = BoardView(study.replay.record.map, app.patient)
        self.frame = Box(0, 0, 0, 0)
        self._aimed: object = None
        self._close = self.board.camera.whole

    def draw(self, canvas: Canvas, frame: Box) -> None:
        study, board = self._study, self.board
        table, marks = table_on_show(study), marked_moves(study)
        taken: dict[str, list[Marked]] = {}
        for mark in marks:
            for city in _cities_of(mark.move):
                taken.setdefault(city, []).append(mark)
        seat = table.seat if marks else study.seat
        self.frame = frame
        if self._aimed != (aimed := (frame, seat, *taken, len(table.cities[seat]))):
            self._aimed = aimed
            self._aim([*taken], table.cities[seat] or table.area.names * (not taken))
        key = table.moves, study.remark, seat, board.state(), board.camera.goal
        canvas.region("board", frame, key, partial(self._draw, canvas, table, seat, taken))

    def _draw(
        self, canvas: Canvas, table: Table, seat: int, taken: dict[str, list[Marked]]
    ) -> None:
        board, frame, players = self.board, self.frame, self._study.players
        width, height = toolbar_size(3)
        toolbar = Box(frame.right - width - 6, frame.y + 6, width, height)
        add_camera_controls(canvas, frame, board.camera, self._app.input, lambda: None)
        overlay = position_overlay(self._view_of(table))
        board.draw(canvas, frame, replace(overlay, viewer=players[seat].color, covered=(toolbar,)))
        size = board.marker(frame)
        for city, marks in taken.items():
            ring = Box.around(board.city_at(frame, city), 22, 22)
            if size >= LEGIBLE:
                ring = Box.around(ring.center, 57 * size, 23 * size)
            canvas.plate(ring.inset(-1), None, ring.h / 2 + 1, theme.INK, 4)
            canvas.plate(ring, None, ring.h / 2, ring_color(marks), 3)
            name_at_right = size >= LEGIBLE and board.map.layout.sites[city].label == "e"
            x = ring.x - 4 - 18 * (len(marks) - 1) if name_at_right else ring.right + 4
            draw_pins(canvas, marks, (x, ring.cy))
            if size < LEGIBLE:  # the board itself has no names then
                width = canvas.measure(city, theme.MAP_LABEL) + 8
                plate = Box(ring.x - width - 3, ring.cy - NAME_HEIGHT / 2, width, NAME_HEIGHT)
                name_plate(canvas, plate.kept_in(frame), city, False)
        draw_toolbar(canvas, toolbar, camera_tools(frame, board.camera, self._close))

    def _view_of(self, table: Table) -> View:
        self._replay.timeline.seek(table.moves)
        return View(self._replay.view(), self._app.settings)

    def _aim(self, taken: Sequence[str], network: Sequence[str]) -> None:
        """At the marked cities; and at the network too, if its names can still be read."""
        camera, frame = self.board.camera, self.frame
        design = 1.01 / (camera.lens(frame, camera.whole).k * self.board.map.layout.unit)
        aim = camera.aim_at(frame, [*taken, *network], _ROOM)
        if taken and camera.marker(camera.lens(frame, aim)) < LEGIBLE:
            aim = camera.aim_at(frame, taken, _ROOM)
        self._close = aim._replace(zoom=max(1, min(aim.zoom, design)))
        self.board.jump(self._close)


def _cities_of(move: Action) -> tuple[str, ...]:
    if isinstance(move, Place):
        return (move.city,)
    return move.cities if isinstance(move, Build) else ()
