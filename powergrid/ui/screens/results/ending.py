"""A finished game, as the results and the ceremony tell of it."""

from powergrid.history.marks import marks_of
from powergrid.history.statistics import accounts
from powergrid.host.replay import Replay
from powergrid.rules import score
from powergrid.wording.career import mark_names
from powergrid.wording.durations import roughly
from powergrid.wording.language import _, ngettext
from powergrid.wording.names import as_shown, map_title
from powergrid.wording.terms import edition_name


class Ending:
    def __init__(self, replay: Replay) -> None:
        """`replay` is at the end of a finished game."""
        self.record, self._timeline = replay.record, replay.timeline
        self.table = replay.timeline.table
        self.result = score(self.table)
        self.accounts = accounts(replay.timeline)

    def name(self, seat: int) -> str:
        return as_shown(self.record.players)[seat].name

    def color(self, seat: int) -> int:
        return self.record.players[seat].color

    def facts(self) -> list[str]:
        """The board, the edition, the game's length, and its marks."""
        record, table = self.record, self.table
        facts = [
            map_title(record.map.board.title),
            edition_name(table.rules.name),
            _("Round {n}").format(n=table.round),
        ]
        if times := record.times:
            text = _("{time} from round {n}") if times.since else "{time}"
            first = self._timeline.table_at(min(times.since, table.moves)).round
            facts.append(text.format(time=roughly(times.game), n=first))
        if rewinds := len(record.rewinds):
            facts.append(ngettext("{n} rewind", "{n} rewinds", rewinds).format(n=rewinds))
        elif marks := marks_of(record):
            facts.append(mark_names(marks[:1]))
        return facts
