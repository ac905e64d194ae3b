"""Mesh's answers to the engine's questions."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from attrs import frozen

from tactical.dice import totals
from tactical.engine.combatant import Combatant, Status
from tactical.engine.events import Checked, Marked, Wounded
from tactical.engine.referee import Referee
from tactical.engine.rolls import Modifier
from tactical.engine.ruleset import RUNNING, Feature, Mode, Odds, Shot, Situation, Task
from tactical.engine.sheet import Arm, Figure, Weapon
from tactical.rules import arms
from tactical.rules.mesh import attacks, describing, features, tasks, wounds
from tactical.rules.mesh.attacks import FireMode, MeshShot, Switches
from tactical.rules.mesh.sheet import BLOWS, MeshWeapon, Trait, score, sheet_of
from tactical.rules.traveller import describing as traveller
from tactical.rules.traveller import upp
from tactical.rules.traveller.regression.life import age_marks
from tactical.rules.traveller.regression.ruleset import Regression
from tactical.rules.traveller.ruleset import Traveller
from tactical.rules.traveller.upp import END
from tactical.rules.traveller.wounds import Health, highest_first, take

ENCOUNTER_MOVE = 12
BACKPACK = 1.5
# What the computer gives for a hit that leaves a character standing, where a drop is 1.
FLESH_WOUND = 0.3


@frozen(eq=False)
class Mesh(Traveller):
    name = "mesh"
    title = "Mesh"

    switches: Switches = Switches()

    def pace(self, unit: Combatant) -> tuple[float, float]:
        return _pace(sheet_of(unit.figure).pace, unit.arms)

    def modes(self, figure: Figure, weapon: Weapon) -> tuple[Mode, ...]:
        return attacks.modes(figure, cast(MeshWeapon, weapon))

    def may_shoot(self, began_engaged: bool, engaged: bool) -> bool:
        return not engaged and (self.switches.fire_after_disengaging or not began_engaged)

    def shot(
        self,
        attacker: Figure,
        target: Figure,
        weapon: Weapon,
        mode: Mode,
        situation: Situation,
        pull: int,
        bullet: int,
    ) -> Shot | str:
        assert isinstance(weapon, MeshWeapon) and isinstance(mode, FireMode)
        if mode.melee:
            return attacks.blow(attacker, target, weapon, mode, situation)
        return attacks.fire(self.switches, attacker, target, weapon, mode, situation, pull, bullet)

    def odds(self, shots: Sequence[Shot], target: Figure) -> Odds:
        return _odds(
            tuple([shot.hit.as_integer_ratio() for shot in shots]),
            cast(MeshShot, shots[0]).dice,
            # The three characteristics are alike to a wound, so their order does not matter.
            tuple(sorted(target.health)),
            sheet_of(target).reserve,
            target.health == target.full,
            self.switches.random_wounds,
        )

    def strike(self, referee: Referee, attacker: Combatant, target: Combatant, shot: Shot) -> bool:
        assert isinstance(shot, MeshShot)
        purpose = f"to hit: {attacker.name} at {target.name}"
        roll = referee.check(attacker.side, 2, 6, purpose, shot.modifiers, attacks.TO_HIT)
        hit, mode = roll.total >= roll.needs, shot.mode
        referee.emit(arms.attacked(attacker, target, shot, roll, hit))
        if hit and shot.weapon.wounds:
            self._wound(referee, attacker.side, target, shot.dice)
        if mode.melee and (blows := attacker.figure.mark(BLOWS) + 1) <= score(attacker.figure, END):
            spent = blows == score(attacker.figure, END)
            told = "is tiring: further blows are weakened" if spent else ""
            referee.emit(Marked(attacker.id, BLOWS, blows, told))
        return hit

    def _wound(self, referee: Referee, side: int, target: Combatant, count: int) -> None:
        figure, reserve = target.figure, sheet_of(target.figure).reserve
        health, how, name = figure.health, "", target.name
        first_blood = reserve is None and health == figure.full
        each = reserve is None and not first_blood
        dice = referee.roll(side, count, 6, f"damage to {name}", each)
        if first_blood:
            (face,) = referee.roll(side, 1, 6, f"for where first blood falls on {name}")
            health = take(health, sum(dice), wounds.ORDERS[face - 1])
            how = f"first blood, d6 {face}"
        elif reserve is None and self.switches.random_wounds:
            faces = referee.roll(side, count, 6, f"for where each damage die falls on {name}", each)
            for die, face in zip(dice, faces, strict=True):
                health = take(health, die, wounds.ORDERS[face - 1])
            how = f"at random, d6 {' '.join(map(str, faces))}"
        else:
            for die in dice:
                health = take(health, die, highest_first(health))
        referee.wound(
            Wounded(target.id, dice, sum(dice), health, how), wounds.status(health, reserve)
        )

    def attacking(self, figure: Figure) -> Figure:
        return _attacking(figure)

    def defending(self, figure: Figure) -> Figure:
        return _defending(figure)

    def status(self, figure: Figure) -> Status:
        return wounds.status(figure.health, sheet_of(figure).reserve)

    @property
    def death_saves(self) -> bool:
        return self.switches.death_saves

    def death_save(self, referee: Referee, unit: Combatant) -> Status:
        applied = tasks.task_modifiers("", 0, "END", score(unit.figure, END))
        purpose = f"death save: {unit.name}"
        roll = referee.check(unit.side, 2, 6, purpose, applied, tasks.LADDER["Routine"])
        passed = roll.total >= roll.needs
        referee.emit(Checked(unit.id, "death save", roll, passed))
        if sum(roll.dice) == 12:
            return Status.UNCONSCIOUS
        return Status.DYING if passed else Status.DEAD

    def knows(self, figure: Figure, skill: str) -> bool:
        return sheet_of(figure).skills.get(skill, attacks.UNTRAINED) >= 0

    def tasks(self, figure: Figure, feature: Feature) -> tuple[Task, ...]:
        return features.paces(figure, feature)

    def attempt(self, referee: Referee, unit: Combatant, feature: Feature, pace: str) -> bool:
        return features.attempt(referee, unit, feature, pace)

    def figures(self, unit: Combatant) -> dict[str, object]:
        return traveller.figures(self, unit, describing.scores(unit.figure))

    def stat_block(self, unit: Combatant) -> list[tuple[str, str]]:
        return [
            *describing.character(unit.figure),
            traveller.move_line(self, unit),
            *[(arm.weapon.name, describing.weapon_line(unit.figure, arm)) for arm in unit.arms],
        ]

    def conditions(self, figure: Figure) -> list[str]:
        return describing.conditions(figure)


@frozen(eq=False)
class AgeingMesh(Regression, Mesh):
    def characteristic_dm(self, figure: Figure, characteristic: int) -> tuple[Modifier, ...]:
        return tasks.task_modifiers("", 0, upp.NAMES[characteristic], score(figure, characteristic))


@lru_cache(512)
def _pace(own: float | None, carried: tuple[Arm, ...]) -> tuple[float, float]:
    move = ENCOUNTER_MOVE if own is None else own
    weapons = [cast(MeshWeapon, arm.weapon) for arm in carried]
    backpack = any(Trait.ENERGY in weapon.traits and not weapon.innate for weapon in weapons)
    return max(0, move - BACKPACK * backpack), RUNNING * move


@lru_cache(3072)
def _odds(
    chances: tuple[tuple[int, int], ...],
    dice: int,
    health: Health,
    reserve: int | None,
    first_blood: bool,
    at_random: bool,
) -> Odds:
    hit, down, dead = wounds.fate(chances, dice, health, reserve, first_blood, at_random)
    if reserve is None:
        return Odds(down, dead, (1 - FLESH_WOUND) * float(down) + FLESH_WOUND * float(hit))
    left, hits = max(1, health[0] - reserve), math.fsum(ways / rolls for ways, rolls in chances)
    damage = sum(min(total, left) * ways for total, ways in totals(dice).items()) / 6**dice
    return Odds(down, dead, max(float(down), min(1, hits * damage / left)))


@lru_cache(512)
def _defending(figure: Figure) -> Figure:
    """Wounds matter to a shot only once they stop the target from parrying."""
    if wounds.status(figure.health, sheet_of(figure).reserve) is not Status.ACTIVE:
        return figure
    return figure._replace(health=figure.full, marks=age_marks(figure))


@lru_cache(512)
def _attacking(figure: Figure) -> Figure:
    """Wounds do not spoil one's aim, and the blows struck matter only once they run out."""
    blows = figure.mark(BLOWS)
    rested = figure.marked(BLOWS, blows if blows >= score(figure, END) else 0)
    return rested._replace(health=figure.full, held=figure.sheet.weapons[0])
