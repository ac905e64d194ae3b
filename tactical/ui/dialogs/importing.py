"""The dialogs of an import: one takes the text, and one shows what was read and mends it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import TextArea

from tactical.grid.board import Board
from tactical.importers.maps import grid_import, vtt
from tactical.importers.maps.result import ImportedMap
from tactical.importers.mending import Reading, as_typed
from tactical.importers.result import Character, Imported, Remark
from tactical.rules.common.loader import RulesLoader
from tactical.ui.dialogs.base import Dialog, ask, frame
from tactical.ui.dialogs.file_chooser import FileChooser
from tactical.ui.dialogs.text_input import Prompt, Search
from tactical.ui.keymap import bindings
from tactical.ui.widgets.lines import Items, KeyBar, Lines
from tactical.ui.widgets.overview import Overview
from tactical.ui.widgets.scene import Scene
from tactical.util import paths
from tactical.util.text import printable

LONGEST_PATH = 4096
_TEXT_SUFFIXES = (".txt", ".csv", ".tsv", ".md", ".toml")
MOST_LINES = 300  # in each section of the review
_NOTHING = (
    "Nothing was found: no character with a UPP, monster with AC and HD, animal, actor or map."
)


class MapChooser(FileChooser):
    HEADING = "Replace the map with a Universal VTT, Watabou or donjon file"
    SUFFIXES = (*vtt.SUFFIXES, ".json", ".tsv")

    def check(self, path: Path) -> None:
        """Accept any file. Reading a map is slow, so it is done afterwards, in a thread."""


class ImportInput(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", priority=True),
        Binding("tab", "read_characters", priority=True),
    ]

    def __init__(self, text: str) -> None:
        super().__init__()
        example = "Vega  7B8965  Age 30\nRifle-2, Medical-1\nCarbine, Cloth"
        self._area = TextArea(text, placeholder=example, compact=True)

    def compose(self) -> ComposeResult:
        with frame("Import"):
            advice = "Paste or type characters, creatures or a map, or a file's path."
            yield Lines([Text(advice, "faint")], id="page")
            yield self._area
            yield KeyBar(id="choices")

    def on_mount(self) -> None:
        self._area.focus()
        self.query_one(KeyBar).offer("read_characters", "cancel", cancel="close")

    def action_read_characters(self) -> None:
        self.answer(self._area.text)


class ImportReview(Dialog[bool]):
    """Shows what was read beside what was not. Its answer is True to take it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings("enlist", "mend"),
        Binding("escape,q", "close"),
        *(Binding(key, f"slide({rows})") for key, rows in (("up", -1), ("down", 1))),
        *(Binding(key, f"slide({rows})") for key, rows in (("pageup", -12), ("pagedown", 12))),
    ]

    def __init__(self, reading: Reading, room: int) -> None:
        """There is `room` for so many more combatants."""
        super().__init__()
        self._reading, self._room = reading, room
        self._read, self._unread = Items(id="read"), Items(id="unread")
        self._picture = Overview()

    def compose(self) -> ComposeResult:
        with frame(""):
            yield Horizontal(self._picture, self._read, self._unread)
            yield KeyBar(id="choices")

    def on_mount(self) -> None:
        self._show()

    def action_slide(self, rows: int) -> None:
        self._read.action_slide(rows)
        self._unread.action_slide(rows)

    def action_enlist(self) -> None:
        self.answer(self._can_take or None)

    def action_mend(self) -> None:
        found, lines = self._reading.found, self._reading.doubtful_lines()
        units = found.characters if isinstance(found, Imported) else []
        if not self.is_on_top or not self._can_mend:
            return
        if not lines and len(units) <= 1:
            self._choose_field(0)
            return
        numbers = {f"line {number}": number for number in list(lines)[:MOST_LINES]}
        indexes = {f"{i + 1}. {each.unit['name']}": i for i, each in enumerate(units[:MOST_LINES])}

        def chosen(name: str) -> None:
            if name in indexes:
                self._choose_field(indexes[name])
            else:
                mend = partial(self._reading.mend_line, numbers[name])
                prompt = Prompt(name.capitalize(), lines[numbers[name]], "It is read again.", mend)
                ask(self.app, prompt, self._show)

        choices = dict.fromkeys(indexes, "its fields") | {k: lines[n] for k, n in numbers.items()}
        ask(self.app, Search("Mend", choices), chosen)

    def _choose_field(self, index: int) -> None:
        fields = self._reading.fields(index)

        def chosen(key: str) -> None:
            advice = "Write it as in a scenario file. An empty one is removed."
            mend = partial(self._reading.mend, index, key)
            ask(self.app, Prompt(key, fields[key], advice, mend), self._show)

        ask(self.app, Search("Mend a field", fields), chosen)

    @property
    def _can_take(self) -> bool:
        found = self._reading.found
        return isinstance(found, ImportedMap) or bool(found.first(self._room))

    @property
    def _can_mend(self) -> bool:
        return self._can_take or bool(self._reading.doubtful_lines())

    def _show(self, _: object = None) -> None:
        found = self._reading.found
        is_map = isinstance(found, ImportedMap)
        self._picture.display, self._read.display = is_map, not is_map
        if isinstance(found, ImportedMap):
            board = Board.of(found.rows)
            self._picture.show(Scene(board, {}, board.grid.everywhere))
            title = "A map, to replace this one"
            read = [Text(text) for text in (found.summary, found.briefing) if text]
            self._unread.show(_sections({"Read": read, "Notes": list(map(Text, found.notes))}))
        else:
            title = found.summary.rstrip(".")
            self._read.show(_read_lines(found, self._room))
            remarks = {"Skipped": found.refused, "Not used": found.unused, "Notes": found.notes}
            self._unread.show(_sections({k: _remark_lines(v) for k, v in remarks.items()}))
        self.query_one(".dialog").border_title = Content(title)
        offered = {"enlist": self._can_take, "mend": self._can_mend, "cancel": True}
        self.query_one(KeyBar).offer(
            *filter(offered.get, offered),
            enlist="use it" if is_map else "add them",
            cancel="cancel",
        )


def _read_lines(imported: Imported, room: int) -> list[Text]:
    if not imported.characters:
        return [Text("Nobody can be added as it is." if imported.refused else _NOTHING, "bad")]
    lines = _sections({"Read": list(map(_unit_line, imported.characters))})
    if sum(each.size for each in imported.characters) > room:
        lines.insert(0, Text(f"There is room for only {room}: the first are added.", "bad"))
    return lines


def _sections(sections: dict[str, list[Text]]) -> list[Text]:
    lines: list[Text] = []
    for heading, section in sections.items():
        if section:
            lines += [Text(), Text(heading, "heading"), *section[:MOST_LINES]]
        if len(section) > MOST_LINES:
            lines.append(Text(f"and {len(section) - MOST_LINES} more", "faint"))
    return lines[1:]


def _remark_lines(remarks: Sequence[Remark]) -> list[Text]:
    return [Text(printable(f"line {line}: {text}")) for line, text in remarks]


def _unit_line(character: Character) -> Text:
    name = (printable(character.unit["name"]), "bold")
    figures = [
        Text.assemble((f"{key.replace('_', ' ')} ", "faint"), printable(_in_words(value)))
        for key, value in character.unit.items()
        if key not in ("name", "notes")
    ]
    return Text.assemble(name, ": ", Text("; ").join(figures))


def _in_words(value: object) -> str:
    match value:
        case {"name": name, "damage": damage, **rest}:
            times = f" x{rest['count']}" if "count" in rest else ""
            return f"{'or ' if rest.get('instead') else ''}{name} {damage}{times}"
        case {"name": name}:
            return str(name)
        case dict():
            return ", ".join(f"{name}-{level}" for name, level in value.items())
        case list():
            return ", ".join(map(_in_words, value))
        case bool():
            return "yes" if value else "no"
    return as_typed(value)


def as_path(typed: str) -> Path | None:
    """The text as a path, if it is one. Dropping a file on a terminal pastes its path."""
    if printable(typed.strip()) != typed.strip() or len(typed) > LONGEST_PATH:
        return None
    path = paths.from_typed(typed)
    with suppress(OSError):  # too long for a file's name
        if path.is_file() or path.suffix.lower() in (*_TEXT_SUFFIXES, *MapChooser.SUFFIXES):
            return path
    return None


def read_typed(typed: str | Path, loader: RulesLoader, taken: Sequence[str]) -> Reading:
    path = typed if isinstance(typed, Path) else as_path(typed)
    return Reading(grid_import.text_of(path) if path else str(typed), loader, taken, path)
