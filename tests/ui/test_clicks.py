"""A click on a dialog's key bar does what the key does."""

import pytest
from rich.text import Text

from tactical.ui.dialogs.base import TextPage, ask
from tactical.ui.dialogs.confirmation import Confirmation
from tactical.ui.dialogs.importing import ImportInput
from tactical.ui.widgets.lines import clickable
from tests.ui.driver import AppDriver, async_test


def page():
    return TextPage("Help", [clickable(Text("for the screen below"), "seek(3)")])


@pytest.mark.parametrize(
    ("dialog", "words", "answer"),
    [
        (lambda: Confirmation("Go?", [], "set out"), "enter set out", True),
        (lambda: Confirmation("Go?", [], "set out"), "esc cancel", None),
        (lambda: ImportInput("Vega"), "read them", "Vega"),
        (lambda: ImportInput("Vega"), "esc close", None),
        (page, "for the screen below", "seek(3)"),
        (page, "enter close", None),
    ],
)
@async_test
async def test_a_click_answers_a_dialog_once(dialog, words, answer):
    async with AppDriver() as player:
        answers = []
        ask(player.app, dialog(), answers.append, lambda: answers.append(None))
        await player.settle()
        await player.click(words)
        assert answers == [answer]
        assert len(player.app.screen_stack) == 1
