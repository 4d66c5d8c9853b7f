"""The house rules being edited. What there is to edit follows from the rules' declarations."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from msgspec import inspect

from powergrid.message import BadInput
from powergrid.notation.rules import (
    as_text,
    read_clause,
    read_house_rules,
    value_fields,
    value_of,
    write_house_rules,
)
from powergrid.rules import Clause, Rules, rules_for
from powergrid.rules.catalogue import in_force, known_rules
from powergrid.rules.declaration import SpecialRule, Topic


class Cell(NamedTuple):
    """One part of a rule's value."""

    text: str
    #: None if it is no number.
    span: range | None


class HouseForm:
    def __init__(self, rules: Rules) -> None:
        self._source = rules.source
        self.house = rules.house

    @property
    def rules(self) -> Rules:
        return self._rules_with(self.house)

    def rule(self, name: str) -> SpecialRule | None:
        own = (c.rule for c in self.rules.clauses if c in self.house and c.name == name)
        return next(own, in_force(self.rules, name))

    def usual(self, name: str) -> SpecialRule | None:
        """As edition and board have it."""
        return in_force(self._rules_with(()), name)

    def is_set(self, name: str) -> bool:
        return any(clause.name == name for clause in self.house)

    def cells(self, name: str) -> list[Cell]:
        """A row of numbers has one for each; any other value is one piece of text."""
        rule, fields = self.rule(name), value_fields(name)
        if rule is None or not fields:
            return []
        text, spans = as_text(value_of(rule)), [s for field in fields for s in _spans(field.type)]
        if None in spans:
            return [Cell(text, None)]
        return [Cell(*pair) for pair in zip(text.split(","), spans, strict=True)]

    def set(self, name: str, value: object) -> None:
        """Raises `BadInput`. The usual value makes no house rule."""
        clause = read_clause(name, value)
        self.reset(name)
        if clause.rule != self.usual(name):
            self.house = read_house_rules(write_house_rules((*self.house, clause)))

    def set_cell(self, name: str, at: int, text: str) -> None:
        texts = [cell.text for cell in self.cells(name)]
        texts[at] = text.strip() or "?"
        self.set(name, texts)

    def step(self, name: str, at: int, by: int) -> None:
        """To the next value that it can have, if there is one."""
        text, span = self.cells(name)[at]
        number = int(text) + by if span else 0
        while span and number in span:
            try:
                self.set_cell(name, at, str(number))
            except BadInput:  # such as a plant that does not exist
                number += 1 if by > 0 else -1
            else:
                return

    def switch(self, name: str) -> None:
        """Raises `BadInput` if it has no value to start from."""
        if self.rule(name):
            self.set(name, False)
        else:
            self.set(name, value_of(self.usual(name)) if self.usual(name) else True)

    def reset(self, name: str) -> None:
        self.house = tuple(clause for clause in self.house if clause.name != name)

    def _rules_with(self, house: tuple[Clause, ...]) -> Rules:
        return rules_for(self._source.board, self._source.players, self._source.edition, house)


def offered() -> list[str]:
    """The rules that make sense on any board: those that every game has come first."""
    kinds = {name: known.kind for name, known in known_rules().items() if known.kind.label}
    return sorted(kinds, key=lambda n: (kinds[n].optional, get_args(Topic).index(kinds[n].topic)))


def _spans(kind: inspect.Type) -> Iterator[range | None]:
    match kind:
        case inspect.Metadata(inner):
            yield from _spans(inner)
        case inspect.TupleType(items):
            yield from (span for item in items for span in _spans(item))
        case inspect.IntType(ge=int(least), le=int(most)):
            yield range(least, most + 1)
        case _:
            yield None
