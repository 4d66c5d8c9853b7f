import json

import numpy as np
import pytest

from powergrid.bots.heuristic.style import NAMES, SPREAD, STYLES_FILE, tuned
from powergrid.bots.learned.network import save, softmax, trained
from powergrid.bots.training import (
    auctions,
    choices,
    evaluation,
    exam,
    fitting,
    lessons,
    recipe,
    tuning,
)
from powergrid.bots.training.__main__ import main
from powergrid.bots.training.beginning import first_networks
from powergrid.bots.training.fitting import Schedule
from tests.bots.tables import bundled


@pytest.fixture(scope="module")
def batch():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lessons, "GAMES_IN_BATCH", 3)
        patch.setattr(lessons, "_LOOKED_INTO", dict.fromkeys(lessons._LOOKED_INTO, 0.2))
        return lessons.batch_from(lessons.Task([bundled("usa")], trained(), "fresh"))


def test_the_recipe_makes_every_number_for_every_kind_of_table(monkeypatch):
    monkeypatch.setattr(tuning, "DEALS", 8)
    shop = recipe.Workshop([bundled("usa")], scale=1e-9)
    for styles in recipe.styles(shop), json.loads(STYLES_FILE.read_text()):
        names = {kind: tuple(style) for kind, style in styles.items()}
        assert names == dict.fromkeys(tuning.TABLES, NAMES)


def test_the_recipe_makes_networks_like_the_shipped_ones_and_tells_how_good(tmp_path, monkeypatch):
    monkeypatch.setattr(lessons, "GAMES_IN_BATCH", 1)
    monkeypatch.setattr(recipe, "GENERATIONS", recipe.GENERATIONS[:2])
    shop = recipe.Workshop([bundled("usa")], scale=1e-9)
    *_, made = recipe.generations(shop)
    save(made, tmp_path)
    for new, loaded, shipped in zip(made, trained(tmp_path), trained(), strict=True):
        assert all(map(np.array_equal, new, loaded))
        assert [weights.shape for weights in new] == [weights.shape for weights in shipped]
    assert "of 4 games against three `normal`" in [*exam.report(shop, made)][-1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--scale", "0"], "above 0"),
        (["--scale", "nan"], "nan"),
        (["-o", "nowhere"], "nowhere"),
        (["--jobs", "0"], "--jobs"),
    ],
)
def test_a_bad_option_is_refused_before_any_work(capsys, options, cause):
    with pytest.raises(SystemExit, match="2"):
        main(["networks", *options])
    assert cause in capsys.readouterr().err


def test_tuning_mends_a_style_that_will_not_build(monkeypatch):
    monkeypatch.setattr(tuning, "DEALS", 20)
    at = NAMES.index("city.lit.opening")
    start = [*tuned("short")]
    start[at] = -8
    *_, vector = tuning.tune([bundled("usa")], "short", start, 160, map)
    assert vector[at] > start[at] + 0.1 * SPREAD[at]


def test_learning_fits_the_games_it_is_shown(batch):
    start = first_networks().chances
    learned = evaluation.learn(start, [batch.games], Schedule(30, 1e-3, 0), 1)
    assert evaluation.log_loss(learned, batch.games) < 0.8 * evaluation.log_loss(start, batch.games)


def test_learning_nothing_leaves_a_network_as_it_was(batch):
    start, positions = first_networks().chances, batch.games.positions
    same = evaluation.learn(start, [batch.games], Schedule(1, 0, 0), 1)
    assert same.scores(positions) == pytest.approx(start.scores(positions), abs=1e-3)


def test_learning_lowers_the_regret_of_offers_and_of_bids(batch):
    start = first_networks().auctions
    learned = auctions.learn(start, batch.auctions, Schedule(80, 2e-3, 0))
    before, after = (np.array(auctions.regrets(n, batch.auctions)) for n in (start, learned))
    assert all(after < 0.8 * before)


@pytest.mark.parametrize("name", ["fuel", "cities"])
def test_the_search_teaches_better_moves_than_habit(batch, name):
    found, habit = getattr(batch, name), getattr(first_networks(), name)
    shape = fitting.Shape(len(habit.shared), len(habit.own), 16, 8, 8, 1)
    learned = choices.learn(shape, found, Schedule(40, 1e-2, 0))
    assert choices.regret(learned, found) < 0.5 * choices.regret(habit, found)


def test_the_gradient_is_the_slope_of_the_loss(batch):
    network, positions = trained().chances, batch.games.positions.astype(float)
    wins = batch.games.outcomes[..., 0]

    def loss(network):
        return -(wins * np.log(softmax(network.scores(positions)[..., 0]))).sum() / fitting.BATCH

    def of_winning(scores):
        return evaluation.slopes(batch.games.outcomes, scores) * (1, 0, 0)

    rng = np.random.default_rng(0)
    slopes = fitting.gradient(network, *network.split(positions), of_winning)
    for name, slope in slopes._asdict().items():
        nudge = rng.standard_normal(slope.shape) * 1e-8
        nudged = network._replace(**{name: getattr(network, name) + nudge})
        assert loss(nudged) - loss(network) == pytest.approx((slope * nudge).sum(), 0.01, 1e-13)
