"""A roll as the log shows it: every die, and every modifier by name."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from tactical.util.caches import process_cache
from tactical.util.dice import at_least

# What a roll needs when it is set against another roll, not against a number.
OPPOSED = -99


class Modifier(NamedTuple):
    label: str
    value: int

    def __str__(self) -> str:
        return f"{self.label} {self.value:+}"


# Equal modifiers are shared, so that cached shots give the garbage collector less to scan.
_modifier = process_cache(1024)(Modifier)


def modifiers(*named: tuple[str, int]) -> tuple[Modifier, ...]:
    """A modifier for each label and value, leaving out the zeros."""
    return tuple([_modifier(label, value) for label, value in named if value])


def net(named: Iterable[Modifier]) -> int:
    return sum([modifier.value for modifier in named])


class Check(NamedTuple):
    """A roll that is yet to be made."""

    number: int
    sides: int
    modifiers: tuple[Modifier, ...]
    needs: int
    under: bool = False  # at or under `needs`, instead of at or over

    def __str__(self) -> str:
        return f"{self.needs}{' or under' if self.under else '+'} on {self.number}d{self.sides}"

    @property
    def chance(self) -> Fraction:
        on_dice = self.needs - net(self.modifiers)
        if self.under:
            return 1 - at_least(on_dice + 1, self.number, self.sides)
        return at_least(on_dice, self.number, self.sides)


class Roll(NamedTuple):
    dice: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    needs: int
    under: bool = False  # at or under `needs`, instead of at or over

    @property
    def total(self) -> int:
        return sum(self.dice) + net(self.modifiers)

    @property
    def passes(self) -> bool:
        """By its total alone. Some rules also count a natural roll."""
        return self.total <= self.needs if self.under else self.total >= self.needs

    def added_to(self, applied: Iterable[Modifier]) -> int:
        """What the GM has added to the modifiers that the rules gave it."""
        return net(self.modifiers) - net(applied)
