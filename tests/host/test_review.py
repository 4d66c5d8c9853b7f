"""What a review finds, and what it leaves alone."""

from functools import cache
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from powergrid.bots import decide
from powergrid.history.record import read_record, write_record
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.host.review import procedure, verdicts
from powergrid.host.review.findings import Grade, Mistake, Transcript
from powergrid.host.review.procedure import MOST_MISTAKES, Stage, review
from powergrid.rules import (
    Ask,
    Bid,
    Build,
    Buy,
    Fuels,
    Offer,
    Pass,
    Power,
    Scrap,
    check,
    must_pass,
    score,
)
from powergrid.rules.events import Drawn
from powergrid.wording.phrases import plain
from powergrid.wording.review import move_words
from tests.history.games import random_game
from tests.host.review_games import (
    bot_game,
    ended_too_soon,
    played_out,
    short_game_reviewed,
)
from tests.rules.positions import position, towns


def judge(table, played):
    suspicion = verdicts.suspect(table, played)
    return suspicion and verdicts.confirm(table, played, suspicion.better)


def test_no_fuel_in_the_last_round_is_the_costliest_decision():
    game, at, found = short_game_reviewed()
    worst = found.mistakes_of(game.tables[at].seat)[0]
    assert (worst.at, worst.grade) == (at, Grade.BLUNDER)
    assert any(worst.better.fuel)
    assert found.chances[at + 1] == worst.after_played


def test_ending_a_lost_game_is_found():
    for game, at in filter(None, (ended_too_soon(3, seed) for seed in count())):
        table, played = game.tables[at], game.actions[at]
        if played_out(table, played, decide("normal", table, 0).action, 20)[0] >= 0.4:
            break
    mistake = judge(table, played)
    assert mistake.grade >= Grade.MISTAKE
    assert len(mistake.better.cities) < len(played.cities)


def test_paying_everything_for_the_first_plant_is_found():
    table = bot_game(2, 0).tables[0]
    assert judge(table, Offer(table.offer[0], 50)).cost > 0.1


def test_the_chances_add_up_and_end_with_the_result():
    game, _, found = short_game_reviewed()
    assert len(found.chances) == len(game.tables)
    assert [sum(now) for now in found.chances] == pytest.approx([1] * len(game.tables), abs=1e-4)
    assert found.chances[-1][score(game.tables[-1]).ranking[0]] == 1


def test_every_better_move_is_legal_and_clear_of_the_noise():
    game, _, found = short_game_reviewed()
    for mistake in found.mistakes:
        assert check(game.tables[mistake.at], mistake.better) is None
        assert mistake.cost >= max(0.03, 3 * mistake.error) - 1e-9


def test_a_move_is_no_mistake_beside_its_equal():
    table = next(t for t in bot_game(3, 0).tables if t.ask is Ask.BUY and t.round == 4)
    usual = decide("normal", table, 0).action
    assert verdicts.confirm(table, usual, usual) is None


def test_a_lucky_streak_is_not_confirmed(monkeypatch):
    """Of a hundred moves that differ by noise alone, some look good at first."""

    class Noise:
        def __init__(self, table, rng, rounds=1, judgement=None):
            self.table, self.rng, self.outcomes = table, Random(rng.random()), []

        def add(self, _line):
            self.outcomes.append([])
            return len(self.outcomes) - 1

        def run(self, lines, _trial):
            for line in lines:
                won = self.rng.random() < 0.5
                self.outcomes[line].append([won, not won])

    monkeypatch.setattr(verdicts, "Trials", Noise)
    table = bot_game(2, 0).tables[0]
    played, tables = Offer(3, 3), [replace(table, moves=n) for n in range(100)]
    assert sum(bool(verdicts.suspect(table, played)) for table in tables) > 50
    assert not any(judge(table, played) for table in tables)


def test_the_cards_that_came_later_change_nothing_before_them():
    record = random_game("germany", 3)
    deck = record.setup.deck
    setups = record.setup, replace(record.setup, deck=(deck[0], *deck[5:0:-1], *deck[6:]))
    games = []
    for setup in setups:
        match = Match.new(record.map, setup, record.players, autosave=False)
        while not any(isinstance(e, Drawn) for m in match.view(()).entries for e in m.events):
            match.submit(record.moves[match.table.moves].action)
        games.append(Transcript.of(match.replay().timeline))
    assert games[0] == games[1]


def test_a_game_is_known_again_after_saving(tmp_path):
    record = random_game()
    write_record(tmp_path / "game.json", record)
    same, again, other = (
        Transcript.of(Replay(r).timeline).fingerprint()
        for r in (record, read_record(tmp_path / "game.json"), random_game(seed=1))
    )
    assert same == again != other


@cache
def questions_about(game_name):
    """The review of a game in which every decision is a mistake, and all that it asked."""
    game, asked, shares = Transcript.of(Replay(random_game(*game_name)).timeline), [], []
    even = (1 / game.tables[0].players,) * game.tables[0].players

    def reply(question):
        asked.append(question)
        at, seat = question.at, game.tables[question.at].seat
        if question.stage is Stage.SEARCH:
            return verdicts.Suspicion(Pass(), at)
        better = (0.6 + at / 10_000,) * len(even)
        return Mistake(at, seat, Pass(), None, even, better, 0) if question.better else even

    found = review(game, lambda questions: map(reply, questions), lambda p: shares.append(p.share))
    return game, found, asked, shares


def test_each_seat_gets_its_few_costliest():
    _, found, _, _ = questions_about(("germany", 6))
    for seat in range(6):
        points = [mistake.points for mistake in found.mistakes_of(seat)]
        assert len(points) == MOST_MISTAKES
        assert points == sorted(points, reverse=True)


def test_progress_rises_to_the_end():
    shares = questions_about(("germany", 6))[3]
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)


def test_forced_passes_and_outbid_raises_are_not_judged():
    game, _, asked, _ = questions_about(("germany", 6))
    judged = {question.at for question in asked if question.stage is Stage.SEARCH}
    bids = [at for at, action in enumerate(game.actions) if isinstance(action, Bid)]
    outbid = {at for at in bids if at + 1 in bids}
    winning = {at for at in bids if game.tables[at + 2].ask is not Ask.BID} - outbid
    forced = {table.moves for table in game.tables[:-1] if must_pass(table)}
    assert outbid and winning and forced
    assert winning <= judged
    assert not judged & (outbid | forced)


def test_a_very_long_game_gets_no_more_work_than_a_usual_one(monkeypatch):
    monkeypatch.setattr(procedure, "_USUAL_MOVES", 20)
    game, found, asked, _ = questions_about.__wrapped__(("germany", 6))
    assert len(found.chances) == len(game.tables)
    assert sum(q.effort for q in asked if q.stage is not Stage.CONFIRMATION) <= 2 * 20
    assert found.mistakes


@pytest.mark.parametrize(
    ("after", "points", "grade"),
    [(0.231, 3, Grade.INACCURACY), (0.296, 10, Grade.MISTAKE), (0.4, 20, Grade.BLUNDER)],
)
def test_a_grade_agrees_with_the_figures_shown(after, points, grade):
    mistake = Mistake(0, 0, Pass(), None, (0.2,), (after,), 0)
    assert (mistake.points, mistake.grade) == (points, grade)


@pytest.mark.parametrize(
    ("ask", "given", "action", "words"),
    [
        (Ask.AUCTION, {}, Offer(23, 25), "Offer plant 23 at 25"),
        (Ask.AUCTION, {"waiting": (0,)}, Offer(23, 23), "Buy plant 23 for 23"),
        (Ask.AUCTION, {}, Pass(), "Buy no plant"),
        (Ask.SCRAP, {}, Scrap(4, Fuels(coal=2)), "Scrap plant 4 and return 2 coal"),
        (Ask.BUY, {}, Buy(Fuels(coal=4, oil=1)), "Buy 4 coal, 1 oil for 8"),
        (Ask.BUY, {}, Buy(), "Buy no fuel"),
        (Ask.BUILD, {}, Build(("Essen", "Duisburg")), "Build in Essen and Duisburg for 20"),
        (Ask.BUILD, {"cities": towns(16)}, Build(towns(1, 16)), ", which ends the game"),
        (Ask.BUILD, {}, Build(towns(7)), "Build in 7 cities for"),
        (Ask.POWER, {}, Power(), "Run no plant"),
        (
            Ask.POWER,
            {"cities": towns(3)},
            Power((13, 4), Fuels(coal=2)),
            "Run plants 4 and 13 on 2 coal to earn 33",
        ),
    ],
)
def test_moves_in_words(ask, given, action, words):
    assert words in plain(move_words(position(ask, **given).table, action))
