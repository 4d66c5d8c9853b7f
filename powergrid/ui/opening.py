"""Opening a file in the window, whatever is in it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from powergrid.history.record import IllegalMove, Record, read_record
from powergrid.host.match import Match
from powergrid.maps.catalogue import looks_like_map
from powergrid.message import BadInput
from powergrid.ui.dialogs.seats import SeatsDialog
from powergrid.ui.kit.dialog import Notice, Question
from powergrid.ui.screens.game.scene import GameScene
from powergrid.ui.screens.replay.scene import ReplayScene
from powergrid.ui.screens.setup.scene import SetupScene
from powergrid.wording.faults import explain_fault
from powergrid.wording.language import _
from powergrid.wording.names import as_shown

if TYPE_CHECKING:
    from powergrid.ui.kit.app import App


def open_file(app: "App", path: Path) -> None:
    """A map goes to the set-up screen; anything else is taken for a game."""
    if looks_like_map(path):
        app.push(SetupScene(app, path))
    else:
        open_game(app, path)


def open_game(app: "App", path: Path, replay: bool = False) -> None:
    for scene in app.scenes:
        if isinstance(scene, GameScene):
            scene.match.flush()  # it may be this very file
    start = partial(_replay if replay else _resume, app)
    try:
        record = read_record(path)
    except IllegalMove as fault:
        text = (
            explain_fault(fault)
            + "\n"
            + _("The game can be opened up to that move. The file stays as it is.")
        )
        label = _("Open it before move {n}").format(n=fault.number)
        app.push(
            Question(app, _("This game has a bad move"), text, label, partial(start, fault.record))
        )
    except BadInput as fault:
        app.push(Notice(app, _("This file cannot be opened"), explain_fault(fault)))
    else:
        start(record)


def play(app: "App", match: Match) -> None:
    """Show a game, first asking who takes the seats of any programs that its file names."""
    scene = GameScene(app, match)
    app.show(scene)
    if match.table.over:
        scene.show_results()
    elif match.unclaimed:
        names = ", ".join(as_shown(match.players)[seat].name for seat in match.unclaimed)
        note = _("A program played for {names}, and a saved game never starts one. Who plays on?")
        app.push(SeatsDialog(app, match, note.format(names=names), partial(_claim_the_rest, match)))


def _claim_the_rest(match: Match) -> None:
    for seat in list(match.unclaimed):
        match.set_bot(seat, None)


def _resume(app: "App", record: Record) -> None:
    app.show(None)  # so that a game open here lets go of its file first
    play(app, Match.resume(record))


def _replay(app: "App", record: Record) -> None:
    app.push(ReplayScene(app, Match.from_record(record, at=0)))
