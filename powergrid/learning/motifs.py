"""The ideas on which a puzzle can turn."""

from typing import Literal, TypeAlias

from msgspec import Struct

Theme: TypeAlias = Literal["tie", "corner", "block", "plant", "pass", "choice"]


class Motif(Struct, frozen=True, omit_defaults=True):
    """An idea, with those of the particulars that its explanation names."""

    theme: Theme
    rival: int = 0
    fuel: int = 0
    plant: int = 0
    city: str = ""
    cities: int = 0
    #: Of a choice, in which plant 0 is a pass: the next best, and the percentages that both won.
    other: int = 0
    chances: tuple[int, int] = (0, 0)
