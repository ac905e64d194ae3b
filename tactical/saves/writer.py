"""Appending to a save file, safely against a failing disk or another game that has it open."""

import os
from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path

from tactical.saves import library
from tactical.util import folders, locks

# Bytes compared before each write, since two writes can share a tick of the file system's clock.
_TAIL = 4096


class SaveWriter:
    """Keeps every line in memory, so that the next write adds whatever a failed one left out."""

    def __init__(self, path: Path, found: bytes = b"", torn: int = 0) -> None:
        """`found` is what the file holds already, of which the last `torn` bytes are dropped."""
        self.path = path
        self.failure = ""  # why the file is behind, if it is
        self._content = bytearray(found[: len(found) - torn])
        self._written = len(self._content)
        self._torn = found[self._written :]
        self._has_file = bool(found)
        self._is_example = self._has_file and library.is_example(path)
        self._stamp: tuple[int, int] | None = None  # of the file, as this game last left it
        if self._content and not self._content.endswith(b"\n"):
            self._content += b"\n"

    def append(self, lines: bytes) -> None:
        self._content += lines
        if self._is_example:
            self.path = folders.user_folder("saves") / self.path.name
            self._is_example = self._has_file = False
        try:
            # If the file is not there, or another game has written to it, start a new one.
            if not (self._has_file and self._append_to_file()):
                self._start_new_file()
            self.failure = ""
        except OSError as error:
            self.failure = error.strerror or str(error)

    def _append_to_file(self) -> bool:
        """Append what the file lacks. False if it is gone, locked or changed by another game."""
        with (
            suppress(FileNotFoundError),
            self.path.open("r+b", buffering=0) as file,
            locks.locked(file) as is_free,
        ):
            if is_free and self._is_unchanged(file):
                self._write(file)
                return True
        return False

    def _start_new_file(self) -> None:
        with suppress(FileExistsError):  # a file in the way gets a clearer error below
            self.path.parent.mkdir(parents=True)
        for number in count(1):
            path = self.path if number == 1 else self.path.with_stem(f"{self.path.stem}-{number}")
            with suppress(FileExistsError):
                self._create(path)
                return

    def _create(self, path: Path) -> None:
        """A first write that fails leaves no file, since part of a header cannot be opened."""
        file = path.open("xb", buffering=0)
        self._has_file, self._written = False, 0
        try:
            with file:
                self._write(file)  # needs no lock: no other game has read a battle from it yet
        except OSError:
            with suppress(OSError):
                path.unlink()
            raise
        self.path, self._has_file = path, True

    def _is_unchanged(self, file: FileIO) -> bool:
        start = max(0, self._written - _TAIL) if _stamp(file) == self._stamp else 0
        file.seek(start)
        return file.readall() == self._content[start : self._written] + self._torn

    def _write(self, file: FileIO) -> None:
        file.truncate(self._written)
        self._torn = b""
        file.seek(self._written)
        while self._written < len(self._content):
            self._written += file.write(self._content[self._written :])
        self._stamp = _stamp(file)


def _stamp(file: FileIO) -> tuple[int, int]:
    status = os.fstat(file.fileno())
    return status.st_ino, status.st_mtime_ns
