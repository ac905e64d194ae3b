"""Stealth against Recon, as the Traveller rulesets roll it."""

from collections.abc import Callable

from attrs import frozen

from tactical.engine.mechanics.ruleset import HidingRoll, Stealth
from tactical.engine.model.rolls import Modifier, modifiers, net
from tactical.engine.model.sheet import Stats
from tactical.rules.traveller.checks import TARGET
from tactical.rules.traveller.regression.versions import versions
from tactical.rules.traveller.upp import DEX


@frozen
class TravellerStealth(Stealth):
    """Someone made younger uses the skills of that age, with no EDU check."""

    skill_level: Callable[[Stats, str], int | None]  # None for the unskilled
    characteristic_dm: Callable[[Stats, int], tuple[Modifier, ...]]
    unskilled: int

    def roll(self, stats: Stats) -> HidingRoll:
        level = self.skill_level(versions(stats)[1], "Stealth")
        skill = ("unskilled", self.unskilled) if level is None else ("Stealth", level)
        applied = modifiers(skill) + self.characteristic_dm(stats, DEX)
        least = TARGET - net(applied)
        return HidingRoll(2, 6, applied, TARGET, {n: n - least for n in range(max(2, least), 13)})

    def alertness(self, stats: Stats) -> int:
        return self.skill_level(versions(stats)[1], "Recon") or 0
