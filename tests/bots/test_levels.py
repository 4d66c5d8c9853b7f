import pytest
from msgspec.structs import replace

import powergrid
from powergrid.bots import LEVELS, check_spec, decide
from powergrid.bots.heuristic.style import table_kind
from powergrid.bots.levels import SEARCHING, new_player
from powergrid.message import BadInput
from powergrid.rules import (
    EDITIONS,
    FUELS,
    STEP_3_CARD,
    Ask,
    Bid,
    Game,
    Link,
    check,
    deal,
    rules_for,
)
from powergrid.wording.reasons import explain_reason
from tests.bots.tables import LOW_EFFORT, bundled, first_table, new_game, play
from tests.planning.positions import grid_board
from tests.rules.positions import clauses

TABLES = [(edition, players) for edition in EDITIONS for players in EDITIONS[edition]]
GRID = grid_board(6, 4)
ODD_BOARDS = {
    "just enough cities": grid_board(7, 2),
    "free links": replace(GRID, links=tuple(Link(a, b, 0) for a, b, _ in GRID.links)),
    "dear links": replace(GRID, links=tuple(Link(a, b, 4 * c + 20) for a, b, c in GRID.links)),
    "dear houses": replace(GRID, clauses=clauses(house_prices=(50, 70, 90))),
    "free houses": replace(GRID, clauses=clauses(house_prices=(0, 0, 0))),
    "no fuel": replace(
        GRID,
        clauses=clauses(
            **{f"start_{f.key}": 0 for f in FUELS}, **{f"refill_{f.key}": (0, 0, 0) for f in FUELS}
        ),
    ),
    "a sprint": replace(GRID, clauses=clauses(step2_cities=1, end_cities=2)),
    "a marathon": replace(grid_board(10, 7), clauses=clauses(end_cities=66)),
    "a huge board": grid_board(21, 20),
}


@pytest.mark.parametrize(("edition", "players"), TABLES)
def test_the_levels_finish_a_game_with_legal_moves_and_reasons(edition, players):
    game = new_game(("usa", "germany-recharged")[players % 2], players, players, edition)
    for _, decision in play(
        game, [SEARCHING[players % 3], "easy", "normal", "easy", "normal", "easy"]
    ):
        assert len(explain_reason(decision.reason)) < 72
    assert game.table.round < 25


@pytest.mark.parametrize("name", ODD_BOARDS)
def test_a_game_ends_on_an_odd_board(name):
    game = new_game(ODD_BOARDS[name], 6 if name == "just enough cities" else 3)
    list(play(game, ["normal", "easy", "expert", "normal", "easy", "normal"]))
    assert game.result is not None


@pytest.mark.parametrize("name", ["dear links", "dear houses"])
def test_a_search_keeps_building_where_cities_are_dear(name):
    ours = theirs = 0
    for seed in range(3):
        game = new_game(ODD_BOARDS[name], 3, seed)
        list(play(game, ["hard", "normal", "normal"], seed))
        ours, theirs = ours + game.result.powered[0], theirs + sum(game.result.powered[1:]) / 2
    assert ours > 0.8 * theirs


@pytest.mark.parametrize("level", LEVELS)
def test_changing_the_hidden_cards_never_changes_a_move(level):
    """The same moves in a game with other cards to come, other cards removed and another seed."""
    board = bundled("germany")
    setup = deal(board, rules_for(board, 4), 0)
    played = [
        (g, d.action) for g, d in play(Game.start(setup), ["normal"]) if not g.table.step3_drawn
    ]
    for at in range(0, len(played), 40):
        game = played[at][0]
        hidden = game.pile.index(STEP_3_CARD)
        seen = setup.deck[: len(setup.deck) - 1 - hidden]
        other = [plant for plant in game.table.unseen if plant not in game.pile[:1]][-hidden:]
        twin = Game.start(replace(setup, deck=(*seen, *other[:hidden], STEP_3_CARD), seed=99))
        for _, action in played[:at]:
            twin.apply(action)
        assert twin.pile != game.pile or not hidden
        assert twin.table == game.table
        ours, theirs = (
            new_player(level, "standard", 5, g.table.seat, LOW_EFFORT).move(g.table)
            for g in (game, twin)
        )
        assert ours == theirs


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_depends_on_the_table_and_not_on_what_was_asked_before(level):
    positions = list(play(new_game(edition="recharged"), [level, "normal", "normal", "normal"], 3))
    for game, decision in positions[::-3]:
        if game.table.seat == 0:
            table = game.table.copy()
            fresh = new_player(level, table_kind(table.rules), 3, 0, LOW_EFFORT)
            assert fresh.move(table) == decision.action
            assert table == game.table


@pytest.mark.parametrize("level", LEVELS[:2])
def test_how_far_a_bot_bids_differs_from_game_to_game(level):
    game = next(
        g for g, d in play(new_game(), [level]) if g.table.round > 5 and type(d.action) is Bid
    )

    def limit(seed):
        table = game.table.copy()
        while isinstance(decide(level, table, seed).action, Bid):
            table.auction = replace(table.auction, bid=table.auction.bid + 1)
        return table.auction.bid

    assert len(set(map(limit, range(12)))) > 2


def test_a_search_that_is_stopped_still_answers():
    table = first_table(Ask.AUCTION)
    calls = iter(range(100))
    decision = decide("expert", table, 0, effort=1000, stop=lambda: next(calls) >= 3)
    assert not check(table, decision.action)


def test_normal_and_hard_beat_easy():
    assert powergrid.arena(["normal", "easy", "easy", "easy"], games=40).bots[0].share > 0.45
    assert powergrid.arena(["hard", "easy"], games=2).bots[0].share > 0.5


@pytest.mark.parametrize(
    "spec", ["", "Normal", "grandmaster", "exec:", "exec:'x", "exec:no-such-bot"]
)
def test_a_bot_that_does_not_exist_is_refused_by_name(spec):
    with pytest.raises(BadInput) as fault:
        check_spec(spec)
    assert spec in str(fault.value)
