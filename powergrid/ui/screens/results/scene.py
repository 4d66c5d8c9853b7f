"""Who won and why, and how the game went. It stays until it is left."""

from functools import partial

from powergrid.history.statistics import Criterion, Margin, careers, margins
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.rules import Rules, score
from powergrid.ui.dialogs.briefing import Briefing
from powergrid.ui.dialogs.unsaved import draw_unsaved_sign
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button, chip, main_button
from powergrid.ui.kit.widgets.entries import copy_text
from powergrid.ui.kit.widgets.frames import panel, titled_panel
from powergrid.ui.pieces.chart import line_chart
from powergrid.ui.pieces.tokens import medallion, named, piece
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.differences import badges, headlines, serious_note
from powergrid.wording.language import _, ngettext, say
from powergrid.wording.names import as_shown, map_title
from powergrid.wording.phrases import Phrase, Span, phrase, strong
from powergrid.wording.terms import edition_name, level_name, listed

_GAP = theme.MARGIN
_SPENDING = {"plants": "#F6EEDB", "fuel": "#B07A48", "building": "#5C8FB8"}


class ResultsScene(Screen):
    def __init__(self, app: Shell, replay: Replay) -> None:
        """`replay` is at the end of a finished game."""
        super().__init__(app)
        self.replay, self.record = replay, replay.record
        self.result = score(replay.timeline.table)
        self._careers = careers(replay.timeline)
        self._seed = replay.seed()

    def topic(self) -> tuple[Rules, None]:
        return self.record.setup.rules, None

    def draw(self, canvas: Canvas) -> None:
        buttons, body = canvas.box.inset(_GAP).cut_bottom(50, _GAP)
        strip, body = body.cut_bottom(28, _GAP)
        canvas.region("results", canvas.box, None, partial(self._draw_body, canvas, body))
        self._draw_rules(canvas, strip)
        self._draw_buttons(canvas, buttons.inset(0, 2))
        draw_unsaved_sign(canvas, self.app, (body.x + body.w * 0.21, body.y + 124 + _GAP / 2))

    def _draw_body(self, canvas: Canvas, body: Box) -> None:
        canvas.fill(canvas.box, theme.GROUND)
        left, graphs = body.cut_left(body.w * 0.42, _GAP)
        rows = len(self.result.ranking)
        head, left = left.cut_top(124, _GAP)
        ranking, spending = left.cut_top(
            (left.h - _GAP) * 0.56 if rows > 3 else (left.h - _GAP) / 2, _GAP
        )
        self._draw_winner(canvas, head)
        self._draw_ranking(canvas, ranking)
        self._draw_spending(canvas, spending)
        titles = {
            "cities": _("Cities by round"),
            "capacity": _("Capacity by round"),
            "income": _("Income by round"),
            "money": _("Money at the end of each round"),
        }
        cells = [cell for row in graphs.rows(2, _GAP) for cell in row.columns(2, _GAP)]
        for cell, (name, title) in zip(cells, titles.items(), strict=True):
            series = [
                (self.record.players[s].color, getattr(self._careers[s], name))
                for s in reversed(self.result.ranking)
            ]
            chart = titled_panel(canvas, cell, title)
            if name == "income" and any(career.last_payout for career in self._careers):
                foot, chart = chart.cut_bottom(20, 2)
                self._draw_last_payouts(canvas, foot)
            line_chart(canvas, chart, series)

    def _draw_last_payouts(self, canvas: Canvas, box: Box) -> None:
        """What mines or a blackout paid after the last building phase."""
        seats = [seat for seat in self.result.ranking if self._careers[seat].last_payout]
        amounts, title = box.cut_right(40 * len(seats), 4)
        canvas.text(
            _("At the end"), (title.right, box.cy), theme.SMALL, theme.MUTED, RIGHT, title.w
        )
        for cell, seat in zip(amounts.columns(len(seats)), seats, strict=True):
            piece(canvas, self.record.players[seat].color, (cell.x + 9, box.cy), 13)
            canvas.text(self._careers[seat].last_payout, (cell.x + 18, box.cy), theme.PRICE)

    def _draw_winner(self, canvas: Canvas, box: Box) -> None:
        record, table = self.record, self.replay.timeline.table
        winners = [as_shown(record.players)[seat] for seat in self.result.winners]
        canvas.plate(
            box,
            theme.PAPER,
            theme.SHEET_RADIUS,
            theme.PLAYER_COLORS[winners[0].color],
            3,
            theme.SHADE,
        )
        medallion(canvas, winners[0].color, (box.x + 52, box.cy), 68)
        canvas.sprite("trophy", (box.x + 76, box.cy + 26), 30, theme.AMBER_DARK)
        text = box.cut_left(102)[1].inset(0, 10).cut_right(12)[1]
        title = ngettext("{names} wins", "{names} win together", len(winners)).format(
            names=listed(p.name for p in winners)
        )
        canvas.text(title.upper(), (text.x, text.y + 20), theme.BID, theme.INK, width=text.w)
        canvas.paragraph(
            self._why(margins(self.result)[0]), text.cut_top(42)[1], theme.PROSE, theme.INK
        )
        facts = [
            map_title(record.map.board.title),
            edition_name(table.rules.name),
            _("Round {n}").format(n=table.round),
        ]
        if rewinds := len(record.rewinds):
            facts.append(ngettext("{n} rewind", "{n} rewinds", rewinds).format(n=rewinds))
        canvas.text(
            " · ".join(facts), (text.x, text.bottom - 8), theme.SMALL, theme.SOFT_INK, width=text.w
        )

    def _why(self, margin: Margin) -> Phrase:
        text = {
            Criterion.POWERED: _("Cities powered: {ahead}, against {behind} for {name}."),
            Criterion.MONEY: _(
                "Level with {name} at {powered} powered, but richer: {ahead} to {behind}."
            ),
            Criterion.CITIES: _(
                "Level with {name} on power and money, but with more cities: {ahead} to {behind}."
            ),
            Criterion.TIE: _("Level on cities powered, money and cities."),
        }[margin.criterion]
        name, powered = (
            named(as_shown(self.record.players)[margin.behind]),
            self.result.powered[margin.ahead],
        )
        return phrase(
            text, ahead=margin.values[0], behind=margin.values[1], name=name, powered=powered
        )

    def _draw_ranking(self, canvas: Canvas, box: Box) -> None:
        panel(canvas, box)
        result = self.result
        head, body = box.inset(theme.PADDING, 6).cut_top(22)
        columns = {
            Criterion.POWERED: _("Powered"),
            Criterion.MONEY: _("Money"),
            Criterion.CITIES: _("Cities"),
        }
        canvas.text(_("Ranking"), (head.x, head.cy), theme.HEADING, theme.BRASS)
        for cell, title in zip(head.cut_right(240)[0].columns(3), columns.values(), strict=True):
            canvas.text(title, cell.center, theme.SMALL, theme.MUTED, CENTER, cell.w)
        note, body = body.cut_bottom(18, 2)
        text = _("A ring marks what puts a player ahead of the next.")
        canvas.text(text, (note.right, note.cy), theme.SMALL, theme.MUTED, RIGHT, note.w)
        decided = {margin.ahead: margin.criterion for margin in margins(result)}
        for row, seat in zip(_rows(body, len(result.ranking), 72), result.ranking, strict=True):
            player = as_shown(self.record.players)[seat]
            canvas.plate(row, theme.WELL, theme.CARD_RADIUS)
            canvas.text(result.places[seat], (row.x + 18, row.cy), theme.TITLE, theme.MUTED, CENTER)
            piece(canvas, player.color, (row.x + 48, row.cy), 22)
            figures, name = row.cut_left(66)[1].cut_right(240)
            end = (
                canvas.text(
                    player.name, (name.x, row.cy), theme.MAIN_BUTTON, width=name.w - 64
                ).right
                + 8
            )
            if player.bot:
                canvas.text(
                    level_name(player.bot),
                    (end, row.cy + 2),
                    theme.SMALL,
                    theme.MUTED,
                    width=name.right - end,
                )
            for cell, criterion in zip(figures.columns(3), columns, strict=True):
                decides = decided.get(seat) is criterion
                if decides:
                    canvas.plate(Box.around(cell.center, 56, 28), None, 14, theme.BRASS)
                canvas.text(
                    getattr(result, criterion)[seat],
                    cell.center,
                    theme.TITLE,
                    theme.MONEY if decides else theme.TEXT,
                    CENTER,
                )

    def _draw_spending(self, canvas: Canvas, box: Box) -> None:
        panel(canvas, box)
        head, body = box.inset(theme.PADDING, 6).cut_top(22)
        legend, title = head.cut_right(300)
        canvas.text(
            _("Elektro spent"), (title.x, title.cy), theme.HEADING, theme.BRASS, width=title.w
        )
        labels = _("on plants"), _("on fuel"), _("on building")
        for cell, color, label in zip(legend.columns(3), _SPENDING.values(), labels, strict=True):
            canvas.plate(Box(cell.x, cell.cy - 5, 10, 10), color, 2)
            canvas.text(label, (cell.x + 14, cell.cy), theme.SMALL, theme.MUTED, width=cell.w - 18)
        most = max(1, *(career.spent.total for career in self._careers))
        for row, seat in zip(_rows(body, len(self._careers), 54), self.result.ranking, strict=True):
            spent, bar = self._careers[seat].spent, row.inset(0, 2).cut_left(28)[1].cut_right(44)[1]
            piece(canvas, self.record.players[seat].color, (row.x + 11, row.cy), 18)
            canvas.text(spent.total, (row.right, row.cy), theme.AMOUNT, theme.MONEY, RIGHT)
            x = bar.x
            for name, color in _SPENDING.items():  # each part is wide enough for its figure
                part = Box(x, bar.y, 28 + (bar.w - 90) * getattr(spent, name) / most, bar.h)
                canvas.plate(part, color, 3)
                canvas.text(getattr(spent, name), part.center, theme.PRICE, theme.INK, CENTER)
                x = part.right + 2

    def _draw_rules(self, canvas: Canvas, box: Box) -> None:
        """What was different in this game, and the seed with which friends get its deal."""
        table, serious = self.replay.timeline.table, self.record.options.serious
        if self._seed is not None:
            words = phrase(_("Seed {seed}"), seed=strong(self._seed))
            place, box = box.cut_right(min(420, canvas.measure(words, theme.BODY) + 36), _GAP)
            tip = _("Click to copy. With this seed, map and rules, a new game has the same deal.")
            chip(canvas, Control("seed", place, self._copy_seed, tip, keys=("c",)), words)
        if not (label := " · ".join(badges(table.rules, serious))):
            return
        place, box = box.cut_left(canvas.measure(label, theme.BODY) + 36, 10)
        tip = _("{what}: see what is different (D)").format(what=label)
        explain = partial(self.app.push, Briefing(self.app, table, serious))
        chip(canvas, Control("differences", place, explain, tip, keys=("d",)), label)
        text = " ".join(say(line.text) for line in headlines(table.rules)) or serious_note()
        first, *more = canvas.wrap(text, theme.BODY, box.w - 16)
        canvas.text((*first, Span(" …" * bool(more))), (box.x, box.cy), theme.BODY, theme.MUTED)

    def _copy_seed(self) -> None:
        if copy_text(self._seed or ""):
            self.app.toast(_("The seed is copied."), self.app.input.find("seed"))

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        app = self.app
        main, rest = box.cut_right(260, _GAP)
        items = [
            Control("menu", rest, app.go.home, commits=True),
            Control("back", rest, app.pop, keys=("escape",)),
            Control("replay", rest, lambda: app.go.replay(self.replay.at(0))),
            Control(
                "review",
                rest,
                partial(app.go.review, self.replay),
                _("Winning chances, and the decisions that cost the most"),
            ),
            Control(
                "rematch", rest, self._rematch, _("The same seats, regions and cards"), commits=True
            ),
        ]
        faces = [
            ("list", _("Menu")),
            ("map-trifold", _("The board")),
            ("play", _("Replay")),
            ("chart-line", _("Review")),
            ("arrow-counter-clockwise", _("Rematch")),
        ]
        for cell, control, (icon, label) in zip(
            rest.columns(len(items), _GAP), items, faces, strict=True
        ):
            control.box = cell
            button(canvas, control, label, icon=icon)
        label = _("Play the full game") if self.record.options.coach else _("Play again")
        again = Control("main", main, partial(app.go.setup, self.replay))
        main_button(canvas, again, label, theme.DARK)

    def _rematch(self) -> None:
        self.app.go.play(partial(Match.branch, self.replay.at(0)))


def _rows(box: Box, count: int, tallest: float) -> list[Box]:
    return box._replace(h=min(box.h, count * tallest)).rows(count, 3)
