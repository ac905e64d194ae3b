"""The replay's dialogs: the battle's story, and the ways to take the battle over."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.binding import BindingType

from tactical.engine.model.setup import Setup
from tactical.ui.dialogs.base import TextPage
from tactical.ui.keymap import bindings


class StoryPage(TextPage):
    BINDINGS: ClassVar[list[BindingType]] = bindings("copy_story")

    def choices(self) -> Sequence[str]:
        return ("copy_story",)

    def action_copy_story(self) -> None:
        self.app.copy_to_clipboard("".join(f"{line.plain}\n" for line in self.reader.lines))
        self.notify("Copied, if this terminal allows it. `tactical log SAVE --prose` prints it.")


class TakeOverChoice(NamedTuple):
    label: str
    sides: list[int]  # those that people will play
    fresh_dice: bool


def take_over_choices(setup: Setup) -> list[TakeOverChoice]:
    players = [(side.name, [index]) for index, side in enumerate(setup.sides)]
    players.append(("every side", [*range(len(setup.sides))]))
    return [
        TakeOverChoice(f"As {name}, with {'fresh' if fresh else 'the same'} dice", sides, fresh)
        for name, sides in players
        for fresh in (False, True)
    ]
