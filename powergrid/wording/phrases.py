"""Sentences with emphasis. The emphasis comes from the values, so no text is ever markup."""

from collections.abc import Sequence
from string import Formatter
from typing import NamedTuple, TypeAlias


class Span(NamedTuple):
    text: str
    bold: bool = False
    #: The colour (0 to 5) of the player that this names.
    player: int | None = None


Phrase: TypeAlias = tuple[Span, ...]


def phrase(template: str, /, **values: "int | str | Span | Phrase") -> Phrase:
    """Fill a template's blanks. Numbers come out bold."""
    spans: list[Span] = []
    for text, blank, _, _ in Formatter().parse(template):
        if text:
            spans.append(Span(text))
        if blank:
            value = values[blank]
            if isinstance(value, int | str):
                spans.append(Span(str(value), isinstance(value, int)))
            else:
                spans.extend([value] if isinstance(value, Span) else value)
    return tuple(spans)


def strong(text: str) -> Span:
    return Span(text, bold=True)


def as_phrase(words: "str | Phrase") -> Phrase:
    return (Span(words),) if isinstance(words, str) else words


def joined(separator: str, parts: Sequence[Phrase]) -> Phrase:
    return tuple(span for part in parts for span in (Span(separator), *part))[1:]


def plain(words: "str | Phrase") -> str:
    return words if isinstance(words, str) else "".join(span.text for span in words)
