"""The deal of the day, and how the household has done at it."""

from functools import partial

from msgspec.structs import replace

from powergrid.career.games import bundled_boards, tidy_name
from powergrid.career.people import Household, Outing
from powergrid.host.daily import DailyDeal
from powergrid.host.new_game import new_match
from powergrid.maps.catalogue import load_map
from powergrid.maps.layout import Map
from powergrid.ui.board.thumbnail import draw_bundled
from powergrid.ui.dialogs.household import person_button
from powergrid.ui.kit import theme
from powergrid.ui.kit.background import in_background
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.entries import TextField
from powergrid.ui.kit.widgets.frames import headed
from powergrid.ui.kit.widgets.prose import abridged
from powergrid.ui.pieces.faces import face
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.career import mark_names, opponents
from powergrid.wording.cast import style_of
from powergrid.wording.language import _
from powergrid.wording.names import (
    LONGEST_NAME,
    default_players,
    map_description,
    map_title,
    shown_name,
)
from powergrid.wording.terms import edition_name, level_name


class DailyDialog(Dialog, Screen):
    def __init__(self, app: Shell, household: Household, name: str | None = None) -> None:
        """Without a name, it is for whoever played last."""
        super().__init__(app)
        self.deal = DailyDeal.today()
        self._players = default_players(self.deal.bots)
        last = household.latest.name if household.latest else self._players[0].name
        self._name = TextField(shown_name(name or last), LONGEST_NAME)
        tries = (person.first_try(self.deal.day) for person in household.people)
        self._tries = sorted(filter(None, tries), key=lambda outing: outing.seat.place)

    def draw(self, canvas: Canvas) -> None:
        body = self.frame(canvas, _("Deal of the day"), 780, 388)
        top, body = body.cut_top(168, 12)
        picture, text = top.cut_left(204, 16)
        draw_bundled(canvas, picture, self.deal.map)
        self._draw_deal(canvas, text)
        row, body = body.cut_top(72, 12)
        bots = [(seat, player) for seat, player in enumerate(self._players) if player.bot]
        for cell, (seat, player) in zip(row.columns(len(bots), theme.GAP), bots, strict=True):
            _draw_opponent(canvas, cell, seat, player.name, self.deal.level)
        foot, body = body.cut_bottom(BUTTON_HEIGHT, 12)
        results = headed(canvas, _("First tries today"), body, 22, 2)
        abridged(canvas, self._results(), results, theme.PROSE)
        pick, foot = foot.cut_left(BUTTON_HEIGHT, 8)
        name, start = foot.cut_left(200, 16)
        person_button(canvas, "who", pick, self.app, self._name.set)
        self._name.draw(canvas, "name", name)
        self.main_button(canvas, start, _("Start the game"), self._start)

    def _draw_deal(self, canvas: Canvas, box: Box) -> None:
        deal, board = self.deal, bundled_boards()[self.deal.map]
        title, box = box.cut_top(34)
        facts, box = box.cut_top(24, 4)
        canvas.text(map_title(board.title).upper(), (title.x, title.cy), theme.BID, width=title.w)
        rivals = opponents(level_name(bot) for bot in deal.bots if bot)
        text = " · ".join([deal.day.isoformat(), edition_name(deal.edition), rivals])
        canvas.text(text, (facts.x, facts.cy), theme.PROSE, theme.MONEY, width=facts.w)
        note, box = box.cut_bottom(40, 4)
        abridged(canvas, map_description(board.description), box, theme.PROSE)
        text = _("Everyone gets these regions, cards and opponents, until midnight UTC.")
        abridged(canvas, text, note, theme.BODY, theme.MUTED)

    def _results(self) -> str:
        return "  ·  ".join(map(_result, self._tries)) or _("Nobody here has finished it yet.")

    def _start(self) -> None:
        deal, (person, *bots) = self.deal, self._players
        players = [replace(person, name=self._name.text.strip() or person.name), *bots]

        def play(map_: Map) -> None:
            self.app.go.play(partial(new_match, map_, players, deal.edition, seed=deal.seed))

        in_background(self.app, _("Dealing…"), partial(load_map, deal.map), play)


def _result(outing: Outing) -> str:
    seat, marks = outing.seat, outing.game.marks
    text = shown_name(tidy_name(seat.name)) + ": " + _("place {n}").format(n=seat.place)
    return f"{text} ({mark_names(marks)})" if marks else text


def _draw_opponent(canvas: Canvas, box: Box, seat: int, name: str, level: str) -> None:
    canvas.plate(box, theme.WELL, theme.CARD_RADIUS)
    picture, text = box.inset(6).cut_left(box.h - 12, 6)
    face(canvas, seat, level, picture.center, picture.h)
    title, style = text.cut_top(22)
    canvas.text(name, (title.x, title.cy), theme.NAME, width=title.w)
    abridged(canvas, style_of(seat, level), style, theme.SMALL, theme.MUTED)
