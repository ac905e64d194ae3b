"""The user's careers, each a folder. Listing them loads no rules, so it is quick."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tactical.util import files, paths
from tactical.util.errors import BadInputError
from tactical.util.folders import user_folder
from tactical.util.locks import LockFile
from tactical.util.names import fold
from tactical.util.text import parse_toml, printable, read_text

FILE = "career.toml"
LOCK = ".lock"
MEGABYTES = 20


class CareerSummary(NamedTuple):
    folder: Path
    name: str
    stage: str  # such as "week 12, after 5 jobs"
    is_over: bool = False


def folder_for(name: str) -> Path:
    return user_folder("careers") / paths.slug(name)


def job_file(folder: Path, number: int, suffix: str) -> Path:
    return folder / "jobs" / f"{number:03}{suffix}"


def make_folders(folder: Path) -> None:
    files.make_folder(job_file(folder, 0, "").parent)


def remove_empty_folders(folder: Path) -> None:
    with suppress(OSError):
        job_file(folder, 0, "").parent.rmdir()
        folder.rmdir()


def lock(folder: Path) -> LockFile:
    """Take a career for this terminal. BadInputError if another has it."""
    held = LockFile(folder / LOCK)
    try:
        if held.acquire():
            return held
    except OSError as error:
        raise files.WriteError(folder, error.strerror) from None
    raise BadInputError(
        "This career is open in another terminal. Leave it there first; nothing is lost."
    )


def listing() -> list[CareerSummary]:
    """Every career, the latest played first."""
    dated = []
    with suppress(OSError):
        for folder in user_folder("careers").iterdir():
            with suppress(OSError):
                dated.append(((folder / FILE).stat().st_mtime_ns, folder))
    return [_summary(folder) for _, folder in sorted(dated, reverse=True)]


def find(name: str) -> Path | None:
    """The folder of the career of this name, however that is typed."""
    if (folder_for(name) / FILE).is_file():
        return folder_for(name)
    found = [each for each in listing() if fold(name) in (fold(each.name), fold(each.folder.name))]
    return found[0].folder if found else None


def _summary(folder: Path) -> CareerSummary:
    with suppress(BadInputError):
        path = folder / FILE
        match parse_toml(read_text(path, MEGABYTES, "career"), str(path)).get("career"):
            case {"name": str(name), "chapter": dict(chapter), **state}:
                week, jobs = state.get("week", 1), chapter.get("number", 0)
                is_over = "ending" in state and not state.get("plays_on")
                stage = f"ended in week {week}" if is_over else f"week {week}"
                if isinstance(jobs, int) and not is_over:
                    stage += f", {'on' if 'under_way' in state else 'before'} job {jobs + 1}"
                return CareerSummary(folder, printable(name), printable(stage), is_over)
    return CareerSummary(folder, printable(folder.name), "Unreadable")
