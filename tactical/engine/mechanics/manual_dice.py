"""What a person is asked in the middle of a command: dice rolled at the table, or a choice."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tactical.engine.events import Event
from tactical.engine.model.rolls import OPPOSED, Modifier, net
from tactical.util.errors import BadInputError
from tactical.util.text import printable

LONGEST_LABEL = 40
_MODIFIER = re.compile(r"(?<![^\s,;])([+-]\d+)(?![^\s,;])")


class ModifiedDice(NamedTuple):
    """Typed dice, with the GM's own modifiers."""

    dice: tuple[int, ...]
    modifiers: tuple[Modifier, ...]


#: The faces, or the total alone. With none, the program's own dice roll it.
TypedDice = tuple[int, ...] | ModifiedDice


def dice_and_modifiers(typed: TypedDice) -> ModifiedDice:
    return typed if isinstance(typed, ModifiedDice) else ModifiedDice(typed, ())


class DiceRequest(NamedTuple):
    """One roll that a person is asked for."""

    number: int
    sides: int
    purpose: str
    modifiers: tuple[Modifier, ...] = ()
    needs: int = OPPOSED
    under: bool = False
    each: bool = False  # every face matters, and not only the total
    modifiable: bool = False  # the GM may add modifiers

    def __str__(self) -> str:
        return f"{self.number}d{self.sides} {self.purpose}"

    @property
    def on_the_dice(self) -> int:
        """The number that the dice must show, once the modifiers are allowed for."""
        return self.needs - net(self.modifiers)

    def read(self, text: str) -> TypedDice:
        """Parse dice and any modifiers after them, as in "3 4 +2 high ground -1"."""
        before, *after = _MODIFIER.split(text.replace("\u2212", "-"))
        if not after or (not self.modifiable and not before.strip()):
            return self._read_dice(text)
        labels = [" ".join(label.strip(" ,;").split()) for label in after[1::2]]
        numbers = [*re.findall(r"\d+", before), *after[::2]]
        if (
            before.strip()
            and len(numbers) == self.number
            and not any(labels)
            and all(len(n) < 9 and 1 <= int(n) <= self.sides for n in numbers)
        ):
            if not self.modifiable:
                return self._read_dice(text)
            raise BadInputError("Faces, or a modifier? Leave out the +, or name the modifier.")
        if not self.modifiable:
            raise BadInputError("This roll takes no modifier. Type only the dice.")
        if any(len(value) > 3 for value in after[::2]):
            raise BadInputError("A modifier goes from -99 to +99.")
        if any(len(label) > LONGEST_LABEL or label[:1].isdecimal() for label in labels):
            raise BadInputError(f"The dice come first. A name has up to {LONGEST_LABEL} letters.")
        named = zip(labels, map(int, after[::2]), strict=True)
        added = tuple([Modifier(printable(label) or "GM", value) for label, value in named])
        return ModifiedDice(self._read_dice(before), added)

    def _read_dice(self, text: str) -> tuple[int, ...]:
        """Such as "4 5", "4+5", "4,5" or "9"."""
        words = re.findall(r"[^\s+,;]+", text)
        if bad := [word for word in words if not (word.isdecimal() and len(word) < 9)]:
            raise BadInputError(f'"{bad[0]}" is not a number that dice can show.')
        dice, pool = tuple(map(int, words)), f"{self.number}d{self.sides}"
        if len(dice) == self.number:
            if wrong := [face for face in dice if not 1 <= face <= self.sides]:
                raise BadInputError(f"A d{self.sides} shows 1 to {self.sides}, not {wrong[0]}.")
        elif len(dice) == 1 and self.each:
            raise BadInputError(f"Each die counts here: type all {self.number} faces, with spaces.")
        elif len(dice) == 1:
            most = self.number * self.sides
            if not self.number <= dice[0] <= most:
                raise BadInputError(f"{pool} totals {self.number} to {most}, not {dice[0]}.")
        elif text.strip():
            faces = "one face" if self.number == 1 else f"{self.number} faces"
            raise BadInputError(f"{pool} has {faces}, not {len(dice)}. Leave out the modifiers.")
        return dice


class Question(NamedTuple):
    """Its answer is typed like one die: the number of an option, from 1."""

    side: int  # whose person is asked
    text: str
    options: tuple[str, ...]


class DiceWantedError(Exception):
    """The dice typed so far have run out."""

    def __init__(self, call: DiceRequest | Question, events: Sequence[Event]) -> None:
        super().__init__(str(call))
        self.call = call
        self.events = events  # what would have happened so far


class ManualDice:
    """The typed answers to one command's dice requests, in order."""

    def __init__(self, answers: Iterable[TypedDice]) -> None:
        self._answers = iter(answers)

    def answer(self, call: DiceRequest | Question, events: Sequence[Event]) -> TypedDice:
        typed = next(self._answers, None)
        if typed is None:
            raise DiceWantedError(call, events)
        return typed
