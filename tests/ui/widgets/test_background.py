"""Long work in a thread: what is shown of it, and that it is always closed."""

import asyncio
from threading import Event

import pytest
from textual.widgets import Static

from tactical.ui.widgets.background import Background
from tactical.util.errors import BadInputError
from tests.ui.driver import AppDriver, async_test


@async_test
async def test_each_result_is_shown_in_order_and_then_the_error():
    def work():
        yield from (1, None, 2)
        raise BadInputError("no more")

    async with AppDriver() as player:
        shown = []
        Background(player.app.screen).start(work(), shown.append, lambda e: shown.append(str(e)))
        await player.settle()
        assert shown == [1, None, 2, "no more"]


@pytest.mark.parametrize("ending", ["stopped", "replaced", "removed"])
@async_test
async def test_work_that_is_ended_in_mid_step_is_closed_and_shows_nothing_more(ending):
    begun, ended, closed, shown = Event(), Event(), Event(), []

    def work():
        try:
            yield "early"
            begun.set()
            ended.wait(10)
            yield "late"
        finally:
            closed.set()

    async with AppDriver() as player:
        await player.app.screen.mount(owner := Static())
        background, held = Background(owner), work()  # held, or the collector would close it
        background.start(held, shown.append, shown.append)
        assert await asyncio.to_thread(begun.wait, 10)
        if ending == "stopped":
            background.stop()
        elif ending == "replaced":
            background.start((each for each in ()), shown.append, shown.append)
        else:
            await owner.remove()
        ended.set()
        assert await asyncio.to_thread(closed.wait, 10)
        await player.idle()
        assert shown == ["early"]
