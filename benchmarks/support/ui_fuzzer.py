"""Seeded random keys, text, clicks and resizes, thrown at the whole app.

A seed is one sitting: it starts on one of the `ROUTES` and wanders from there.
"""

import asyncio
import random
import time
import traceback
from collections import Counter

from textual import events
from textual.geometry import Size
from textual.widgets import Input, OptionList, TextArea

from benchmarks.support.import_samples import sample
from benchmarks.support.keys import key_event
from benchmarks.support.ui_routes import ROUTES
from benchmarks.support.ui_sandbox import sandbox
from tactical.ui.app import TacticalApp
from tactical.ui.battle.dialogs import Briefing
from tactical.ui.battle.screen import BattleScreen

PATIENCE = 60  # seconds without an answer, after which a screen has stalled
OUTING = 15  # inputs away from the first screen, after which escape is pressed more often
KEYS = (
    *"abcdefghijklmnopqrstuvwxyzACEFHIKMNOPRTUVWXZ0123456789é漢",
    *("enter", "escape", "space", "tab", "shift+tab", "backspace", "delete", "home", "end"),
    *("up", "down", "left", "right", "shift+up", "shift+down", "shift+left", "shift+right"),
    *("pageup", "pagedown", "plus", "minus", "slash", "colon", "question_mark", "f1", "f2"),
    *("f3", "f4", "f5", "f6", "dollar_sign", "less_than_sign", "greater_than_sign"),
    *("ctrl+a", "ctrl+c", "ctrl+p", "ctrl+q", "ctrl+s", "ctrl+u", "ctrl+v", "ctrl+y", "ctrl+z"),
)
LIST_KEYS = ("down", "down", "down", "up", "pagedown", "end", "enter", "enter")
# The ways out are taken less often, so that a screen is explored before it is left.
WEIGHTS = dict.fromkeys(("escape", "q", "ctrl+p", "colon", "question_mark", "slash", "t"), 0.15)
WEIGHTS |= {"enter": 5, "ctrl+c": 0.02, "ctrl+q": 0.02}
WORDS = (
    *("0", "1", "2", "3", "6", "12", "-1", "0.5", "200", "1e9", "nan", "inf", "²", "٣", "3 4"),
    *("[/x]", "[b]", "[/]", "[@click=x]", "{0}", "%s", "$x", '"', "'''", "x\\", "#", "=", ","),
    *("漢字", "Zoë", "e\u0301", "🎲", " ", "2d6", "3D+1", "0d0", "789ABC", "Vega", "rifle", "a.md"),
)
PASTES = (
    *("", "\r\n", "a\tb\x00c\x1b[31m", "\u202eabc\u200b", "9" * 5000, "漢" * 300, "[/x] " * 40),
    *("Vega 789ABC Age 30\rSMG-2\rRevolver, Cloth", "[/x] 漢 777777\nBlade-1", "map.dd2vtt"),
    *map(sample, ("party.csv", "monster-block.txt", "donjon.tsv")),
    "2 Thugs with Shotgun in Cloth",
)
SIZES = (*[(80, 24)] * 4, (120, 40), (160, 48))


class UiFuzzer:
    def __init__(self, seed):
        self.seed, self.dice = seed, random.Random(seed)
        self.route = ROUTES[seed % len(ROUTES)]
        self.given = []  # each input, with the screen that it went to
        self.actions = Counter()  # the named ones whose keys were pressed

    @property
    def counts(self):
        return Counter(screen for screen, _ in self.given)

    def sit(self, inputs):
        """Give that many inputs. Return what went wrong, or nothing."""
        try:
            with sandbox(self.seed, live_odds=self.route.live_odds):
                while len(self.given) < inputs:  # the app may be told to quit
                    asyncio.run(self._use_app(inputs))
        except Exception as error:  # noqa: BLE001 - whatever it is, it is reported
            cause = "".join(traceback.format_exception(getattr(error, "error", error), limit=-12))
            last = "".join(f"  {screen}: {what[:60]}\n" for screen, what in self.given[-15:])
            return f"Seed {self.seed}, input {len(self.given)}, after:\n{last}{cause}"
        return ""

    async def _use_app(self, inputs):
        self.app = app = TacticalApp(
            opening=self.route.opening(self.dice), ascii_only=self.dice.random() < 0.2
        )
        app.animation_level = "none"
        size = self.dice.choice(SIZES)
        async with app.run_test(size=size, notifications=True, tooltips=True) as self.pilot:
            await self.pilot.pause()
            start, away = app.screen_stack[:2][-1], 0
            await self._follow_route()
            while self._running and len(self.given) < inputs:
                away = 0 if app.screen is start else away + 1
                if not away and self.route.keys and self.dice.random() < 0.15:
                    await self._follow_route()
                else:
                    self._gesture(astray=away % (2 * OUTING) > OUTING)
                if self.dice.random() < 0.9:  # or the next comes before this is dealt with
                    await self._settle()
            await self._settle()

    @property
    def _running(self):
        return self.app.is_running and not self.app._exit and not self.app._exception

    async def _follow_route(self):
        if isinstance(self.app.screen, Briefing):
            self._press("enter")
        for key in self.route.keys.split():
            await self._settle()
            if not self._running:
                return
            if key == "wait":
                await asyncio.wait_for(self._work_done(), PATIENCE)
            elif key.startswith("!"):
                self.app.screen.call_later(self.app.screen.run_action, key[1:])
            elif key.startswith("<"):
                self._send(f"paste {key[1:]}", events.Paste(sample(key[1:])))
            else:
                self._press(key)
        await self._settle()

    async def _work_done(self):
        await asyncio.sleep(0.2)
        while self._running and any(worker.is_running for worker in self.app.workers):
            await asyncio.sleep(0.02)

    async def _settle(self):
        """Until every widget has read its messages, and the computer has had a few steps."""
        for _ in range(2):
            if self._running:
                await self.pilot._wait_for_screen(PATIENCE)
        if self._running and isinstance(screen := self.app.screen, BattleScreen):
            steps, due = screen.game.recording.steps, time.monotonic() + PATIENCE
            before = len(steps)
            while (
                self._running
                and screen.is_active
                and screen.controller.busy
                and len(steps) < before + 8
            ):
                assert time.monotonic() < due, "the battle has stalled"
                await asyncio.sleep(0.005)

    # What a hand can do

    def _gesture(self, astray):
        focused = self.app.focused
        typing, listing = isinstance(focused, Input | TextArea), isinstance(focused, OptionList)
        weights = {
            self._escape: 80 * astray,
            self._offered_key: 40,
            self._list_key: 60 if listing else 15 if typing else 5,
            self._any_key: 10,
            self._type: 25 if typing else 1,
            self._paste: 6 if typing else 1,
            self._click: 14,
            self._drag: 2,
            self._scroll: 3,
            self._resize: 3 if self.app.size in SIZES else 15,
        }
        self.dice.choices(list(weights), list(weights.values()))[0]()

    def _offered_key(self):
        keys = list(self.app.screen.active_bindings) or KEYS
        self._press(self.dice.choices(keys, [WEIGHTS.get(key, 1) for key in keys])[0])

    def _escape(self):
        self._press("escape")

    def _list_key(self):
        self._press(self.dice.choice(LIST_KEYS))

    def _any_key(self):
        self._press(self.dice.choice(KEYS))

    def _press(self, key):
        if (bound := self.app.screen.active_bindings.get(key)) and bound.binding.id:
            self.actions[bound.binding.id] += 1
        self._send(key, key_event(key))

    def _type(self):
        word = self.dice.choice(WORDS)
        self._send(f"type {word!r}", *map(key_event, word))
        if self.dice.random() < 0.4:
            self._press("enter")

    def _paste(self):
        text = self.dice.choice(PASTES if self.dice.random() < 0.7 else WORDS)
        self._send(f"paste {text!r}", events.Paste(text))

    def _click(self):
        at, button = self._spot(), self.dice.choice((1, 1, 1, 1, 2, 3))
        times = self.dice.choice((1, 1, 2))
        kinds = (events.MouseDown, events.MouseUp) * times
        self._send(f"click {at} x{times}", *(_mouse(kind, at, button) for kind in kinds))

    def _drag(self):
        path = [self._spot() for _ in range(3)]
        moves = [_mouse(events.MouseMove, at, 1) for at in path]
        down, up = _mouse(events.MouseDown, path[0], 1), _mouse(events.MouseUp, path[-1], 1)
        self._send(f"drag {path}", down, *moves, up)

    def _scroll(self):
        at, kind = self._spot(), self.dice.choice((events.MouseScrollDown, events.MouseScrollUp))
        self._send(f"{kind.__name__} {at}", _mouse(kind, at, 0))

    def _resize(self):
        between = self.dice.randint
        odd = (between(1, 12), between(1, 6)), (between(1, 200), between(1, 60))
        size = Size(*self.dice.choice((*SIZES, *odd, *odd)))
        self.app._driver._size = size
        self._send(f"resize {tuple(size)}", events.Resize(size, size))

    def _spot(self):
        """Mostly on some widget, however small; sometimes anywhere."""
        whole = self.app.size.region
        shown = [w.region.intersection(whole) for w in self.app.screen.query("*") if not w.children]
        regions = [region for region in shown if region.area]
        x, y, width, height = self.dice.choice([*regions * 6, whole])
        return x + self.dice.randrange(width), y + self.dice.randrange(height)

    def _send(self, what, *sent):
        screen = self.app.screen
        name = type(screen).__name__.strip("_")
        if isinstance(screen, BattleScreen):
            name += f" ({screen.game.battle.setup.rules.name})"
        self.given.append((name, what))
        for event in sent:
            self.app.post_message(event)


def _mouse(kind, at, button):
    return kind(None, *at, 0, 0, button, shift=False, meta=False, ctrl=False)
