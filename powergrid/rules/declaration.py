"""How a rule is declared. The map property, its check, the save, the manual and the bots follow.

A rule is a frozen struct in `special/`. Its fields, with their ranges, are its value, and one with
no fields is a switch. `shape` changes the tables of `Rules`, or adds to its hooks and stages.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import asdict

from powergrid.message import Message, listed
from powergrid.rules.fuel import Fuel
from powergrid.rules.plants import PLANTS, Kind

if TYPE_CHECKING:
    from powergrid.rules.area import Site
    from powergrid.rules.ruleset import Rules
    from powergrid.rules.table import Table

#: The chapter of the rules that a rule belongs to.
Topic: TypeAlias = Literal[
    "overview", "auction", "fuel", "building", "bureaucracy", "steps", "over"
]

Price: TypeAlias = Annotated[int, Meta(ge=0, le=999)]
Tokens: TypeAlias = Annotated[int, Meta(ge=0, le=48)]
PlantNumber: TypeAlias = Annotated[int, Meta(ge=min(PLANTS), le=max(PLANTS), title="plant")]
Plants: TypeAlias = Annotated[tuple[PlantNumber, ...], Meta(min_length=1, max_length=len(PLANTS))]
Kinds: TypeAlias = Annotated[tuple[Kind, ...], Meta(min_length=1, max_length=len(Kind))]

#: Rules are applied by rank, so that the order of a map's properties never matters.
FIRST, USUAL, LATE, LAST = 0, 10, 20, 30


class SpecialRule(Struct, frozen=True):
    #: Its property's name. A blank, `{fuel}` or `{plant}`, is filled from the field of that name.
    name: ClassVar[str]
    topic: ClassVar[Topic]
    rank: ClassVar[int] = USUAL
    #: Whether a game can do without it, so that "false" switches it off.
    optional: ClassVar[bool] = True
    #: It only changes a figure that the screen shows anyway, so a short summary leaves it out.
    minor: ClassVar[bool] = False
    #: What it says. A blank takes the field of that name, and `{n}` the last field.
    text: ClassVar[Message]
    #: Its name among the house rules of set-up, if it makes sense on any board.
    label: ClassVar[Message | None] = None
    #: What to say when the edition has this rule and a board or the house switches it off.
    absence: ClassVar[Message | None] = None

    @property
    def spelt(self) -> str:
        """Its property's name, with the blank filled."""
        fuel: Fuel | None = getattr(self, "fuel", None)
        key = "" if fuel is None else fuel.key
        return self.name.format(fuel=key, plant=getattr(self, "plant", ""))

    @property
    def needs_later_steps(self) -> bool:
        """Whether it makes no sense in a game that stays in Step 1."""
        return False

    def shape(self, rules: "Rules") -> None:
        """Change the rules that are being put together."""

    def describe(self) -> Message:
        """Its line in set-up and F1. A rule whose words depend on its value overrides this."""
        return self.text.filled(**self._blanks())

    def conflict(self, rules: "Rules") -> Message | None:
        """Why no game can be played with it among these finished rules."""
        return None

    def why_idle(self, rules: "Rules") -> Message | None:
        """Why it would never matter among these finished rules."""
        return None

    def facts(self, table: "Table") -> dict[str, Any]:
        """What it keeps on the table, for checkpoints and for bots."""
        return {}

    def _blanks(self) -> dict[str, object]:
        words = {name: _in_words(name, value) for name, value in asdict(self).items()}
        return {"n": [*words.values()][-1], **words} if words else {}


class CityRule(SpecialRule, frozen=True):
    """Set on a city; or on a region or the map, for all of their cities."""

    topic: ClassVar[Topic] = "building"
    rank = LATE

    def shape_site(self, site: "Site") -> "Site":
        raise NotImplementedError

    def describe_in(self, places: Message) -> Message:
        return self.text.filled(places=places, **self._blanks())

    def describe(self) -> Message:
        return self.describe_in(Message("any city"))


class Clause(Struct, frozen=True):
    """A rule as a board or the house sets it, with when and where it holds."""

    name: str
    #: None switches the rule of that name off.
    rule: SpecialRule | None
    players: int | None = None
    #: `classic` covers the first game too.
    edition: str | None = None
    #: A rule that is no `CityRule` holds only while this region is in play.
    region: str | None = None
    city: str | None = None

    @classmethod
    def of(cls, rule: SpecialRule, **scope: Any) -> "Clause":
        return cls(rule.spelt, rule, **scope)


def fuel_word(fuel: Fuel) -> Message:
    return (Message("coal"), Message("oil"), Message("garbage"), Message("uranium"))[fuel]


def kind_words(kinds: Iterable[Kind]) -> Message:
    """Such as "garbage plants and nuclear plants"."""
    words = {
        Kind.COAL: Message("coal plants"),
        Kind.OIL: Message("oil plants"),
        Kind.GARBAGE: Message("garbage plants"),
        Kind.URANIUM: Message("nuclear plants"),
        Kind.HYBRID: Message("hybrid plants"),
        Kind.ECO: Message("wind farms"),
        Kind.FUSION: Message("the fusion plant"),
        Kind.MINE: Message("mines"),
    }
    return listed(words[kind] for kind in kinds)


def slashed(numbers: Iterable[int]) -> str:
    return "/".join(map(str, numbers))


def _in_words(field: str, value: object) -> object:
    if isinstance(value, Fuel):
        return fuel_word(value)
    if not isinstance(value, tuple):
        return value
    if field == "kinds":
        return kind_words(value)
    return listed(value) if field == "plants" else slashed(value)
