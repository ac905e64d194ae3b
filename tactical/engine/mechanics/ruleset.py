"""A ruleset, as the roles that it fills. Nothing else knows one ruleset from another."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from attrs import frozen

from tactical.engine.mechanics.burst_rules import SCATTER, BurstOdds, Exposure, Placing
from tactical.engine.mechanics.shots import Mode, Odds, Shot, Situation
from tactical.engine.model.battle import Battle, Phase
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.rolls import Check, Modifier
from tactical.engine.model.rules import Rules
from tactical.engine.model.setup import Feature, Setup, Zone
from tactical.engine.model.sheet import Stats, Weapon
from tactical.util.caches import Cached, new_caches
from tactical.util.errors import Refusal

if TYPE_CHECKING:
    from tactical.engine.mechanics.abilities import Ability, Effect
    from tactical.engine.mechanics.referee import Referee
    from tactical.engine.mechanics.view import View

RUNNING = 3  # a run, in encounter moves
MOST_CACHED = 4096


class Attacks(ABC):
    """The roll to hit, and what a hit does."""

    #: Whether `details` and `modes_with` are to be asked.
    has_details = False

    @abstractmethod
    def modes(self, stats: Stats, weapon: Weapon) -> tuple[Mode, ...]:
        """Every way to use the weapon, the plainest first."""

    def modes_with(self, stats: Stats, weapon: Weapon, rounds: int) -> tuple[Mode, ...]:
        """Like `modes`, which is for a full clip, with so many rounds in it."""
        return self.modes(stats, weapon)

    def details(self, view: View, attacker: Combatant, target: Combatant) -> Hashable:
        """What else on the battlefield bears on an attack, for `Situation.details`."""
        return None

    def may_shoot(self, began_engaged: bool, engaged: bool) -> bool:
        return not (began_engaged or engaged)

    @abstractmethod
    def shot(
        self,
        attacker: Stats,
        target: Stats,
        weapon: Weapon,
        mode: Mode,
        situation: Situation,
        pull: int,
        bullet: int,
    ) -> Shot | Refusal:
        """Work out one pull and one bullet of it, both counted from 0."""

    @abstractmethod
    def odds(self, shots: Sequence[Shot], target: Stats) -> Odds:
        """The combined odds of the shots, made in turn until the target drops."""

    @abstractmethod
    def expected_damage(self, shots: Sequence[Shot], target: Stats) -> Fraction:
        """The mean health that the target loses to the same shots, misses included."""

    @abstractmethod
    def roll(self, referee: Referee, attacker: Combatant, target: Combatant, shot: Shot) -> bool:
        """Roll the shot and its damage. Return whether it hit."""

    def as_attacker(self, stats: Stats) -> Stats:
        """The stats without what cannot affect its own attacks, so that caches hit more often."""
        return stats

    def as_target(self, stats: Stats) -> Stats:
        """The stats without what cannot affect rolls to hit it. Damage uses the whole stats."""
        return stats

    def end_round(self, referee: Referee) -> None:  # noqa: B027
        """Clear whatever counters this round's attacks left."""


class Bursts(ABC):
    """How a burst is placed, and what it does to those in it."""

    @abstractmethod
    def aim(self, attacker: Stats, weapon: Weapon, placing: Placing) -> Check | Refusal:
        """The roll to put a grenade, a shell or a bullet into a cell."""

    def scatter(self, short_by: int, metres: float) -> float:
        """How many metres off a burst lands, if it was aimed from so many metres away."""
        return min(SCATTER * short_by, metres / 2)

    def after_attack(self, referee: Referee, attacker: Combatant) -> None:  # noqa: B027
        """Whatever any attack does to the one who makes it."""

    @abstractmethod
    def damage_odds(self, target: Stats, exposure: Exposure) -> BurstOdds: ...

    @abstractmethod
    def damage(self, referee: Referee, side: int, target: Combatant, exposure: Exposure) -> None:
        """Roll and deal it. `side` is the one that rolls the damage."""

    @abstractmethod
    def stun_chance(self, target: Stats, exposure: Exposure) -> Fraction: ...

    @abstractmethod
    def stun(self, referee: Referee, side: int, target: Combatant, exposure: Exposure) -> bool:
        """Roll it, and return whether the target is knocked out."""

    @abstractmethod
    def resistance(self, target: Stats) -> Check:
        """The roll that avoids a burst's condition."""


class Wounds(ABC):
    """What lost health means."""

    #: Whether anyone can be dying, rather than only stable or dead.
    has_death_saves = True
    #: Whether any damage kills the unconscious, as it does the dying.
    kills_unconscious = False

    @abstractmethod
    def status(self, stats: Stats) -> Status:
        """The status that follows from its wounds alone."""

    @abstractmethod
    def lose(self, referee: Referee, unit: Combatant, damage: int, how: str) -> None:
        """Deal damage that ignores armour and every other protection."""

    @abstractmethod
    def death_save(self, referee: Referee, unit: Combatant) -> Status:
        """Roll it, and return the status that it leaves."""

    def is_killed_by_any_damage(self, status: Status) -> bool:
        return status is Status.DYING or (self.kills_unconscious and status is Status.UNCONSCIOUS)

    def after_correction(self, referee: Referee, unit: Combatant) -> None:  # noqa: B027
        """Clear the counters that no longer fit, now that the GM has set its health."""


class Morale(ABC):
    """A whole side's rolls."""

    #: Whether the broken give up when they have no way out. If not, they fight when cornered.
    surrenders_if_trapped = True

    @abstractmethod
    def surprise(self, referee: Referee) -> tuple[int, ...]:
        """Roll for it, and return the sides that lose the first round."""

    @abstractmethod
    def holds(self, referee: Referee, side: int) -> bool:
        """Roll a side's morale, if this round's end calls for it."""


class TaskPace(NamedTuple):
    """One pace at which someone could attempt a feature."""

    pace: str
    rounds: int
    modifiers: tuple[Modifier, ...]
    needs: str
    chance: Fraction


class TaskAid(NamedTuple):
    """What helping with a task would do."""

    text: str  # the chance of each result
    gain: Fraction  # to the task's chance of success; it may be below 0


class Tasks(ABC):
    """Skills in a battle: tasks at map features, and first aid."""

    #: Whether one combatant can help with another's task.
    has_aid = False

    @abstractmethod
    def paces(self, stats: Stats, feature: Feature) -> tuple[TaskPace, ...]:
        """Each pace that is allowed, the ordinary one first."""

    @abstractmethod
    def attempt(self, referee: Referee, unit: Combatant, feature: Feature, pace: str) -> bool:
        """Roll a task whose time has been spent."""

    def aid(self, helper: Stats, worker: Combatant, feature: Feature) -> TaskAid | Refusal:
        return Refusal("These rules have no aid for a task.")

    def give_aid(  # noqa: B027
        self, referee: Referee, helper: Combatant, worker: Combatant, feature: Feature
    ) -> None:
        """Roll the aid that `aid` allows."""

    @abstractmethod
    def is_medic(self, stats: Stats) -> bool: ...

    def works_as_medic(self, referee: Referee, unit: Combatant) -> bool:
        """Like `is_medic`, as first aid begins. It may roll, if the skill is in doubt."""
        return self.is_medic(unit.stats)


class HidingRoll(NamedTuple):
    """The roll to hide."""

    number: int
    sides: int
    modifiers: tuple[Modifier, ...]
    needs: int
    effects: dict[int, int]  # the Effect, from 0 up, of each sum of the dice that succeeds
    under: bool = False


class Stealth(ABC):
    """The skills of hiding and of noticing."""

    @abstractmethod
    def roll(self, stats: Stats) -> HidingRoll: ...

    @abstractmethod
    def alertness(self, stats: Stats) -> int:
        """How many points of a hider's Effect it cancels."""

    def needs_no_cover(self, stats: Stats) -> bool:
        """Whether it can hide in the open, and from night optics."""
        return False


class Abilities:
    """What the ruleset adds to the common actions. By default, nothing."""

    def of(self, stats: Stats) -> tuple[Ability, ...]:
        """Every ability that a combatant has, available now or not."""
        return ()

    def begin_round(self, referee: Referee) -> None:
        """Whatever works by itself, before anything is announced."""

    def of_zone(self, zone: Zone) -> tuple[Effect, ...]:
        """What happens to whoever ends a round in a zone."""
        return ()

    def for_cover(self, stats: Stats) -> str:
        """The name of the ability that takes the place of the common Take cover, if one does."""
        return ""


class TurnOrder(ABC):
    """Who acts when."""

    #: Whether each combatant keeps its own place from round to round.
    is_individual = False
    #: What the log says of a side that is surprised.
    surprise_cost = "losing the round"

    @abstractmethod
    def roll(self, referee: Referee) -> None:
        """Emit the round's `InitiativeRolled`."""

    @abstractmethod
    def chance_to_precede(self, side: int, other: int) -> float:
        """How likely one side is to act before another in a round not yet rolled."""

    def interchangeable(self, battle: Battle) -> list[int]:
        """The friends whose turns follow the actor's with no enemy's between."""
        waiting = battle.delayed if battle.phase is Phase.DELAYED_TURNS else battle.queue
        units, side = [battle.units[unit] for unit in waiting], battle.actor.side
        able = [unit for unit in units if unit.active]
        return [unit.id for unit in takewhile(lambda unit: unit.side == side, able)]


class Upkeep(ABC):
    """For rules that keep count of what a combatant does with its turn."""

    @abstractmethod
    def after(self, referee: Referee, actor: Combatant, command: object) -> None:
        """A command has been carried out, and the turn is not yet over."""


@frozen(eq=False, slots=False)
class Ruleset(Rules, ABC):
    """Each role is a class attribute, or a cached property if it depends on switches."""

    morale: ClassVar[Morale]
    stealth: ClassVar[Stealth]
    abilities: ClassVar[Abilities]
    turn_order: ClassVar[TurnOrder]
    upkeep: ClassVar[Upkeep | None] = None
    #: Whether a person may be asked something in the middle of another's command.
    asks_questions: ClassVar[bool] = False

    @cached_property
    @abstractmethod
    def attacks(self) -> Attacks: ...

    @cached_property
    @abstractmethod
    def wounds(self) -> Wounds: ...

    @cached_property
    @abstractmethod
    def tasks(self) -> Tasks: ...

    @cached_property
    @abstractmethod
    def bursts(self) -> Bursts: ...

    @abstractmethod
    def pace(self, unit: Combatant) -> tuple[float, float]:
        """The encounter move and the running move in metres, from its stats and weapons alone."""

    @cached_property
    def contact_hinders(self) -> bool:
        """Whether base contact ends a move, and halves the next."""
        return True

    def check_sheet(self, stats: Stats) -> None:
        """Raise BadInputError if a sheet from a save holds what no scenario could give it."""

    @cached_property
    def cached(self) -> Cached:
        """The caches of all that is worked out from this battle's sheets."""
        return new_caches(MOST_CACHED)


def rules_of(setup: Setup) -> Ruleset:
    """The model lies below this module, so it knows a setup's rules only as `Rules`."""
    return setup.rules  # type: ignore[return-value]
