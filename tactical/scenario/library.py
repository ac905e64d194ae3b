"""The bundled scenarios and the user's own. Listing them loads no rules, so it is quick."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from tactical.util.errors import BadInputError
from tactical.util.folders import bundled_folder, files_in, user_folder
from tactical.util.names import Catalogue, fold
from tactical.util.text import parse_toml, printable, read_text

MEGABYTES = 2
DEFAULT_RULESET = "mesh"  # for a scenario that names none
# Bundled scenarios that are listed before (-1) or after (1) the rest.
_LIST_POSITION = {"first-fight": -1, "reference-4v6": 1}
_SHARED_FILE_KEYS = {"units", "include", "houserules"}
_SHARED_FILE_KEYS |= {"weapons", "armour", "mutations", "youth", "charts", "medicines"}


class Difficulty(StrEnum):
    """How hard a scenario is for its first side."""

    EASY = "easy"
    FAIR = "fair"
    HARD = "hard"
    DEADLY = "deadly"

    @property
    def win_percent(self) -> int:
        """About how often a veteran wins."""
        return {"easy": 85, "fair": 65, "hard": 45, "deadly": 25}[self]


class ScenarioEntry(NamedTuple):
    name: str
    title: str
    ruleset: str
    path: Path
    bundled: bool
    difficulty: Difficulty | None = None


def listing() -> list[ScenarioEntry]:
    """Every scenario, the user's own last. One that cannot be read gets its file name as title."""
    bundled = bundled_folder("scenarios")
    # A bundled scenario has its title and ruleset above its map, so only that part is parsed.
    tables = [(path, peek(path, head_only=path.parent == bundled)) for path in _files()]
    return [
        entry(path, top, path.parent == bundled) for path, top in tables if not is_shared_file(top)
    ]


def is_shared_file(table: dict[str, Any]) -> bool:
    """Whether a file is a roster or house rules, and not a scenario."""
    keys = set(map(fold, table))
    return bool(keys & _SHARED_FILE_KEYS) and not keys & {"title", "map", "sides"}


def is_roster(path: Path) -> bool:
    """Whether a file of people is to be read as a roster. Notepad may have added `.txt` to one."""
    if path.suffix.lower() == ".toml":
        return True
    return os.path.isfile(path) and "units" in map(fold, peek(path))  # noqa: PTH113 - Path's raises on a very long name


def find(reference: str | Path) -> Path:
    """A scenario by its path, or else by name or title. The user's own hides a bundled one."""
    return find_among(reference, "scenario", _files())


def find_among(reference: str | Path, kind: str, listed: list[Path]) -> Path:
    """A file by its path, or one of `listed` by name or title. `kind` is its word in errors."""
    path = Path(reference)
    try:
        if path.exists() and not path.is_dir():
            if path.suffix.lower() == ".jsonl":
                advice = "`tactical replay` watches it, and `tactical resume` goes on with it"
                raise BadInputError(printable(f"{path}: is a saved battle, not a {kind}; {advice}"))
            return path
    except OSError as error:
        raise BadInputError(printable(f"{reference}: {error.strerror}")) from None
    if path.name != str(reference):
        raise BadInputError(printable(f"{reference}: there is no such file"))
    files = Catalogue(kind, [(file.stem, file) for file in listed])
    try:
        return files[path.name.removesuffix(".toml")]
    except ValueError as error:
        cause = f"no such file, and {error}"
    # The home screen shows titles, so people type those.
    titled = [name for name in files if fold(_title(files[name])) == fold(path.name)]
    if len(titled) == 1:
        return files[titled[0]]
    if titled:
        cause = f"more than one {kind} has that title; use one of: {', '.join(titled)}"
    raise BadInputError(printable(f"{reference}: {cause}"))


def _title(path: Path) -> str:
    return entry(path, peek(path), bundled=False).title


def _files() -> list[Path]:
    bundled = files_in(bundled_folder("scenarios"), ".toml")
    bundled.sort(key=lambda path: _LIST_POSITION.get(path.stem, 0))
    return bundled + files_in(user_folder("scenarios"), ".toml")


def peek(path: Path, head_only: bool = False) -> dict[str, Any]:
    """A file's TOML, unchecked, or an empty table if it cannot be read."""
    try:
        text = read_text(path, MEGABYTES, "scenario")
        return parse_toml(text.partition("\n[map]")[0] if head_only else text, path.name)
    except BadInputError:
        return {}


def entry(path: Path, table: dict[str, Any], bundled: bool) -> ScenarioEntry:
    top = {fold(key): value for key, value in table.items() if isinstance(value, str)}
    ruleset = "-".join(top.get("ruleset", DEFAULT_RULESET).lower().replace("_", " ").split())
    title = top.get("title", "").strip() or path.stem
    difficulty = next((d for d in Difficulty if d == fold(top.get("difficulty", ""))), None)
    names = printable(path.stem), printable(title), printable(ruleset)
    return ScenarioEntry(*names, path, bundled, difficulty)
