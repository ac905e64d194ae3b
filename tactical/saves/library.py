"""The user's saved battles, and the bundled examples."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from tactical.engine.events import BattleEnded, RoundBegan
from tactical.engine.model.setup import Control, Setup
from tactical.saves import header, reader
from tactical.saves.codec import MALFORMED, exactly
from tactical.saves.format import TAGS
from tactical.saves.history import History
from tactical.util import folders, locks, paths
from tactical.util.errors import BadInputError

SUFFIX = ".jsonl"
LONGEST_NAME = 60
_LONGEST_UNDO = 40  # bytes in a line of undo or redo, however it is spaced
_HELP = re.compile(rb'"(?:fiat|stand_in)":')  # a step of the GM's, or the computer's for a person


class SaveSummary(NamedTuple):
    path: Path
    title: str
    modified: datetime
    round: int
    finished: bool
    winner: str | None  # the side's name; None for a draw or an unfinished battle
    broken: bool = False
    solo_side: str | None = None  # the first side, if one person chose all its steps, with no GM

    @property
    def is_victory(self) -> bool:
        return self.winner is not None and self.winner == self.solo_side


def new_path(setup: Setup) -> Path:
    """A name for a new save that no file has yet."""
    words = "-".join(re.findall(r"\w+", setup.title.lower()))[:40].strip("-") or "battle"
    stem = f"{words.encode('ascii', 'ignore').decode() or 'battle'}-{datetime.now():%Y%m%d-%H%M}"
    folder = folders.user_folder("saves")
    taken = {path.name for path in folders.files_in(folder, SUFFIX)}
    names = chain([f"{stem}{SUFFIX}"], (f"{stem}-{number}{SUFFIX}" for number in count(2)))
    return folder / next(name for name in names if name not in taken)


def find(name_or_path: str) -> Path:
    """A file, or the name of one of the user's saves or of an example, with or without suffix."""
    folder, bundled = folders.user_folder("saves"), folders.bundled_folder("saves")
    named = [place / (name_or_path + end) for place in (folder, bundled) for end in ("", SUFFIX)]
    for path in (Path(name_or_path), *named):
        with suppress(OSError):
            if path.is_file():
                return path
    recent = ", ".join(path.stem for path, _ in _newest_first()[:3])
    advice = f"the latest in {folder} are: {recent}" if recent else f"there are none in {folder}"
    shown = ", ".join(path.stem for path in folders.files_in(bundled, SUFFIX))
    raise BadInputError(f'no saved battle "{name_or_path}"; {advice}\nThe examples are: {shown}')


def saved_battles() -> list[SaveSummary]:
    """Newest first. Only a save's header and last round are parsed."""
    return [_summary(*found) for found in _newest_first()]


def best_results(saves: Iterable[SaveSummary]) -> dict[str, SaveSummary]:
    """By title, of battles played alone: the quickest win, else a draw, else the longest stand."""

    def merit(save: SaveSummary) -> tuple[bool, bool, int]:
        return save.is_victory, save.winner is None, -save.round if save.is_victory else save.round

    played = [save for save in saves if save.finished and save.solo_side]
    return {save.title: save for save in sorted(played, key=merit)}


def last_unfinished() -> Path | None:
    summaries = (_summary(*found) for found in _newest_first())
    return next((save.path for save in summaries if not (save.finished or save.broken)), None)


def examples() -> list[SaveSummary]:
    """The bundled recordings, by name."""
    return [_summary(*found) for found in sorted(_dated(folders.bundled_folder("saves")))]


def summary(path: Path) -> SaveSummary:
    """The summary of a save in any folder."""
    return _summary(path, datetime.fromtimestamp(path.stat().st_mtime))


def is_own(path: Path) -> bool:
    return path.parent.resolve() == folders.user_folder("saves").resolve()


def is_example(path: Path) -> bool:
    return path.resolve().parent == folders.bundled_folder("saves").resolve()


def rename(path: Path, name: str) -> Path:
    """Rename a save within its folder, or raise BadInputError."""
    _refuse_example(path, "renamed")
    name = name.strip().removesuffix(SUFFIX)
    _check_name(name)
    target = path.with_name(name + SUFFIX)
    try:
        with locks.folder_locked(path.parent):
            # On a case-insensitive file system, the target may be the save itself.
            if target.exists() and not target.samefile(path):
                raise BadInputError(f'there is already a save called "{name}"; choose another name')
            return path.rename(target)
    except OSError as error:
        raise BadInputError(f"{path.stem} cannot be renamed: {error.strerror}") from None


def delete(path: Path) -> None:
    """Delete a save, or raise BadInputError."""
    _refuse_example(path, "deleted")
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInputError(f"{path.stem} cannot be deleted: {error.strerror}") from None


def _refuse_example(path: Path, done: str) -> None:
    if is_example(path):
        raise BadInputError(f"{path.stem} is a bundled example, so it cannot be {done}")


def _check_name(name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInputError(f"a save's name has from 1 to {LONGEST_NAME} characters")
    if not name.isprintable() or set(name) & set(paths.FORBIDDEN):
        raise BadInputError(
            f"a save's name cannot hold control characters or any of {paths.FORBIDDEN}"
        )
    if name.startswith(".") or paths.valid_name(name, SUFFIX) != name + SUFFIX:
        raise BadInputError(f'"{name}" is a name that some systems reserve; choose another')


def _dated(folder: Path) -> list[tuple[Path, datetime]]:
    found = []
    for path in folders.files_in(folder, SUFFIX):
        with suppress(OSError):
            if path.is_file():
                found.append((path, datetime.fromtimestamp(path.stat().st_mtime)))
    return found


def _newest_first() -> list[tuple[Path, datetime]]:
    found = _dated(folders.user_folder("saves"))
    return sorted(found, key=lambda save: (save[1], save[0]), reverse=True)


def _summary(path: Path, modified: datetime) -> SaveSummary:
    try:
        first, *lines = filter(bytes.strip, reader.contents(path).split(b"\n"))
        raw = reader.parse(first)
        header.check_format(raw)
        scenario = raw["scenario"]
        title = exactly(str, scenario["title"])
        sides = [exactly(str, side["name"]) for side in scenario["sides"]]
        round_number, finished, winner = _progress(_standing(lines), sides)
        people = [side["name"] for side in scenario["sides"] if side["control"] == Control.HUMAN]
        is_solo = people == sides[:1] and not any(map(_HELP.search, lines))
    except (BadInputError, *MALFORMED):
        return SaveSummary(path, path.stem, modified, 0, False, None, broken=True)
    solo_side = sides[0] if is_solo and sides else None
    return SaveSummary(path, title, modified, round_number, finished, winner, solo_side=solo_side)


def _standing(lines: list[bytes]) -> list[bytes]:
    """The lines of the steps that have not been undone."""
    history: History[bytes] = History()
    for line in lines:
        with suppress(ValueError):
            if len(line) > _LONGEST_UNDO or not history.follow(reader.parse(line)):
                history.add(line)
    return history.done


def _progress(lines: list[bytes], sides: list[str]) -> tuple[int, bool, str | None]:
    """The last round, whether the battle is finished, and the winner's name."""
    finished, winner = False, None
    for line in reversed(lines):
        try:
            events = reader.parse(line).get("events", [])
        except (ValueError, AttributeError):
            continue  # the lines before an unreadable one still count
        for event in reversed(events):
            if event["type"] == TAGS[BattleEnded] and not finished:
                winner = None if event["winner"] is None else sides[event["winner"]]
                finished = True
            elif event["type"] == TAGS[RoundBegan]:
                return exactly(int, event["round"]), finished, winner
    return 0, finished, winner
