"""The GM's forms for what is improvised: a note, free dice and a task."""

from collections.abc import Mapping
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Label

from tactical.aids.outfitter import Outfitter
from tactical.engine.gm.commands import GmCommand
from tactical.engine.gm.improvising import LONGEST_NOTE, Note, RollTask
from tactical.engine.mechanics.manual_dice import DiceRequest, dice_and_modifiers
from tactical.engine.mechanics.ruleset import rules_of
from tactical.engine.model.battle import Battle
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import OPPOSED
from tactical.ui.battle.gm_dialogs import Question
from tactical.ui.keymap import bindings
from tactical.ui.widgets import cards
from tactical.ui.widgets.picker import Picker
from tactical.util.dice import DicePool
from tactical.util.errors import BadInputError
from tactical.util.text import percent, printable

_ONLY_THE_GM, _EVERYONE = "only the GM", "everyone"


class _Form(Question[GmCommand]):
    BINDINGS: ClassVar[list[BindingType]] = bindings("next_field", "previous_field")

    def __init__(self, title: str, entries: Mapping[str, Input | Picker]) -> None:
        super().__init__(title)
        self._entries = entries

    def fields(self) -> ComposeResult:
        for label, entry in self._entries.items():
            yield Horizontal(Label(label), entry, classes="entry")

    def on_mount(self) -> None:
        self.keys.offer("accept", "next_field", "cancel", accept="do it")

    def typed(self, label: str) -> str:
        return printable(self._entries[label].value).strip()


def _box(example: str) -> Input:
    return Input(placeholder=example, compact=True, max_length=LONGEST_NOTE)


class NoteForm(_Form):
    def __init__(self, battle: Battle) -> None:
        # A secret line shows only while the GM sees all.
        readers = [_ONLY_THE_GM, _EVERYONE] if battle.see_all else [_EVERYONE, _ONLY_THE_GM]
        entries: dict[str, Input | Picker] = {
            "Note": _box("what happens, or what the roll is for"),
            "Seen by": Picker("Seen by", readers),
            "Dice": _box("none, or such as 2d6+1"),
            "Needs": _box("nothing, or such as 8"),
            "Rolled": _box("by the program, or such as 3 4 +2 rope"),
        }
        super().__init__("A note, or a free roll", entries)
        self._battle = battle

    def read(self) -> Note:
        note = Note(self.typed("Note"), self.typed("Seen by") == _ONLY_THE_GM)
        needs, rolled = self.typed("Needs").removesuffix("+"), self.typed("Rolled")
        if self.typed("Dice"):
            try:
                note.pool = pool = DicePool.parse(self.typed("Dice"))
            except ValueError as error:
                raise BadInputError(f"{error}.") from None
            if needs and not (needs.isdecimal() and len(needs) < 6):
                raise BadInputError("Needs is the least total that passes, such as 8.")
            note.needs = int(needs) if needs else OPPOSED
            request = DiceRequest(pool.number, pool.sides, "", modifiable=True)
            note.rolled, note.modifiers = dice_and_modifiers(request.read(rolled))
        elif needs or rolled:
            raise BadInputError("Say which dice, such as 2d6.")
        if refusal := note.refusal(self._battle):
            raise BadInputError(refusal)
        return note


class TaskForm(_Form):
    def __init__(self, battle: Battle, unit: Combatant) -> None:
        self._battle, self._unit, self._outfitter = battle, unit, Outfitter(battle)
        usual = self._outfitter.task("", "", "", "").difficulty
        difficulty = Picker("Difficulty", self._outfitter.names("difficulty"))
        difficulty.value = usual
        entries: dict[str, Input | Picker] = {
            "Task at": _box("such as the cargo hoist"),
            "Skill": _box("none"),
            "Characteristic": _box("such as DEX"),
            "Difficulty": difficulty,
        }
        super().__init__(f"A task for {unit.name}", entries)

    def on_input_changed(self) -> None:
        try:
            task = self.read().task
        except BadInputError as error:
            self.note.show([Text(str(error), "faint")])
            return
        pace = rules_of(self._battle.setup).tasks.paces(self._unit.stats, task)[0]
        odds = (
            f"{percent(pace.chance)}. {cards.with_modifiers(f'Needs {pace.needs}', pace.modifiers)}"
        )
        self.note.show([Text(odds)])

    def on_picker_changed(self) -> None:
        self.on_input_changed()

    def read(self) -> RollTask:
        details = map(self.typed, ("Difficulty", "Skill", "Characteristic"))
        task = self._outfitter.task(self.typed("Task at") or "hand", *details)
        return RollTask(self._unit.id, task)
