"""Writing a user's file: all of it or none of it, and never over what another has written."""

import os
import shutil
import uuid
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tactical.util import locks, paths
from tactical.util.errors import BadInputError
from tactical.util.text import printable


class OverwriteError(BadInputError):
    """Writing would lose what is in a file. Ask the user, and then force it."""


class ChangedOnDiskError(OverwriteError):
    """Something else has written to the file since it was read."""


class WriteError(BadInputError):
    """The system refused to write a file."""

    def __init__(self, path: Path, reason: str | None) -> None:
        super().__init__(printable(f"{path}: cannot be written: {reason}"))
        self.reason = reason


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(folder, error.strerror) from None


def check_writable(path: Path, force: bool = False) -> None:
    """Raise what writing would, a full disk included, before any long work is done."""
    with _temporary_beside(path) as temporary:
        _check_target(path, force)
        temporary.write_bytes(b"\n")


def write_text(path: Path, text: str, force: bool = False, *, was: str | None = None) -> None:
    """Write UTF-8, line endings as they are. A failure leaves the old file whole.

    A file is replaced only by `force`, or if it still holds the text that it `was` read with.
    """
    target, may_exist = paths.real(path), force or was is not None
    check_writable(path, may_exist)
    with _temporary_beside(path) as temporary:
        with temporary.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        with locks.folder_locked(target.parent):
            _check_target(path, may_exist)
            if target.exists():
                if not force and was is not None and not _holds(target, was):
                    raise ChangedOnDiskError(printable(f"{path}: has changed on disk meanwhile"))
                shutil.copymode(target, temporary)
            temporary.replace(target)


@contextmanager
def _temporary_beside(path: Path) -> Iterator[Path]:
    """A free name in the file's folder. Whatever is left under it is removed."""
    temporary = paths.real(path).parent / f".{uuid.uuid4().hex}.tmp"
    try:
        yield temporary
    except OSError as error:
        raise WriteError(path, error.strerror) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def _check_target(path: Path, may_exist: bool) -> None:
    if paths.ON_WINDOWS:  # it would write to a device, or to a hidden stream of another file
        paths.check_name(path.name)
    target = paths.real(path)
    if target.is_file() and not may_exist:
        raise OverwriteError(printable(f"{path}: already exists; use --force to replace it"))
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise BadInputError(printable(f"{path}: is not a file that can be written"))
    if not target.parent.is_dir():
        raise WriteError(path, "there is no such folder")


def _holds(path: Path, text: str) -> bool:
    expected = text.encode().removeprefix(BOM_UTF8)
    with path.open("rb") as file:
        return file.read(len(BOM_UTF8) + len(expected) + 1).removeprefix(BOM_UTF8) == expected
