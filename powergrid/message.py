"""Sentences about bad input, kept as data so that the window can translate them."""

from collections.abc import Iterable, Mapping
from functools import reduce


class Message:
    """An English template with named blanks, and what goes in them.

    The template must be a literal, as the translation catalogue is extracted from the source.
    A value may itself be a `Message`. Values are only ever text, never templates.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    @classmethod
    def of(cls, text: "str | Message", values: Mapping[str, object]) -> "Message":
        """For calls that take either a finished message, or a template and its values."""
        return cls(text, **values) if isinstance(text, str) else text

    def filled(self, **values: object) -> "Message":
        """This sentence, with values for the blanks that it was declared without."""
        return type(self)(self.template, **self.values, **values)

    def __str__(self) -> str:
        return self.template.format(**self.values) if self.values else self.template

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class RegionName(Message):
    """As its map spells it. The window shows the name that it has everywhere else there."""

    __slots__ = ()

    def __init__(self, region: str) -> None:
        super().__init__("{text}", text=region)


class BadInput(ValueError):
    """A file, argument or outside program that cannot be used, with every cause found."""

    def __init__(self, /, *causes: str | Message, **values: object) -> None:
        self.messages = tuple(Message.of(cause, values) for cause in causes)
        super().__init__(*self.messages)

    def __str__(self) -> str:
        return "\n".join(map(str, self.messages))


def listed(items: Iterable[object]) -> Message:
    """Such as "4, 9 and 13". There must be at least one."""
    *first, last = items
    if not first:
        return Message("{text}", text=last)
    head: object = ", ".join(map(str, first))
    if any(isinstance(item, Message) for item in first):
        head = reduce(lambda text, item: Message("{first}, {last}", first=text, last=item), first)
    return Message("{first} and {last}", first=head, last=last)
