"""A review is kept with its game."""

import json
import shutil

import pytest
from msgspec.structs import replace

from powergrid.history.record import read_record, write_record
from powergrid.host.replay import Replay
from powergrid.host.review.findings import Transcript
from powergrid.host.review.remarks import Topic, remarks_for
from powergrid.host.review.store import path_of, read_review, write_review
from powergrid.message import BadInput
from powergrid.rules import Build, Scrap
from tests.host.review_games import SAMPLES, sample


@pytest.fixture
def game():
    """With its review in place, as the first version of the format has it."""
    game = sample("lost-early")[1]
    path_of(game).parent.mkdir(parents=True)
    shutil.copyfile(SAMPLES / "lost-early.review.json", path_of(game))
    return game


def test_the_sample_opens_and_has_something_to_say_in_every_round(game):
    review = read_review(game)
    assert next(m for m in review.mistakes if m.at == 141).other == Scrap(13)
    own = [r for r in remarks_for(game, review, 0) if r.topic in (Topic.MISTAKE, Topic.SOUND_ROUND)]
    assert {game.tables[remark.at].round for remark in own} == set(range(1, 10))


def test_it_is_written_as_it_is_read(game):
    review = read_review(game)
    path_of(game).unlink()
    write_review(game, review)
    assert read_review(game) == review


def test_it_is_found_for_the_game_saved_anew_and_for_no_other(game, tmp_path):
    record = sample("lost-early")[0]
    renamed = tuple(replace(player, name="Ann") for player in record.players)
    write_record(tmp_path / "game.json", replace(record, players=renamed, title="Again"))
    assert read_review(Transcript.of(Replay(read_record(tmp_path / "game.json")).timeline))
    last = record.moves[-1]._replace(action=Build(record.moves[-1].action.cities[::-1]))
    other = Transcript.of(Replay(replace(record, moves=(*record.moves[:-1], last))).timeline)
    assert read_review(other) is None
    shutil.copyfile(path_of(game), path_of(other))
    assert read_review(other) is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[: len(text) // 2],
        lambda text: "\0" * len(text),
        lambda text: "[]",
        lambda text: text.replace("[0.3", "[0.4", 1),
        lambda text: text.replace("review/1", "review/2"),
    ],
    ids=["empty", "cut off", "zeroed", "other JSON", "one digit", "later format"],
)
def test_a_damaged_one_counts_as_none(game, damage):
    path_of(game).write_text(damage(path_of(game).read_text()))
    assert read_review(game) is None


def test_one_that_an_editor_has_laid_out_still_opens(game):
    review, text = read_review(game), json.dumps(json.loads(path_of(game).read_text()), indent=2)
    path_of(game).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_review(game) == review


@pytest.mark.parametrize(
    "change", [{"other": Build(("Atlantis",))}, {"at": 999}, {"after_other": ()}]
)
def test_one_that_does_not_fit_the_game_counts_as_none(game, change):
    review = read_review(game)
    write_review(game, review._replace(mistakes=(review.mistakes[0]._replace(**change),)))
    assert read_review(game) is None


def test_a_folder_that_cannot_be_written_is_named(game):
    review, folder = read_review(game), path_of(game).parent
    shutil.rmtree(folder)
    folder.write_text("in the way")
    with pytest.raises(BadInput, match=r"The review cannot be kept in .*reviews"):
        write_review(game, review)
