"""The user's settings, which are kept between runs."""

import json
from typing import NamedTuple

from tactical.util import files
from tactical.util.errors import BadInputError
from tactical.util.folders import user_folder
from tactical.util.names import fold
from tactical.util.text import read_text

FILE = "settings.json"
# What each animation speed multiplies a frame's time by.
SPEEDS = {"slow": 2.0, "normal": 1.0, "fast": 0.35, "instant": 0.0}
_CHOICES = {"theme": ("dark", "light"), "speed": tuple(SPEEDS)}


class Settings(NamedTuple):
    theme: str = "dark"
    speed: str = "normal"


def load() -> Settings:
    """The stored settings. One that is missing or unreadable takes its default."""
    try:
        stored = json.loads(read_text(user_folder(FILE), 1, "settings file"))
    except (BadInputError, ValueError, RecursionError):
        return Settings()
    if not isinstance(stored, dict):
        return Settings()
    typed = {fold(key): fold(value) for key, value in stored.items() if isinstance(value, str)}
    return Settings(**{key: typed[key] for key in _CHOICES if typed.get(key) in _CHOICES[key]})


def faster(speed: str, steps: int) -> str:
    names = list(SPEEDS)
    return names[max(0, min(names.index(speed) + steps, len(names) - 1))]


def remember(**changes: str) -> str:
    """Store changed settings. Return the reason if that fails, and otherwise nothing."""
    path, text = user_folder(FILE), json.dumps(load()._replace(**changes)._asdict(), indent=2)
    try:
        files.make_folder(path.parent)
        files.write_text(path, text + "\n", force=True)
    except BadInputError as error:
        return f"Cannot keep that: {error}."
    return ""
