"""The GM's forms: the dice of a roll, and a combatant's wounds."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Label

from tactical.engine.gm.corrections import SetWounds, statuses
from tactical.engine.mechanics.manual_dice import DiceRequest, TypedDice
from tactical.engine.model.battle import Battle
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.rolls import OPPOSED
from tactical.ui.dialogs.base import Answer, Dialog, frame
from tactical.ui.keymap import bindings
from tactical.ui.widgets import cards
from tactical.ui.widgets.lines import KeyBar, Lines
from tactical.ui.widgets.picker import Picker
from tactical.util.errors import BadInputError

BY_THE_RULES = "by the rules"


class Question(Dialog[Answer]):
    """A form that stays open until its answer is valid."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", priority=True),
        *bindings("cancel"),
    ]
    AUTO_FOCUS = "Input"

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title
        self.note, self.keys = Lines(id="note"), KeyBar(id="choices")

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def read(self) -> Answer:
        """The answer that is filled in. Raises BadInputError if it is not valid."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with frame(self._heading):
            yield from (*self.fields(), self.note, self.keys)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # a stray click must not throw away what has been typed

    def action_accept(self) -> None:
        try:
            self.answer(self.read())
        except BadInputError as error:
            self.note.show(cards.error_lines(error))

    def action_next_field(self) -> None:
        self.focus_next()

    def action_previous_field(self) -> None:
        self.focus_previous()


class DiceQuestion(Question[TypedDice]):
    def __init__(self, request: DiceRequest, so_far: Sequence[Text]) -> None:
        super().__init__("Dice from the table")
        self._request, self._so_far = request, so_far
        self._box, self._asking = Input(compact=True), Lines(id="asking")

    def fields(self) -> ComposeResult:
        yield self._asking
        yield Horizontal(Label("Rolled"), self._box, classes="entry")

    def on_mount(self) -> None:
        request = self._request
        lines = [*self._so_far, Text()] if self._so_far else []
        lines.append(Text(str(request), "heading"))
        if request.needs != OPPOSED:
            direction = " or less" if request.under else "+"
            lines.append(
                Text(cards.with_modifiers(f"Needs {request.needs}{direction}", request.modifiers))
            )
            if request.modifiers:
                lines.append(Text(f"That is {request.on_the_dice}{direction} on the dice.", "bold"))
        self._asking.fit(lines)
        self.on_input_changed()

    def on_input_changed(self) -> None:
        request = self._request
        wanted = "each face" if request.each else "each face, or their total"
        wanted = "the face" if request.number == 1 else wanted
        advice = [f"Type {wanted}, without modifiers."]
        if request.modifiable:
            advice.append("A modifier of your own can follow, with a name: +2 high ground")
        self.note.show([Text(line, "faint") for line in advice])
        label = "use these" if self._box.value.strip() else "roll it for me"
        self.keys.offer("accept", "cancel", accept=label)

    def read(self) -> TypedDice:
        return self._request.read(self._box.value)


class WoundsQuestion(Question[SetWounds]):
    BINDINGS: ClassVar[list[BindingType]] = bindings("next_field", "previous_field")

    def __init__(self, battle: Battle, unit: Combatant) -> None:
        super().__init__(f"{unit.name}, now {unit.state}")
        self._battle, self._unit = battle, unit
        self._boxes = [Input(str(left), compact=True) for left in unit.stats.health]
        self._status = Picker("Status", [BY_THE_RULES, *map(str, statuses(battle))])

    def fields(self) -> ComposeResult:
        stats = self._unit.stats
        for name, full, box in zip(stats.sheet.gauges, stats.full, self._boxes, strict=True):
            yield Horizontal(Label(Content(f"{name}, of {full}")), box, classes="entry")
        yield Horizontal(Label("Status"), self._status, classes="entry")

    def on_mount(self) -> None:
        self.keys.offer("accept", "next_field", "cancel")

    def on_input_changed(self) -> None:
        try:
            outcome = f"That leaves {self._unit.name} {self.read().result(self._battle)}."
        except BadInputError as error:
            outcome = str(error)
        how = Text("Type what is left, or a change such as -3 or +2.", "faint")
        self.note.show([Text(outcome), how])

    def on_picker_changed(self) -> None:
        self.on_input_changed()

    def read(self) -> SetWounds:
        stats, chosen = self._unit.stats, self._status.value
        texts = [box.value for box in self._boxes]
        health = tuple(map(_read_gauge, texts, stats.sheet.gauges, stats.health, stats.full))
        gm_command = SetWounds(
            self._unit.id, health, None if chosen == BY_THE_RULES else Status(chosen)
        )
        if refusal := gm_command.refusal(self._battle):
            raise BadInputError(refusal)
        return gm_command


def _read_gauge(text: str, name: str, left: int, full: int) -> int:
    """A gauge's new value, from a number or from a change such as -3."""
    text = "".join(text.split())
    try:
        number = int(text)
    except ValueError:
        raise BadInputError(f"{name} needs a whole number.") from None
    return max(0, min(left + number, full)) if text[0] in "+-" else number
