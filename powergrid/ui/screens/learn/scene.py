"""All that there is to learn from, and how much of it has been done."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from powergrid.bots import LEVELS
from powergrid.host.new_game import first_game, full_game
from powergrid.learning.exercise import Exercise
from powergrid.learning.lessons import LESSONS
from powergrid.learning.progress import FIRST_GAME, FULL_GAME, load_solved
from powergrid.learning.puzzles import Puzzle, puzzles
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button, main_button
from powergrid.ui.kit.widgets.frames import dusk, headed, heading, panel
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.language import _, say
from powergrid.wording.lessons import lesson_heading
from powergrid.wording.names import default_players, map_title

_COLUMNS = 5
_DONE = theme.PLAYER_COLORS[3]
_ICONS = {
    "order": "users",
    "plants": "cards",
    "fuel": "chart-line",
    "steps": "map-trifold",
    "end": "flag-checkered",
}


class _Stage(NamedTuple):
    """A game with the coach, or a lesson."""

    name: str
    icon: str
    title: str
    about: str
    #: For each of its parts.
    done: Sequence[bool]
    begin: Callable[[], object]


class LearnScene(Screen):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.solved, fault = load_solved()
        if fault:
            app.toast(say(fault))

    def resume(self) -> None:
        self.solved = load_solved()[0]

    def draw(self, canvas: Canvas) -> None:
        dusk(canvas)
        box = Box.around(canvas.box.center, 1160, 672)
        panel(canvas, box)
        title, body = box.inset(20, 16).cut_top(40, 4)
        canvas.text(_("Learn to play").upper(), (title.x, title.cy), theme.BID)
        foot, body = body.cut_bottom(BUTTON_HEIGHT, 14)
        left, right = body.cut_left(470, 24)
        stages = self._stages()
        due = next((stage for stage in stages if not all(stage.done)), None)
        left = headed(canvas, _("Step by step"), left, 24, 4)
        for row, stage in zip(left.rows(len(stages), 6), stages, strict=True):
            _draw_stage(canvas, row, stage, stage is due)
        self._draw_puzzles(canvas, right)
        button(
            canvas,
            Control("back", foot.cut_left(130)[0], self.app.pop, keys=("escape",)),
            _("Back"),
        )
        label, act = (due.title, due.begin) if due else (_("Next puzzle"), self._next_puzzle)
        main_button(canvas, Control("main", foot.cut_right(400)[0], act), label, theme.DARK)

    def _stages(self) -> list[_Stage]:
        play, solved = self.app.go.play, self.solved
        easy, mixed = ([None, LEVELS[0], level] for level in LEVELS[:2])
        first = _Stage(
            FIRST_GAME,
            "graduation-cap",
            _("Your first game"),
            _("A short one, in which the coach explains every decision"),
            [FIRST_GAME in solved],
            partial(play, lambda: first_game(default_players(easy))),
        )
        lessons = [
            _Stage(
                topic,
                _ICONS[topic],
                *lesson_heading(topic),
                [part.name in solved for part in parts],
                partial(self._take_up, parts),
            )
            for topic, parts in LESSONS.items()
        ]
        full = _Stage(
            FULL_GAME,
            "trophy",
            _("A full game"),
            _("All three Steps, with the coach beside you"),
            [FULL_GAME in solved],
            partial(play, lambda: full_game(default_players(mixed))),
        )
        return [first, *lessons, full]

    def _take_up(self, run: Sequence[Exercise]) -> None:
        """At the first that is unsolved, or else from the start."""
        unsolved = (n for n, exercise in enumerate(run) if exercise.name not in self.solved)
        self.app.go.practise(run, next(unsolved, 0))

    def _next_puzzle(self) -> None:
        self._take_up(puzzles())

    def _draw_puzzles(self, canvas: Canvas, box: Box) -> None:
        run = puzzles()
        head, box = box.cut_top(24, 4)
        done = sum(puzzle.name in self.solved for puzzle in run)
        count = _("{n} of {count} solved").format(n=done, count=len(run))
        end = canvas.text(count, (head.right, head.cy), theme.BODY, theme.MUTED, RIGHT).x
        heading(canvas, _("Puzzles"), head._replace(w=end - head.x - 8))
        rows = box.rows(-(-len(run) // _COLUMNS), 6)
        cells = (cell for row in rows for cell in row.columns(_COLUMNS, 6))
        for n, (cell, puzzle) in enumerate(zip(cells, run, strict=False)):
            control = Control(f"puzzle:{n + 1}", cell, partial(self.app.go.practise, run, n))
            _draw_puzzle(canvas, control, n + 1, puzzle, puzzle.name in self.solved)


def _tile(canvas: Canvas, control: Control, done: bool, due: bool = False) -> None:
    control.commits = control.takes_enter = True
    hover = canvas.add(control).hover
    face = theme.mix(theme.PANEL, theme.GOOD, 0.35) if done else theme.RAISED
    edge = theme.TEXT if hover else theme.AMBER if due else theme.LINE
    canvas.plate(control.box, face, theme.PANEL_RADIUS, edge, to=theme.mix(face, theme.GROUND, 0.3))


def _draw_stage(canvas: Canvas, box: Box, stage: _Stage, due: bool) -> None:
    _tile(canvas, Control(f"stage:{stage.name}", box, stage.begin), all(stage.done), due)
    canvas.sprite(stage.icon, (box.x + 30, box.cy), 26, theme.BRASS)
    for n, done in enumerate(reversed(stage.done)):
        at = box.right - 24 - 24 * n, box.cy
        canvas.sprite(
            "check-circle" if done else "dot", at, 22 if done else 9, _DONE if done else theme.RIM
        )
    left, room = box.x + 58, box.w - 96 - 24 * (len(stage.done) - 1)
    canvas.text(stage.title, (left, box.cy - 10), theme.MAIN_BUTTON, width=room)
    canvas.text(stage.about, (left, box.cy + 13), theme.BODY, theme.MUTED, width=room)


def _draw_puzzle(canvas: Canvas, control: Control, number: int, puzzle: Puzzle, done: bool) -> None:
    box, listing = control.box, puzzle.listing
    hard = (_("Easy"), _("Tricky"), _("Hard"))[listing.stars - 1]
    control.tip = _("{level}, for {n} players").format(level=hard, n=listing.players)
    _tile(canvas, control, done)
    canvas.text(number, (box.cx, box.y + 22), theme.TITLE, theme.TEXT, CENTER)
    if done:
        canvas.sprite("check-circle", (box.right - 16, box.y + 16), 18, _DONE)
    name = map_title(listing.board)
    canvas.text(name, (box.cx, box.cy + 6), theme.SMALL, theme.MUTED, CENTER, box.w - 8)
    for n in range(3):
        color = theme.MONEY if n < listing.stars else theme.FAINT
        canvas.sprite("lightning", (box.cx + 15 * (n - 1), box.bottom - 15), 13, color)
