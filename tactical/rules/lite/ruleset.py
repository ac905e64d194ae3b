"""Lite's answers to the engine's questions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from attrs import frozen

from tactical.engine.combatant import Combatant, Status
from tactical.engine.referee import Referee
from tactical.engine.rolls import Modifier, modifiers
from tactical.engine.ruleset import (
    RUNNING,
    Feature,
    Mode,
    Odds,
    Power,
    Prospect,
    Shot,
    Situation,
    Task,
)
from tactical.engine.sheet import Figure, Weapon
from tactical.engine.view import View
from tactical.rules.lite import attacks, describing, features, preparing, wounds
from tactical.rules.lite.attacks import LiteMode, LiteShot
from tactical.rules.lite.sheet import (
    ABLATED,
    AIDED,
    AIMING,
    LiteWeapon,
    characteristic_modifier,
    knows,
    sheet_of,
)
from tactical.rules.traveller import describing as traveller
from tactical.rules.traveller import upp
from tactical.rules.traveller.regression.ruleset import Regression
from tactical.rules.traveller.ruleset import Traveller

ENCOUNTER_MOVE = 12
CRAWL = 1.5


@frozen(eq=False)
class Lite(Traveller):
    name = "lite"
    title = "Traveller Lite"

    def pace(self, unit: Combatant) -> tuple[float, float]:
        own = sheet_of(unit.figure).pace
        move = ENCOUNTER_MOVE if own is None else own
        if wounds.is_serious(unit.figure):
            return min(move, CRAWL), min(move, CRAWL)
        return move, RUNNING * move

    def modes(self, figure: Figure, weapon: Weapon) -> tuple[Mode, ...]:
        return attacks.modes(figure, cast(LiteWeapon, weapon))

    def may_shoot(self, began_engaged: bool, engaged: bool) -> bool:
        return True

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
        assert isinstance(weapon, LiteWeapon) and isinstance(mode, LiteMode)
        return attacks.shot(attacker, target, weapon, mode, situation)

    def odds(self, shots: Sequence[Shot], target: Figure) -> Odds:
        (shot,) = shots
        return attacks.odds(cast(LiteShot, shot), target)

    def strike(self, referee: Referee, attacker: Combatant, target: Combatant, shot: Shot) -> bool:
        return attacks.strike(referee, attacker, target, cast(LiteShot, shot))

    def attacking(self, figure: Figure) -> Figure:
        return _attacking(figure)

    def defending(self, figure: Figure) -> Figure:
        return _defending(figure)

    def powers(self, figure: Figure) -> tuple[Power, ...]:
        return preparing.powers(figure)

    def prospect(self, view: View, name: str, target: Combatant | None) -> Prospect | str:
        if name == preparing.AID.name and target:
            return preparing.aid_prospect(view, target)
        return preparing.aim_prospect(view)

    def use(self, referee: Referee, unit: Combatant, name: str, target: Combatant | None) -> None:
        if name == preparing.AID.name and target:
            preparing.aid(referee, unit, target)
        else:
            preparing.aim(referee, unit)

    def end_round(self, referee: Referee) -> None:
        preparing.end_round(referee)

    def status(self, figure: Figure) -> Status:
        return wounds.status(figure.health)

    @property
    def death_saves(self) -> bool:
        return False

    def death_save(self, referee: Referee, unit: Combatant) -> Status:
        """No wound leaves anyone dying, so there is nothing to roll for."""
        return Status.UNCONSCIOUS

    def knows(self, figure: Figure, skill: str) -> bool:
        return knows(figure, skill)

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

    def protection(self, figure: Figure) -> str:
        return describing.protection(figure)

    def conditions(self, figure: Figure) -> list[str]:
        return describing.conditions(figure)


@frozen(eq=False)
class AgeingLite(Regression, Lite):
    def characteristic_dm(self, figure: Figure, characteristic: int) -> tuple[Modifier, ...]:
        return modifiers(characteristic_modifier(figure, characteristic))


@lru_cache(2048)
def _attacking(figure: Figure) -> Figure:
    """Wounds to STR and DEX spoil an attack, but not those to END."""
    health = (*figure.health[: upp.END], figure.full[upp.END])
    figure = figure.marked(ABLATED, 0).marked(AIMING, min(1, figure.mark(AIMING)))
    return figure._replace(health=health, held=figure.sheet.weapons[0])


@lru_cache(2048)
def _defending(figure: Figure) -> Figure:
    """Wounds matter to a shot only once they stop the target from parrying."""
    if wounds.status(figure.health) is not Status.ACTIVE:
        return figure
    return figure.marked(ABLATED, 0).marked(AIMING, 0).marked(AIDED, 0)._replace(health=figure.full)
