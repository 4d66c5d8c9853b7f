"""Works the window as a player would: through the events of a mouse and a keyboard."""

import time

import pygame
from msgspec.structs import replace
from pygame.event import Event

from powergrid.history.schema import Options
from powergrid.host.match import Match
from powergrid.maps.catalogue import load_map
from powergrid.notation.rules import read_house_rules
from powergrid.rules import deal, rules_for
from powergrid.ui.kit.widgets.floating import tip_lines
from powergrid.ui.navigation import Navigator
from powergrid.ui.screens.game.scene import GameScene
from powergrid.user.settings import Settings
from powergrid.wording.names import default_players
from powergrid.wording.phrases import plain
from tests.workers.work import LONG_ENOUGH

QUICK = {"language": "en", "muted": True, "animations": False, "bot_speed": "instant"}
MODIFIERS = {"shift": pygame.KMOD_LSHIFT, "ctrl": pygame.KMOD_LCTRL, "alt": pygame.KMOD_LALT}
KEY_NAMES = {"enter": "return", "pageup": "page up", "pagedown": "page down"}
#: Longer than a double click, and than the pause after a change of screen.
PAUSE = 0.6


def new_match(
    seats, map="germany", edition="classic", seed=1, regions=None, save=False, house=(), **options
):
    """`seats` is a number of people, or a list of levels and Nones. `house` has rules by name."""
    players = default_players([None] * seats if isinstance(seats, int) else seats)
    map = load_map(str(map))
    rules = rules_for(map.board, len(players), edition, read_house_rules(house))
    setup = deal(map.board, rules, seed, regions)
    return Match.new(map, setup, players, Options(**options), autosave=save)


def match_at(record, moves):
    """A record after so many of its moves, to play on in without saving."""
    return Match.resume(
        replace(record, moves=record.moves[:moves], undone=record.moves[moves:]), autosave=False
    )


class Driver:
    def __init__(self, match=None, size=(1280, 720), **settings):
        pygame.display.init()
        self.app = Navigator(
            pygame.Surface(size, depth=32), Settings(**QUICK | settings), patient=True
        )
        if match:
            self.app.push(GameScene(self.app, match))
        self.clicks = 0
        self.app.draw()

    @property
    def scene(self):
        return self.app.scene

    @property
    def game(self):
        return next(scene for scene in reversed(self.app.scenes) if isinstance(scene, GameScene))

    @property
    def match(self):
        return self.game.match

    @property
    def table(self):
        return self.match.table

    @property
    def prompt(self):
        return self.game.prompter.prompt

    def send(self, *events, after=0.0):
        self.app.frame([], after)
        self.app.frame(events, 0)
        self.app.draw()

    def wait(self, seconds=PAUSE):
        self.send(after=seconds)

    def until(self, done, seconds=LONG_ENOUGH):
        """Let frames pass. The limit only keeps a broken test from hanging."""
        deadline = time.monotonic() + seconds
        while not done():
            assert time.monotonic() < deadline, "it never happened"
            if not self.app.frame([], 0.25):
                time.sleep(0.001)
        self.app.draw()

    def until_asked(self):
        self.until(lambda: self.prompt or self.table.over)

    def control(self, name):
        found = self.app.input.find(name)
        assert found, f"no {name} among {sorted({c.id for c in self.app.input.controls})}"
        return found

    def has(self, name):
        return self.app.input.find(name) is not None

    def pixel(self, target):
        x, y = self.control(target).box.center if isinstance(target, str) else target
        return round(x * self.app.scale / self.app.density), round(
            y * self.app.scale / self.app.density
        )

    def point(self, target):
        self.send(Event(pygame.MOUSEMOTION, pos=self.pixel(target)))

    def down(self, target, after=PAUSE):
        self.send(Event(pygame.MOUSEBUTTONDOWN, pos=self.pixel(target), button=1), after=after)

    def up(self, target):
        self.send(Event(pygame.MOUSEBUTTONUP, pos=self.pixel(target), button=1))

    def click(self, *targets, after=PAUSE):
        for target in targets:
            pos = self.pixel(target)
            self.clicks += 1
            kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
            self.send(*(Event(kind, pos=pos, button=1) for kind in kinds), after=after)

    def wheel(self, turn):
        self.send(Event(pygame.MOUSEWHEEL, y=turn))

    def key_event(self, name, kind=pygame.KEYDOWN):
        *held, key = name.split("+") if name != "+" else [name]
        code = pygame.key.key_code(KEY_NAMES.get(key, key))
        typed = key if len(key) == 1 and not held else ""
        return Event(kind, key=code, mod=sum(MODIFIERS[m] for m in held), unicode=typed)

    def press(self, *names, after=PAUSE):
        for name in names:
            self.send(self.key_event(name), self.key_event(name, pygame.KEYUP), after=after)

    def write(self, text):
        self.send(Event(pygame.TEXTINPUT, text=text))

    def drop(self, path):
        self.send(Event(pygame.DROPFILE, file=str(path)))

    def texts(self):
        return [label.text for label in self.app.labels()]

    def sees(self, text):
        """Also where it is broken over lines."""
        return text in " ".join(self.texts())

    def tip(self, name):
        return " ".join(map(plain, tip_lines(self.control(name))))

    def save(self, path):
        pygame.image.save(self.app.surface, path)
