import json
from random import Random

import numpy as np
import pytest

from powergrid.bots.heuristic.style import NAMES, SPREAD, STYLES_FILE, tuned
from powergrid.bots.learned.evaluation import CHANCE, from_scores, softmax
from powergrid.bots.learned.network import trained
from powergrid.bots.training import exam, fitting, learning, recipe, selfplay, tables, tuning, twins
from powergrid.bots.training.__main__ import main
from powergrid.rules import Ask
from tests.bots.tables import bundled, first_table


def played(trace=1.0):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(selfplay, "GAMES_IN_BATCH", 4)
        patch.setattr(selfplay, "_TWINNED", 1)
        return selfplay.batch_from(selfplay.Task([bundled("usa")], trained(), "fresh", trace))


@pytest.fixture(scope="module")
def batch():
    return played()


def test_the_recipe_makes_every_number_for_every_kind_of_table(monkeypatch):
    monkeypatch.setattr(tuning, "DEALS", 8)
    shop = recipe.Workshop([bundled("usa")], scale=1e-9)
    for styles in recipe.styles(shop), json.loads(STYLES_FILE.read_text()):
        names = {kind: tuple(style) for kind, style in styles.items()}
        assert names == dict.fromkeys(tuning.TABLES, NAMES)


@pytest.fixture
def small(monkeypatch):
    """Three generations of one game each."""
    for module, name, value in (
        *((selfplay, "GAMES_IN_BATCH", 1), (selfplay, "_TWINNED", 1), (tables, "_PLAYERS", (2,))),
        *((recipe, "_GENERATIONS", 3), (recipe, "_BATCHES", 1), (recipe, "_STORED_EVERY", 2)),
        *((exam, "_BATCHES", 1), (exam, "_DEALS", 1), (learning, "_LOOKS", 20)),
    ):
        monkeypatch.setattr(module, name, value)
    return recipe.Workshop([bundled("usa")])


def test_the_recipe_makes_a_network_like_the_shipped_one_and_tells_how_good(small, tmp_path):
    *_, made = recipe.generations(small._replace(store=tmp_path))
    (resumed,) = recipe.generations(small._replace(store=tmp_path))
    resumed.save(tmp_path / "network.npz")
    loaded = trained(tmp_path / "network.npz")
    assert all(map(np.array_equal, made.weights, loaded.weights))
    assert [w.shape for w in loaded.weights] == [w.shape for w in trained().weights]
    assert loaded[1:] == trained()[1:]
    assert "of 4 games against three `normal`" in [*exam.report(small, trained())][-1]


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


def test_a_shorter_trace_leans_on_the_network_and_every_target_adds_up(batch):
    views = from_scores(trained().weights.scores(batch.inputs))
    short = played(trace=0).targets
    assert abs(short - views).mean() < 0.4 * abs(batch.targets - views).mean()
    for targets in short, batch.targets:
        assert targets[..., CHANCE].sum(0) == pytest.approx(1, abs=1e-3)


def test_learning_fits_the_games_it_is_shown(batch):
    student = learning.Student([first_table(Ask.AUCTION, n) for n in (2, 4, 6, 8)])
    before = exam.log_losses(student.network, batch).mean()
    for _ in range(12):
        student.study(batch, 0.02)
    assert exam.log_losses(student.network, batch).mean() < 0.8 * before


def test_the_penalty_pushes_a_twin_above_its_position_and_then_lets_go():
    scores, favoured = np.zeros((3, 2, 3)), np.array([1])
    better = scores - twins.slopes(favoured, scores)
    assert (better[1, 1] > better[1, 0]).all() and (better[0, 1] < better[0, 0]).all()
    assert not twins.slopes(favoured, better).any()


def test_sifting_keeps_the_twins_that_are_judged_worst():
    starts = [first_table(Ask.AUCTION, n) for n in (2, 4, 6, 8)]
    kept = twins.twins_of(starts, trained(), Random(0), sifted=5).rises(trained())
    every = twins.twins_of(starts * 5, trained(), Random(0)).rises(trained())
    assert sorted(kept) == pytest.approx(sorted(every)[:4])


def test_the_gradient_is_the_slope_of_the_loss(batch):
    weights, inputs = trained().weights, batch.inputs.rows(slice(0, None, 9))
    targets = batch.targets[:, ::9]

    def loss(weights):
        return -(targets[..., CHANCE] * np.log(softmax(weights.scores(inputs)[..., CHANCE]))).sum()

    rng = np.random.default_rng(0)
    slopes = fitting.gradient(weights, inputs, lambda s: learning.slopes(targets, s) * (1, 0, 0))
    for name, slope in slopes._asdict().items():
        nudge = rng.standard_normal(slope.shape) * 1e-8
        nudged = weights._replace(**{name: getattr(weights, name) + nudge})
        assert loss(nudged) - loss(weights) == pytest.approx((slope * nudge).sum(), 0.01, 1e-11)
