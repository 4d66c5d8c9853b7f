"""The kit's app and scene, with what they need to know of this game."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any, Protocol

from msgspec.structs import replace

from powergrid.bots import Decision
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.learning.exercise import Exercise
from powergrid.maps.catalogue import MapEntry
from powergrid.rules import Phase, Rules
from powergrid.ui.kit.app import App
from powergrid.ui.kit.scene import Scene
from powergrid.user.settings import Settings, save_settings
from powergrid.wording.language import say


class Routes(Protocol):
    """Where a screen can send the player. `navigation` knows the ways."""

    def home(self) -> None: ...
    def menu(self) -> None: ...
    def quit(self) -> None: ...
    def setup(self, like: Replay | None = None) -> None: ...
    def setup_over(self, map_file: Path | None = None, wish: Settings | None = None) -> None: ...
    def make_map(self) -> None: ...
    def preview(self, entry: MapEntry) -> None: ...
    def career(self) -> None: ...
    def daily(self, name: str | None = None) -> None: ...
    def saved_games(self) -> None: ...
    def open_game(self, path: Path, replay: bool = False) -> None: ...
    def play(self, start: Callable[[], Match], hint: Decision | None = None) -> None: ...
    def host(self, start: Callable[[], Match], guests: Collection[int]) -> None: ...
    def join(self) -> None: ...
    def replay(self, replay: Replay) -> None: ...
    def results(self, replay: Replay, ceremony: bool = False) -> None: ...
    def review(self, replay: Replay) -> None: ...
    def learn(self) -> None: ...
    def practise(self, run: Sequence[Exercise], at: int = 0) -> None: ...
    def rules(self) -> None: ...
    def save_elsewhere(self) -> None: ...


class Shell(App):
    settings: Settings
    go: Routes

    @property
    def match(self) -> Match | None:
        """The game in hand, whatever lies over it."""
        return next((s.match for s in self.scenes if isinstance(s, Screen) and s.match), None)

    def change_settings(self, **changes: Any) -> None:
        if (changed := replace(self.settings, **changes)) != self.settings:
            self.adopt(changed)
            if warning := save_settings(changed):
                self.toast(say(warning))


class Screen(Scene):
    """A scene of this game. It reaches others only through `app.go`."""

    app: Shell
    #: The game that is lost if this scene closes before it is saved.
    match: Match | None = None

    def topic(self) -> tuple[Rules, Phase | None] | None:
        """The rules that the reference should explain, and the phase to open it at."""
        return None
