"""The table aids screen: a form, and below it an answer that is updated at every key."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal
from textual.widgets import Input, Label

from tactical.aids import artifact, characters, convert, forms, task
from tactical.aids.forms import Answer, Field, FieldKind, FormValues
from tactical.ui.action_screen import GLOBAL_ACTIONS, ActionScreen
from tactical.ui.keymap import ACTIONS, bindings
from tactical.ui.navigation import Navigator, navigator
from tactical.ui.widgets.cards import error_lines
from tactical.ui.widgets.lines import KeyBar, Lines
from tactical.ui.widgets.picker import Picker
from tactical.util.dice import SeededDice, fresh_seed
from tactical.util.errors import BadInputError


class Aid(NamedTuple):
    form: Sequence[Field]
    answer: Callable[[FormValues], Answer] | None  # None if there is nothing to say without dice
    roll: Callable[[FormValues, int], Answer] | None = None  # the answer, with dice from a seed
    choices: Callable[[FormValues], Mapping[str, Sequence[str]]] = lambda entries: {}
    show: Callable[[Navigator, FormValues, int], None] | None = None  # opens that roll, die by die


def _show_artifact_rolls(app: Navigator, entries: FormValues, seed: int) -> None:
    attempt = artifact.read(entries)
    app.open_artifact(attempt, list(attempt.walk(SeededDice(seed))))


AIDS = {
    "task": Aid(forms.TASK, task.answer, task.answer, task.choices),
    "convert": Aid(forms.CONVERT, convert.answer),
    "artifact": Aid(
        forms.ARTIFACT, artifact.answer, artifact.answer, artifact.choices, _show_artifact_rolls
    ),
    "roll-character": Aid(forms.CHARACTER, None, characters.answer, characters.choices),
}

_FIELD_ACTIONS = ("next_field", "previous_field")
_PAGE_ACTIONS = ("scroll_answer_down", "scroll_answer_up", "back")
_PICKER_HELP = "left and right choose the aid; down goes to its form"


class Form(Grid):
    def __init__(self, aid: Aid) -> None:
        super().__init__()
        self.aid = aid
        offered = aid.choices(FormValues(aid.form, {}))
        self.boxes = {
            field.name: _field_widget(field, offered.get(field.name)) for field in aid.form
        }

    def compose(self) -> ComposeResult:
        for field in self.aid.form:
            classes = "long" if field.wide else ""
            yield Horizontal(Label(field.name), self.boxes[field.name], classes=classes)

    def entries(self) -> FormValues:
        """The form's values, after limiting each picker to what the other values allow."""
        for name, values in self.aid.choices(self._typed()).items():
            if isinstance(box := self.boxes[name], Picker):
                box.offer(values)
        return self._typed()

    def _typed(self) -> FormValues:
        return FormValues(self.aid.form, {name: box.value for name, box in self.boxes.items()})


def _field_widget(field: Field, values: Sequence[str] | None) -> Input | Picker:
    if field.kind is FieldKind.SWITCH:
        return Picker(field.name, ("", forms.YES))
    if values:
        return Picker(field.name, values)
    return Input(name=field.name, placeholder="·", compact=True)  # or empty boxes run together


class AidsScreen(ActionScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings("roll", "copy", "copy_roll", *_PAGE_ACTIONS, *GLOBAL_ACTIONS),
        # With priority, so that what is typed straight after goes to the new field.
        *(Binding(ACTIONS[name].keys, name, priority=True) for name in _FIELD_ACTIONS),
    ]
    AUTO_FOCUS = "Picker"

    def __init__(self) -> None:
        super().__init__()
        self.picker = Picker("", list(AIDS))
        self.forms = {name: Form(aid) for name, aid in AIDS.items()}
        self.prompt, self.result = Lines(id="prompt"), Lines(id="answer")
        self._answered = False
        self._seed = fresh_seed()

    @property
    def form(self) -> Form:
        return self.forms[self.picker.value]

    def compose(self) -> ComposeResult:
        yield Horizontal(Label("Table aids"), self.picker, id="headline")
        yield from self.forms.values()
        yield self.prompt
        yield self.result
        yield KeyBar(id="keys")

    def on_mount(self) -> None:
        self._update_answer()

    def available(self) -> tuple[str, ...]:
        for_answer: tuple[str, ...] = ()
        if self._answered:
            for_answer = ("roll", "copy_roll") if self.form.aid.roll else ("copy",)
        return *for_answer, *_FIELD_ACTIONS, *_PAGE_ACTIONS, *GLOBAL_ACTIONS

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        helps = {field.name: field.help for field in self.form.aid.form}
        self.prompt.show([Text(helps.get(event.widget.name or "", _PICKER_HELP))])

    def on_picker_changed(self) -> None:
        self._update_answer()

    def on_input_changed(self) -> None:
        self._update_answer()

    async def on_input_submitted(self) -> None:
        await self.run_action("roll" if self.form.aid.roll else "copy")

    def action_roll(self) -> None:
        self._seed = fresh_seed()
        self._update_answer(rolled=True)
        if self._answered and (show := self.form.aid.show):
            show(navigator(self), self.form.entries(), self._seed)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard("".join(f"{line.plain}\n" for line in self.result.lines))
        self.notify("Copied, if this terminal allows it.")

    def action_copy_roll(self) -> None:
        self.action_copy()

    def action_next_field(self) -> None:
        self._show_form()  # this key can arrive before the picker's message
        self.focus_next()

    def action_previous_field(self) -> None:
        self.focus_previous()

    def action_scroll_answer_down(self) -> None:
        self.result.action_slide(self.result.size.height - 2)

    def action_scroll_answer_up(self) -> None:
        self.result.action_slide(2 - self.result.size.height)

    def action_back(self) -> None:
        self.app.pop_screen()

    def _show_form(self) -> None:
        for form in self.forms.values():
            form.display = form is self.form

    def _update_answer(self, rolled: bool = False) -> None:
        self._show_form()
        aid = self.form.aid
        try:
            entries = self.form.entries()
            if aid.answer and not rolled:
                answer = aid.answer(entries)
            else:
                assert aid.roll
                answer = aid.roll(entries, self._seed)
            lines = [Text(*line) for line in answer.lines]
            self._answered = True
        except BadInputError as error:
            lines = error_lines(error, "warning")
            self._answered = False
        self.result.show(lines)
        shown = ("roll", "copy", "copy_roll", "next_field", "scroll_answer_down", "back")
        self.query_one(KeyBar).offer(*(name for name in self.available() if name in shown))
