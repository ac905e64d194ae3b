"""A scenario being edited: its TOML text, with undo, checking and saving."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from tactical.engine.model.setup import Setup
from tactical.rules import LOADERS
from tactical.scenario import library, loader, map_reader, toml_writer
from tactical.scenario.library import DEFAULT_RULESET
from tactical.scenario.toml_document import TomlDocument
from tactical.scenario.toml_writer import Keys
from tactical.util import files
from tactical.util.errors import BadInputError
from tactical.util.folders import user_folder
from tactical.util.problems import Problem, Severity, problem_lines, problems_of
from tactical.util.reading import ErrorReport, Table
from tactical.util.text import read_text

NEW_MAP_SIZE = (24, 14)


class CheckResult(NamedTuple):
    setup: Setup | None  # None if there are errors
    problems: tuple[Problem, ...]  # the errors, or the warnings if there are no errors

    @property
    def errors(self) -> tuple[str, ...]:
        return problem_lines(self.problems, Severity.ERROR)


class Draft:
    """Edits change only the lines that they must, so comments and layout survive.

    `keys` is a path such as `("sides", 1, "units", 0, "armour")`. A key matches any spelling that
    the loader accepts.
    """

    def __init__(self, text: str, path: Path | None = None, folder: Path = Path()) -> None:
        """Until it has a path, its includes and rosters are looked for in `folder`."""
        self.path, self.folder = path, folder
        self.saved_text = text
        self.on_change: Callable[[], object] = lambda: None  # after each step, undo, redo and save
        self._redo_texts: list[str] = []
        self._undo_texts: list[str] = []
        self._in_step = False
        self._document = TomlDocument(text, self.source)

    @classmethod
    def open(cls, path: Path) -> Draft:
        """Raises BadInputError only if the file is not TOML at all."""
        return cls(_read_file(path), path)

    @classmethod
    def new(cls, ruleset: str = DEFAULT_RULESET) -> Draft:
        """An empty walled room, and two sides with nobody on them."""
        width, height = NEW_MAP_SIZE
        wall, floor = "#" * width, "#" + "." * (width - 2) + "#"
        rows = [wall, *[floor] * (height - 2), wall]
        table = {
            "title": "Untitled",
            "ruleset": LOADERS.name(ruleset),
            "map": {"grid": "\n".join(rows) + "\n"},
            "sides": [{"name": "Party"}, {"name": "Opposition"}],
        }
        return cls(toml_writer.document(table))

    @property
    def text(self) -> str:
        return self._document.text

    @property
    def table(self) -> Table:
        return self._document.table

    @property
    def source(self) -> str:
        """The file name for messages. Includes and rosters are found relative to it."""
        return str(self.path or self.folder / "scenario")

    @property
    def dirty(self) -> bool:
        return self.text != self.saved_text

    def copy(self, text: str | None = None) -> Draft:
        """A draft with the same path and no undo history, and optionally another text."""
        return Draft(self.text if text is None else text, self.path, self.folder)

    def make_paths_absolute(self) -> None:
        """Stop depending on the working folder, which may be deleted or differ next time."""
        try:
            self.path = self.path and self.path.absolute()
            self.folder = self.folder.absolute()
        except FileNotFoundError:
            self.folder = user_folder("scenarios")

    def matches_disk(self, text: str | None = None) -> bool:
        """Whether its file holds this text, by default the draft's own."""
        with suppress(BadInputError):
            if self.path:
                return _read_file(self.path) == (self.text if text is None else text)
        return False

    def set_text(self, text: str) -> None:
        with self.step():
            self._load(text)

    def get(self, keys: Keys, default: Any = None) -> Any:
        """The value at these keys. It is part of `table`, so do not modify it."""
        value = self._document.get(keys)
        return default if value is None else value

    def set(self, keys: Keys, value: Any) -> None:
        """Write a value, creating any missing tables above it. None removes it."""
        with self.step():
            self._document.set(keys, value)

    def remove(self, keys: Keys) -> None:
        self.set(keys, None)

    def append(self, keys: Keys, value: Any) -> None:
        self.extend(keys, [value])

    def extend(self, keys: Keys, values: Sequence[Any]) -> None:
        with self.step():
            self._document.extend(keys, values)

    @property
    def rows(self) -> tuple[str, ...]:
        """The map as a full rectangle, or no rows if it cannot be read."""
        rows = map_reader.read_rows(self.get(("map", "grid")), ErrorReport(self.source))
        width = max(map(len, rows), default=0)
        return tuple(row.ljust(width) for row in rows)

    def set_rows(self, rows: Sequence[str]) -> None:
        """Replace the map. Blank rows above and columns on the left are cut, and places shift."""
        lines = [row.rstrip() for row in rows]
        if lines == [row.rstrip() for row in self.rows]:
            return
        left, top = margins(lines)
        indent = " " * _left_margin(str(self.get(("map", "grid"), "")).split("\n"))
        grid = "\n".join((indent + line[left:]).rstrip() for line in lines[top:]).rstrip()
        with self.step():
            self.set(("map", "grid"), grid + "\n")
            if top or left:
                for keys, (column, row) in self.places().items():
                    self.set(keys, [column - left, row - top])

    def places(self) -> dict[Keys, tuple[int, int]]:
        """Every `[column, row]` in the scenario, by its keys."""
        found = self.each(("map", "secret_doors"))
        for side in self.each(("sides",)):
            named = self.get((*side, "places"))
            if isinstance(named, dict):
                found += [(*side, "places", name) for name in named]
            found += [(*keys, "at") for keys in (side, *self.each((*side, "units")))]
        for table in (*self.each(("map", "zones")), *self.each(("map", "features"))):
            found += [(*table, "at"), *self.each((*table, "unlocks"))]
        return {
            keys: (place[0], place[1])
            for keys in found
            if isinstance(place := self.get(keys), list) and list(map(type, place)) == [int, int]
        }

    def each(self, keys: Keys) -> list[Keys]:
        """The keys of each item of the list at these keys. Empty if there is no list."""
        items = self.get(keys)
        return [(*keys, index) for index in range(len(items))] if isinstance(items, list) else []

    @contextmanager
    def step(self) -> Iterator[None]:
        """Make the edits in the block one undo step. An exception rolls them all back."""
        before, is_nested, self._in_step = self.text, self._in_step, True
        try:
            yield
        except BaseException:
            self._load(before)
            raise
        finally:
            self._in_step = is_nested
        if not is_nested and self.text != before:
            self._undo_texts.append(before)
            self._redo_texts.clear()
            self.on_change()

    def undo(self) -> bool:
        """Returns False if there is nothing to undo."""
        return self._restore(self._undo_texts, self._redo_texts)

    def redo(self) -> bool:
        return self._restore(self._redo_texts, self._undo_texts)

    def check(self) -> CheckResult:
        try:
            scenario = loader.parse(self.text, self.source)
        except BadInputError as error:
            return CheckResult(None, problems_of(error))
        return CheckResult(scenario.setup, scenario.problems)

    def save(self, path: Path | None = None, force: bool = False) -> None:
        """Unless forced, raises OverwriteError or ChangedOnDiskError if a file would be lost."""
        path = path or self.path
        if path is None:
            raise BadInputError("the scenario has no file yet; give it a name")
        is_own = self.path and os.path.realpath(path) == os.path.realpath(self.path)
        text = self._rebased(self.text, path)
        if path.parent == user_folder("scenarios"):
            files.make_folder(path.parent)
        files.write_text(path, text, force, was=self.saved_text if is_own else None)
        for history in (self._undo_texts, self._redo_texts):
            history[:] = [self._rebased(past, path) for past in history]
        self.path, self.saved_text = path, text
        self._load(text)
        self.on_change()

    def _rebased(self, text: str, path: Path) -> str:
        """The text with its relative file names rewritten to work from the folder of `path`."""
        old, new = (os.path.realpath(Path(file).parent) for file in (self.source, path))
        if old == new:
            return text
        rebased = Draft(text)
        rosters = [(*side, "roster") for side in rebased.each(("sides",))]
        for keys in (("include",), *rebased.each(("include",)), *rosters):
            name = rebased.get(keys)
            if isinstance(name, str) and name and not Path(name).is_absolute():
                rebased.set(keys, relative_path(Path(old, name), Path(new)))
        return rebased.text

    def _restore(self, source: list[str], target: list[str]) -> bool:
        """Take the last text from one history, and push the current text on the other."""
        if not source:
            return False
        target.append(self.text)
        self._load(source.pop())
        self.on_change()
        return True

    def _load(self, text: str) -> None:
        self._document.load(text, self.source)


def margins(rows: Sequence[str]) -> tuple[int, int]:
    """The number of blank columns on the left of the map, and of blank rows at its top."""
    return _left_margin(rows), next((number for number, row in enumerate(rows) if row.strip()), 0)


def relative_path(file: Path, folder: Path) -> str:
    """The path by which a scenario in `folder` would name `file`."""
    absolute = Path(os.path.realpath(file.parent), file.name)
    with suppress(ValueError):  # no relative path leads to another drive
        absolute = Path(os.path.relpath(absolute, os.path.realpath(folder)))
    return absolute.as_posix()


def _read_file(path: Path) -> str:
    return read_text(path, library.MEGABYTES, "scenario", keep_bom=True)


def _left_margin(lines: Sequence[str]) -> int:
    return min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
