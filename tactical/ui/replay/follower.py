"""The players' screen: it shows a save that another game is writing, as one side sees it.

It has no key that shows more, and it draws only from a redacted copy of the battle.
"""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from attrs import evolve
from rich.text import Text
from textual.binding import BindingType

from tactical.engine.events import Sighted, gm
from tactical.engine.mechanics.redaction import redacted
from tactical.narration.log import Narrator
from tactical.saves import reader
from tactical.saves.reader import LoadedSave
from tactical.ui.action_screen import GLOBAL_ACTIONS
from tactical.ui.battle.field_screen import FieldScreen
from tactical.ui.battle.layout import BattleLayout
from tactical.ui.battle.map_key import map_symbols
from tactical.ui.battle.playback import Playback
from tactical.ui.dialogs.base import TextPage
from tactical.ui.keymap import bindings
from tactical.ui.widgets import cards
from tactical.ui.widgets.roster import fitted_roster
from tactical.util.errors import BadInputError

POLL_SECONDS = 0.25

_ACTIONS = ("log", "overview", "zoom_in", "zoom_out", "close_follower", *GLOBAL_ACTIONS)
# How the GM runs the table is no part of the fight, and these lines can name what is secret.
_UNTOLD = (gm.HandedOver, gm.Reseeded, gm.ManualDiceSet, gm.DiceTyped, gm.SeeAllSet)
_UNMET = "The unseen"


class PlayersView(NamedTuple):
    playback: Playback
    log: list[Text]
    status: str

    @classmethod
    def of(cls, loaded: LoadedSave, side: int) -> "PlayersView":
        battle, recording = redacted(loaded.battle, side), loaded.recording
        sighted = {  # they may have left since
            loaded.battle.units[event.unit].side
            for event in recording.events()
            if isinstance(event, Sighted) and event.side == side
        }
        sides = [
            real
            if index in sighted
            else evolve(real, name=battle.setup.sides[index].name or _UNMET)
            for index, real in enumerate(recording.setup.sides)
        ]
        narrator = Narrator(evolve(recording.setup, sides=tuple(sides)), 0, side)
        log = [
            cards.styled_line(line)
            for event in recording.events()
            if (line := narrator.feed(event)) and not isinstance(event, _UNTOLD)
        ]
        playback = Playback(battle, [side], fixed=True)
        actor = playback.perspective().actor
        status = f"{actor.name} is to act." if actor else "Waiting for the GM."
        if loaded.damage:
            status = "The save is damaged after this."
        elif loaded.battle.outcome:
            status = "The battle is over."
        return cls(playback, log, status)


class FollowerScreen(FieldScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings(*_ACTIONS)

    def __init__(self, path: Path, loaded: LoadedSave, side: int) -> None:
        super().__init__()
        self.panels = BattleLayout()
        self._path, self._side, self._content = path, side, loaded.content
        self._shown = PlayersView.of(loaded, side)

    def on_mount(self) -> None:
        self.panels.add_class("mission")
        self.run_worker(self._follow())

    def available(self) -> Sequence[str]:
        return _ACTIONS

    def notes(self) -> list[Text]:
        return map_symbols()

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if (shown := await asyncio.to_thread(self._read)) is not self._shown:
                self._shown = shown
                self.paint()

    def _read(self) -> PlayersView:
        """The view as the save now stands. An error's own words could name what is secret."""
        try:
            content = reader.contents(self._path)
            if content == self._content:
                return self._shown
            loaded = reader.read(content, self._path)
            if self._side >= len(loaded.battle.sides):
                raise BadInputError("it is another battle")
        except BadInputError:
            self._content = b""
            return self._shown._replace(status="The save cannot be read. This is as it last was.")
        self._content = content
        return PlayersView.of(loaded, self._side)

    def paint(self) -> None:
        panels, (playback, log, status) = self.panels, self._shown
        if not panels.is_laid_out:
            return
        perspective, (width, height) = playback.perspective(), panels.panel.size
        panels.show_summary(playback, perspective)
        lines, actor = [], perspective.actor
        if actor and actor.side == self._side:
            lines = cards.card(perspective.setup, actor, playback.battle.round, width)
        free = height - cards.height(lines, width)
        panels.panel.show([*lines, *fitted_roster(perspective, width, free)])
        ours = [unit for unit in perspective.units if unit.side == self._side and unit.active]
        panels.show(playback.scene(), [actor.cell] if actor else [u.cell for u in ours[:1]], log)
        panels.prompt.show([cards.row(status)])
        panels.keys.offer(*_ACTIONS[:5], "help")

    def action_log(self) -> None:
        self.open(TextPage("Log", self._shown.log, from_end=True))

    def action_close_follower(self) -> None:
        """Home would show the GM's scenarios, so the app ends instead."""
        self.app.exit()
