"""The dialog that edits any table of a scenario. Each change goes into the draft at once."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content

from tactical.scenario import shared_files
from tactical.ui.dialogs.base import Dialog, ask
from tactical.ui.dialogs.text_input import Passage, Prompt, Search
from tactical.ui.editor import panels
from tactical.ui.editor.field_help import EMPTY_LIST_HELP
from tactical.ui.editor.field_values import value_text
from tactical.ui.editor.fields import PAGES, FormField, InputKind
from tactical.ui.keymap import bindings
from tactical.ui.widgets.choice_list import ChoiceList
from tactical.ui.widgets.lines import KeyBar, Lines
from tactical.util import paths
from tactical.util.errors import BadInputError
from tactical.util.names import fold

_ACTIONS = ("less", "further", "add_item", "clear", "take_back", "put_back", "up_a_page")


class FormDialog(Dialog[None]):
    """A stack of pages: opening a list or a table pushes one, and Escape pops it."""

    BINDINGS: ClassVar[list[BindingType]] = bindings(*_ACTIONS)

    def __init__(
        self,
        first_page: FormField,
        autosave: Callable[[str], None],
        cursor: Sequence[int],
        first_key: str = "",
    ) -> None:
        """New pieces are placed at `cursor`. Editing starts at once on the row `first_key`.

        `autosave` is given the scenario's text while a passage is being typed.
        """
        super().__init__()
        self._model, self._pages = first_page.model, [first_page]
        self._autosave, self._cursor, self._first_key = autosave, cursor, first_key
        self._rows: list[FormField] = []
        self._list, self._help = ChoiceList(), Lines(id="note")
        self._problems, self._keys = Lines(id="problems"), KeyBar(id="choices")

    def compose(self) -> ComposeResult:
        yield Vertical(self._list, self._help, self._problems, self._keys, classes="dialog")

    def on_mount(self) -> None:
        self._show(0)
        for index, field in enumerate(self._rows):
            if field.attribute and field.attribute.name == self._first_key:
                self._list.highlighted = index
                self.call_later(self.action_change)

    @property
    def _page(self) -> FormField:
        return self._pages[-1]

    @property
    def _row(self) -> FormField | None:
        """The highlighted field, or None on the "+ add" row."""
        index = self._list.highlighted or 0
        return self._rows[index] if index < len(self._rows) else None

    def _show(self, row: int | None = None) -> None:
        """Redraw the page, highlighting this row or else the same one as before."""
        page = self._page
        if row is None:
            row = self._list.highlighted or 0
        self._rows = page.children()
        width = max((len(field.label) for field in self._rows), default=0) + 2
        options = [_row_text(field, width) for field in self._rows]
        if page.input_kind is not InputKind.FORM:
            options.append(Content.styled("+ add", "italic"))
        self._list.set_options(options)
        self._list.highlighted = row
        names = [field.label or "scenario" for field in self._pages]
        self.query_one(".dialog").border_title = Content(" › ".join(names[-3:]))
        self._problems.fit(panels.problem_list(self._model, names)[:1])
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        row, page = self._row, self._page
        help_text = row.help() if row and page.input_kind is InputKind.FORM else page.help()
        if row and (row.input_kind is InputKind.CHOICE or row.has_shorthand):
            help_text = (
                row.option_help().get(value_text(row.value) if row.attribute else row.label)
                or help_text
            )
        self._help.show([Text(help_text, "faint")])
        in_list = page.input_kind is InputKind.LIST
        actions = ["change"]
        if page.input_kind is not InputKind.FORM:
            actions.append("add_item")
        if row and (in_list or row.value_type in (int, bool) or row.is_enum):
            actions.append("further")
        if row and row.value is not None:
            actions.append("clear")
        self._keys.offer(
            *actions,
            "up_a_page",
            further="reorder" if in_list else "step",
            clear="clear" if page.input_kind is InputKind.FORM else "remove",
        )

    def on_option_list_option_selected(self) -> None:
        self.action_change()

    def action_change(self) -> None:
        row = self._row
        if row is None:
            self.action_add_item()
        elif row.input_kind in PAGES:
            self._open_page(row)
            if not self._rows:
                self.action_add_item()
        else:
            self._ask(row, lambda value: self._set(row, value))

    def action_add_item(self) -> None:
        page = self._page
        if page.input_kind is InputKind.MAPPING:
            search = Search(page.label, page.option_help(), is_open=True)
            ask(self.app, search, self._add_to_mapping)
        elif page.input_kind is InputKind.LIST:
            item = page.child(len(self._rows))
            asked = item
            if item.input_kind is InputKind.FORM:
                asked = next(field for field in item.children() if field.is_required)
            self._ask(asked, lambda value: self._add_to_list(item, asked, value))

    def action_clear(self) -> None:
        if row := self._row:
            self._set(row, None)

    def action_less(self) -> None:
        self._adjust(-1)

    def action_further(self) -> None:
        self._adjust(1)

    def action_take_back(self) -> None:
        self._model.draft.undo()
        self._after_undo_or_redo()

    def action_put_back(self) -> None:
        self._model.draft.redo()
        self._after_undo_or_redo()

    def action_up_a_page(self) -> None:
        if len(self._pages) == 1:
            self.answer()
        else:
            left = self._pages.pop()
            keys = [field.key for field in self._page.children()]
            self._show(keys.index(left.key) if left.key in keys else 0)

    def _after_undo_or_redo(self) -> None:
        """Close any page whose item the draft no longer has."""
        self._model.refresh()
        while self._pages and not self._page.exists:
            self._pages.pop()
        if self._pages:
            self._show()
        else:
            self.answer()

    def _open_page(self, field: FormField) -> None:
        """Open it at its first required row that is empty, if there is one."""
        self._pages.append(field)
        missing = [row.is_required and row.value is row.default is None for row in field.children()]
        self._show(missing.index(True) if any(missing) else 0)

    def _set(self, field: FormField, value: Any, row: int | None = None) -> None:
        if field.schema_path == ("sides", "roster"):
            shared_files.attach_roster(self._model.draft, field.keys[:-1], value, self._cursor)
        else:
            field.set(value)
        self._model.refresh()
        self._show(row)

    def _ask(self, field: FormField, then: Callable[[Any], None]) -> None:
        """Get a new value for the field, in the dialog that suits it, and pass it to `then`."""
        current = field.value_or_default
        title = (field if field in self._rows else self._page).label
        if field.input_kind is InputKind.SWITCH:
            then(not current)
        elif field.input_kind is InputKind.CHOICE:
            search = Search(
                title,
                field.option_help(),
                current=value_text(current),
                is_open=not field.is_enum,
                none=EMPTY_LIST_HELP.get(field.schema_path[-1], ""),
                label=(lambda file: Path(file).name) if field.is_file else str,
            )
            ask(self.app, search, partial(self._choose_file, then) if field.is_file else then)
        elif field.input_kind is InputKind.PASSAGE:
            passage = Passage(title, str(current or ""), partial(self._autosave_passage, field))
            ask(self.app, passage, lambda text: then(text or None))
        elif field.input_kind is InputKind.LINE:
            prompt = Prompt(title, value_text(current), field.help(), field.parse)
            ask(self.app, prompt, lambda typed: then(field.parse(typed)))

    def _autosave_passage(self, field: FormField, text: str) -> None:
        draft = self._model.draft.copy()
        if text or field.value is not None:
            draft.set(field.keys, text or None)
        self._autosave(draft.text)

    def _choose_file(self, then: Callable[[str], None], typed: str) -> None:
        try:
            path = paths.from_typed(typed)
        except BadInputError as error:
            self.notify(str(error), severity="warning", markup=False)
        else:
            then(path.as_posix())

    def _add_to_list(self, item: FormField, asked: FormField, value: Any) -> None:
        """`asked` is the item itself or, if that is a table, its first required field."""
        if value is None:
            return
        is_table = item.input_kind is InputKind.FORM and not item.has_shorthand
        with self._model.draft.step():
            asked.set(value)
            if is_table and item.child("at").is_required:
                item.child("at").set(self._cursor)
        self._model.refresh()
        self._show(len(self._rows))
        if is_table:
            self._open_page(item)

    def _add_to_mapping(self, name: str) -> None:
        keys = [fold(str(field.key)) for field in self._rows]
        row = keys.index(fold(name)) if fold(name) in keys else len(keys)
        item = self._page.child(name)
        if item.input_kind is InputKind.FORM:
            self._set(item, item.value or {}, row)
            self._open_page(item)
        else:
            suggested = 1 if item.bounds and item.bounds.least <= 1 else None
            prompt = Prompt(
                name,
                value_text(suggested if item.value is None else item.value),
                item.help(),
                item.parse,
            )
            ask(self.app, prompt, lambda typed: self._set(item, item.parse(typed), row))

    def _adjust(self, step: int) -> None:
        """Move a list item, flip a switch, cycle an enum or step a number."""
        row = self._row
        if row is None:
            return
        current = row.value_or_default
        if isinstance(row.key, int):
            items, to = list(self._page.value), row.key + step
            if 0 <= to < len(items):
                items.insert(to, items.pop(row.key))
                self._set(self._page, items, to)
        elif row.input_kind is InputKind.SWITCH:
            self._set(row, not current)
        elif row.is_enum:
            names = list(row.options or ())
            self._set(
                row, names[(names.index(current) + step) % len(names) if current in names else 0]
            )
        elif row.value_type is int:
            least, most = row.bounds or (1, float("inf"))
            self._set(row, max(least, min(current + step if type(current) is int else 0, most)))


def _row_text(field: FormField, width: int) -> Content:
    value, label = field.value, field.label
    if isinstance(field.key, int) and isinstance(value, dict):
        value = {key: item for key, item in value.items() if item != label}
    text = "" if value == label and not field.attribute else value_text(value)
    if field.input_kind is InputKind.UNKNOWN:
        return Content.assemble(label.ljust(width), ("not known here: ", "$error"), text)
    if value is None:
        text = (
            "needed"
            if field.is_required and field.default is None
            else value_text(field.default) or "-"
        )
    return Content.assemble(label.ljust(width), (text, "dim" if value is None else "bold"))
