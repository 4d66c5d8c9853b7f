"""What reading a map found."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from powergrid.files import about
from powergrid.maps.layout import Map, Point
from powergrid.message import BadInput, Message


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault or a warning. `at` is where it is, in the coordinates that Tiled shows."""

    message: Message
    at: Point | None = None


@dataclass(slots=True)
class Report:
    """A map, or every fault that keeps it from being played."""

    path: Path
    #: None if there is any fault.
    map: Map | None = None
    #: As much of the map as could be read, to mark the faults on. Never to be played.
    draft: Map | None = None
    #: Where Tiled shows the top left corner of `map` and `draft`: subtract it from any `at`.
    corner: Point = (0.0, 0.0)
    #: For a city that was moved to give it room, where Tiled shows it and where we do.
    moved: dict[Point, Point] = field(default_factory=dict)
    #: As the map states them, for whoever it is sent to.
    author: str = ""
    description: str = ""
    credits: str = ""
    #: Whether it says that its rules rest on a single source.
    single_source: bool = False
    faults: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    #: The map and every file that it refers to, found or not.
    files: list[Path] = field(default_factory=list)

    def fault(self, text: str | Message, at: Point | None = None, /, **values: object) -> None:
        self.faults.append(Finding(Message.of(text, values), at))

    def warn(self, text: str | Message, at: Point | None = None, /, **values: object) -> None:
        self.warnings.append(Finding(Message.of(text, values), at))

    def playable(self) -> Map:
        """The map; or `BadInput` with every fault, each naming the file."""
        if self.map is None:
            raise BadInput(*(about(self.path, fault.message) for fault in self.faults))
        return self.map


class Subject(NamedTuple):
    """A part of the map. What is said of it has its name in the blank `{who}`, and its place."""

    report: Report
    name: Message
    at: Point | None = None

    def fault(self, text: str | Message, /, **values: object) -> None:
        self.report.fault(text, self.at, who=self.name, **values)

    def warn(self, text: str | Message, /, **values: object) -> None:
        self.report.warn(text, self.at, who=self.name, **values)
