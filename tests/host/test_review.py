"""What a review finds, and what it leaves alone."""

from functools import cache, partial
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from powergrid.bots import decide
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.host.review import procedure, verdicts
from powergrid.host.review.findings import Comparison, Forecast, Grade, Transcript, is_beaten
from powergrid.host.review.procedure import Stage, review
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
from tests.bots.tables import late_game
from tests.history.games import random_game
from tests.host.review_games import (
    bot_game,
    ended_too_soon,
    played_out,
    sample,
    short_game_reviewed,
)
from tests.rules.positions import position, towns


def judge(table, played):
    beaten = is_beaten(verdicts.estimate(table), table.seat)
    suspicion = verdicts.suspect(table, played, beaten)
    return suspicion and verdicts.confirm(table, played, suspicion.other, beaten)


def test_no_fuel_in_the_last_round_is_the_costliest_decision():
    game, at, found = short_game_reviewed()
    worst = found.mistakes_of(game.tables[at].seat)[0]
    assert (worst.at, worst.grade) == (at, Grade.BLUNDER)
    assert any(worst.other.fuel)
    assert found.forecasts[at + 1] == worst.after_played


def test_ending_a_lost_game_is_found():
    for game, at in filter(None, (ended_too_soon(3, seed) for seed in count())):
        table, played = game.tables[at], game.actions[at]
        if played_out(table, played, decide("normal", table, 0).action, 20)[0] >= 0.4:
            break
    mistake = judge(table, played)
    assert mistake.grade >= Grade.MISTAKE
    assert len(mistake.other.cities) < len(played.cities)


def test_paying_everything_for_the_first_plant_is_found():
    table = bot_game(2, 0).tables[0]
    assert judge(table, Offer(table.offer[0], 50)).grade >= Grade.MISTAKE


@pytest.mark.parametrize(
    ("name", "at", "weak"), [("lost-early", 141, {13}), ("wrong-scrap", 127, {4, 13})]
)
def test_scrapping_a_much_stronger_plant_is_marked_even_if_the_game_is_lost(name, at, weak):
    game = sample(name)[1]
    assert judge(game.tables[at], game.actions[at]).other.plant in weak


def test_a_beaten_seat_is_judged_by_place_and_margin():
    """It could not win, but with three more cities it comes second."""
    game = sample("lost-early")[1]
    mistake = judge(game.tables[156], Build())
    played, better = mistake.after_played[0], mistake.after_other[0]
    assert mistake.beaten and played.chance == better.chance == 0
    assert better.place < played.place and better.margin > played.margin + 2


def last_builder():
    """Seat 0 wins by building 2 cities, and may take a third."""
    ours, theirs = (15, (30, 36, 44), Fuels(3, 0, 3), 60), (16, (31, 32, 37), Fuels(3, 3), 59)
    return late_game(ours, theirs, (17, (4,), Fuels(), 0), waiting=(0,)).table


def test_a_move_is_strong_if_the_other_one_loses():
    table, winning = last_builder(), Build(("c15", "c16"))
    strong = verdicts.confirm(table, winning, Build(), strong=True)
    assert (strong.after_played[0].chance, strong.after_other[0].chance) == (1, 0)
    assert verdicts.confirm(table, Build(), winning, strong=True) is None


def test_a_seat_that_had_a_winning_move_was_not_beaten():
    mistake = verdicts.confirm(last_builder(), Build(), Build(("c15", "c16")), beaten=True)
    assert (mistake.beaten, mistake.points) == (False, 100)


def test_a_third_move_holds_up_if_it_does_as_well_as_the_better_one():
    table, best = last_builder(), Build(("c15", "c16", "c17"))
    assert verdicts.holds_up(table, Build(("c15", "c16")), Build(), best, beaten=False)
    assert not verdicts.holds_up(table, Build(("c23",)), Build(), best, beaten=False)


def test_a_card_is_luck_only_if_another_could_have_come():
    """The last two plants go to seats 0 and 1. Only with plant 50 does seat 1 power the most."""

    def luck_with(unseen):
        first, second = (17, (36, 44), Fuels(3), 18), (17, (13, 33, 42), Fuels(2), 60)
        game = late_game(first, second, (8, (4,), Fuels(), 0), ask=Ask.AUCTION, waiting=(0, 1))
        table = game.table
        table.market, table.pile, game.pile = (18,), len(unseen), unseen
        table.gone = tuple(set(table.unseen) - set(unseen))
        game.apply(Offer(18, 18))
        before = table.copy()
        game.apply(Pass())
        return verdicts.weigh_cards(before, Pass(), game.table)

    luck = luck_with((50, 19, 23))
    assert luck.actual[1].chance > luck.expected[1].chance + 0.2 and {0, 1} <= set(luck.seats)
    assert luck_with((50,)) is None


def test_the_chances_add_up_and_end_with_the_result():
    game, _, found = short_game_reviewed()
    sums = [sum(forecast.chance for forecast in now) for now in found.forecasts]
    assert sums == pytest.approx([1] * len(game.tables), abs=1e-3)
    assert found.forecasts[-1][score(game.tables[-1]).ranking[0]][:2] == (1, 1)


def test_every_better_move_is_legal_and_better():
    game, _, found = short_game_reviewed()
    for mistake in found.mistakes:
        played, better = mistake.after_played[mistake.seat], mistake.after_other[mistake.seat]
        assert check(game.tables[mistake.at], mistake.other) is None
        gain = better.points(mistake.beaten) - played.points(mistake.beaten)
        assert gain >= 2.7 or isinstance(mistake.other, Scrap)


def test_a_move_is_no_mistake_beside_its_equal():
    table = next(t for t in bot_game(3, 0).tables if t.ask is Ask.BUY and t.round == 4)
    usual = decide("normal", table, 0).action
    assert verdicts.confirm(table, usual, usual) is None


def test_a_lucky_streak_is_not_confirmed(monkeypatch):
    """Of a hundred moves that differ by noise alone, some look good at first."""

    class Noise:
        def __init__(self, _table, rng, **_how):
            self.rng, self.outcomes, self.standings = Random(rng.random()), [], []

        def add(self, _line):
            self.outcomes.append([])
            self.standings.append([])
            return len(self.outcomes) - 1

        def run(self, lines, count):
            for line in lines:
                while len(self.outcomes[line]) < count:
                    won = self.rng.random() < 0.5
                    self.outcomes[line].append([won, not won])
                    self.standings[line].append([(2 - won, 0), (1 + won, 0)])

    monkeypatch.setattr(verdicts, "Trials", Noise)
    table = bot_game(2, 0).tables[0]
    played, tables = Offer(3, 3), [replace(table, moves=n) for n in range(100)]
    suspicions = [(table, s) for table in tables if (s := verdicts.suspect(table, played, False))]
    assert len(suspicions) > 50
    assert not any(verdicts.confirm(table, played, s.other) for table, s in suspicions)


@pytest.mark.parametrize("only_if", [{}, {"simple_rivals": False}, {"rounds": 1}])
def test_a_gain_must_hold_against_other_rivals_and_a_round_later(monkeypatch, only_if):
    class Quirky:
        def __init__(self, _table, _rng, **how):
            second = only_if.items() <= how.items()
            self.outcomes = [[[0, 1]] * 96, [[second, not second]] * 96]
            self.standings, self.add = [[[(1, 0), (2, 0)]] * 96] * 2, partial(next, count())

        def run(self, lines, count):
            pass

    monkeypatch.setattr(verdicts, "Trials", Quirky)
    table = replace(bot_game(2, 0).tables[0], waiting=(0, 1))
    assert bool(verdicts.confirm(table, Offer(3, 3), Offer(4, 4))) == (not only_if)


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


@cache
def questions_about(game_name):
    """The review of a game in which every decision is a mistake, and all that it asked."""
    game, asked, shares = Transcript.of(Replay(random_game(*game_name)).timeline, [0]), [], []
    even = (Forecast(1 / game.tables[0].players, 2, 0),) * game.tables[0].players

    def reply(question):
        asked.append(question)
        at, seat = question.at, game.tables[question.at].seat
        return {
            Stage.CHANCES: even,
            Stage.SEARCH: verdicts.Suspicion(Pass(), at + 1),
            Stage.CONFIRMATION: Comparison(at, seat, Pass(), even, even),
        }.get(question.stage)

    found = review(game, lambda questions: map(reply, questions), lambda p: shares.append(p.share))
    return game, found, asked, shares


def test_a_person_gets_a_closer_look_than_a_bot_and_in_as_many_rounds_as_can_be():
    game, found, _, _ = questions_about(("germany", 6))
    person, bot = ([game.tables[m.at].round for m in found.mistakes_of(seat)] for seat in (0, 1))
    assert len(person) == 3 * len(bot) == 18
    assert len(set(person)) == min(18, game.tables[-1].round)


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
    assert len(found.forecasts) == len(game.tables)
    assert sum(q.effort for q in asked if q.stage in (Stage.CHANCES, Stage.SEARCH)) <= 2 * 20
    assert found.mistakes


@pytest.mark.parametrize(
    ("after", "points", "grade"),
    [(0.231, 3, Grade.INACCURACY), (0.296, 10, Grade.MISTAKE), (0.4, 20, Grade.BLUNDER)],
)
def test_a_grade_agrees_with_the_figures_shown(after, points, grade):
    mistake = Comparison(0, 0, Pass(), (Forecast(0.2, 3, -2),), (Forecast(after, 2, 0),))
    assert (mistake.points, mistake.grade) == (points, grade)


def test_for_a_beaten_seat_a_place_counts_as_20_points_and_a_city_as_8():
    after = (Forecast(0, 3, -3),), (Forecast(0.01, 2, -2),)
    assert Comparison(0, 0, Pass(), *after, beaten=True).points == 1 + 20 + 8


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
