from powergrid.rules import Ask, Bid, Fuels, Offer, Pass, Scrap
from powergrid.ui.kit.input import SETTLE
from tests.ui.positions import window_at


def actions(ui, seat=None):
    return [entry.action for entry in ui.match.view(()).entries if seat in (None, entry.seat)]


def test_a_click_on_a_plant_buys_nothing_even_when_one_buyer_is_left():
    ui = window_at("auction", waiting=(0,))
    ui.click("plant:4")
    ui.click("plant:4", after=0.1)
    assert actions(ui) == []
    assert ui.sees("Buy plant 4 for 4")
    ui.click("main")
    assert actions(ui) == [Offer(4, 4)]


def test_a_second_click_after_scrapping_does_nothing():
    ui = window_at("scrap", plants=(11, 12, 14, 20), auction=(20, 20, (0,)))
    ui.click("scrap:12")
    assert actions(ui) == []
    assert ui.sees("Scrap plant 12")
    ui.click("main")
    ui.click("quiet", after=0.1)
    assert actions(ui) == [Scrap(12)]


def test_a_double_click_does_not_carry_into_the_next_player_s_turn():
    ui = window_at("bid", auction=(4, 4, (0, 1, 2)))
    ui.click("main")
    ui.click("main", after=SETTLE + 0.05)
    assert actions(ui) == [Bid(5)]
    ui.click("main")
    assert actions(ui) == [Bid(5), Bid(6)]


def test_enter_held_down_or_pressed_twice_makes_one_move():
    ui = window_at("bid", auction=(4, 4, (0, 1, 2)))
    ui.press("enter")
    ui.press("enter", after=0.15)
    assert actions(ui) == [Bid(5)]
    for _ in range(5):
        ui.send(ui.key_event("enter"), after=1)
    assert actions(ui) == [Bid(5), Bid(6)]


def test_a_press_that_leaves_the_button_does_nothing():
    ui = window_at("bid", auction=(4, 4, (0, 1, 2)))
    ui.down("main")
    ui.up("quiet")
    assert actions(ui) == []


def test_the_bid_box_starts_at_its_minimum_for_each_plant_and_each_bidder():
    ui = window_at("auction")
    ui.click("plant:3")
    ui.press("2", "5")
    assert ui.sees("Offer plant 3 at 25")
    ui.click("plant:6")
    assert ui.sees("Offer plant 6 at 6")
    ui.click("bid:more", "main")
    assert ui.sees("Bid 8 for plant 6")
    ui.click("quiet", "quiet", "plant:4")
    assert ui.sees("Offer plant 4 at 4")


def test_a_bid_that_is_not_allowed_says_why():
    ui = window_at("bid", auction=(4, 9, (0, 1, 2)))
    assert ui.control("bid:less").off == "Bid at least 10 Elektro."
    ui.press("5", "7", "enter")
    assert ui.app.toast_text == "You need 7 more Elektro."
    ui.press("backspace")
    assert ui.control("main").off == "Bid at least 10 Elektro."
    assert actions(ui) == []


def test_bidding_up_to_a_limit_is_the_same_as_bidding_by_hand():
    by_hand, by_limit = (window_at("bid", 2, auction=(4, 4, (0, 1))) for _ in range(2))
    for _ in range(6):
        by_hand.click("main")
    by_hand.click("quiet")

    by_limit.press("1", "0", "a")
    assert by_limit.sees("Bid up to 10 for plant 4")
    by_limit.click("main")
    for _ in range(3):
        by_limit.click("main")  # the rival
        by_limit.until_asked()
    assert actions(by_limit) == actions(by_hand) == [*map(Bid, range(5, 11)), Pass()]
    by_limit.press("l")
    assert all(by_limit.sees(f"Player 1 bids {bid}") for bid in (5, 7, 9))


def test_a_limit_opens_at_the_lowest_bid_and_ends_with_its_auction():
    ui = window_at("auction", 3)
    ui.click("plant:4")
    ui.press("6", "a", "enter")
    ui.press("9", "enter", "p")
    ui.until(lambda: ui.table.ask is Ask.AUCTION)
    assert actions(ui, 0) == [Offer(4, 4), Pass()]
    ui.click("plant:3", "main", "main")
    ui.wait()
    assert ui.prompt and ui.table.seat == 0


def test_the_only_possible_pass_is_made_for_the_player():
    ui = window_at("bid", money=9, auction=(4, 9, (0, 1, 2)))
    ui.until_asked()
    assert actions(ui) == [Pass()]


def test_the_sheet_shows_who_is_still_in():
    ui = window_at("auction", 4)
    ui.click("quiet", "plant:4", "main", "quiet")
    assert {"passed", "bid 4", "out", "to bid"} <= set(ui.texts())


def test_the_player_chooses_whether_coal_or_oil_goes_back():
    ui = window_at("scrap", plants=(12, 13, 21, 22), fuel=Fuels(4, 3), auction=(22, 22, (0,)))
    assert "just bought" in ui.control("scrap:22").off
    ui.click("scrap:12")
    assert ui.sees("Returns 3 coal")
    ui.click("mix:oil", "main")
    assert actions(ui) == [Scrap(12, Fuels(2, 1))]
