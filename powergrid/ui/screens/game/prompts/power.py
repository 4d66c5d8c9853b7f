"""Running plants."""

from collections.abc import Iterator
from functools import partial

from powergrid.advice import notices
from powergrid.advice.budget import Budget, after_powering
from powergrid.planning import best_firing, cheapest_firing
from powergrid.rules import Action, Fuel, Fuels, Power, payout
from powergrid.rules.income import income
from powergrid.rules.special.mines import ore_income
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.pieces import cards
from powergrid.ui.screens.game.prompts import parts
from powergrid.ui.screens.game.prompts.prompt import Prompt, Quiet, Turn
from powergrid.wording.language import _, ngettext
from powergrid.wording.phrases import Phrase, as_phrase, joined, phrase
from powergrid.wording.terms import fuel_list


class PowerPrompt(Prompt):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        table, seat = turn.table, turn.seat
        self._cards = table.rules.cards
        self._plants, self._held = self._cards.power_plants(table.plants[seat]), table.fuel[seat]
        self._cities = len(table.cities[seat])
        self._first = best_firing(table, seat) if turn.view.helps else Power()
        self.firing = self._first

    @property
    def lit(self) -> int:
        return min(self._cities, self._cards.needs[self.firing.plants].powers)

    def task(self) -> str:
        return _("Run your plants")

    def action(self) -> Action:
        return self.firing

    def label(self) -> str:
        text = ngettext(
            "Power {n} city, earn {income}", "Power {n} cities, earn {income}", self.lit
        )
        return text.format(n=self.lit, income=income(self.turn.table, self.turn.seat, self.lit))

    def quiet(self) -> Quiet:
        helps = self.turn.view.helps
        off = _("The best firing is chosen.") if helps else _("Nothing is chosen.")
        reset = partial(self.draft, self._first)
        return Quiet(
            _("Best") if helps else _("Clear"),
            "backspace",
            act=reset,
            off=off if self.firing == self._first else None,
        )

    def budget(self) -> Budget:
        return after_powering(self.turn.table, self.turn.seat, self.lit)

    def notice(self) -> notices.TurnNotice | None:
        if why := self.turn.why_not(self.firing):
            return notices.TurnNotice(as_phrase(why), "caution")
        return notices.on_powering(self.turn.table, self.turn.seat, self.firing)

    def draft(self, action: Action) -> None:
        if isinstance(action, Power):
            self.firing = Power(tuple(sorted(action.plants)), action.fuel)

    def draw(self, canvas: Canvas, box: Box) -> None:
        lights, rest = box.cut_bottom(34, 4)
        mix, row = rest.cut_bottom(28, 2)
        running, burnt = self.firing.plants, self.firing.fuel
        burning = cards.stored(self._cards, running, burnt)
        held = cards.stored(self._cards, self._plants, self._held)
        places = parts.card_places(
            canvas, row.inset(2)._replace(h=min(row.h - 2, 160)), self._plants
        )
        for i, (place, plant) in enumerate(zip(places, self._plants, strict=True)):
            self._draw_plant(canvas, place, plant, burning.get(plant, held[plant]), str(i + 1))
        if any(burnt):
            parts.fuel_mix(
                canvas,
                mix,
                phrase(_("Burns {fuel}"), fuel=fuel_list(burnt, self.turn.table.rules)),
                self._cards.strict_burn_options(self._plants, running, self._held),
                burnt,
                self._burn,
            )
        else:
            canvas.text(
                _("No fuel is burnt."), mix.center, theme.BODY, theme.SOFT_INK, CENTER, mix.w
            )
        self._draw_lights(canvas, lights)

    def _draw_plant(
        self, canvas: Canvas, box: Box, plant: int, tokens: tuple[Fuel, ...], key: str
    ) -> None:
        word, rest = box.cut_bottom(16)
        store, face = rest.cut_bottom(18, 4)
        runs = plant in self.firing.plants
        chosen = tuple(sorted(set(self.firing.plants) ^ {plant}))
        control = Control(
            f"run:{plant}",
            box,
            partial(self._run, chosen),
            partial(cards.card_tip, self.turn.table.rules, plant),
            keys=(key,),
        )
        if not self._cards.can_run((plant,), self._held):
            control.off = _("You lack the fuel to run it.")
        elif not self._cards.can_run(chosen, self._held):
            control.off = _("Its fuel is burnt by another plant: rest that one first.")
        look = canvas.add(control)
        cards.card(
            canvas,
            self._cards[plant],
            face,
            not runs,
            theme.AMBER if runs else theme.TAN if look.hover else None,
        )
        for at, fuel in zip(cards.row_places(len(tokens), store, 14), tokens, strict=True):
            canvas.sprite(f"token-{fuel.key}", at, 14, alpha=255 if runs else 110)
        if runs:
            parts.verdict(canvas, word, _("runs"), theme.GOOD, "lightning")
        else:
            parts.verdict(
                canvas, word, _("cannot run") if control.off else _("rests"), theme.SOFT_INK
            )

    def _draw_lights(self, canvas: Canvas, box: Box) -> None:
        """A house for each city, lit or dark."""
        houses, caption = box.cut_top(18)
        for i, at in enumerate(cards.row_places(self._cities, houses, 18)):
            canvas.sprite("house", at, 16, theme.AMBER_DARK if i < self.lit else theme.TAN)
            canvas.sprite("house", at, 13, theme.AMBER_LIGHT if i < self.lit else theme.SOFT_INK)
        text = ngettext("{lit} of {n} city lit", "{lit} of {n} cities lit", self._cities)
        words = phrase(
            text if self._cities else _("You have no cities yet."), lit=self.lit, n=self._cities
        )
        words = joined(" · ", [words, *self._special_terms()])
        canvas.text(
            words, (caption.cx, caption.cy + 1), theme.SMALL, theme.SOFT_INK, CENTER, caption.w
        )

    def _special_terms(self) -> Iterator[Phrase]:
        table, seat = self.turn.table, self.turn.seat
        usual, paid = payout(self.lit), income(table, seat, self.lit)
        if paid < usual:
            yield phrase(_("blackout: {n} − {fine}"), n=usual, fine=usual - paid)
        if table.rules.full_output:
            yield phrase(_("full output is a must"))
        if ore := ore_income(table, seat):
            yield phrase(_("ore earns {n} more"), n=ore)

    def _run(self, plants: tuple[int, ...]) -> None:
        self.firing = cheapest_firing(self.turn.table, self.turn.seat, plants) or self.firing

    def _burn(self, fuel: Fuels) -> None:
        self.firing = Power(self.firing.plants, fuel)
