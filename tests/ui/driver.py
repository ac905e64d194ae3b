"""Playing the app as a person would, by what is on the screen."""

import asyncio
from functools import wraps

from rich.cells import cell_len
from textual import events

from benchmarks.support.keys import key_event
from tactical.engine.commands import Announce
from tactical.saves.game import Game
from tactical.scenario import loader
from tactical.ui.app import TacticalApp
from tactical.ui.battle.hand_over import HandOverPage
from tactical.ui.battle.screen import BattleScreen

TIMEOUT = 60  # seconds, after which a test that waits for something to show has failed
QUIET_PAUSES = 2  # the first may paint, which sends more messages
ROOM = """
############
#....=.....#
#..........#
#..........#
############
"""


def unit(name, at, weapons='"Carbine"', upp="7A7777", more=""):
    return (
        f'[[sides.units]]\nname = "{name}"\nat = {list(at)}\nupp = "{upp}"\n'
        f"weapons = [{weapons}]\n{more}\n"
    )


def scenario(ours, theirs, grid=ROOM, top='title = "Test"', extra="", control="computer"):
    return (
        f"{top}\n[map]\ngrid = '''{grid}'''\n{extra}\n"
        f'[[sides]]\nname = "Crew"\n{ours}'
        f'[[sides]]\nname = "Raiders"\ncontrol = "{control}"\n{theirs}'
    )


def game_of(text):
    return first_to_act(loader.parse(text).setup)


def first_to_act(setup):
    """A battle in which the first side wins the first initiative."""
    for seed in range(50):
        trial = Game.start(setup, seed)
        while not trial.battle.turns:
            trial.play(Announce())
        if trial.battle.actor.side == 0:
            break
    return Game.start(setup, seed)


def async_test(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), TIMEOUT))

    return run


class AppDriver:
    def __init__(self, game=None, size=(80, 24), speed="instant", **options):
        self.app = TacticalApp(game, **options)
        self._running = self.app.run_test(size=size, message_hook=self._count)
        self._messages = 0
        self._speed = speed
        self.pause_between_turns = 0  # it reads each screen, so it presses no key too soon
        self.plays_every_side = True  # and so takes the screen whenever it is handed over

    async def __aenter__(self):
        self.pilot = await self._running.__aenter__()
        await self.settle()
        return self

    async def __aexit__(self, *error):
        return await self._running.__aexit__(*error)

    @property
    def screen(self):
        return next(s for s in self.app.screen_stack if isinstance(s, BattleScreen))

    @property
    def battle(self):
        return self.screen.game.battle

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def is_handing_over(self):
        return isinstance(self.app.screen, HandOverPage)

    def commands(self):
        return [step.command for step in self.screen.game.recording.steps[1:]]

    def _count(self, message):
        if not isinstance(message, events.Callback):  # the pilot's own, sent by each pause
            self._messages += 1

    async def idle(self):
        """Until the app has no message left to handle. Timers and workers are not waited for.

        `pilot.pause()` and `pilot.press()` sleep instead, for 40 ms or more after each key.
        """
        quiet = 0
        while quiet < QUIET_PAUSES and self.app.screen_stack:
            before = self._messages
            await self.pilot.pause(0)
            quiet = quiet + 1 if self._messages == before else 0

    async def settle(self):
        await self.idle()
        for screen in self.app.screen_stack:
            screen.speed = self._speed
            if isinstance(screen, BattleScreen):
                screen.submitter.pause_between_turns = self.pause_between_turns
        await self.app.workers.wait_for_complete()
        await self.idle()
        if self.plays_every_side and self.app.screen_stack[-1:] and self.is_handing_over:
            await self.take_the_screen()

    async def take_the_screen(self):
        assert self.is_handing_over
        self.app.screen.pause = 0
        await self.press("enter")

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(key_event(key))
            await self.settle()

    async def click(self, words):
        """Click where the words are last shown."""
        y, row = [(y, row) for y, row in enumerate(self.rows) if words in row][-1]
        await self.pilot.click(offset=(cell_len(row[: row.index(words)]), y))
        await self.settle()

    async def click_cell(self, cell):
        view = self.screen.panels.map
        await self.pilot.click(view, offset=view.window.corner(cell))
        await self.settle()

    async def choose(self, words):
        await self.press("a")
        await self.click(words)
