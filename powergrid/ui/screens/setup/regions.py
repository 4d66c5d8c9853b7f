"""Choosing the regions in play: by hand, at random, or in a draft."""

import math
from collections.abc import Callable
from functools import partial
from statistics import fmean

from powergrid.host.draft import Draft
from powergrid.maps.geometry import enclosed
from powergrid.maps.layout import Map, Point
from powergrid.ui.board.camera import Lens
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import chip, icon_button
from powergrid.ui.kit.widgets.prose import abridged
from powergrid.ui.pieces.tokens import named, piece
from powergrid.ui.setup_form import SetupForm
from powergrid.ui.shell import Shell
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.regions import region_name

_MOST_CHIPS = 8
#: Seconds that a bot takes over its region, so that the draft can be followed.
_BOT_PAUSE = 0.7


class RegionPane:
    def __init__(self, app: Shell, change: Callable[..., None]) -> None:
        """`change` takes a method of the form, and its arguments."""
        self._app, self._change = app, change
        #: The first region that has a chip, where not all fit.
        self._chips = 0
        self._waited = 0.0

    def update(self, form: SetupForm, seconds: float) -> None:
        draft = form.drafting
        is_bots_turn = draft is not None and form.players[draft.seat].bot is not None
        self._waited = self._waited + seconds if is_bots_turn else 0
        if draft and self._waited >= _BOT_PAUSE:
            self._waited = 0
            self._change(SetupForm.draft_region, draft.bots_choice())

    def choose(self, form: SetupForm, region: str) -> None:
        if why := _why_not(form, region):
            self._app.toast(why)
        elif form.drafting:
            self._change(SetupForm.draft_region, region)
        else:
            form.toggle_region(region)

    def draw(self, canvas: Canvas, box: Box, form: SetupForm) -> None:
        head, row = box.cut_top(34, 2)
        lot, head = head.cut_right(104, 6)
        draft, head = head.cut_right(104, 8)
        off = form.why_not_rules()
        tip = _("The players choose one region each, in turn order (D)")
        begin = partial(self._change, SetupForm.begin_draft)
        control = Control("draft", draft.inset(0, 4), begin, tip, off, keys=("d",))
        chip(canvas, control, _("Draft"), chosen=bool(form.drafting))
        again = partial(self._change, SetupForm.shuffle_regions)
        control = Control("shuffle", lot.inset(0, 4), again, off=off, keys=("r",))
        chip(canvas, control, _("At random"))
        words = phrase(
            _("Regions: {n} of {needed}."), n=len(form.regions), needed=form.rules.regions
        )
        end = canvas.text(words, (head.x, head.cy), theme.PROSE).right + 8
        text, color = _status(form)
        room = Box(end, head.y, head.right - end, head.h)
        if canvas.fits(text, theme.BODY, room.w):
            canvas.text(text, (end, head.cy + 1), theme.BODY, color, width=room.w)
        else:
            abridged(canvas, text, room.inset(0, -2), theme.SMALL, color)
        self._draw_chips(canvas, row, form)

    def _draw_chips(self, canvas: Canvas, row: Box, form: SetupForm) -> None:
        regions = form.map.board.regions
        if len(regions) > _MOST_CHIPS:
            more, row = row.cut_right(row.h, 6)
            first = self._chips % len(regions)
            turn = partial(setattr, self, "_chips", first + _MOST_CHIPS - 1)
            icon_button(
                canvas, Control("more-regions", more, turn, _("More regions")), "caret-right"
            )
            regions = (regions * 2)[first : first + _MOST_CHIPS - 1]
        names = [region_name(region) for region in regions]
        wanted = [canvas.measure(name, theme.BODY) + 24 for name in names]
        x, room = row.x, row.w - 6 * (len(regions) - 1)
        for region, name, width in zip(regions, names, wanted, strict=True):
            spare = room - sum(wanted)
            width = width + spare / len(names) if spare > 0 else width * room / sum(wanted)
            control = Control(f"region:{region}", Box(x, row.y, width, row.h))
            control.act, control.off = partial(self.choose, form, region), _why_not(form, region)
            chip(canvas, control, name, chosen=region in form.regions)
            x += width + 6


def draw_draft(canvas: Canvas, lens: Lens, form: SetupForm, draft: Draft) -> None:
    """On the board: who took which region, and which may be taken now."""
    players = form.players
    for turn, region in enumerate(draft.taken):
        player = players[draft.seat_at(turn)]
        width = canvas.measure(player.name, theme.NAME) + 44
        tag = Box.around(lens.to_screen(_middle(form.map, region)), width, 30).kept_in(lens.frame)
        canvas.glow(tag.moved(0, 2), radius=15)
        canvas.plate(tag, theme.INK, 15, theme.PLAYER_COLORS[player.color], 2)
        piece(canvas, player.color, (tag.x + 18, tag.cy), 16)
        canvas.text(player.name, (tag.cx + 10, tag.cy), theme.NAME, align=CENTER)
    for region in () if players[draft.seat].bot else draft.choices:
        at = lens.to_screen(_middle(form.map, region))
        canvas.sprite("dot", at, 40, theme.INK)
        canvas.sprite("dot", at, 34, theme.AMBER)
        canvas.sprite("plus", at, 18, theme.INK)


def region_at(map_: Map, point: Point) -> str | None:
    """The region under a point; on a city, or beside the regions, the nearest city's."""
    gap, nearest = min(
        (math.dist(point, map_.layout.sites[c.name].at), c.region) for c in map_.board.cities
    )
    under = [
        name
        for name, shape in map_.layout.regions.items()
        if name in map_.board.regions and any(enclosed([point], o) for o in shape.outlines)
    ]
    if under and gap > 20 * map_.layout.unit:
        return under[-1]
    return nearest if under or gap < 60 * map_.layout.unit else None


def _middle(map_: Map, region: str) -> Point:
    """Its most central city, as a bent region need not hold its own centre."""
    places = [
        map_.layout.sites[city.name].at for city in map_.board.cities if city.region == region
    ]
    centre = fmean(x for x, _y in places), fmean(y for _x, y in places)
    return min(places, key=partial(math.dist, centre))


def _status(form: SetupForm) -> tuple[str | Phrase, str]:
    if draft := form.drafting:
        who = named(form.players[draft.seat])
        return phrase(_("{player} chooses a region."), player=who), theme.TEXT
    if form.why_not_rules():  # which is told beside the house rules
        return "", theme.MUTED
    if wrong := form.why_not_start():
        return wrong, theme.ALERT
    return _("Click the map to change them."), theme.MUTED


def _why_not(form: SetupForm, region: str) -> str | None:
    draft = form.drafting
    if draft is None:
        return None
    if (player := form.players[draft.seat]).bot:
        return _("{player} chooses a region.").format(player=player.name)
    if region in draft.taken:
        return _("This region is taken.")
    if region not in draft.choices:
        return _("A region must join those taken, and leave a block in which the game can end.")
    return None
