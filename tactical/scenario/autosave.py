"""Copies of the editor's unsaved work, which outlive a closed terminal or a crash.

Each editor writes its own JSON file in the user's `drafts` folder, and holds a lock on a file
beside it. The system drops the lock when the process dies, so an unlocked copy is one to recover.
"""

import json
import os
import uuid
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tactical.scenario.draft import Draft
from tactical.util import files, paths
from tactical.util.errors import BadInputError
from tactical.util.folders import files_in, user_folder
from tactical.util.locks import LockFile
from tactical.util.text import printable, read_text

FORMAT = 1
_MEGABYTES = 32  # two scenarios at their limit, with every character escaped


class Autosave:
    """The recovery copy of one editor's draft."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file or user_folder("drafts") / f"{uuid.uuid4().hex}.json"
        self.failure = ""  # why the last update failed, if it did
        self.lock = LockFile(self.file.with_suffix(".lock"))

    def update(self, draft: Draft, text: str | None = None) -> None:
        """Write the copy, or delete it if nothing is unsaved. `text` replaces the draft's own."""
        text = draft.text if text is None else text
        self.failure = ""
        if text == draft.saved_text:
            self.discard()
            return
        record = {
            "format": FORMAT,
            "path": str(draft.path) if draft.path else None,
            "folder": str(draft.folder),
            "saved_text": draft.saved_text,
            "text": text,
        }
        try:
            files.make_folder(self.file.parent)
            self.lock.acquire()
            files.write_text(self.file, json.dumps(record), force=True)
        except OSError as error:
            self.failure = str(files.WriteError(self.file.parent, error.strerror))
        except files.WriteError as error:  # the file's random name would mean nothing to the user
            self.failure = str(files.WriteError(self.file.parent, error.reason))
        except BadInputError as error:
            self.failure = str(error)

    def release(self) -> None:
        """Unlock the copy, so that a later editor can recover it."""
        was_held = self.lock.is_held
        self.lock.release()
        with suppress(OSError):
            if was_held and not self.file.exists():
                self.lock.path.unlink()

    def discard(self) -> None:
        """Delete the copy, if this editor holds it."""
        self.failure = ""
        if self.lock.is_held:
            with suppress(OSError):
                self.file.unlink()
            self.release()


class UnsavedDraft(NamedTuple):
    """A recovery copy that no running editor has locked."""

    file: Path
    modified: datetime
    draft: Draft  # one undo gives the text as it was last saved

    def claim(self) -> Autosave:
        """Lock it for this editor. Raises BadInputError if another has claimed it meanwhile."""
        autosave = Autosave(self.file)
        with suppress(OSError, BadInputError):
            if autosave.lock.acquire() and _read(self.file).draft.text == self.draft.text:
                return autosave
        autosave.release()
        raise BadInputError("Another editor has taken that unsaved work meanwhile.")


def unsaved_drafts(path: Path | None) -> tuple[list[UnsavedDraft], list[str]]:
    """The unsaved work on a file, newest first, and an error for each copy that cannot be read.

    With no path, it is the work on scenarios that never had a file, or whose file is gone.
    """
    found, errors = [], []
    for file in files_in(user_folder("drafts"), ".json"):
        autosave = Autosave(file)
        try:
            if not autosave.lock.acquire():
                continue
            unsaved = _read(file)
            if unsaved.draft.matches_disk():  # the file already has these changes
                autosave.discard()
            elif _is_for(unsaved.draft.path, path):
                found.append(unsaved)
        except OSError as error:
            errors.append(printable(f"{file}: cannot be read: {error.strerror}"))
        except BadInputError as error:
            errors.append(printable(str(error)))
        finally:
            autosave.release()
    return sorted(found, key=lambda unsaved: unsaved.modified, reverse=True), errors


def _is_for(own: Path | None, opened: Path | None) -> bool:
    """Whether work on the file `own` is offered when `opened` is opened."""
    if own is None or not os.path.exists(own):  # noqa: PTH110 - Path's raises if it is forbidden
        return opened is None
    return opened is not None and paths.real(own) == paths.real(opened)


def _read(file: Path) -> UnsavedDraft:
    text = read_text(file, _MEGABYTES, "draft")
    try:
        record = json.loads(text)
        if record["format"] != FORMAT:
            raise BadInputError(f"{file}: was written by a later version of tactical")
        path = None if record["path"] is None else Path(record["path"])
        draft = Draft(record["saved_text"], path, Path(record["folder"]))
        draft.set_text(record["text"])
    except (ValueError, KeyError, TypeError):
        raise BadInputError(f"{file}: is damaged; mend it or delete it") from None
    return UnsavedDraft(file, datetime.fromtimestamp(file.stat().st_mtime), draft)
