"""The lessons, the puzzles and the coach in the window."""

from functools import partial
from pathlib import Path

import pytest
from msgspec.structs import replace

from powergrid.history.record import read_record
from powergrid.history.schema import Options
from powergrid.learning.lessons import LESSONS
from powergrid.learning.progress import load_solved, note_solved
from powergrid.learning.puzzles import puzzles
from powergrid.rules import Ask, Build
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.scene import Scene
from powergrid.ui.screens.game.bubble import draw_bubble
from powergrid.ui.screens.game.coach import Coach
from powergrid.ui.screens.game.practice.scene import open_exercise
from powergrid.ui.screens.game.practice.sheets import GOAL_HEIGHT, draw_goal
from powergrid.ui.screens.learn.scene import LearnScene
from powergrid.ui.table.arrangement import arrange
from powergrid.wording.coach_full import full_pages
from powergrid.wording.language import LANGUAGES
from powergrid.wording.lessons import SCRIPTS
from tests.ui.audit import covered, faults
from tests.ui.driver import Driver, match_at, new_match
from tests.ui.moves import by_keyboard, by_mouse, tab_to

SAMPLES = Path(__file__).parents[1] / "history/samples/finished"
SMALLEST = (1152, 640)


class Learner(Driver):
    @property
    def table(self):
        return self.scene.table

    @property
    def prompt(self):
        return self.scene.attempt.prompter.prompt

    def settle(self):
        """Until the learner is asked, or judged."""
        self.until(lambda: self.prompt or self.scene.attempt.verdict)

    def faults_in_all_languages(self, look=faults):
        found = []
        for language in [*LANGUAGES][::-1]:
            self.app.adopt(replace(self.app.settings, language=language))
            self.app.draw()
            found += look(self)
        return found


class Alone(Scene):
    """One part of the screen, without the table that takes so long to draw."""

    def draw(self, canvas):
        self.part(canvas)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_goal_and_every_page_of_the_coach_fits(language):
    ui = Driver(size=SMALLEST, larger_text=True, language=language)
    ui.app.push(Alone(ui.app))
    places = arrange(Box(0, 0, 1280, 720), False, 3)
    parts = [part for parts in LESSONS.values() for part in parts]
    scripts = [SCRIPTS[part.name] for part in parts]
    groups = [group for s in scripts for group in (*s.pages.values(), *s.next_round.values())]
    bubble = partial(draw_bubble, places=places, mine=places.log, more=2, turn=list)
    draws = [partial(bubble, page=page) for group in groups for page in group]
    draws += [partial(bubble, page=p, dismiss=list) for p in full_pages(parts[0].start).values()]
    strip = places.board._replace(h=GOAL_HEIGHT)
    for exercise in *parts, *{type(puzzle): puzzle for puzzle in puzzles()}.values():
        words = {"title": exercise.title(), "count": "30 / 30", "goal": exercise.goal()}
        draws.append(partial(draw_goal, strip=strip, **words))
    for ui.scene.part in draws:
        ui.app.repaint()
        ui.app.draw()
        assert ui.texts() and faults(ui) == []


@pytest.mark.parametrize("topic", LESSONS)
def test_a_lesson_is_played_by_keyboard_and_is_remembered(topic, home):
    ui = Learner()
    ui.click("learn")
    tab_to(ui, f"stage:{topic}")
    ui.press("enter")
    for part in LESSONS[topic]:
        for move in part.solution():
            ui.press(*["enter"] * len(ui.scene.pages))
            if isinstance(move, Build):
                ui.press(str(len(move.cities)), "enter")
            else:
                by_keyboard(ui, move)
            ui.settle()
        assert ui.sees("SOLVED")
        ui.press("enter")
    assert isinstance(ui.scene, LearnScene)
    assert ui.scene.solved == load_solved()[0] == {part.name for part in LESSONS[topic]}
    assert [path.name for path in home.rglob("*.json")] == ["progress.json"]


def test_the_amber_button_leads_to_what_is_due_and_all_fits():
    for name in "first-game", "order", "worth", puzzles()[0].name:
        note_solved(name)
    ui = Learner(size=SMALLEST, larger_text=True)
    ui.click("learn")
    assert ui.faults_in_all_languages(lambda ui: faults(ui) + covered(ui)) == []
    assert ui.sees("1 of 30 solved")
    ui.press("enter")
    assert ui.scene.exercise.name == "bidding"


def test_a_puzzle_counts_when_it_is_solved_and_not_when_it_is_shown():
    ui, puzzle = Learner(size=SMALLEST, larger_text=True), puzzles()[-1]
    ui.click("learn", "puzzle:30")
    assert ui.faults_in_all_languages() == []
    ui.press("h")
    ui.until(lambda: ui.scene.attempt.verdict)
    assert ui.sees("THE SOLUTION") and not load_solved()[0]
    assert ui.faults_in_all_languages() == []
    ui.click("main")
    for move in puzzle.solution():
        assert ui.table.ask is not Ask.BUY or not any(ui.prompt.action().fuel)
        by_mouse(ui, move)
        ui.settle()
    assert ui.sees("You win") or ui.sees("both power")
    assert load_solved()[0] == {puzzle.name}


def coached(sample):
    """All that the coach says to the first seat of a whole game."""
    record = read_record(SAMPLES / f"{sample}.json")
    players = (replace(record.players[0], bot=None), *record.players[1:])
    match = match_at(replace(record, players=players, options=Options(coach=True)), 0)
    coach, said = Coach(match), []
    for move in record.moves:
        match.submit(move.action)
        coach.consider()
        said += [name for name, number in coach.queue if number == 0]
    return said


def test_after_the_first_game_the_coach_stays_for_a_full_one_and_says_only_what_is_new():
    assert Ask.BUY in coached("beginner-germany")
    assert load_solved()[0] == {"first-game"}
    ui = Driver()
    ui.click("new", "main")
    assert ui.sees("THE FULL GAME")
    said = coached("classic-germany")
    assert {"future", "step 2", "last fuel", "last cities"} <= set(said)
    assert Ask.BUY not in said and len(said) == len(set(said))
    ui.app.home()
    ui.wait()
    ui.click("new", "main")
    assert ui.game.coach is None


def test_the_coach_of_a_full_game_can_be_sent_away():
    note_solved("first-game")
    ui = Driver(new_match(3, coach=True))
    ui.click("coach:dismiss")
    assert not ui.has("coach") and not ui.match.options.coach
    assert "coach-dismissed" in load_solved()[0]


def test_the_rules_begin_with_a_plant_card_explained_and_have_the_board_s_own_prices():
    ui = Driver()
    ui.press("f1")
    assert ui.sees("Its lowest price: 25") and ui.sees("One run burns 2 coal")
    ui = Driver(new_match(3, house={"house_prices": "7,9,30"}))
    ui.press("f1")
    ui.click("chapter:building")
    assert ui.sees("Links 4 + 7, and a house 7: 18 in all")


def test_a_puzzle_says_how_far_the_rivals_could_get_but_not_the_learner(no_ink):
    ui = Learner()
    open_exercise(ui.app, puzzles(), 0)
    ui.settle()
    tips = [ui.tip(f"player:{seat}") for seat in range(ui.table.players)]
    helped = ["To have" in tip or "If the game ends" in tip for tip in tips]
    assert helped == [seat != ui.table.seat for seat in range(ui.table.players)]


def test_the_coach_explains_the_endgame_lines_when_they_first_show(no_ink):
    note_solved("first-game")
    record = read_record(SAMPLES / "classic-germany.json")
    people = tuple(replace(player, bot=None) for player in record.players)
    record = replace(record, players=people, options=Options(coach=True))
    for moves, explained in (20, False), (len(record.moves) - 1, True):
        ui = Driver(match_at(record, moves))
        ui.wait()
        assert ui.sees("WHO COULD END IT") == explained
    ui.click("coach:next")
    assert not ui.has("coach")
