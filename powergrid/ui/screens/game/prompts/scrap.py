"""Scrapping a plant to make room for a new one."""

from functools import partial

from powergrid.advice.budget import Budget, after_auction, weakest_scrap
from powergrid.planning import cheapest_scrap
from powergrid.rules import Action, Fuel, Fuels, Scrap
from powergrid.rules.markets import fuel_worth
from powergrid.rules.plant_market import without
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import step_button
from powergrid.ui.pieces import cards
from powergrid.ui.screens.game.prompts import parts
from powergrid.ui.screens.game.prompts.prompt import Prompt, Quiet, Turn
from powergrid.wording.language import _
from powergrid.wording.phrases import phrase
from powergrid.wording.terms import fuel_list


class ScrapPrompt(Prompt):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        table = turn.table
        assert table.auction is not None
        self._new = table.auction.plant
        self._cards = table.rules.cards
        self._plants = self._cards.power_plants(table.plants[turn.seat])
        self._fuel = table.fuel[turn.seat]
        self.scrap = weakest_scrap(table, turn.seat, self._new) if turn.view.helps else None

    def task(self) -> str:
        return _("Scrap a plant")

    def action(self) -> Action | None:
        return self.scrap

    def label(self) -> str:
        return (
            _("Scrap plant {plant}").format(plant=self.scrap.plant)
            if self.scrap
            else _("Choose a plant")
        )

    def quiet(self) -> Quiet:
        off = None if self.scrap else _("Nothing is chosen.")
        return Quiet(_("Clear"), "backspace", act=partial(setattr, self, "scrap", None), off=off)

    def budget(self) -> Budget:
        return after_auction(self.turn.basket, self._new, 0, self.scrap, self.turn.last)

    def draft(self, action: Action) -> None:
        if isinstance(action, Scrap):
            self.scrap = action

    def draw(self, canvas: Canvas, box: Box) -> None:
        foot, rest = box.cut_bottom(36, 2)
        mix, row = rest.cut_bottom(28, 2)
        kept = without(self._plants, self.scrap.plant) if self.scrap else self._plants
        held = cards.stored(
            self._cards, kept, self._fuel.minus(self.scrap.returned) if self.scrap else self._fuel
        )
        older = without(self._plants, self._new)
        places = parts.card_places(
            canvas, row.inset(2)._replace(h=min(row.h - 2, 160)), self._plants
        )
        for i, (place, plant) in enumerate(zip(places, (*older, self._new), strict=True)):
            self._draw_plant(canvas, place, plant, held.get(plant, ()), str(i + 1))
        if self.scrap and any(self.scrap.returned):
            back = self.scrap.returned
            words = phrase(_("Returns {fuel}"), fuel=fuel_list(back, self.turn.table.rules))
            parts.fuel_mix(
                canvas, mix, words, self._returns(self.scrap, sum(back)), back, self._return
            )
        else:
            text = _("No fuel is lost.") if self.scrap else _("Click the plant that must go.")
            canvas.text(text, mix.center, theme.BODY, theme.SOFT_INK, CENTER, mix.w)
        before, after = (self._cards.needs[plants].powers for plants in (older, kept))
        if self.scrap:
            fuel = sum(self._fuel)
            figures = [
                (_("Capacity"), before, after),
                (_("Fuel held"), fuel, fuel - sum(self.scrap.returned)),
            ]
            parts.changes(canvas, foot, figures)
            self._draw_amount(canvas, foot.columns(2)[1].inset(8, 4), self.scrap)

    def _returns(self, scrap: Scrap, tokens: int) -> list[Fuels]:
        """The ways in which the plant can take so many tokens with it."""
        options = self._cards.strict_returns(
            without(self._plants, scrap.plant), scrap.plant, self._fuel
        )
        return [back for back in options if sum(back) == tokens]

    def _draw_amount(self, canvas: Canvas, box: Box, scrap: Scrap) -> None:
        """Fuel that could move to another plant may be given up instead, to make room."""
        more, fewer = (self._returns(scrap, sum(scrap.returned) + n) for n in (1, -1))
        if not (more or fewer):
            return
        worth = partial(fuel_worth, self.turn.table, self.turn.seat)
        give_up = _("Give up a token with the plant, to leave room on the others (G)")
        sides = (
            (
                "less",
                "minus",
                box.cut_left(28)[0],
                more,
                "g",
                give_up,
                _("The plant holds no more."),
            ),
            (
                "more",
                "plus",
                box.cut_right(28)[0],
                fewer,
                "shift+g",
                _("Keep a token more (Shift+G)"),
                _("No more fits on your plants."),
            ),
        )
        for name, icon, place, options, key, tip, off in sides:
            act = partial(self._return, min(options, key=worth)) if options else None
            control = Control(f"keep:{name}", place, act, tip, None if options else off, (key,))
            step_button(canvas, control, icon)

    def _draw_plant(
        self, canvas: Canvas, box: Box, plant: int, tokens: tuple[Fuel, ...], key: str
    ) -> None:
        word, rest = box.cut_bottom(16)
        store, face = rest.cut_bottom(18, 4)
        new, chosen = plant == self._new, self.scrap is not None and plant == self.scrap.plant
        off = self.turn.why_not(Scrap(plant)) if new else None
        control = Control(
            f"scrap:{plant}",
            box,
            partial(self._choose, plant),
            partial(cards.card_tip, self.turn.table.rules, plant),
            off,
            (key,),
        )
        look = canvas.add(control)
        cards.card(
            canvas,
            self._cards[plant],
            face,
            chosen,
            theme.AMBER if chosen else theme.TAN if look.hover else None,
        )
        if chosen:
            parts.verdict(canvas, word, _("scrap"), theme.WARNING, "trash")
        else:
            cards.tray(canvas, self._cards[plant], tokens, store, 14)
            parts.verdict(
                canvas, word, _("new") if new else _("keep"), theme.GOOD if new else theme.SOFT_INK
            )

    def _choose(self, plant: int) -> None:
        self.scrap = cheapest_scrap(self.turn.table, self.turn.seat, plant)

    def _return(self, fuel: Fuels) -> None:
        self.scrap = self.scrap and Scrap(self.scrap.plant, fuel)
