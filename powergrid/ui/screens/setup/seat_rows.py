"""Who sits where: each seat's colour, name and level."""

from functools import partial

from powergrid.career.people import Household
from powergrid.career.ratings import LEVEL_RATINGS, NEWCOMER, even_opponents, win_chances
from powergrid.net.protocol import GUEST
from powergrid.ui.dialogs.household import person_button, with_household
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import button
from powergrid.ui.pieces.faces import portrait
from powergrid.ui.pieces.seats import seat_choice
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.setup_form import Seat, SetupForm
from powergrid.ui.shell import Shell
from powergrid.wording.cast import style_of
from powergrid.wording.language import _

_ROW = 34
#: The room for all seats, the most for one, and the least that leaves a line for a bot's style.
_HEIGHT, _TALLEST, _WITH_STYLE = 250, 56, 50


def draw_seats(canvas: Canvas, box: Box, app: Shell, form: SetupForm) -> Box:
    """Returns the room below."""
    pitch = min(_TALLEST, _HEIGHT // form.count)
    for seat in form.seats[: form.count]:
        place, box = box.cut_top(pitch)
        row, line = place.cut_top(_ROW)
        _draw_seat(canvas, row, app, form, seat)
        if (seat.bot or seat.guest) and pitch >= _WITH_STYLE:
            text = _("Joins from another computer, with a code.")
            text = style_of(seat.number, seat.bot) if seat.bot else text
            at = line.x + 2 * _ROW + 18, line.y + 7
            canvas.text(text, at, theme.SMALL, theme.MUTED)
    return box


def _draw_seat(canvas: Canvas, box: Box, app: Shell, form: SetupForm, seat: Seat) -> None:
    color, rest = box.cut_left(box.h, 4)
    tip = _("Change colour")
    look = canvas.add(Control(f"color{seat.number}", color, partial(form.next_color, seat), tip))
    canvas.plate(color, theme.WELL, theme.CARD_RADIUS, theme.MUTED if look.hover else theme.LINE)
    piece(canvas, seat.color, color.center, 22)
    who, rest = rest.cut_left(box.h, 4)
    name, choice = rest.cut_left(136, 6)
    if seat.guest:
        canvas.sprite("share-network", who.center, 20, theme.MUTED)
    elif seat.bot is None:
        person_button(canvas, f"who{seat.number}", who, app, seat.name.set)
    else:
        portrait(canvas, seat.number, seat.bot, who)
    seat.name.draw(canvas, f"name{seat.number}", name)
    who_plays = GUEST if seat.guest else seat.bot
    seat_choice(canvas, seat.number, choice, who_plays, seat.take, guests=True)


def draw_even_button(canvas: Canvas, box: Box, app: Shell, form: SetupForm) -> None:
    act = partial(with_household, app, partial(_seat_even_bots, app, form))
    tip = _("Sets the bots’ levels for an even game, by your rating (L)")
    control = Control("even", box, act, tip, keys=("l",))
    if len({player.bot is None for player in form.players}) < 2:
        control.off = _("This needs a person and a bot at the table.")
    button(canvas, control, _("Opponents at my level"), icon="scales")


def _seat_even_bots(app: Shell, form: SetupForm, household: Household) -> None:
    people = [
        NEWCOMER.rating if seat in form.guests else household.rating_of(player.name)
        for seat, player in enumerate(form.players)
        if player.bot is None
    ]
    bots = [seat for seat in form.seats[: form.count] if seat.bot is not None]
    levels = even_opponents(people, len(bots))
    for seat, level in zip(bots, levels, strict=True):
        seat.take(level)
    chance = sum(win_chances([*people, *map(LEVEL_RATINGS.__getitem__, levels)])[: len(people)])
    text = _("By a rating of {rating}, you would win about {n} games in 100 at this table.")
    app.toast(
        text.format(rating=round(sum(people) / len(people)), n=round(100 * chance / len(people)))
    )
    app.repaint()
