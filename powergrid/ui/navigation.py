"""Which screen follows which. No screen imports another, and a game is left only by `_leave`."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Surface

from powergrid.bots import Decision
from powergrid.history.record import IllegalMove, Record, read_record
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.learning.exercise import Exercise
from powergrid.maps.catalogue import MapEntry, looks_like_map, with_pictures
from powergrid.message import BadInput, Message
from powergrid.net.match import NetMatch
from powergrid.rules import NO_BOARD, rules_for
from powergrid.ui.dialogs.daily import DailyDialog
from powergrid.ui.dialogs.household import with_household
from powergrid.ui.dialogs.keys import KeysDialog
from powergrid.ui.dialogs.reference import Reference
from powergrid.ui.dialogs.unsaved import LeaveUnsaved, SaveElsewhere
from powergrid.ui.kit.dialog import Notice, Question
from powergrid.ui.kit.scene import Scene
from powergrid.ui.screens.career.scene import CareerScene
from powergrid.ui.screens.game.practice.scene import open_exercise
from powergrid.ui.screens.game.scene import GameScene
from powergrid.ui.screens.games.scene import GamesScene
from powergrid.ui.screens.learn.scene import LearnScene
from powergrid.ui.screens.maker.scene import MakerScene
from powergrid.ui.screens.menu.scene import MenuScene
from powergrid.ui.screens.preview.scene import PreviewScene
from powergrid.ui.screens.replay.scene import ReplayScene
from powergrid.ui.screens.results.scene import ResultsScene
from powergrid.ui.screens.review.scene import ReviewScene
from powergrid.ui.screens.setup.scene import SetupScene
from powergrid.ui.shell import Screen, Shell
from powergrid.user.settings import Settings
from powergrid.wording.faults import explain_fault
from powergrid.wording.language import _, say
from powergrid.wording.names import warn_of_letters


class Navigator(Shell):
    """At the bottom of the stack lies the menu, or a map's preview; a game lies right above."""

    def __init__(self, surface: Surface, settings: Settings, *, patient: bool = False) -> None:
        super().__init__(surface, settings, patient=patient)
        self.go = self
        self.push(MenuScene(self))

    # Leaving the game in hand

    def home(self) -> None:
        self._leave(lambda: None)

    def menu(self) -> None:
        self._leave(lambda: self._start_over(MenuScene(self)))

    def preview(self, entry: MapEntry) -> None:
        self._leave(lambda: self._start_over(PreviewScene(self, entry)))

    def learn(self) -> None:
        self._leave(lambda: self.push(LearnScene(self)))

    def setup(self, like: Replay | None = None) -> None:
        self._leave(lambda: self.push(SetupScene(self, like=like)))

    def play(self, start: Callable[[], Match], hint: Decision | None = None) -> None:
        """`start` is called only once the game in hand has let go of its file."""

        def begin() -> None:
            match = start()
            scene = self._scene_of(match)
            self.push(scene)
            names = *(player.name for player in match.players), *match.table.area.names
            if warning := warn_of_letters(names):
                self.toast(warning)
            scene.begin(hint)

        self._leave(begin)

    def host(self, start: Callable[[], Match], guests: Collection[int]) -> None:
        from powergrid.net.server import Server

        def open_table() -> None:
            try:
                server = Server(start(), guests)
            except BadInput as fault:
                self.push(Notice(self, _("The table cannot be opened"), explain_fault(fault)))
            else:
                self.play(partial(NetMatch, server))

        self._leave(open_table)

    def _scene_of(self, match: Match) -> GameScene:
        """The network's libraries are loaded only for those who use it."""
        if not isinstance(match, NetMatch):
            return GameScene(self, match)
        from powergrid.ui.screens.game.network.scene import NetGameScene

        return NetGameScene(self, match)

    def quit(self) -> None:
        """Asked again while the question is on show, it quits."""
        if isinstance(self.scene, LeaveUnsaved) and self.scene.quitting:
            self.close()
        else:
            self._leave(self.close, quitting=True)

    def recover(self, message: Message) -> None:
        """After an unexpected error nothing is trusted to draw again, so the game is closed."""
        match = self.match
        self._unwind()
        if match and not match.file.settle():
            self.push(LeaveUnsaved(self, match, self._unwind, note=say(message)))
            return
        lines = [say(message)]
        if match and match.file.elsewhere:
            lines.append(_("Your game is saved in {file}").format(file=match.file.elsewhere))
        elif match and match.file.path:
            lines.append(_("Your game is saved, and can be continued from the menu."))
        self.push(Notice(self, _("Something went wrong"), "\n".join(lines)))

    def _leave(self, then: Callable[[], object], quitting: bool = False) -> None:
        """The one door: close all but the bottom scene and go on, but ask if moves are unsaved."""

        def go() -> None:
            self._unwind()
            then()

        if (match := self.match) and not match.file.settle():
            self.push(LeaveUnsaved(self, match, go, quitting))
        else:
            go()

    def _unwind(self) -> None:
        while len(self.scenes) > 1:
            self.pop()

    def _start_over(self, scene: Scene) -> None:
        self.close()
        self.push(scene)

    # Laying a screen over it

    def setup_over(self, map_file: Path | None = None, wish: Settings | None = None) -> None:
        self.push(SetupScene(self, map_file, wish=wish))

    def make_map(self) -> None:
        self.push(MakerScene(self))

    def career(self) -> None:
        self.push(CareerScene(self))

    def daily(self, name: str | None = None) -> None:
        with_household(self, lambda household: self.push(DailyDialog(self, household, name)))

    def join(self) -> None:
        from powergrid.ui.dialogs.join import JoinDialog

        self.push(JoinDialog(self))

    def saved_games(self) -> None:
        self.push(GamesScene(self))

    def replay(self, replay: Replay) -> None:
        self.push(ReplayScene(self, replay))

    def results(self, replay: Replay, ceremony: bool = False) -> None:
        self.push(scene := ResultsScene(self, replay))
        if ceremony:
            scene.hold_ceremony()

    def review(self, replay: Replay) -> None:
        self.push(ReviewScene(self, replay))

    def practise(self, run: Sequence[Exercise], at: int = 0) -> None:
        open_exercise(self, run, at)

    def rules(self) -> None:
        topics = (scene.topic() for scene in self.scenes[::-1] if isinstance(scene, Screen))
        rules, phase = next(filter(None, topics), (rules_for(NO_BOARD, 4), None))
        self.push(Reference(self, rules, phase or "overview"))

    def save_elsewhere(self) -> None:
        if (match := self.match) and not isinstance(self.scene, SaveElsewhere):
            if match.file.settle():
                self.toast(_("Every move is saved."))
            else:
                self.push(SaveElsewhere(self, match))

    # Files, and the keys that work everywhere

    def open_game(self, path: Path, replay: bool = False) -> None:
        def show(saved: Record) -> None:
            record = replace(saved, map=with_pictures(saved.map))
            if replay:
                self.replay(Replay(record).at(0))
            elif record.remote and record.result is None:
                text = _("This game has guests. Open its table to the network again?")
                host = partial(self.host, partial(Match.resume, record), record.remote)
                self.push(Question(self, _("Host this game?"), text, _("Open the table"), host))
            else:
                self.play(partial(Match.resume, record))

        if self.match:
            self.match.file.wait()  # it may be this very file
        try:
            record = read_record(path)
        except IllegalMove as fault:
            offer = _("The game can be opened up to that move. The file stays as it is.")
            title, text = _("This game has a bad move"), f"{explain_fault(fault)}\n{offer}"
            label = _("Open it before move {n}").format(n=fault.number)
            self.push(Question(self, title, text, label, partial(show, fault.record)))
        except BadInput as fault:
            self.push(Notice(self, _("This file cannot be opened"), explain_fault(fault)))
        else:
            show(record)

    def drop(self, path: Path) -> None:
        """A map goes to the set-up screen; anything else is taken for a game."""
        if looks_like_map(path):
            self.setup_over(path)
        else:
            self.open_game(path)

    def key(self, name: str) -> bool:
        if name not in ("f1", "f2", "?", "ctrl+s") or self.input.is_typing(name):
            return False
        if name == "ctrl+s":
            self.save_elsewhere()
        elif isinstance(self.scene, Reference if name == "f1" else KeysDialog):
            self.pop()
        elif name == "f1":
            self.rules()
        else:
            self.push(KeysDialog(self))
        return True
