import pytest

from powergrid.rules import Board, City, Link, check_regions, deal, player_counts, rules_for
from powergrid.rules.regions import _MOST_WORK, _Blocks, draft_choices
from tests.rules.positions import chain, clauses


def patchwork(regions, in_play, linked=True):
    """A grid of regions with four cities each. Unless `linked`, one in each is cut off."""
    cities = [City(f"{r}.{n}", f"r{r}") for r in range(regions) for n in range(4)]
    links = [Link(f"{r}.{n}", f"{r}.{n + 1}", 1) for r in range(regions) for n in range(2 + linked)]
    links += [Link(f"{r}.0", f"{r - step}.0", 5) for step in (1, 20) for r in range(step, regions)]
    names = tuple(f"r{r}" for r in range(regions))
    return Board("Patchwork", names, tuple(cities), tuple(links), clauses(regions_in_play=in_play))


@pytest.mark.parametrize(("regions", "in_play"), [(200, 100), (500, 250), (500, 500)])
def test_very_many_regions_are_dealt_as_a_linked_block(regions, in_play):
    board = patchwork(regions, in_play)
    rules = rules_for(board, 4)
    assert check_regions(board, rules, deal(board, rules, 1).regions) is None


def test_the_search_for_a_block_that_does_not_exist_gives_up():
    board = patchwork(500, 250, linked=False)
    blocks = _Blocks(board, rules_for(board, 4))
    assert list(blocks.playable()) == []
    assert blocks._work < 1.1 * _MOST_WORK


def test_a_draft_offers_neighbours_from_which_a_game_can_be_completed():
    board = chain(2, 7, 7, 7, 7)
    rules = rules_for(board, 3)
    assert draft_choices(board, rules, ()) == ["b", "c", "d", "e"]
    assert draft_choices(board, rules, ("b",)) == ["c"]
    assert draft_choices(board, rules, ("c", "d")) == ["b", "e"]


def test_the_first_game_is_not_offered_where_a_rule_needs_the_later_steps():
    assert player_counts(chain(21, held_back=18), "beginner") == ()
    assert player_counts(chain(21, first_pass=True), "beginner") == (2, 3, 4, 5, 6)
