import json
from functools import partial

import numpy as np
import pytest

from powergrid.bots.heuristic.style import NAMES, SPREAD, STYLES_FILE, tuned
from powergrid.bots.search.network import save, softmax, trained
from powergrid.bots.training import auctions, chances, fitting, recipe, tuning
from powergrid.bots.training.__main__ import main
from powergrid.bots.training.selfplay import Task
from tests.bots.tables import bundled


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(chances, "GAMES_IN_BATCH", 30)
    monkeypatch.setattr(auctions, "GAMES_IN_BATCH", 3)
    monkeypatch.setattr(tuning, "DEALS", 20)


@pytest.fixture
def task():
    return Task([bundled("usa")], trained(), "fresh")


def test_the_recipe_makes_every_number_for_every_kind_of_table():
    shop = recipe.Workshop([bundled("usa")], scale=1e-9)
    for styles in recipe.styles(shop), json.loads(STYLES_FILE.read_text()):
        names = {kind: tuple(style) for kind, style in styles.items()}
        assert names == dict.fromkeys(tuning.TABLES, NAMES)


def test_the_recipe_makes_networks_like_the_shipped_ones_that_load_unchanged(tmp_path):
    made = recipe.networks(recipe.Workshop([bundled("usa")], scale=1e-9))
    save(made, tmp_path)
    for new, loaded, shipped in zip(made, trained(tmp_path), trained(), strict=True):
        assert all(map(np.array_equal, new, loaded))
        assert [weights.shape for weights in new] == [weights.shape for weights in shipped]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--scale", "0"], "above 0"), (["--scale", "nan"], "nan"), (["-o", "nowhere"], "nowhere")],
)
def test_a_bad_option_is_refused_before_any_work(capsys, options, cause):
    with pytest.raises(SystemExit, match="2"):
        main(["networks", *options])
    assert cause in capsys.readouterr().err


def test_tuning_mends_a_style_that_will_not_build():
    at = NAMES.index("city.lit.opening")
    start = [*tuned("short")]
    start[at] = -8
    *_, vector = tuning.tune([bundled("usa")], "short", start, 160, map)
    assert vector[at] > start[at] + 0.1 * SPREAD[at]


def test_the_shipped_chances_beat_guessing_on_fresh_games(task):
    games = chances.games_from(task).values()
    loss = sum(chances.log_loss(trained().chances, g) * len(g.left) for g in games)
    assert loss < 0.9 * sum(np.log(g.wins.shape[1]) * len(g.left) for g in games)


def test_learning_fits_the_games_it_is_shown(task):
    games = chances.games_from(task)
    first, *_, last = chances.learn([games], epochs=8)
    assert all(chances.log_loss(last, g) < chances.log_loss(first, g) for g in games.values())


def test_learning_lowers_the_regret_of_offers_and_of_bids(task):
    lessons = auctions.lessons_from(task)
    first, *_, last = auctions.learn([lessons], epochs=40)
    before, after = (np.array(auctions.regrets(network, lessons)) for network in (first, last))
    assert all(after < 0.8 * before)


def test_the_gradient_is_the_slope_of_the_loss(task):
    network, games = trained().chances, chances.games_from(task)[4]
    inputs = network.split(games.positions.astype(float))

    def loss(network):
        shares = softmax(network.scores(games.positions)[..., 0])
        return -(games.wins * np.log(shares)).sum() / fitting.BATCH

    rng = np.random.default_rng(0)
    slopes = fitting.gradient(network, *inputs, partial(chances.slopes, games.wins))
    for name, slope in slopes._asdict().items():
        nudge = rng.standard_normal(slope.shape) * 1e-8
        nudged = network._replace(**{name: getattr(network, name) + nudge})
        assert loss(nudged) - loss(network) == pytest.approx((slope * nudge).sum(), 0.01, 1e-13)
