"""Locks between terminals. They are the system's, so a killed program leaves none behind.

A file system that has no locks must still take the user's work, so there every lock is granted.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO


@contextmanager
def locked(file: IO[bytes] | int, wait: bool = False) -> Iterator[bool]:
    """Lock an open file. Yields False if another holds the lock."""
    import portalocker  # slow to import, and the first screen does without it

    def unlock() -> None:
        # As the program ends, the file may be closed first, which is a ValueError.
        with suppress(portalocker.LockException, ValueError):
            portalocker.unlock(file)

    is_free = True
    with ExitStack() as stack:
        try:
            portalocker.lock(file, portalocker.LOCK_EX | (0 if wait else portalocker.LOCK_NB))
        except portalocker.LockException as error:
            is_free = not isinstance(error, portalocker.AlreadyLocked)
        else:
            stack.callback(unlock)  # Windows may keep a closed file's lock for a while
        yield is_free


@contextmanager
def folder_locked(folder: Path) -> Iterator[None]:
    """Keep other terminals from replacing a folder's files, between a check and a rename."""
    with ExitStack() as stack:
        with suppress(PermissionError):  # Windows opens no folder
            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            stack.enter_context(locked(descriptor, wait=True))
        yield


class LockFile:
    """An empty file that is locked for as long as some work is open in one terminal."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held: ExitStack | None = None

    @property
    def is_held(self) -> bool:
        return self._held is not None

    def acquire(self) -> bool:
        """False if another holds it. OSError if the file cannot be made."""
        if not self.is_held:
            with ExitStack() as stack:
                if stack.enter_context(locked(stack.enter_context(self.path.open("ab")))):
                    self._held = stack.pop_all()
        return self.is_held

    def release(self) -> None:
        if self._held:
            self._held.close()
        self._held = None
