"""An attack as the rules work it out: its mode, its situation, its modifiers and its odds."""

from __future__ import annotations

from collections.abc import Hashable
from enum import IntEnum
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from attrs import field, frozen

from tactical.engine.model.rolls import Modifier
from tactical.engine.model.setup import Light
from tactical.engine.model.sheet import Weapon
from tactical.util.dice import DicePool
from tactical.util.errors import Refusal

if TYPE_CHECKING:
    from tactical.engine.mechanics.abilities import Effect

CONTACT = 0  # the first of every weapon's bands
WINDED = Refusal("No attack in the round after a run.")


class Shelter(IntEnum):
    OPEN = 0
    CONCEALED = 1
    COVER = 2


class Situation(NamedTuple):
    """What the battlefield adds to an attack."""

    band: int  # an index into the weapon's bands
    shelter: Shelter = Shelter.OPEN
    taking_cover: bool = False
    light: Light = Light.DAY
    details: Hashable = None  # the ruleset's own. Without them it assumes the usual


@frozen(eq=False)
class Mode:
    """One way to use a weapon."""

    name: str
    rounds: int = 0  # ammunition for each pull
    pulls: int = 1
    melee: bool = False
    bullets: int = 1  # how many enemies one pull can be sprayed across
    covering: bool = False  # aimed at an area
    improvised: bool = False  # a gun swung as a cudgel
    closed: str = ""  # why this combatant cannot use it, if so
    unannounced: bool = False  # closed only because it was not announced before initiative
    thrown: bool = False  # the weapon leaves the hand
    while_engaged: bool = False  # not a blow, yet base contact does not forbid it
    hasty: bool = False  # it can follow a full move
    empties: bool = False  # it fires all that is in the clip
    incidental: bool = False  # the computer weighs it where it stands, and makes no move for it

    @property
    def label(self) -> str:
        return "thrown" if self.thrown else self.name


@frozen(eq=False)
class Shot:
    """One pull or blow, worked out once for the preview, the roll, the log and the computer."""

    weapon: Weapon
    mode: Mode
    modifiers: tuple[Modifier, ...]
    needs: str  # "8+ on 2d6"
    damage: str  # for display
    hit: Fraction
    effects: tuple[Effect, ...] = field(default=(), kw_only=True)  # of a hit, besides damage
    pool: DicePool | None = field(default=None, kw_only=True)  # the dice that a hit rolls, if any
    # To the computer, as a worth: what it can be expected to do to the attacker.
    backlash: float = field(default=0, kw_only=True)


class Odds(NamedTuple):
    down: Fraction
    dead: Fraction
    worth: float  # to the computer: 1 for a sure drop, and something for a lesser wound
