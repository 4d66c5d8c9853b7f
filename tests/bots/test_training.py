import json

import numpy as np
import pytest

from powergrid.bots.heuristic.style import NAMES, SPREAD, STYLES_FILE, tuned
from powergrid.bots.search.network import softmax, split, trained
from powergrid.bots.training import learning, selfplay, tuning
from tests.bots.tables import bundled


@pytest.fixture
def games(monkeypatch):
    monkeypatch.setattr(selfplay, "GAMES_IN_BATCH", 30)
    return learning.merged([selfplay.play_batch(([bundled("usa")], -1))])


def test_every_kind_of_table_has_every_number():
    styles = json.loads(STYLES_FILE.read_text())
    assert {kind: tuple(style) for kind, style in styles.items()} == dict.fromkeys(
        tuning.TABLES, NAMES
    )


def test_tuning_mends_a_style_that_will_not_build(monkeypatch):
    monkeypatch.setattr(tuning, "DEALS", 20)
    at = NAMES.index("city.lit.opening")
    start = [*tuned("short")]
    start[at] = -8
    *_, vector = tuning.tune([bundled("usa")], "short", start, 160, 5, map)
    assert vector[at] > start[at] + 0.1 * SPREAD[at]


def test_the_shipped_network_beats_guessing_on_fresh_games(games):
    losses = [
        (learning.log_loss(trained(), g), np.log(g.wins.shape[1]), len(g.left)) for g in games
    ]
    assert sum(loss * n for loss, _, n in losses) < 0.95 * sum(blind * n for _, blind, n in losses)


def test_learning_fits_the_games_it_is_shown(games):
    first, *_, last = learning.learn(games, epochs=8)
    assert all(learning.log_loss(last, g) < learning.log_loss(first, g) for g in games)


def test_the_gradient_is_the_slope_of_the_loss(games):
    network, wins = trained(), games[1].wins
    inputs = split(games[1].positions.astype(float))

    def loss(network):
        return -(wins * np.log(softmax(network.layers(*inputs)[-1]))).sum() / 256

    rng = np.random.default_rng(0)
    for name, slope in learning.gradient(network, *inputs, wins)._asdict().items():
        nudge = rng.standard_normal(slope.shape) * 1e-8
        nudged = network._replace(**{name: getattr(network, name) + nudge})
        assert loss(nudged) - loss(network) == pytest.approx((slope * nudge).sum(), 0.01, 1e-13)
