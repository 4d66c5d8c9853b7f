"""The review screen."""

from functools import cache

import pytest
from msgspec.structs import replace

from powergrid.bots.reasons import reason_for
from powergrid.bots.search.candidates import candidates
from powergrid.history.record import Player
from powergrid.host.replay import Replay
from powergrid.host.review.findings import Mistake, Review
from powergrid.host.review.procedure import Progress, Stage
from powergrid.message import Message
from powergrid.rules import Ask, Bid, Build, Buy, Offer, Pass
from powergrid.ui.screens.replay.scene import ReplayScene
from powergrid.ui.screens.results.scene import ResultsScene
from powergrid.ui.screens.review import study
from powergrid.wording.language import LANGUAGES
from powergrid.wording.phrases import plain
from powergrid.wording.reasons import explain_reason
from powergrid.wording.review import move_words
from tests.ui.audit import covered, faults, is_fresh
from tests.ui.driver import Driver, new_match
from tests.ui.moves import play_until


@cache
def finished(players, edition="classic"):
    """Seat 1 is the only person."""
    match = play_until(new_match(players, "usa", edition), lambda table: table.over)
    seats = [Player(f"Maximiliane Wol{s}", s, None if s == 1 else "normal") for s in range(players)]
    return replace(match.record(), players=tuple(seats))


def invented(game):
    """Seat 0 is faultless. The others get their wordiest move of each kind held against them."""
    players, mistakes = game.tables[0].players, []
    for seat in range(1, players):
        for i, ask in enumerate([Ask.BUILD, Ask.BUY, Ask.AUCTION, Ask.POWER, Ask.BID]):
            options = [
                (table, move)
                for table, played in zip(game.tables, game.actions, strict=False)
                if (table.seat, table.ask) == (seat, ask)
                and table.round > game.tables[-1].round - 3
                for move in candidates(table, played)[1:]
            ]
            if options:
                table, move = max(options, key=lambda option: len(plain(move_words(*option))))
                after = (0,) * players, ((1, 0.25, 0.12, 0.05, 0.03)[i],) * players
                mistakes.append(
                    Mistake(table.moves, seat, move, reason_for(table, move), *after, 0)
                )
    chances = [(at / len(game.actions),) * players for at in range(len(game.tables))]
    return Review(tuple(chances), tuple(mistakes))


@pytest.fixture
def hired(monkeypatch):
    """The reviewers started so far. They do nothing until the test sets their attributes."""
    started = []

    class Idle:
        def __init__(self, game):
            self.game, self.progress, self.review, self.failure = game, Progress(), None, None
            self.closed = False
            started.append(self)

        def close(self):
            self.closed = True

    monkeypatch.setattr(study, "Reviewer", Idle)
    return started


def opened(record, ui=None):
    ui = ui or Driver()
    ui.app.push(ResultsScene(ui.app, Replay(record)))
    ui.wait()
    ui.click("review")
    return ui


@pytest.fixture
def reviewed(hired):
    def review(record=None, ui=None):
        ui = opened(record or finished(3), ui)
        hired[-1].review = invented(hired[-1].game)
        ui.wait()
        return ui

    return review


def test_a_real_review_arrives_while_frames_go_on():
    ui = opened(finished(2, "beginner"))
    assert ui.sees("Estimating the winning chances")
    ui.until(lambda: not ui.scene.study.reviewer, seconds=120)
    assert ui.sees("Try it from here")
    assert len(ui.scene.study.chances) == ui.scene.replay.timeline.length + 1
    assert faults(ui) == []


def test_the_bar_follows_the_work(hired):
    ui = opened(finished(3))
    hired[0].progress = Progress(Stage.SEARCH, 0.42, invented(hired[0].game).chances)
    ui.wait()
    assert ui.sees("Looking for better moves… 42%")
    assert is_fresh(ui)
    assert not ui.app.frame([], 0.1)


@pytest.mark.parametrize(
    "leave",
    [
        lambda ui: ui.click("cancel"),
        lambda ui: ui.press("c"),
        lambda ui: ui.press("escape"),
        lambda ui: ui.app.close(),
    ],
    ids=["cancel", "by key", "back", "quit"],
)
def test_the_work_ends_at_once(hired, leave):
    ui = opened(finished(3))
    assert not hired[0].closed
    leave(ui)
    assert hired[0].closed


def test_a_failed_or_cancelled_review_says_so_and_starts_again(hired):
    ui = opened(finished(3))
    hired[0].failure = Message("A process working on the review has stopped.")
    ui.wait()
    assert ui.sees("could not be finished A process working on the review has stopped.")
    ui.press("enter", "c")
    assert ui.sees("was cancelled")
    ui.press("enter")
    assert [reviewer.closed for reviewer in hired] == [True, True, False]


def test_a_click_meant_for_cancel_starts_no_game(hired):
    ui = opened(finished(3))
    hired[0].review = invented(hired[0].game)
    ui.wait(0.01)
    ui.click("main", after=0.1)
    assert ui.sees("Try it from here")


def test_a_finished_review_is_kept_for_that_game_alone(hired, reviewed):
    ui = reviewed()
    ui.app.home()
    assert opened(finished(3), ui).sees("Blunder")
    assert len(hired) == 1
    assert not opened(finished(2), ui).sees("Blunder")


def test_it_opens_on_the_costliest_decision_of_the_person(reviewed):
    ui = reviewed()
    shown = ui.scene.study
    assert (shown.seat, shown.mistake) == (1, shown.mistakes[0])
    for move in shown.game.actions[shown.at], shown.mistake.better:
        assert ui.sees(plain(move_words(shown.game.tables[shown.at], move)))
    assert ui.sees("cost 100 percentage points")


def test_a_seat_without_mistakes_is_told_so(reviewed):
    ui = reviewed()
    assert not ui.sees("No mistakes found")
    ui.click("seat:0")
    assert ui.sees("No mistakes found")
    assert ui.scene.study.mistake is None
    assert is_fresh(ui)


def test_pointing_tells_a_move_and_clicking_picks_it(reviewed):
    ui = reviewed()
    shown, plot = ui.scene.study, ui.control("graph").box
    worst, first = shown.at, (plot.x + 1, plot.cy)
    ui.point(first)
    assert ui.sees(f"Round 1 · Auction · Maximiliane Wol{shown.game.tables[0].seat} offers plant")
    assert shown.at == worst
    ui.click(first)
    assert ui.sees("Move 1 of")
    ui.click(f"mark:{worst}")
    assert shown.at == worst


def test_every_move_can_be_pointed_at(reviewed):
    ui = reviewed()
    graph, plot, moves = (
        ui.scene.graph,
        ui.control("graph").box,
        range(ui.scene.replay.timeline.length),
    )
    assert [graph.move_at((graph.point(plot, n + 1)[0] - plot.x) / plot.w) for n in moves] == [
        *moves
    ]


def test_the_keys_reach_everything(reviewed):
    ui = reviewed()
    shown = ui.scene.study
    ui.press("3", "down")
    assert (shown.seat, shown.mistake) == (2, shown.mistakes[1])
    ui.press("up", "up")
    assert shown.mistake == shown.mistakes[-1]
    ui.press("home", "left", "right", "right")
    assert shown.at == 2
    ui.press("ctrl+right")
    assert [shown.game.tables[shown.at + n].round for n in (-1, 0)] == [1, 2]
    ui.press("end", "ctrl+right", "right", "v")
    assert isinstance(ui.scene, ReplayScene)
    assert ui.scene.timeline.at == ui.scene.replay.timeline.length - 1
    ui.press("escape", "tab", "space")
    assert shown.seat == 0


@pytest.mark.parametrize("kind", [Build, Buy, Offer])
def test_trying_it_seats_a_person_with_the_better_move_drafted(reviewed, kind):
    ui = reviewed()
    ui.click("seat:2")
    old = ui.scene.replay.timeline
    mistake = next(m for m in ui.scene.study.mistakes if isinstance(m.better, kind))
    ui.click(f"mistake:{mistake.at}", "main")
    ui.wait()
    assert [player.bot for player in ui.match.players] == ["normal", None, None]
    assert ui.table == old.table_at(mistake.at)
    drafted = ui.prompt.action()
    assert (
        set(drafted.cities) == set(mistake.better.cities)
        if kind is Build
        else drafted == mistake.better
    )
    assert old.table.over
    ui.app.close()


def test_a_better_pass_is_drafted_with_its_reason(hired):
    ui = opened(finished(3))
    game = hired[0].game
    table = game.tables[next(at for at, move in enumerate(game.actions) if isinstance(move, Bid))]
    reason = reason_for(table, Pass())
    mistake = Mistake(table.moves, table.seat, Pass(), reason, (0, 0, 0), (1, 1, 1), 0)
    hired[0].review = invented(game)._replace(mistakes=(mistake,))
    ui.wait()
    ui.click(f"seat:{table.seat}", "main")
    ui.wait(20)
    assert ui.prompt.action() == Pass()
    assert ui.sees(explain_reason(reason))
    ui.app.close()


def test_trying_it_starts_no_program_that_a_file_names(reviewed):
    record = finished(3)
    players = replace(record.players[0], bot="exec:some-program"), *record.players[1:]
    ui = reviewed(replace(record, players=players))
    assert ui.scene.study.seat == 1
    ui.press("enter")
    assert ui.sees("A program played for Maximiliane Wol0")
    assert ui.sees("The bot “Expert” takes its place.")
    ui.press("enter")
    assert ui.match.players[0].bot == "expert"
    ui.app.close()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("players", "size", "larger"),
    [
        (6, (1152, 640), True),
        (2, (1152, 640), True),
        (6, (1280, 720), False),
        (6, (3840, 2160), False),
    ],
    ids=str,
)
def test_everything_fits(hired, players, size, larger, language):
    ui = opened(finished(players), Driver(size=size, larger_text=larger, language=language))
    found = faults(ui)
    hired[0].failure = Message("A process working on the review has stopped.")
    ui.wait()
    found += faults(ui)
    ui.press("enter")
    hired[1].review = invented(hired[1].game)
    ui.wait()
    found += covered(ui)
    few = size[0] > 2000
    for key in ["down"] * 5 + ["1", "end", "left"] + ([] if few else [str(players), *["down"] * 4]):
        ui.press(key)
        found += faults(ui)
    assert sorted(set(found)) == []
