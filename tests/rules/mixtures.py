"""Boards with random mixtures of every rule there is."""

from random import Random

from msgspec.structs import replace

from powergrid.maps.clauses import in_stored_order
from powergrid.notation.rules import read_clause
from powergrid.rules import Link, rules_for
from powergrid.rules.feasibility import why_unplayable
from tests.rules.positions import bundled

#: Each entry is set as a whole, with one of the values given for each of its names.
FOR_THE_MAP = [
    {"regions_in_play": ["3", "4"]},
    {"start_money": ["10", "80"]},
    {"plant_limit": ["1", "2", "5"]},
    {"step2_cities": ["2", "5"]},
    {"most_cities": ["12"]},
    {"house_prices": ["0,0,0", "5,25,8"]},
    {"start_coal": ["0", "9"], "refill_coal": ["1,1,1", "12,12,12"]},
    {"tokens_oil": ["8"], "start_oil": ["4"], "track_oil": ["2-5x2", "9x4,1"]},
    {"alias_coal": ["natural_gas"]},
    {
        "second_market": ["west,east"],
        "second_track_coal": ["1-4x2"],
        "second_start_garbage": ["5"],
        "second_refill_coal": ["2,2,2"],
    },
    {"coal_store": ["3", "8"]},
    {"last_uranium_plant": ["11", "17"]},
    {"glut": ["oil", "coal"]},
    {"surcharge": ["0,0,2", "1,2,3"]},
    {"price_cap": ["3,5,8", "6,6,6"]},
    {"token_turns": ["true"]},
    {"without": ["4,13,20", "3,5,7,50"]},
    {"kept": ["6,14,19,50"]},
    {"on_top": ["22,18", "false"]},
    {"near_top": ["4,11,12"]},
    {"in_market": ["11,30"]},
    {"low_on_top": ["1", "3", "false"]},
    {"unseen": ["0", "12"], "unseen_low": ["0", "2"]},
    {"step3_above": ["2", "9"]},
    {"held_back": ["18,22,27"]},
    {"rising_deal": ["30,35", "20,26"]},
    {"card_7": ["eco,0,1"], "card_14": ["garbage,3,2,4"], "card_12": ["hybrid,3,4,3"]},
    {"market": ["6,3", "4,4", "8,2"]},
    {"discount": ["true", "false"]},
    {"no_sale": ["0", "2"]},
    {"obsolete": ["true", "false"]},
    {"skipped_step2_replaces": ["true", "false"]},
    {"early_offer": ["eco,fusion", "coal"]},
    {"first_pass": ["true"]},
    {"spared": ["eco", "coal,oil,garbage,uranium,hybrid,eco,fusion"]},
    {"round_discard": ["true"]},
    {"under": ["1,2", "3,3"]},
    {"withheld": ["garbage,uranium", "coal,oil"], "withheld_for_good": ["6,11"]},
    {"step2_by_card": ["true"]},
    {"restock": ["3,2,4", "2,1,6"], "market": ["4,4"]},
    {"link_cap": ["6", "20"]},
    {"island_fee": ["20", "0"]},
    {"second_network": ["true"]},
    {"end_within_area": ["true"]},
    {"order_after_auction": ["true"]},
    {"full_output": ["true"]},
    {"blackout": ["1,3", "2,9"]},
    {"mine_11": ["2"], "mine_8": ["3"], "mine_23": ["6"], "mine_demand": ["2,2,4"]},
    {"first_game": ["6"]},
    {"trust": ["true"]},
]
FOR_SOME_CITIES = [
    {"slots": ["0", "15,20", "10,10,20"]},
    {"open": ["0,1,2", "2,2,3", "1,1,1"]},
    {"start": ["false"]},
    {"toll": ["3", "11"]},
    {"rebate_coal": ["2"]},
    {"no_permit": ["uranium", "coal,oil"]},
]


def mixture(seed, share=0.2):
    """A map, and rules that can be played on it: some the board's, and some the house's."""
    rng = Random(f"mixture {seed}")
    while True:
        map_, house = _mixed(rng, share)
        edition, players = rng.choice(["classic", "recharged"]), rng.choice([2, 2, 3, 4, 5, 6])
        rules = rules_for(map_.board, players, edition, house)
        if not why_unplayable(rules):
            return map_, rules


def _mixed(rng, share):
    map_ = bundled("germany")
    board, house = map_.board, []
    clauses = [read_clause("end_cities", rng.choice([5, 8, 11]))]
    for entry in FOR_THE_MAP:
        if rng.random() < share:
            into = rng.choice([clauses, house])
            into += [read_clause(name, rng.choice(values)) for name, values in entry.items()]
    for entry in FOR_SOME_CITIES:
        for city in rng.sample(board.cities, 14) if rng.random() < 2 * share else ():
            clauses += [read_clause(n, rng.choice(v), city=city.name) for n, v in entry.items()]
    if any(clause.name in ("island_fee", "link_cap") for clause in clauses):
        map_ = _cut_in_two(map_, board.regions[:3])
    house = {clause.name: clause for clause in house}
    board = replace(map_.board, clauses=in_stored_order(clauses))
    return replace(map_, board=board), tuple(house[name] for name in sorted(house))


def _cut_in_two(map_, regions):
    on_island = {city.name for city in map_.board.cities if city.region in regions}
    kept = [
        (Link(*link), track)
        for link, track in zip(map_.board.links, map_.layout.tracks, strict=True)
        if (link.a in on_island) == (link.b in on_island)
    ]
    links, tracks = zip(*kept, strict=True)
    return replace(
        map_, board=replace(map_.board, links=links), layout=replace(map_.layout, tracks=tracks)
    )
