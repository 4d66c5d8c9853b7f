from random import Random

from msgspec.structs import replace

from powergrid.notation.rules import read_clause
from powergrid.rules import (
    STEP_3_CARD,
    Ask,
    Bid,
    Build,
    Game,
    Kind,
    Offer,
    Pass,
    Scrap,
    Setup,
    deal,
    must_pass,
    rules_for,
)
from powergrid.rules import refusals as no
from powergrid.rules.events import Exit, StepBegan
from powergrid.rules.plant_market import cards_above_step3
from tests.rules.positions import (
    MARKET,
    buy_plant,
    chain,
    clauses,
    departures,
    finish_phase,
    in_cities,
    play,
    position,
    refusal,
    towns,
)

NO_NUCLEAR = in_cities(chain(20), no_permit={"0": "uranium", "1": "uranium"})
WITHHELD = {"withheld": "garbage,uranium", "withheld_for_good": 6}
BY_CARD = {"step2_by_card": True}
RESTOCK = {"restock": "3,2,4", "market": "3,3", "obsolete": False, "no_sale": 0}


def started(house, market, deck):
    board = chain(20)
    rules = rules_for(board, 3, house=clauses(**house))
    setup = Setup(
        board=board, rules=rules, regions=("a",), order=(0, 1, 2), market=market, deck=deck
    )
    return Game.start(setup)


def test_a_smaller_market_has_two_fewer_in_step_3_and_all_for_sale():
    game = position(Ask.POWER, house={"market": "6,3"}, market=MARKET[:6], pile=(STEP_3_CARD, 40))
    assert game.table.offer == (23, 24, 26)
    finish_phase(game)
    assert game.table.offer == game.table.market == (24, 26, 27, 28)


def test_without_the_obsolete_rule_a_low_plant_stays():
    game = position(Ask.BUILD, house={"obsolete": False}, market=(3, *MARKET[1:]), cities=towns(4))
    assert departures(play(game, Build())) == []


def test_with_no_sale_the_two_lowest_leave_together_before_two_are_drawn():
    game = position(Ask.AUCTION, house={"no_sale": 2}, pile=(20, 21, 22))
    assert departures(finish_phase(game)) == [(23, Exit.NO_SALE), (24, Exit.NO_SALE)]
    assert game.table.market[:2] == (20, 21)


def test_the_discount_takes_the_place_of_the_no_sale_rule():
    game = position(Ask.AUCTION, house={"discount": True})
    assert departures(finish_phase(game)) == [(23, Exit.DISCOUNT_UNSOLD)]


def test_recharged_without_its_discount_loses_no_plant_to_an_idle_round():
    game = position(Ask.AUCTION, rules="recharged", house={"discount": False})
    assert (game.table.minimum_bid(23), departures(finish_phase(game))) == (23, [])


def test_a_permit_needs_a_city_outside_the_barred_ones():
    game = position(Ask.AUCTION, board=NO_NUCLEAR, cities={0: "01", 1: "2"})
    assert refusal(game, Offer(23, 23)) == no.NoPermit(Kind.URANIUM)
    play(game, Pass(), Offer(23, 23))


def test_a_barred_bidder_has_a_turn_and_must_pass():
    game = position(Ask.AUCTION, board=NO_NUCLEAR, cities={0: "2"})
    play(game, Offer(23, 23))
    assert (game.table.seat, must_pass(game.table)) == (1, True)
    assert refusal(game, Bid(24)) == no.NoPermit(Kind.URANIUM)


def test_nobody_must_buy_in_round_1_what_they_may_not_or_cannot():
    game = position(Ask.AUCTION, round=1, money=22)
    play(game, Pass())
    assert refusal(game, Pass()) == no.MustBuyPlant()


def test_the_fifth_plant_is_for_sale_early_only_if_it_is_of_the_kind():
    house = {"early_offer": "eco,fusion"}
    assert position(Ask.AUCTION, house=house).table.offer == (23, 24, 26, 27)
    assert position(Ask.AUCTION, house=house, market=(20, *MARKET[:7])).table.offer[-1] == 27


def test_only_the_first_pass_of_a_phase_removes_a_plant():
    game = position(Ask.AUCTION, house={"first_pass": True, "no_sale": 0})
    assert departures(buy_plant(game, 24)) == []
    assert departures(play(game, Pass())) == [(23, Exit.FIRST_PASS)]
    assert departures(play(game, Pass())) == []


def test_a_spared_plant_is_passed_over_unless_all_are():
    for market, goes in ((23, 24, 33, 37), 24), ((27, 33), 33):
        game = position(Ask.POWER, house={"spared": "eco"}, market=market, pile=(34,))
        assert departures(finish_phase(game)) == [(goes, Exit.UNDER_PILE)]


def test_the_round_discard_takes_both_plants_off_before_it_draws():
    game = position(Ask.POWER, house={"round_discard": True}, pile=(50, 20))
    assert departures(finish_phase(game)) == [(32, Exit.UNDER_PILE), (23, Exit.LOWEST)]
    assert game.table.market == (20, 24, 26, 27, 28, 30, 31, 50)


def test_the_round_discard_spares_a_round_whose_discounted_plant_left():
    game = position(Ask.AUCTION, rules="recharged", house={"round_discard": True})
    events = [event for _ in range(4) for event in finish_phase(game)]
    assert [why for _, why in departures(events)] == [Exit.DISCOUNT_UNSOLD, Exit.UNDER_PILE]


def test_the_round_discards_second_draw_follows_the_step_3_cards_removal():
    game = position(Ask.POWER, house={"round_discard": True}, pile=(STEP_3_CARD,))
    assert departures(finish_phase(game))[-1] == (24, Exit.STEP_3)
    assert game.table.market == (26, 27, 28, 30, 31, 32)


def test_plants_go_under_one_at_a_time_until_the_step_3_card():
    game = position(Ask.POWER, house={"under": "1,2"}, step=2)
    assert departures(finish_phase(game)) == [(32, Exit.UNDER_PILE), (34, Exit.UNDER_PILE)]
    game = position(Ask.POWER, house={"under": "1,2"}, step=2, pile=(STEP_3_CARD,))
    assert departures(finish_phase(game)) == [(32, Exit.UNDER_PILE), (23, Exit.STEP_3)]


def test_plants_are_withheld_at_set_up_and_some_for_good():
    game = started(WITHHELD, (3, 4, 6, 11, 12, 13, 15, 16), (20, 21, 22))
    assert (game.table.offer, game.table.gone, game.pile) == ((3, 4, 12, 13), (6,), (22, 11))


def test_withholding_ends_before_it_takes_a_plant_twice():
    game = started(WITHHELD, (11, 20, 21, 22, 25, 26, 27, 29), (17,))
    assert (game.table.market[0], game.pile) == (11, (17,))


def test_nothing_is_withheld_in_step_2():
    game = position(Ask.AUCTION, house=WITHHELD, step=2, market=(20, 21, 22, 25, 26), pile=(11,))
    buy_plant(game, 20)
    assert game.table.market[0] == 11


def test_held_back_plants_top_the_pile_before_step_2s_replacement():
    game = position(Ask.BUILD, house={"held_back": "18,22"}, cities=towns(7))
    finish_phase(game)
    assert (game.table.market[0], game.pile[0]) == (18, 22)


def test_held_back_plants_stay_out_if_the_step_3_card_came_first():
    game = position(
        Ask.BUILD, house={"held_back": 18}, cities=towns(7), step3_drawn=True, pile=(34,)
    )
    finish_phase(game)
    assert 18 not in (*game.table.market, *game.pile)


def test_no_count_of_cities_starts_step_2_by_card():
    game = position(Ask.BUILD, house=BY_CARD, cities=towns(9))
    finish_phase(game)
    assert game.table.step == 1


def test_the_card_starts_step_2_as_the_auction_ends_and_goes_back_under():
    game = position(Ask.AUCTION, house=BY_CARD, pile=(STEP_3_CARD, 34, 35, 36, 37))
    game.reshuffles = ((37, 36, 35, 34), (35, 34, 37, 36))
    buy_plant(game, 23)
    assert (len(game.table.market), game.pile) == (7, (37, 36, 35, 34))
    assert departures(finish_phase(game)) == [(24, Exit.STEP_2), (26, Exit.STEP_2)]
    assert (game.table.step, len(game.table.market), game.pile) == (2, 8, (36, STEP_3_CARD))


def test_drawn_in_building_the_card_opens_second_slots_with_the_next_phase():
    pile, market = (STEP_3_CARD, 34, 35, 36, 37), (3, *MARKET[1:])
    game = position(Ask.BUILD, house=BY_CARD, pile=pile, market=market, cities=towns(3))
    play(game, Build())
    assert refusal(game, Build(towns(1))) == no.CityFull(towns(1)[0], 1)
    assert StepBegan(2) in finish_phase(game)


def test_the_cards_second_appearance_starts_step_3():
    game = position(Ask.POWER, house=BY_CARD, pile=(STEP_3_CARD, 34, 35))
    for _ in range(5):
        finish_phase(game)
    assert game.table.step == 3


def test_a_restocked_market_draws_nothing_for_a_sale_and_ends_the_phase_when_empty():
    game = position(Ask.AUCTION, house=RESTOCK, market=(23, 24))
    buy_plant(game, 24)
    buy_plant(game, 23)
    assert (game.table.market, game.table.ask) == ((), Ask.BUY)


def test_restocking_draws_at_least_so_many_and_trims_the_lowest():
    game = position(Ask.BUILD, house=RESTOCK, market=(23, 24, 26))
    assert departures(finish_phase(game)) == [(23, Exit.SURPLUS), (24, Exit.SURPLUS)]
    assert departures(finish_phase(game)) == []
    assert game.table.market == (26, 34, 35)


def test_restocking_into_step_3_does_not_shuffle_and_begins_it_at_once():
    game = position(Ask.BUILD, house=RESTOCK, market=(23,), pile=(STEP_3_CARD, 50, 40, 46, 42, 44))
    finish_phase(game)
    assert (game.table.step, game.table.market, game.pile) == (3, (40, 42, 46, 50), (44,))


def test_step_2s_replacement_may_draw_the_card_of_a_restocked_market():
    pile = (STEP_3_CARD, 50, 40, 46, 42, 44)
    game = position(Ask.BUILD, house=RESTOCK, market=(23, 24, 26), pile=pile, cities=towns(7))
    finish_phase(game)
    assert (game.table.step, game.table.market) == (3, (26, 40, 46, 50))


def test_a_mine_does_not_count_towards_the_limit_and_is_never_scrapped():
    house = {"mine_23": 3, "mine_11": 2, "mine_demand": "1,2,3"}
    game = position(Ask.AUCTION, house=house, plants=(3, 4, 5))
    buy_plant(game, 23)
    assert game.table.ask is Ask.AUCTION
    game = position(Ask.AUCTION, house=house, plants=(3, 4, 5, 11))
    buy_plant(game, 24)
    assert refusal(game, Scrap(11)) == no.IsAMine(11)


def test_a_regions_card_is_used_only_when_that_region_is_in_play():
    board = chain(9, 9, 9, regions_in_play=2)
    board = replace(board, clauses=(*board.clauses, read_clause("card_7", "eco,0,1", region="c")))
    tables = [Game.start(deal(board, rules_for(board, 3), 0, r)).table for r in ("ab", "bc")]
    assert [table.rules.cards[7].kind for table in tables] == [Kind.OIL, Kind.ECO]


def test_the_plants_beneath_the_step_3_card_are_counted_and_imagined_there():
    table = position(Ask.AUCTION, house={"step3_above": 2}, pile=(34, STEP_3_CARD, 35, 36)).table
    assert cards_above_step3(table) == 2
    assert Game.imagine(table, Random(0)).pile.index(STEP_3_CARD) == 1


def test_the_draw_after_the_cards_first_appearance_is_still_made_in_step_1():
    market, pile = (20, 21, 22, 25, 26, 27, 29, 31), (STEP_3_CARD, 11, 34, 35, 36)
    game = position(Ask.AUCTION, house=WITHHELD | BY_CARD, market=market, pile=pile)
    game.reshuffles = (pile[1:],) * 2
    buy_plant(game, 20)
    assert departures(finish_phase(game))[0] == (11, Exit.WITHHELD)
