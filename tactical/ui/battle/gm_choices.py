"""The questions that the GM's menus share. Each runs in a worker, and gives None if closed."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from textual import events
from textual.app import App
from textual.screen import Screen

from tactical.engine.gm.commands import GmCommand
from tactical.engine.model.combatant import Combatant
from tactical.grid.cells import Cell
from tactical.ui.battle.placement_screen import Placement, PlacementScreen
from tactical.ui.battle.playback import Playback
from tactical.ui.dialogs.base import Menu, TextPage
from tactical.ui.widgets.cards import error_lines
from tactical.util.errors import BadInputError

T = TypeVar("T")


class KeyedMenu(Menu):
    """A menu in which a letter chooses at once. Each choice is a key, a label and a refusal."""

    def __init__(self, title: str, choices: Sequence[tuple[str, str, str]]) -> None:
        super().__init__(title, [(f"{key}  {label}", refusal) for key, label, refusal in choices])
        self._open = {key: index for index, (key, _, refusal) in enumerate(choices) if not refusal}

    def on_key(self, event: events.Key) -> None:
        if event.key in self._open:
            event.stop()
            self.answer(self._open[event.key])


class GmChoices:
    def __init__(self, app: App[None], playback: Playback) -> None:
        self._app, self._playback, self.battle = app, playback, playback.battle

    @property
    def known(self) -> list[Combatant]:
        """Those whom the side on screen sees, so that a menu reveals nobody."""
        return self._playback.perspective().units

    async def answer(self, dialog: Screen[T]) -> T | None:
        return await self._app.push_screen_wait(dialog)

    async def tell(self, error: BadInputError) -> None:
        lines = error_lines(error)
        await self.answer(TextPage("That cannot be done", lines))

    async def one_of(self, title: str, choices: Sequence[tuple[str, str]]) -> int | None:
        return await self.answer(Menu(title, choices))

    async def command(
        self, title: str, commands: Sequence[tuple[str, GmCommand]]
    ) -> GmCommand | None:
        choices = [(label, gm_command.refusal(self.battle)) for label, gm_command in commands]
        index = await self.one_of(title, choices)
        return None if index is None else commands[index][1]

    async def unit(
        self, title: str, refusal: Callable[[Combatant], str] = lambda _: ""
    ) -> Combatant | None:
        units, sides = self.known, self.battle.setup.sides
        choices = [(f"{u.name} ({sides[u.side].name}): {_state(u)}", refusal(u)) for u in units]
        if self.battle.setup.fog and self._playback.side is not None:
            choices.append(("Anyone out of sight", "switch on See all first."))
        index = await self.one_of(title, choices)
        return None if index is None else units[index]

    async def place(self, placement: Placement) -> GmCommand | None:
        return await self.answer(PlacementScreen(self._playback, placement))

    def near(self, side: int | None = None) -> Cell:
        """Where the cursor starts: on the actor, or one of the side, if any is in sight."""
        actor = self._playback.perspective().actor
        placed = [unit for unit in (actor, *self.known) if unit and unit.cell]
        placed.sort(key=lambda unit: side not in (None, unit.side))
        return placed[0].cell if placed else self.battle.board.grid.cell(0, 0)


def _state(unit: Combatant) -> str:
    stats = unit.stats
    gauges = zip(stats.sheet.gauges, stats.health, stats.full, strict=True)
    health = " ".join(f"{name} {left}/{full}" for name, left, full in gauges)
    return f"{'yet to arrive' if unit.awaited else unit.state}, {health}"
