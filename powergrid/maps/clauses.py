"""The rules that a map sets, as properties of itself, its regions and its cities."""

from collections.abc import Iterable
from itertools import islice

from powergrid.maps import values
from powergrid.maps.report import Report, Subject
from powergrid.maps.tiled.drawing import Properties, Property
from powergrid.message import BadInput, Message
from powergrid.notation.rules import (
    BARE_NAMES,
    FIRST_NAMES,
    PREFIX,
    UnknownRule,
    bare_name,
    read_map_clause,
)
from powergrid.rules import EDITIONS, PLAYERS, Board, Clause, Rules, rules_for
from powergrid.rules.catalogue import known_rules
from powergrid.rules.declaration import CityRule
from powergrid.rules.editions import FAMILY
from powergrid.rules.special.first_game import FirstGame
from powergrid.rules.special.trust import Trust

#: Every property that is a rule without the prefix.
BARE_PROPERTIES = tuple(
    name + suffix for suffix in ("", *(f"_{n}p" for n in PLAYERS)) for name in BARE_NAMES
)
#: Leaves a rule as it would be, where Tiled offers a choice of values.
UNSET = "auto"
_MOST_READ = 2000
#: For a city, the rule that does what one of the map's does.
_FOR_A_CITY = {"house_prices": "slots"}


def names_a_rule(name: str) -> bool:
    """Whether this property is read or warned of here."""
    return name.startswith(PREFIX) or bare_name(name) in known_rules()


def read_clauses(who: Subject, properties: Properties, **place: str) -> list[Clause]:
    """`place` names the `region` or `city` that has them. Any on a `link` are refused."""
    clauses = []
    for name, entry in islice(properties.items(), _MOST_READ):
        if not names_a_rule(name) or values.key(entry.value) == UNSET:
            continue
        prefixed, shown = name.startswith(PREFIX), values.quoted(entry.name)
        if why := _why_misplaced(name, place):
            text = Message(
                "{who}: {name} is ignored here. {why}", who=who.name, name=shown, why=why
            )
            (who.fault if prefixed else who.warn)(text)
        elif not prefixed and (place or name not in BARE_PROPERTIES):
            who.warn(
                '{who}: the property {name} is ignored. To make it a rule, call it "{meant}".',
                name=shown,
                meant=PREFIX + name,
            )
        else:
            try:
                clauses.append(read_map_clause(name, entry.value, **place))
            except UnknownRule as fault:
                who.fault("{who}: {cause}", cause=fault.messages[0])
            except BadInput as fault:
                # The first release left all but its own names to the map's author.
                is_ours = prefixed or bare_name(name) in FIRST_NAMES
                message = bad_property(entry, fault.messages[0], who.name if place else None)
                (who.fault if is_ours else who.warn)(message)
    return clauses


def in_stored_order(clauses: Iterable[Clause]) -> tuple[Clause, ...]:
    """One order however they were written, so that a board equals its copy in a save."""
    found = {
        (c.city or "", c.region or "", c.players or 0, c.name, c.edition or ""): c for c in clauses
    }
    return tuple(found[key] for key in sorted(found))


def check_clauses(
    board: Board, edition: str | None, properties: Properties, report: Report
) -> None:
    """Rules that contradict each other, and rules that never matter.

    `edition` is the one that the map is meant for, and `properties` are its own.
    """
    games = (
        [rules_for(board, n, name) for name in EDITIONS for n in PLAYERS] if board.clauses else []
    )
    for conflict in dict.fromkeys(c for rules in games for c in _own_conflicts(rules)):
        report.fault("The map’s rules cannot be played. {why}", why=conflict)
    bare = {bare_name(name) for name in properties if name in BARE_PROPERTIES}
    for clause in board.clauses:
        if clause.city is None and (why := _why_idle(clause, games, edition, clause.name in bare)):
            name = values.quoted(clause.name + (f"_{clause.players}p" if clause.players else ""))
            report.warn("The rule {name} has no effect. {why}", name=name, why=why)


def _own_conflicts(rules: Rules) -> list[Message]:
    """An edition that does not suit the map is only not offered."""
    others = (rule for rule in rules.special if isinstance(rule, Trust | FirstGame))
    excused = [rule.conflict(rules) for rule in others]
    return [conflict for conflict in rules.conflicts() if conflict not in excused]


def _why_idle(
    clause: Clause, games: list[Rules], edition: str | None, bare: bool
) -> Message | None:
    if bare and edition and clause.edition not in (None, FAMILY[edition]):
        return Message(
            'It counts under Recharged only, and the map is meant for {edition}. Call it "{name}" '
            "to have it under every edition.",
            edition=edition,
            name=PREFIX + clause.name,
        )
    if clause.rule is None:
        return None
    reasons = [clause.rule.why_idle(rules) for rules in games if clause in rules.clauses]
    return reasons[0] if all(reasons) and reasons else None


def _why_misplaced(name: str, place: dict[str, str]) -> Message | None:
    known = known_rules().get(bare_name(name))
    if known is None or not place:
        return None
    if "link" in place:
        return Message("Rules are set on the map, a region or a city.")
    if other := _FOR_A_CITY.get(bare_name(name)):
        return Message('For the prices in one place, use "{name}".', name=PREFIX + other)
    is_beyond_a_city = "city" in place and not issubclass(known.kind, CityRule)
    if is_beyond_a_city or bare_name(name) == "regions_in_play":
        return Message("It is a rule for the whole map: put it among the map’s own properties.")
    return None


def bad_property(entry: Property, remedy: Message, who: Message | None = None) -> Message:
    name, value = values.quoted(entry.name), values.quoted(entry.value)
    if who is None:
        return Message(
            "The map property {name} is {value}. {remedy}", name=name, value=value, remedy=remedy
        )
    return Message(
        "{who}: {name} is {value}. {remedy}", who=who, name=name, value=value, remedy=remedy
    )
