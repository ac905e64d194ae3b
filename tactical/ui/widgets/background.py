"""Work that a widget does in the background: in a thread, or again and again."""

import asyncio
import threading
from collections.abc import Callable, Generator
from functools import partial
from itertools import islice
from typing import TypeVar

from textual.timer import Timer
from textual.widget import Widget
from textual.worker import Worker

from tactical.util.errors import BadInputError

T = TypeVar("T")

RETRY_SECONDS = 1.0


class Retry:
    """Repeats a write that failed, so that work is safe as soon as the disk has room."""

    def __init__(self, owner: Widget, write: Callable[[], object]) -> None:
        self._owner, self._write = owner, write
        self._timer: Timer | None = None

    def keep_on(self, is_failing: bool) -> None:
        if is_failing and not self._timer:
            self._timer = self._owner.set_interval(RETRY_SECONDS, self._write)
        elif self._timer and not is_failing:
            self._timer.stop()
            self._timer = None


class Background:
    """A widget's long work, which runs in a thread and ends with the widget.

    The work is a generator that yields often, since it can be stopped only where it yields.
    """

    def __init__(self, owner: Widget) -> None:
        self._owner = owner
        self._worker: Worker[None] | None = None

    def start(
        self,
        work: Generator[T, None, None],
        show: Callable[[T], object],
        fail: Callable[[BadInputError], object],
    ) -> None:
        """Stop any earlier work. `show` is given each result, in the app's own thread."""
        self.stop()
        self._worker = self._owner.run_worker(partial(_run, work, show, fail))

    def stop(self) -> None:
        """Nothing more is shown, not even a result that is already on its way."""
        if self._worker:
            self._worker.cancel()


async def _run(
    work: Generator[T, None, None],
    show: Callable[[T], object],
    fail: Callable[[BadInputError], object],
) -> None:
    running = threading.Lock()  # a generator cannot be closed while it runs

    def step() -> list[T]:
        with running:
            return list(islice(work, 1))

    def close() -> None:
        with running:
            work.close()

    try:
        while results := await asyncio.to_thread(step):
            show(results[0])
    except BadInputError as error:
        fail(error)
    finally:
        asyncio.get_running_loop().run_in_executor(None, close)
