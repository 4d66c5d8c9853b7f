"""Which language is in use, and that all of the window follows it."""

import gettext
import re
from types import SimpleNamespace

import pytest

from powergrid.history.record import write_record
from powergrid.history.schema import Player
from powergrid.wording import language
from powergrid.wording.names import BOT_NAMES, as_shown, map_title
from powergrid.wording.regions import region_name
from tests.ui.audit import is_fresh
from tests.ui.driver import Driver, match_at, new_match
from tests.ui.moves import play_until


@pytest.fixture
def bare_system(monkeypatch):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.delenv(name, raising=False)
    language._desktop_languages.cache_clear()
    yield monkeypatch
    language._desktop_languages.cache_clear()


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE", "LC_MESSAGES": "nl_BE@euro"}, "nl"),
        ({"LANG": "de_DE", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE", "LANGUAGE": "zu:nl:en"}, "nl"),
        ({"LANG": "de_DE", "LANGUAGE": "", "LC_ALL": ""}, "de"),
        ({"LANG": "den_CA"}, "en"),
    ],
)
def test_the_environment_gives_the_default(bare_system, variables, code):
    for name, value in variables.items():
        bare_system.setenv(name, value)
    language.use_language(None)
    assert language.current_language() == code


def test_the_windows_desktop_gives_the_default(bare_system):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0813)
    bare_system.setattr(language, "sys", SimpleNamespace(platform="win32"))
    bare_system.setattr(language.ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert language.system_language() == "nl"


def test_the_macos_desktop_gives_the_default(bare_system):
    answer = SimpleNamespace(stdout='(\n    "gsw-CH",\n    "de-CH",\n    en\n)\n')
    bare_system.setattr(language, "sys", SimpleNamespace(platform="darwin"))
    bare_system.setattr(language.subprocess, "run", lambda *args, **options: answer)
    assert language.system_language() == "de"


def test_only_the_names_that_we_chose_are_translated():
    language.use_language("de")
    players = [Player("Player 1", 0), Player("Speler 2", 1), Player("Player 1", 2)]
    assert [p.name for p in as_shown(players)] == ["Spieler 1", "Spieler 2", "Player 1"]
    assert list(map(map_title, ["Germany", "Menu"])) == ["Deutschland", "Menu"]
    assert list(map(region_name, ["north", "highlands"])) == ["Norden", "Highlands"]


def test_a_change_in_mid_game_reaches_the_log_too():
    ui = Driver(play_until(new_match(3), lambda table: table.round == 2))
    assert ui.sees("Round 2 · Auction")
    ui.app.change_settings(language="nl")
    ui.app.draw()
    shown = " ".join(ui.texts()).lower()
    for words in "ronde 2 · veiling", "jouw beurt, speler", "duitsland":
        assert words in shown
    assert not re.search("round|player", shown)
    assert is_fresh(ui)


class Pseudo(gettext.NullTranslations):
    """Every letter outside a blank becomes "ж", so a Latin letter has bypassed translation."""

    def gettext(self, text):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", text)

    def ngettext(self, singular, plural, n):
        return self.gettext(plural)

    def pgettext(self, context, text):
        return self.gettext(text)


def test_no_label_or_tooltip_bypasses_translation(monkeypatch, home):
    monkeypatch.setitem(language.CATALOGUES, "xx", Pseudo())
    record = play_until(new_match(3, edition="recharged"), lambda table: table.over).record()
    write_record(home / "saves" / "a.json", record)
    match = match_at(record, 0)
    ui, texts, seen = Driver(match, language="xx"), set(), set()

    def look():
        ui.app.input.acts += 1
        ui.app.draw()
        tips = [ui.tip(control.id) for control in ui.app.input.controls]
        texts.update(re.sub(r"\S*[/\\]\S*", "", text) for text in ui.texts() + tips)

    def visit(*names):
        for name in names:
            ui.click(name)
            look()

    for move in record.moves[:-1]:
        if (kind := (match.table.ask, match.table.step)) not in seen:
            seen.add(kind)
            ui.game.take_up()
            look()
            ui.game.draft(move.action)
            look()
        match.submit(move.action)
    visit("almanac", "tab:plants", "tab:log", "close", "rules")
    visit(*[c.id for c in ui.app.input.controls if c.id.startswith("chapter:")], "close")
    visit("menu", "settings", "close", "keys", "close", "seats", "close", "menu", "replay")
    visit("round:-1", "back")
    match.submit(record.moves[-1].action)
    ui.game.take_up()
    look()
    visit("main")
    ui.app.home()
    look()
    visit("games", "rename:0", "close", "delete:0", "back", "back")
    ui.click("new")
    visit("edition:recharged", "edition:beginner", "house", "rule:blackout", "main", "draft")
    ui = Driver(new_match(2, edition="beginner", coach=True), language="xx")
    ui.wait()
    assert ui.game.coach.queue
    look()

    names = [*(city.name for city in match.record().map.board.cities), *language.LANGUAGES.values()]
    allowed = set(re.findall(r"[A-Za-z]+", " ".join([*names, *BOT_NAMES, "Benelux Esc"])))
    words = {word for text in texts for word in re.findall(r"[A-Za-z]{2,}", text)}
    assert len(texts) > 500
    assert words - allowed == set()
