"""A person's decision on the sheet: header, choice, budget and buttons."""

import math
from collections.abc import Callable
from functools import partial

from powergrid.advice.notices import TurnNotice
from powergrid.rules import Action, Ask, Pass
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import button, chip, main_button
from powergrid.ui.pieces.tokens import short_name
from powergrid.ui.screens.game.prompts.budget import draw_bar, draw_pieces
from powergrid.ui.screens.game.prompts.prompt import Prompt
from powergrid.ui.table import sheet as paper
from powergrid.wording.language import _
from powergrid.wording.phrases import phrase


def draw_decision(
    canvas: Canvas,
    box: Box,
    prompt: Prompt,
    play: Callable[[Action], object],
    peek: Callable[[bool], object] | None,
    hint: TurnNotice | None,
    change_settings: Callable[..., object] | None = None,
) -> None:
    """`peek` is given where money shows only while a button is held."""
    turn = prompt.turn
    player, helps = turn.view.players[turn.seat], turn.view.helps
    name = (
        short_name(canvas, player.name, theme.TITLE, 90) if len(player.name) > 11 else player.name
    )
    title = _("Your turn, {name}").format(name=name)
    sheet = paper.draw_sheet(canvas, box, player.color, title, prompt.task())
    prompt.draw(canvas, sheet.body)

    budget = prompt.budget() if helps and turn.money is not None else None
    notice = hint or (prompt.notice() if helps else None)
    if turn.reminded and turn.money is None:
        notice = TurnNotice(phrase(_("Can you pay this? Hold K to look, or press again.")), "hint")
    if notice and not notice.only_if_pressed:
        paper.draw_notice(canvas, sheet.bar, notice)
    elif turn.table.ask is Ask.POWER:
        if helps and change_settings:
            _draw_auto_firing(canvas, sheet.bar, turn.view.auto_firing, change_settings)
    elif budget:
        draw_bar(canvas, sheet.bar, budget)
    if budget:
        draw_pieces(canvas, sheet.line, budget)
    elif turn.money is not None:
        paper.draw_line(canvas, sheet.line, phrase(_("You have {n} Elektro"), n=turn.money))
    if peek:
        look = partial(_look, prompt, peek)
        control = Control("peek", sheet.line.inset(50, 3), keys=("k",), hold=look)
        if turn.money is None:
            chip(canvas, control, _("Hold here or K to see your money"), theme.LIGHT)
        else:
            canvas.add(control)

    quiet, action = prompt.quiet(), prompt.action()
    act = quiet.act if quiet.action is None else partial(play, quiet.action)
    control = Control("quiet", sheet.quiet, act, off=quiet.off, keys=(quiet.key,))
    control.commits = quiet.action is not None
    button(canvas, control, quiet.label, theme.LIGHT)
    if action is None:
        main = Control("main", sheet.main, off=prompt.missing())
    else:
        press = partial(_press, prompt, partial(play, action))
        main = Control("main", sheet.main, press, off=turn.why_not(action))
        main.keys = ("p",) if isinstance(action, Pass) else ()
    main_button(canvas, main, prompt.label())


def _draw_auto_firing(
    canvas: Canvas, box: Box, on: bool, change_settings: Callable[..., object]
) -> None:
    tip = _(
        "From now on your plants are run for you whenever there is no real choice. "
        "The settings turn this off again (A)."
    )
    switch = partial(change_settings, auto_firing=not on)
    control = Control("auto-firing", box.inset(56, 0), switch, tip, keys=("a",))
    chip(canvas, control, _("Run my plants when it is obvious"), theme.LIGHT, on, theme.SMALL)


def _look(prompt: Prompt, peek: Callable[[bool], object], held: bool) -> None:
    prompt.turn.trusted, prompt.turn.reminded = math.inf, False
    peek(held)


def _press(prompt: Prompt, play: Callable[[], object]) -> None:
    """Before more is spent than the table knows of, rich and poor alike are asked to look."""
    turn, price = prompt.turn, prompt.price()
    if turn.money is None and price > max(turn.purse, turn.trusted):
        turn.trusted, turn.reminded = price, True
    else:
        play()
