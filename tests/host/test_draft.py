import pytest

from powergrid.host.draft import Draft
from powergrid.maps.catalogue import list_maps, load_map
from powergrid.rules import check_regions, deal, player_counts, rules_for


@pytest.mark.parametrize("name", [entry.name for entry in list_maps() if entry.bundled])
def test_a_draft_goes_in_turn_order_and_ends_in_regions_that_can_be_played(name):
    board = load_map(name).board
    for seed, players in enumerate(player_counts(board)):
        rules, seats = rules_for(board, players), []
        draft = Draft.begin(rules, seed)
        while draft.choices:
            seats.append(draft.seat)
            draft = draft.taking(draft.bots_choice())
        assert check_regions(board, rules, draft.taken) is None
        assert seats == list(deal(board, rules, seed, draft.taken).order * 3)[: rules.regions]
