"""The names of the networks' inputs, in order. They are stored with the weights."""

from typing import NamedTuple

FUELS = ("coal", "oil", "garbage", "uranium")


class Inputs(NamedTuple):
    #: Those that hold for the whole position, and those of each seat or plant in it.
    shared: tuple[str, ...]
    own: tuple[str, ...]


def _each(pattern: str, *parts: object) -> tuple[str, ...]:
    return tuple(pattern.format(part) for part in parts)


_PROGRESS = ("cities_to_end", "near_end", "cities_to_step2", "draws_to_step3", "near_step3")

#: Of `evaluation.features`. A name with "near" or "little" is the one before it, cut off early.
CHANCES = Inputs(
    shared=(
        *("players", "is_duel", "past_step1", "past_step2", "one_step_only"),
        *("end_cities", *_PROGRESS, "free_slots", "typical_city"),
        *_each("{}_on_sale", *FUELS),
        *(f"market{n}_{fact}" for n in range(8) for fact in ("number", "powers", "run_cost")),
        *_each("{}_shortage", *FUELS),
        *_each("{}_refill", *FUELS),
        *("coal_in_store", "plants_for_sale", "discount_saving"),
        *("large_for_sale", "giants_for_sale", "large_to_come", "giants_to_come"),
    ),
    own=(
        *("money", "little_money", "cities", "cities_to_end", "near_end", "cities_to_step2"),
        *("capacity", "capacity_to_end", "spare_capacity", "dark_cities"),
        *(
            f"{plant}_{fact}"
            for plant in ("weakest", "second_weakest", "second_best", "best")
            for fact in ("powers", "run_cost")
        ),
        *("size_above_three", "room_for_plants", "highest_plant"),
        *_each("burns_{}", *FUELS, "either"),
        *_each("holds_{}", *FUELS),
        *("run_cost", "fuel_worth", "fuelled", "net_income", "place", "is_first", "is_last"),
        *("wealth", "has_no_city", "fuel_bill", "tokens_short", "tokens_spare", "spare_if_hoarded"),
        "later_run_cost",
        *_each("price_of_{}", 1, 2, 4, 8),
        *_each("next_step_price_of_{}", 3, 7),
        *("nearest_cities", "price_to_end", "price_a_city_to_end"),
        *_each("queued_price_of_{}", 1, 2, 4, 6, 8),
        *("size_now", "lit_now", "lit_with_plant", "best_gain", "money_after_plant"),
        *("size_over_end", "lit_over_end", "whole_size_over_end", "whole_lit_over_end"),
        *("money_at_capacity", "money_at_end"),
        *_each("bargain_{}", 1, 2, 3),
        *_each("future_bargain_{}", 1, 2),
        *("idle_money", "mine_yield", "second_networks_left", "spare_next_round"),
        *_each("next_step_chain_of_{}", 4, 8, 12),
        *("can_end", "lit_lead", "lit_lead_with_plant", "next_size_over_end", "next_lit_over_end"),
        *_each("capacity_with_{}", "plant", "second_plant", "future_plant"),
    ),
)

#: Of `policy.plants.Buyers.features`.
AUCTIONS = Inputs(
    shared=(
        *("players", "still_to_buy", "is_last_buyer", "is_first_round", "past_step1", "past_step2"),
        *("one_step_only", *_PROGRESS, "best_far_plant"),
        *("money", "little_money", "cities", "own_cities_to_end"),
        *("capacity", "capacity_to_end", "spare_capacity", "room_for_plants"),
        *("scrap_powers", "second_best_powers", "best_powers", "scrap_run_cost"),
        *("fuel_bill", "fuel_worth", "highest_plant", "place"),
        *_each("price_of_{}", 1, 2, 4, 8),
        *("growth", "size_over_end", "richest_bidder"),
        *_each("behind_in_{}", "money", "capacity", "size", "lit"),
        *("rival_size_over_end", "rival_lit_over_end", "rivals_as_large", "habit_would_offer"),
    ),
    own=(
        *("number", "powers", "burns", "run_cost", "gain", "saving", "useful_gain", "fuel_in_hand"),
        *("kind_already_burnt", "money_left", "money_at_capacity", "more_lit", "lit_over_end"),
        *("is_highest", "bargain", "least_bid", "is_for_sale", "place_in_market"),
        *("tokens_left", "fuel_trend", "is_nuclear", "habit_premium", "habit_would_pay"),
        *("habit_choice", "top_rival_premium", "second_rival_premium", "is_contested"),
        *("most_lit_for_rival", "rivals_able_to_pay"),
    ),
)

#: Of `policy.prospects.situation`.
_SITUATION = (
    *("past_step1", "past_step2", "one_step_only", *_PROGRESS),
    *("players", "still_to_act", "place", "is_first_round", "money", "cities", "own_cities_to_end"),
    *("capacity", "capacity_to_end", "spare_capacity", "scrap_powers", "best_gain", "future_gain"),
    *("rival_size_over_end", "rival_lit_over_end", "behind_in_capacity", "behind_in_wealth"),
)

#: Of `policy.fuel.fuel_features`.
BASKETS = Inputs(
    shared=(
        *_SITUATION,
        *_each("price_of_{}", 1, 2, 4),
        *_each("burns_{}", *FUELS, "either"),
        *_each("{}_next_round", *FUELS),
        *_each("{}_shortage", *FUELS),
    ),
    own=(
        *("price", "money_left", "power", "unused_power", "growth", "more_lit", "more_income"),
        *("profit", "money_after_cities", "size_over_end", "lit_over_end"),
        *("can_end", "lit_lead"),
        *_each("spare_{}", *FUELS),
        *("spare_worth", "spare_power", "dearer_for_rivals", "tokens_denied", "leader_denied"),
        *("scarcest_next_round", "is_habit"),
    ),
)

#: Of `policy.cities.city_features`.
BUILDS = Inputs(
    shared=(
        *_SITUATION,
        *("unused_power", "free_slots", "affordable", "next_step_first", "next_step_sixth"),
        "scarcest_next_round",
    ),
    own=(
        *("built", "price", "last_price", "next_price", "money_left", "more_income"),
        *("money_next_round", "dark_cities", "spare_capacity", "cities_to_end"),
        *("rivals_passed", "is_first", "is_last", "starts_step2", "cities_to_step2"),
        *("behind_leader", "lit_lead", "is_habit", "above_habit"),
    ),
)

#: By the name of the network.
INPUTS = {"chances": CHANCES, "auctions": AUCTIONS, "fuel": BASKETS, "cities": BUILDS}
