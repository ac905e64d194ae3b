"""Asking for the dice that are rolled at the table, while play waits."""

from collections.abc import Callable, Sequence

from textual.app import App

from tactical.engine.mechanics.manual_dice import DiceWantedError, Question, TypedDice
from tactical.engine.model.battle import Battle
from tactical.narration.log import event_line
from tactical.narration.witness import Witness
from tactical.saves.step import RecordedStep
from tactical.ui.battle.gm_dialogs import DiceQuestion
from tactical.ui.battle.hand_over import ask_in_private
from tactical.ui.dialogs.base import Menu
from tactical.ui.widgets.cards import styled_line

_RECENT_LINES = 4  # lines of the step's results so far, shown above a request for dice


async def with_typed_dice(
    app: App[None],
    start: Battle,
    side: int | None,
    take: Callable[[Sequence[TypedDice]], RecordedStep],
    *,
    unattended: bool = False,
    is_private: bool = False,
) -> RecordedStep | None:
    """Take a step from `start`, asking for each roll that is to be typed. None if cancelled.

    The rules' own questions are asked too, unless play is `unattended`. If `side`'s view
    `is_private`, another side is asked with the map hidden.
    """
    typed: list[TypedDice] = []
    while True:
        try:
            return take(typed)
        except DiceWantedError as wanted:
            if isinstance(wanted.call, Question):
                viewer = side if is_private else None
                index = None if unattended else await _choice(app, start, wanted.call, viewer)
                typed.append(() if index is None else (index + 1,))
                continue
            battle, so_far = start.copy(), []
            for event in wanted.events:
                if line := event_line(event, battle, side):
                    so_far.append(styled_line(line))
                event.apply(battle)
            purpose = Witness(battle, side).masked(wanted.call.purpose)
            question = DiceQuestion(wanted.call._replace(purpose=purpose), so_far[-_RECENT_LINES:])
        if (answer := await app.push_screen_wait(question)) is None:
            return None
        typed.append(answer)


async def _choice(
    app: App[None], battle: Battle, question: Question, viewer: int | None
) -> int | None:
    menu = Menu(question.text, [(option, "") for option in question.options])
    if viewer is None or viewer == question.side:
        return await app.push_screen_wait(menu)
    sides = battle.setup.sides
    return await ask_in_private(app, menu, sides[question.side].name, sides[viewer].name)
