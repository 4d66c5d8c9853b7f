"""The saved games, to open, replay, rename and delete."""

from collections.abc import Callable
from functools import partial

from powergrid import folders
from powergrid.history.saves import SavedGame, delete_save, list_saves, rename_save
from powergrid.history.schema import COLORS
from powergrid.message import BadInput
from powergrid.ui.dialogs.household import with_household
from powergrid.ui.dialogs.rename import Rename
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Notice, Question
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button, icon_button
from powergrid.ui.kit.widgets.frames import dusk, panel
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.pieces.faces import face
from powergrid.ui.pieces.tokens import named, piece
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.career import mark_names
from powergrid.wording.cast import style_of
from powergrid.wording.faults import explain_fault
from powergrid.wording.language import _, ngettext, say
from powergrid.wording.names import as_shown, map_title
from powergrid.wording.phrases import Phrase, joined, phrase
from powergrid.wording.terms import edition_name, level_name

_ROW = 76
_LONGEST_TITLE = 40


class GamesScene(Screen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.games = list_saves()
        self._scroll = Scroll("games")

    def resume(self) -> None:
        self.games = list_saves()

    def draw(self, canvas: Canvas) -> None:
        dusk(canvas)
        box = Box.around(canvas.box.center, 1120, canvas.box.h - 48)
        panel(canvas, box)
        title, body = box.inset(20, 16).cut_top(40, 8)
        canvas.text(_("Saved games").upper(), (title.x, title.cy), theme.BID)
        foot, body = body.cut_bottom(BUTTON_HEIGHT, 8)
        for row, (i, game) in self._scroll.rows(canvas, body, list(enumerate(self.games)), _ROW):
            self._draw_game(canvas, row.inset(0, 3), i, game)
        if not self.games:
            text = _("No games yet. Every game is saved here as it is played.")
            canvas.text(text, body.center, theme.PROSE, theme.MUTED, CENTER)
        back, where = foot.cut_left(130, 16)
        button(canvas, Control("back", back, self.app.pop, keys=("escape",)), _("Back"))
        canvas.text(
            str(folders.saves()), (where.right, where.cy), theme.SMALL, theme.MUTED, RIGHT, where.w
        )

    def _draw_game(self, canvas: Canvas, box: Box, i: int, game: SavedGame) -> None:
        tools, main = box.cut_right(124)
        open_, tip = partial(self.app.go.open_game, game.path), partial(_styles, game)
        look = canvas.add(Control(f"game:{i}", main, open_, tip, commits=True, takes_enter=True))
        canvas.plate(box, theme.RAISED if look.hover else theme.WELL, theme.CARD_RADIUS, theme.LINE)
        upper, lower = main.inset(12, 5).cut_top(26, 2)
        date, upper = upper.cut_right(130, 8)
        canvas.text(
            f"{game.date.astimezone():%Y-%m-%d %H:%M}",
            (date.right, date.cy),
            theme.BODY,
            theme.MUTED,
            RIGHT,
        )
        replay, rename, delete = tools.inset(6, 19).columns(3, 8)
        if game.fault:
            canvas.text(game.path.name, (upper.x, upper.cy), theme.NAME, width=upper.w)
            canvas.text(
                say(game.fault), (lower.x, lower.cy), theme.BODY, theme.ALERT, width=lower.w
            )
        else:
            _draw_facts(canvas, upper, game)
            _draw_players(canvas, lower, game)
            control = Control(f"replay:{i}", replay, partial(open_, replay=True), _("Replay"))
            icon_button(canvas, control, "play")
            control = Control(f"rename:{i}", rename, partial(self._ask_title, game), _("Rename"))
            icon_button(canvas, control, "pencil-simple")
        control = Control(f"delete:{i}", delete, partial(self._ask_delete, game), _("Delete"))
        icon_button(canvas, control, "trash")

    def _ask_title(self, game: SavedGame) -> None:
        def rename(title: str) -> None:
            self._change(partial(rename_save, game.path, title))

        self.app.push(Rename(self.app, game.title or map_title(game.map), _LONGEST_TITLE, rename))

    def _ask_delete(self, game: SavedGame) -> None:
        text = _(
            "“{title}” leaves this list. Its file moves to the folder “deleted”, beside “saves”."
        )
        words = text.format(title=game.title or map_title(game.map) or game.path.name)
        if game.finished:
            words += " " + _("It still counts in the career.")
        move = partial(self._change, partial(delete_save, game.path))
        delete = partial(with_household, self.app, lambda _has_counted_it: move())
        self.app.push(Question(self.app, _("Delete this game?"), words, _("Delete"), delete))

    def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except BadInput as fault:
            self.app.push(Notice(self.app, _("That did not work"), explain_fault(fault)))
        self.resume()


def _draw_facts(canvas: Canvas, upper: Box, game: SavedGame) -> None:
    outcome, upper = upper.cut_right(190, 8)
    end = (
        canvas.text(
            game.title or map_title(game.map), (upper.x, upper.cy), theme.NAME, width=upper.w * 0.6
        ).right
        + 10
    )
    facts = [map_title(game.map)] * bool(game.title) + [
        edition_name(game.rules),
        _("Round {n}").format(n=game.round),
    ]
    facts += [mark_names(game.marks)] * bool(game.marks)
    canvas.text(
        " · ".join(facts), (end, upper.cy + 1), theme.BODY, theme.MUTED, width=upper.right - end
    )
    canvas.text(
        _outcome(game), (outcome.right, outcome.cy), theme.BODY, theme.TEXT, RIGHT, outcome.w
    )


def _draw_players(canvas: Canvas, box: Box, game: SavedGame) -> None:
    cells = box.columns(COLORS, 4)
    for seat, (cell, player) in enumerate(zip(cells, as_shown(game.players), strict=False)):
        picture, text = cell.cut_left(40, 4)
        if player.bot:
            face(canvas, seat, player.bot, (picture.x + 16, cell.cy), 32)
        else:
            canvas.sprite("user", (picture.x + 16, cell.cy), 24, theme.MUTED)
        piece(canvas, player.color, (picture.right - 7, cell.cy + 9), 14)
        name, kind = text.inset(0, 2).rows(2)
        canvas.text(player.name, (name.x, name.cy), theme.BODY_BOLD, width=name.w)
        person = _("Guest") if seat in game.remote else _("Person")
        level = level_name(player.bot) if player.bot else person
        canvas.text(level, (kind.x, kind.cy), theme.SMALL, theme.MUTED, width=kind.w)


def _styles(game: SavedGame) -> list[str]:
    bots = [(seat, player.name, player.bot) for seat, player in enumerate(game.players)]
    return [f"{name}: {style_of(seat, bot)}" for seat, name, bot in bots if bot]


def _outcome(game: SavedGame) -> Phrase:
    if not game.finished:
        return phrase(_("Not finished"))
    text = ngettext("{names} won", "{names} won together", len(game.winners))
    return phrase(
        text, names=joined(", ", [(named(as_shown(game.players)[seat]),) for seat in game.winners])
    )
