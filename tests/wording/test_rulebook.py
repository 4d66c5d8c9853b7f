"""F1, the Step banners and the coach say nothing that a rule in force makes false."""

import pytest

from powergrid.maps.catalogue import load_map
from powergrid.rules import Ask, Game, deal, rules_for
from powergrid.wording.coach import talk
from powergrid.wording.phrases import plain
from powergrid.wording.rulebook import chapters
from powergrid.wording.steps import step_changes


def rules_of(map, edition="classic", players=4):
    return rules_for(load_map(map).board, players, edition)


def table_of(map):
    rules = rules_of(map, players=5)
    return Game.start(deal(rules.source.board, rules, 1)).table


def text(rules):
    parts = ((c.differences, c.paragraphs, c.details) for c in chapters(rules))
    return " ".join(plain(words) for part in parts for group in part for words in group)


@pytest.mark.parametrize(
    ("map", "edition", "discounted"),
    [("germany", "classic", False), ("germany", "recharged", True), ("china", "recharged", False)],
)
def test_the_discount_is_explained_just_where_it_holds(map, edition, discounted):
    book = text(rules_of(map, edition))
    assert ("The lowest plant is discounted: bids on it start at 1." in book) is discounted
    assert ("unless it is discounted" in book) is discounted
    assert ("no higher than the leader’s city count leaves" in book) is (edition == "classic")


@pytest.mark.parametrize(
    ("map", "usual", "instead"),
    [
        ("baden-wuerttemberg", "order, auction, fuel", "auction, order, fuel"),
        ("baden-wuerttemberg", "any empty city", "must be empty and open"),
        ("russia", "Of the 8 plants on show", "Of the 6 plants on show, the lowest 3"),
        ("russia", "In Step 3 there are 6", "In Step 3 there are 4"),
        ("china", "goes under the pile", "Every plant on show is for sale."),
        ("china", "shuffled and come back", "Step 3 begins as soon as"),
        ("japan", "any empty city", "any starting city with room"),
        ("japan", "as many players as the number", "an ordinary city holds 1/2/3"),
        ("bremen", "the cheapest links", "in links and tolls"),
        ("india", "whichever plants you like", "The grid bears 8 new houses"),
        ("india", "In reverse order, buy fuel", "take turns to buy one token"),
        ("india", "twice what it burns.", "unless its card says otherwise"),
        ("india", "Nobody is paid again", "is everyone paid again"),
        ("australia", "Nobody is paid again", "Mines sell once more."),
        ("middle-east", "someone reaches 7 cities", "after the Step 3 card is first drawn"),
        ("quebec", "the highest plant on show goes", "as said above"),
        ("korea", "the fuel market is refilled", "North comes first"),
    ],
)
def test_a_usual_paragraph_gives_way_to_a_special_rule(map, usual, instead):
    assert usual in text(rules_of("germany"))
    assert usual not in text(rules_of(map))
    assert instead in text(rules_of(map))


def test_both_markets_show_their_refills():
    (fuel,) = (chapter for chapter in chapters(rules_of("korea")) if chapter.key == "fuel")
    south, north = fuel.tables
    assert (south[0][0], south[1][1:], south[2][1:4]) == ("South", ["12", "12", "4", "2"], [*"321"])
    assert (north[0][0], north[1][1:], north[2][1:]) == ("North", ["12", *"620"], [*"2110"])


@pytest.mark.parametrize(
    ("map", "step", "said"),
    [
        ("germany", 2, "A city holds two players; the second house costs 15."),
        ("bremen", 2, "the second house costs 14."),
        ("bremen", 3, "Most cities gain a place, and its house costs 20."),
        ("baden-wuerttemberg", 2, "Now open: Augsburg, Basel, Ludwigshafen, Nürnberg and Stras"),
        ("middle-east", 2, "The two lowest plants leave"),
        ("spain-portugal", 2, "New in the game: 18, 22 and 27."),
        ("india", 2, "Fuel priced up to 5"),
        ("australia", 3, "Every token costs 2 more"),
        ("korea", 3, "Refill (North): 2 coal, 2 oil, 2 garbage"),
    ],
)
def test_a_steps_banner_follows_the_rules(map, step, said):
    assert said in " ".join(plain(line) for line in step_changes(table_of(map), step))


@pytest.mark.parametrize(
    ("map", "name", "false"),
    [
        ("japan", Ask.BUILD, "any empty city"),
        ("baden-wuerttemberg", "order", "now in a new order"),
        ("india", Ask.POWER, "22 for one"),
        ("bremen", "links", "the links"),
        ("china", "welcome", "The top row is for sale"),
    ],
)
def test_the_coach_teaches_nothing_false(map, name, false):
    first_game = rules_of("germany", "beginner")
    usual = Game.start(deal(first_game.source.board, first_game, 1)).table
    assert any(false in plain(page.text) for page in talk(name, usual))
    assert not any(false in plain(page.text) for page in talk(name, table_of(map)))


def test_regions_are_called_as_they_are_on_the_screen():
    book = text(rules_of("central-europe"))
    assert all(name in book for name in ("East Poland", "West Poland", "Austria"))
