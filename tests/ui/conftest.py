import asyncio

import pytest
from textual._context import active_app


@pytest.fixture(autouse=True)
def prompt_pilot(monkeypatch):
    """Textual's pilot sleeps until the process looks idle, several times for each key."""
    for module in "app", "pilot":
        monkeypatch.setattr(f"textual.{module}.wait_for_idle", _until_idle)


async def _until_idle(*_):
    """Until no task can run and no resize or frame is due. Threads are not waited for."""
    loop, app = asyncio.get_running_loop(), active_app.get()
    while True:
        await asyncio.sleep(0)
        if loop._ready:
            continue
        due = [screen for screen in app.screen_stack if screen._update_timer._active.is_set()]
        if app._resize_timer:
            app._check_resize()
        elif due:
            for screen in due:
                screen._on_timer_update()
        else:
            return
