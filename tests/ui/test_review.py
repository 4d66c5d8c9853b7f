"""The review screen."""

from functools import cache
from itertools import product

import pygame
import pytest
from msgspec.structs import replace

from powergrid.bots.reasons import advantage
from powergrid.bots.search.candidates import candidates
from powergrid.history.schema import Player
from powergrid.host.replay import Replay
from powergrid.host.review.findings import Comparison, Forecast, Luck, Review, Transcript
from powergrid.host.review.procedure import Progress, Stage
from powergrid.message import Message
from powergrid.rules import Ask, Bid, Build, Buy, Offer, Pass, Scrap
from powergrid.ui.board.view import BoardView
from powergrid.ui.screens.replay.scene import ReplayScene
from powergrid.ui.screens.results.scene import ResultsScene
from powergrid.ui.screens.review import study
from powergrid.ui.screens.review.remarks import BETTER, WORSE
from powergrid.wording.language import LANGUAGES
from powergrid.wording.phrases import plain
from powergrid.wording.reasons import explain_reason
from powergrid.wording.review import move_words
from tests.host.review_games import sample
from tests.ui.audit import covered, faults, is_fresh
from tests.ui.driver import Driver, new_match
from tests.ui.moves import play_until

ASKS = [Ask.BUILD, Ask.BUY, Ask.AUCTION, Ask.POWER, Ask.BID, Ask.SCRAP]


@cache
def finished(players, edition="classic", **house):
    """Seat 1 is the only person."""
    match = play_until(new_match(players, "usa", edition, house=house), lambda table: table.over)
    seats = [Player(f"Maximiliane Wol{s}", s, None if s == 1 else "normal") for s in range(players)]
    return replace(match.record(), players=tuple(seats))


@cache
def wordiest(players, edition):
    """By seat but the first, a last decision of each kind with its wordiest other move."""
    game, found = Transcript.of(Replay(finished(players, edition)).timeline), []
    for seat, ask in product({1, 2, players - 1} & set(range(players)), ASKS):
        own = [t for t in game.tables[:-1] if (t.seat, t.ask) == (seat, ask)][-2:]
        options = [(t, move) for t in own for move in candidates(t, game.actions[t.moves])[1:]]
        if options:
            table, move = max(options, key=lambda option: len(plain(move_words(*option))))
            found.append((table.moves, seat, move, (1, 0.25, 0.12, 0.05, 0.03, 0)[ASKS.index(ask)]))
    return sorted(found, key=lambda mistake: mistake[0])


def invented(game):
    """Seat 0 is faultless and has a strong move, a lucky draw and the lead in the second half."""
    players, length = game.tables[0].players, len(game.actions)

    def all_at(chance, place=2):
        return (Forecast(chance, place, 10 * chance - 3),) * players

    mistakes = tuple(
        Comparison(at, seat, move, all_at(0), all_at(chance, 2 if chance else 1), not chance)
        for at, seat, move, chance in wordiest(players, game.tables[0].rules.name)
    )
    builds = (at for at, move in enumerate(game.actions) if len(getattr(move, "cities", ())) > 1)
    strong = next(at for at in builds if game.tables[at].seat == 0)
    draw = next(filter(game.turns_up_card, range(length // 3, length)))
    return Review(
        tuple((all_at(at / length)[0], *all_at(0.4)[1:]) for at in range(length + 1)),
        mistakes,
        (Comparison(strong, 0, Build(), all_at(0.4), all_at(0.3)),),
        (Luck(draw, all_at(0.2), all_at(0.3), (0,)),),
    )


@pytest.fixture
def hired(monkeypatch):
    """The reviewers started so far. They do nothing until the test sets their attributes."""
    started = []

    class Idle:
        finished = property(lambda self: bool(self.review or self.failure))

        def __init__(self, game):
            self.game, self.progress, self.review, self.failure = game, Progress(), None, None
            self.closed = False
            started.append(self)

        def close(self):
            self.closed = True

    monkeypatch.setattr(study, "Reviewer", Idle)
    return started


@pytest.fixture
def no_map(monkeypatch):
    """A board that is zoomed in has names cut by its edge, which is no fault."""
    monkeypatch.setattr(BoardView, "draw", lambda *_: None)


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


def test_a_real_review_arrives_while_frames_go_on_and_is_kept_for_that_game_alone(monkeypatch):
    ui = opened(finished(2, "beginner", end_cities=3))
    assert ui.sees("Estimating the winning chances")
    ui.until(lambda: not ui.scene.study.reviewer, seconds=240)
    found = ui.scene.study.review
    assert ui.sees("Try it from here")
    monkeypatch.setattr(study.Study, "start", lambda _self: None)
    assert opened(finished(2, "beginner", end_cities=3)).scene.study.review == found
    assert opened(finished(3)).scene.study.review is None


def test_a_review_that_cannot_be_kept_is_shown_with_a_warning(hired):
    ui = opened(finished(3))
    hired[0].review, hired[0].failure = invented(hired[0].game), Message("The disk is full.")
    ui.wait()
    assert ui.app.toast_text == "The disk is full." and ui.sees("Blunder")


def test_the_bar_follows_the_work(hired):
    ui = opened(finished(3))
    hired[0].progress = Progress(Stage.SEARCH, 0.42, invented(hired[0].game).forecasts)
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


def test_it_opens_on_the_costliest_decision_of_the_person(reviewed):
    ui = reviewed()
    shown = ui.scene.study
    assert (shown.seat, shown.mistake) == (1, shown.mistakes[0])
    for move in shown.game.actions[shown.at], shown.mistake.other:
        assert ui.sees(plain(move_words(shown.game.tables[shown.at], move)))
    assert ui.sees("Chance to win 0% 100%")


def test_a_seat_without_mistakes_is_told_of_every_round_and_of_all_else(reviewed):
    ui = reviewed()
    ui.click("seat:0")
    shown, said = ui.scene.study, []
    assert ui.control("again").off and is_fresh(ui)
    for _ in shown.remarks:
        said.append(" ".join(ui.texts()))
        ui.press("down")
    rounds = range(1, shown.game.tables[-1].round + 1)
    for words in (
        *(f"No clear mistake Maximiliane Wol0 · Round {n}" for n in rounds),
        "Build nothing",
        "Average As drawn Maximiliane Wol0 20% 30%",
        "Turning point Maximiliane Wol0",
    ):
        assert any(words in screen for screen in said), words
    assert "No move that was tried was clearly better" in said[-1]


def lost_early(at, better, hired):
    """That game, opened on a mistake by which a beaten seat lost a place."""
    record, game = sample("lost-early")
    played, other = ((Forecast(0, place, -4),) * 3 for place in (3, 2))
    mistake = Comparison(at, game.tables[at].seat, better, played, other, beaten=True)
    ui = opened(record)
    hired[0].review = Review((played,) * len(game.tables), (mistake,))
    ui.wait()
    ui.press(str(mistake.seat + 1))
    return ui


def color_at(ui, x, y):
    return ui.app.surface.get_at((round(x * ui.app.scale), round(y * ui.app.scale)))


def test_both_builds_are_marked_on_the_board_and_only_what_differs_is_listed(hired):
    ui = lost_early(51, Build(("Bremen",)), hired)
    picture = ui.scene.picture
    for city, color in ("Aachen", WORSE), ("Bremen", BETTER):
        x, y = picture.board.city_at(picture.frame, city)
        assert pygame.Color(color) in [color_at(ui, x, y - up) for up in range(20)]
    assert ui.sees("Money left 24 9") and ui.sees("Expected place 3.00 2.00")
    assert not ui.sees("Income") and not ui.sees("Earns")


def test_both_scraps_are_marked_on_their_cards_and_the_advice_names_the_habit(hired):
    ui = lost_early(141, Scrap(13), hired)
    for plant, color in (28, WORSE), (13, BETTER):
        card = ui.control(f"card:{plant}").box
        assert pygame.Color(color) in [color_at(ui, card.right - n, card.y + 5) for n in range(14)]
    assert ui.sees("Capacity for 15 cities (scrapping 28: 12).")
    ui.click("advice:158")
    assert ui.sees("Scrap the plant that powers the fewest cities (round 9).")


def test_mistakes_are_tried_again_as_puzzles(hired):
    ui = lost_early(51, Build(("Bremen",)), hired)
    review = ui.scene
    ui.press("m")
    ui.wait()
    assert ui.sees("Find a better move than this: Build in Aachen for 19.")
    ui.click("city:Bremen", "main")
    assert ui.sees("SOLVED")
    ui.press("enter")
    assert ui.scene is review


def test_the_graph_gives_the_expected_place_too(reviewed):
    ui = reviewed()
    assert ui.sees("Maximiliane Wol2 40%")
    ui.press("g")
    assert ui.sees("Maximiliane Wol2 2.0") and is_fresh(ui)


def test_pointing_tells_a_move_and_clicking_picks_it(reviewed):
    ui = reviewed()
    shown, plot = ui.scene.study, ui.control("graph").box
    worst, first = shown.at, (plot.x + 1, plot.cy)
    ui.point(first)
    assert ui.sees(f"Round 1 · Auction · Maximiliane Wol{shown.game.tables[0].seat} offers plant")
    assert shown.at == worst
    ui.click(first)
    assert ui.sees("Move 1 of")
    ui.click(f"mark:mistake:{worst}")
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
    ui.press("3")
    worst = shown.remarks.index(shown.remark)
    ui.press("up", "up", "down")
    assert (shown.seat, shown.remark) == (2, shown.remarks[worst - 1])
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
    mistake = next(m for m in ui.scene.study.mistakes if isinstance(m.other, kind))
    ui.click(f"mark:mistake:{mistake.at}", "main")
    ui.wait()
    assert [player.bot for player in ui.match.players] == ["normal", None, None]
    assert ui.table == old.table_at(mistake.at)
    drafted = ui.prompt.action()
    assert (
        set(drafted.cities) == set(mistake.other.cities)
        if kind is Build
        else drafted == mistake.other
    )
    assert old.table.over
    ui.app.close()


def test_a_better_pass_is_drafted_with_its_reason(hired):
    ui = opened(finished(3))
    game = hired[0].game
    table = game.tables[next(at for at, move in enumerate(game.actions) if isinstance(move, Bid))]
    reason = advantage(table, Pass(), game.actions[table.moves])
    lost, won = ((Forecast(chance, 2, 0),) * 3 for chance in (0, 1))
    mistake = Comparison(table.moves, table.seat, Pass(), lost, won)
    hired[0].review = invented(game)._replace(mistakes=(mistake,))
    ui.wait()
    ui.click(f"seat:{table.seat}", "main")
    ui.wait(20)
    assert ui.prompt.action() == Pass()
    assert reason and ui.sees(explain_reason(reason))
    ui.app.close()


def test_trying_it_starts_no_program_that_a_file_names(reviewed):
    record = finished(3)
    players = replace(record.players[0], bot="exec:some-program"), *record.players[1:]
    ui = reviewed(replace(record, players=players))
    assert ui.scene.study.seat == 1
    ui.press("enter")
    assert ui.sees("A program played for Maximiliane Wol0")
    assert ui.sees("The bot “Master” takes its place.")
    ui.press("enter")
    assert ui.match.players[0].bot == "master"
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
def test_everything_fits(hired, no_map, players, size, larger, language):
    ui = opened(finished(players), Driver(size=size, larger_text=larger, language=language))
    found = faults(ui)
    hired[0].failure = Message("A process working on the review has stopped.")
    ui.wait()
    found += faults(ui)
    ui.press("enter")
    hired[1].review = invented(hired[1].game)
    ui.wait()
    found += covered(ui)
    shown = ui.scene.study
    for seat in [1] if size[0] > 2000 else [0, 1]:
        ui.press(str(seat + 1))
        kinds = {(r.topic, shown.game.tables[r.at].ask): r for r in shown.remarks}
        for remark in [*kinds.values()][-2 if size[0] > 2000 else 0 :]:
            shown.pick(remark)
            ui.press("g")
            found += faults(ui)
    ui.press("end", "left")
    assert sorted(set(found + faults(ui))) == []
