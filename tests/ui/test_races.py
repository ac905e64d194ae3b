"""Input and results that arrive just as a screen opens or closes."""

import asyncio

import pytest
from textual import events
from textual.widgets import Static

from tactical.saves import library, reader
from tactical.ui.action_screen import ActionScreen
from tactical.ui.dialogs.base import Menu, TextPage, ask
from tactical.ui.guarded_screen import ActionClicked
from tests.ui.driver import AppDriver, async_test
from tests.ui.replay.test_replay import no_curve  # noqa: F401


class Plain(ActionScreen):
    BINDINGS = (("x", "look"),)
    seen = None

    def compose(self):
        yield Static()

    def action_look(self):
        self.seen = self.query_one(Static)

    def action_go(self):
        self.app.pop_screen()


def names(player):
    return [type(screen).__name__ for screen in player.app.screen_stack]


@async_test
async def test_an_answer_has_run_by_the_time_its_dialog_is_closed():
    async with AppDriver() as player:
        answers = []
        ask(player.app, menu := Menu("Which?", [("One", ""), ("Two", "")]), answers.append)
        await player.settle()
        menu.answer(1)
        assert answers == [1]
        menu.answer(0)
        await player.settle()
        assert (answers, names(player)) == ([1], ["HomeScreen"])


@async_test
async def test_what_an_answer_opens_is_answered_in_its_turn():
    async with AppDriver() as player:
        answers, second = [], Menu("And then?", [("Two", "")])
        first = Menu("Which?", [("One", "")])
        ask(player.app, first, lambda _: player.app.push_screen(second, answers.append))
        await player.settle()
        await player.press("enter", "enter")
        assert answers == [0]


@async_test
async def test_choosing_twice_at_home_starts_one_battle():
    async with AppDriver() as player:
        choices = player.app.screen.choices
        choices.action_select()
        choices.action_select()
        await player.settle()
        assert names(player) == ["HomeScreen", "BattleScreen", "Briefing"]
        assert len(library.saved_battles()) == 1


@async_test
async def test_two_clicks_in_a_form_of_the_editor_open_one_dialog():
    async with AppDriver() as player:
        await player.press("n", "enter", "e")
        while names(player)[-1] != "FormDialog":
            await player.press("e" if names(player)[-1] == "EditorScreen" else "escape")
        form, before = player.app.screen, names(player)
        for _ in range(2):
            form.post_message(ActionClicked("change"))
        await player.settle()
        assert names(player)[:-1] == before


@async_test
async def test_an_action_that_is_asked_for_twice_closes_one_screen():
    async with AppDriver() as player:
        await player.app.push_screen(screen := Plain())
        for _ in range(2):
            screen.call_later(screen.run_action, "go")
        await player.settle()
        assert names(player) == ["HomeScreen"]


@async_test
async def test_a_key_waits_for_the_screen_that_is_opening():
    class Slow(Plain):
        async def _on_compose(self, event):
            await asyncio.sleep(0.05)

    async with AppDriver() as player:
        player.app.push_screen(screen := Slow())
        await player.app.on_event(events.Key("x", "x"))
        assert screen.is_mounted
        await player.settle()
        assert screen.seen


@async_test
async def test_a_repaint_that_was_put_off_is_dropped_with_its_screen():
    async with AppDriver() as player:
        await player.app.push_screen(screen := Plain())
        screen.call_after_refresh(screen.action_look)
        player.app.pop_screen()
        await player.settle()
        assert screen.seen is None


@async_test
async def test_a_screen_that_is_being_removed_is_not_told_to_repaint():
    class Painting(Plain):
        def on_screen_resume(self):
            self.action_look()

    async with AppDriver() as player:
        await player.app.push_screen(screen := Painting())
        await player.settle()
        held, screen.seen = asyncio.Event(), None
        screen.call_later(held.wait)
        screen.post_message(events.ScreenResume())
        player.app.pop_screen()
        await asyncio.sleep(0.05)  # the removal begins, and waits its turn behind the message
        held.set()
        await player.settle()
        assert screen.seen is None


@pytest.mark.parametrize("switching", [False, True])
@async_test
async def test_a_worker_stops_as_its_screen_closes(switching):
    async with AppDriver() as player:
        await player.app.push_screen(screen := Plain())
        done = asyncio.Event()

        async def work():
            await done.wait()
            player.app.push_screen(TextPage("Too late", []))

        screen.run_worker(work())
        await player.pilot.pause()
        done.set()
        if switching:
            player.app.switch_screen(Plain())
        else:
            player.app.pop_screen()
        await player.pilot.pause()
        assert "TextPage" not in names(player)


@async_test
async def test_a_page_that_took_a_while_does_not_open_over_another():
    async with AppDriver(replay=reader.load(library.find("example-mesh"))) as player:
        replay = player.app.screen
        replay.action_log()
        replay.action_help()
        await player.settle()
        assert names(player) == ["HomeScreen", "ReplayScreen", "TextPage"]


@async_test
async def test_the_keypad_types_and_acts_as_the_main_keys_do():
    async with AppDriver() as player:
        await player.press("enter", "enter")
        await player.press("subtract")
        assert "Animation: fast" in player.text
        await player.press("divide", "add", "subtract", "multiply", "divide", "decimal")
        assert player.app.focused.value == "+-*/."
