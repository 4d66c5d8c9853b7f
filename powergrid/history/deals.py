"""The map and the deal that a record describes. The impossible is refused, the unusual is not."""

import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

from powergrid.history.numbers import with_numbers
from powergrid.history.schema import Document, check_edition
from powergrid.jsontext import quote
from powergrid.maps.catalogue import load_map
from powergrid.maps.layout import Map
from powergrid.maps.stored import map_from_json
from powergrid.message import BadInput, Message
from powergrid.notation.moves import Spelling
from powergrid.notation.rules import read_house_rules
from powergrid.rules import (
    PLANTS,
    STEP_3_CARD,
    Board,
    Rules,
    Setup,
    check_regions,
    rules_for,
)
from powergrid.rules.refusals import RegionRefusal
from powergrid.text import plain

STEP_3_NAME = "step3"
LONGEST_PATH = 4096


class IllegalRegions(BadInput):
    """No game can be played in a record's regions. `wording.faults` tells why."""

    def __init__(self, regions: tuple[str, ...], refusal: RegionRefusal) -> None:
        super().__init__(Message("The regions {regions} cannot be played.", regions=quote(regions)))
        self.refusal = refusal


def map_of(document: Document, folder: Path | None) -> Map:
    """The board inside the record, else the map it names; a map's file may lie beside it."""
    if document.board is not None:
        stored = map_from_json(_composed(document.board))
        if not stored.board.title:  # it could be played, but its next save could not be read
            title = quote(document.board["title"])
            raise BadInput("“{field}” cannot be {value}.", field="board.title", value=title)
        return stored
    name = plain(document.map, LONGEST_PATH)
    try:
        beside = folder is not None and Path(name).suffix != "" and (folder / name).is_file()
    except OSError:
        beside = False
    return load_map(str(folder / name) if folder and beside else name)


def setup_of(document: Document, board: Board) -> Setup:
    rules = _rules(document, board)
    if sorted(document.order) != list(range(rules.players)):
        raise BadInput(
            "“order” must hold each seat from 0 to {last} once, not {order}.",
            last=rules.players - 1,
            order=quote(document.order),
        )
    _check_cards(document, rules)
    regions = tuple(map(Spelling(board.regions), document.regions))
    if refusal := check_regions(board, rules, regions):
        raise IllegalRegions(regions, refusal)
    deck = _numbered(document.deck)
    return Setup(
        board=board,
        rules=rules,
        regions=regions,
        order=document.order,
        market=document.market,
        deck=tuple(card for card in deck if card != STEP_3_CARD or rules.last_step == 3),
        step3_deck=_numbered(document.step3_deck or ()),
        reshuffles=document.reshuffles,
        seed=document.seed or 0,
    )


def _composed(value: Any) -> Any:
    """Some tools store an accent apart from its letter; a board's names have them joined."""
    if isinstance(value, dict):
        return {key: _composed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_composed(item) for item in value]
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def _rules(document: Document, board: Board) -> Rules:
    check_edition(document)
    house = read_house_rules(document.house_rules)
    rules = with_numbers(
        rules_for(board, document.players, document.rules, house), document.numbers
    )
    for rule in rules.special:  # the deal is given, so it is no matter whether one could be made
        if conflict := rule.conflict(rules):
            raise BadInput("The game’s rules cannot be played. {why}", why=conflict)
    return rules


def _check_cards(document: Document, rules: Rules) -> None:
    for card, count in Counter((*document.market, *document.deck)).items():
        if card != STEP_3_NAME and card not in PLANTS:
            raise BadInput("There is no plant {plant}.", plant=quote(card))
        if card in rules.deck.held_back:
            raise BadInput("The card {card} is set aside until Step 2.", card=card)
        if count > 1:
            raise BadInput("The card {card} is in “market” and “deck” more than once.", card=card)
    if len(document.market) != rules.shown:
        raise BadInput(
            "“market” must hold {n} plants, not {market}.",
            n=rules.shown,
            market=quote(document.market),
        )


def _numbered(cards: tuple[int | str, ...]) -> tuple[int, ...]:
    return tuple(card if isinstance(card, int) else STEP_3_CARD for card in cards)
