"""What a hint says and drafts, whichever move the adviser chooses."""

import pygame
import pytest

from powergrid.bots import Decision
from powergrid.bots.reasons import Reason, Why
from powergrid.bots.thinker import Thinker
from powergrid.rules import Bid, Build, Buy, Fuels, Offer, Pass, Scrap
from powergrid.wording.language import LANGUAGES
from tests.ui.audit import faults
from tests.ui.positions import window_at

CAPACITY = Reason(Why.MORE_CAPACITY, 12, 9, Pass())


@pytest.fixture
def advise(monkeypatch):
    def ask(ui, *decision):
        monkeypatch.setattr(Thinker, "start_hint", lambda *_: None)
        monkeypatch.setattr(Thinker, "poll", lambda _: Decision(*decision))
        ui.press("h")
        ui.until(lambda: ui.game.adviser.hint)
        return ui

    return ask


def test_a_hint_to_bid_says_what_the_plant_is_worth_and_bids_up_to_that(advise):
    ui = window_at("bid", auction=(3, 10, (0, 1, 2)), helps=False)
    advise(ui, Bid(15), CAPACITY, 38)
    assert ui.sees("Worth up to 38. Capacity for 12 cities (with no plant: 9).")
    assert ui.sees("Bid up to 38 for plant 3")
    ui.click("main")
    assert ui.table.auction.bid == 11
    ui.match.submit(Bid(37))
    ui.match.submit(Pass())
    ui.until(lambda: ui.table.auction.bid == 38)


def test_so_does_a_hint_to_offer_until_the_amount_is_changed(advise):
    ui = window_at("auction")
    plant = ui.table.offer[0]
    advise(ui, Offer(plant, plant), None, 38)
    assert (ui.prompt.plant, ui.prompt.limit) == (plant, 38) and ui.sees("Worth up to 38.")
    ui.click("bid:more")
    assert not ui.sees("Worth up to")


def test_a_hint_to_drop_out_says_how_little_the_plant_is_worth(advise):
    ui = advise(window_at("bid", auction=(3, 10, (0, 1, 2))), Pass(), None, 7)
    assert ui.prompt.action() == Pass() and ui.sees("Worth only 7.")


@pytest.mark.parametrize(
    ("ask", "setting", "decision", "said"),
    [
        ("build", {}, (Build(("Essen",)), Reason(Why.KEEPS_MONEY, 50, 40, Build())), "Keeps 50"),
        ("bid", {"auction": (3, 10, (0, 1, 2))}, (Bid(11), None, 38), "Bid up to 38"),
        ("buy", {}, (Buy(Fuels(coal=4)),), "the move it would make"),
    ],
)
def test_with_hidden_money_a_hint_shows_only_during_a_look(
    monkeypatch, ask, setting, decision, said
):
    monkeypatch.setattr(Thinker, "start_hint", lambda *_: None)
    monkeypatch.setattr(Thinker, "poll", lambda _: Decision(*decision))
    ui = window_at(ask, plants=(4,), hide_money=True, **setting)
    before = ui.texts()
    for plays in False, True:
        ui.press("h")
        ui.wait()
        assert set(ui.texts()) - set(before) == {"Hold K to see the hint."}
        ui.send(ui.key_event("k"))
        assert ui.sees(said)
        if not plays:
            ui.send(ui.key_event("k", pygame.KEYUP))
            assert ui.texts() == before
    ui.press("enter")
    assert ui.match.view(()).entries[0].action == decision[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_fits(advise, language):
    ui = window_at("bid", auction=(3, 10, (0, 1, 2)), language=language)
    longest = {
        Offer(20, 20): [Why.MORE_CAPACITY, Why.CHEAPER_TO_RUN, Why.MORE_POWERED, Why.SAME_FOR_LESS],
        Pass(): [Why.DENIES_PLANT, Why.MINE_EARNS, Why.AS_GOOD_ON_SALE, Why.TOO_DEAR],
    }
    cases = [(Reason(why, 12, 10, than), 38) for than, whys in longest.items() for why in whys]
    cases += [
        (Reason(why, 12, 10, than, 2), None)
        for than, whys in {
            Buy(Fuels(3, 0, 3)): [Why.LEAVE_RIVAL_SHORT, Why.DEARER_FUEL, Why.STOCK_UP],
            Build(("Wilhelmshaven",)): [Why.BUILDS_EARLIER, Why.HEMS_RIVAL_IN, Why.KEEP_FOR_TIE],
            Scrap(20): [Why.SAVES_FUEL],
        }.items()
        for why in whys
    ]
    found = []
    for reason, worth in cases:
        found += faults(advise(ui, Bid(11), reason, worth))
    assert found == []
