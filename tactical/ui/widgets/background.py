"""Work that a widget does in the background: in a thread, or again and again."""

import asyncio
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import TypeVar

from textual.timer import Timer
from textual.widget import Widget
from textual.worker import Worker, get_current_worker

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


def in_thread(owner: Widget, work: Callable[[], None], group: str = "default") -> None:
    """Start work that posts messages to its owner, which may be removed at any moment."""

    async def run() -> None:
        # Unlike a thread worker, this passes on the context, in which Textual finds the app even
        # after the owner has gone.
        await asyncio.to_thread(work)

    _: Worker[None] = owner.run_worker(run, group=group)


def until_cancelled(work: Generator[T, None, None]) -> Iterator[T]:
    """Yield each result until the current worker is cancelled, and then close the generator."""
    worker = get_current_worker()
    with closing(work):
        for result in work:
            if worker.is_cancelled:
                return
            yield result
