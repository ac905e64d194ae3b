"""The ability that regression adds, Struggle, and its zones."""

from fractions import Fraction
from typing import cast

from attrs import frozen

from tactical.engine.mechanics import carrying
from tactical.engine.mechanics.abilities import Ability, Effect, EffectPreview
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.ruleset import Abilities
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Modifier, net
from tactical.engine.model.setup import Zone
from tactical.engine.model.sheet import Stats
from tactical.rules.traveller import checks
from tactical.rules.traveller.regression import years
from tactical.rules.traveller.regression.life import AgeZone
from tactical.rules.traveller.regression.recall import Recall
from tactical.rules.traveller.upp import END, STR
from tactical.util.errors import Refusal
from tactical.util.text import percent

STRUGGLE = "Struggle"


class AgeingAbilities(Abilities):
    """A ruleset's own abilities, and those of regression after them."""

    def __init__(self, plain: Abilities, recall: Recall) -> None:
        self._plain = plain
        self._recall = recall

    def of(self, stats: Stats) -> tuple[Ability, ...]:
        found = list(self._plain.of(stats))
        if years.is_small(stats):
            found.append(self._struggle())
        return tuple(found)

    def of_zone(self, zone: Zone) -> tuple[Effect, ...]:
        zone = cast(AgeZone, zone)
        if zone.regress:
            return (years.TakeYears(zone.regress),)
        return (years.RestoreYears(zone.restore),) if zone.restore else ()

    def _struggle(self) -> Ability:
        return Ability(
            name=STRUGGLE,
            summary="Break free of a carrier, with the better of STR and END.",
            effects=(BreakFree(self._recall),),
            while_carried=True,
        )


@frozen
class BreakFree(Effect):
    recall: Recall

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        if target.carrier is None:
            return Refusal("Not being carried.")
        applied = self._strength(target.stats)
        chance *= checks.chance(applied)
        text = f"breaks free {percent(chance)}: {_terms(checks.NEEDS, applied)}"
        return EffectPreview(text, benefit=float(chance))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        if checks.roll(referee, target, "to break free", self._strength(target.stats)).passes:
            carrying.release(referee, target)

    def _strength(self, stats: Stats) -> tuple[Modifier, ...]:
        return max((self.recall.characteristic_dm(stats, which) for which in (END, STR)), key=net)


def _terms(needs: str, applied: tuple[Modifier, ...]) -> str:
    return ", ".join([needs, *map(str, applied)])
