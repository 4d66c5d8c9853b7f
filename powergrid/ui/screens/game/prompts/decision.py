"""A person's decision on the sheet: header, choice, budget and buttons."""

from collections.abc import Callable
from functools import partial

from powergrid.advice.notices import Notice
from powergrid.rules import Action
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import button, chip, main_button
from powergrid.ui.pieces.tokens import short_name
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
    hint: Notice | None,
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
    if notice and not notice.only_if_pressed:
        paper.draw_notice(canvas, sheet.bar, notice)
    elif budget:
        paper.draw_budget_bar(canvas, sheet.bar, budget)
    if peek:
        control = Control("peek", sheet.line.inset(50, 0), keys=("k",), hold=peek)
        if turn.money is None:
            chip(canvas, control, _("Hold here or K to see your money"), theme.LIGHT)
        else:
            canvas.add(control)
    if budget:
        color = theme.WARNING if budget.left < 0 else theme.INK
        paper.draw_line(canvas, sheet.line, paper.budget_line(budget), color)
    elif turn.money is not None:
        paper.draw_line(canvas, sheet.line, phrase(_("You have {n} Elektro"), n=turn.money))

    quiet, action = prompt.quiet(), prompt.action()
    act = quiet.act if quiet.action is None else partial(play, quiet.action)
    control = Control("quiet", sheet.quiet, act, off=quiet.off, keys=(quiet.key,))
    control.commits = quiet.action is not None
    button(canvas, control, quiet.label, theme.LIGHT)
    if action is None:
        main = Control("main", sheet.main, off=prompt.missing())
    else:
        main = Control("main", sheet.main, partial(play, action), off=turn.why_not(action))
    main_button(canvas, main, prompt.label())
