"""Sentences about bad input, kept as data so that the window can translate them."""


class Message:
    """An English template with named blanks, and what goes in them.

    The template must be a literal, as the translation catalogue is extracted from the source.
    A value may itself be a `Message`. Values are only ever text, never templates.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class BadInput(ValueError):
    """A file, argument or outside program that cannot be used, with every cause found."""

    def __init__(self, *messages: Message) -> None:
        super().__init__(*messages)
        self.messages = messages

    def __str__(self) -> str:
        return "\n".join(map(str, self.messages))
