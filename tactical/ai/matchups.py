"""What one combatant's attacks are worth against another, asked of the ruleset and remembered."""

from __future__ import annotations

from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from attrs import frozen

from tactical.ai.kits import Kit, Option
from tactical.engine import aiming
from tactical.engine.ruleset import CONTACT, Light, Ruleset, Shelter, Shot, Situation
from tactical.engine.sheet import Figure

# Spare pulls and bullets may find a second target, and ammunition is not quite free.
SPARE_SHOT = 0.04
ROUND_SPENT = 0.002
MISSED_FOR = 3  # blows, after a weapon is thrown away


class Spot(NamedTuple):
    """A kind of place to be attacked in: how far off, and how sheltered."""

    step: int  # an index into the attacker's `ranges`
    shelter: Shelter = Shelter.OPEN


@frozen(eq=False)
class Exposure:
    """A spot, with what an enemy could make of it by moving first. Equal ones are one object."""

    spot: Spot | None  # None when out of its sight
    flanked: Spot | None  # what the spot becomes if it gets a clear line...
    likely: float  # ...and how likely that is
    charged: bool  # within a half move of contact


@frozen
class Best:
    worth: float
    weapon: int = 0
    mode: str = ""


NOTHING = Best(0.0)
IN_CONTACT = Spot(CONTACT)

# Shared, because each copy in a cache is one more for the collector to walk.
spot_at, _situation = cache(Spot), cache(Situation)


class Matchup(dict[Spot, Best]):
    """A kit against one target: the best attack for each kind of spot, worked out on demand."""

    # It is a key of other caches, and what it has worked out so far does not change which it is.
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, kit: Kit, target: Figure, taking_cover: bool, light: Light) -> None:
        self.kit, self.target, self.taking_cover, self.light = kit, target, taking_cover, light
        self.ranges = kit.ranges

    def __missing__(self, spot: Spot) -> Best:
        best = NOTHING
        for option in self.kit.options:
            worth = self.worth(option, spot)
            if worth:
                spare = option.pulls + (option.mode.bullets > 1) / 2 - 1
                worth *= 1 + SPARE_SHOT * spare - ROUND_SPENT * option.pulls * option.mode.rounds
                if option.mode.thrown:
                    worth -= MISSED_FOR * self._reliance(option.slot)
                if worth > best.worth:
                    best = Best(worth, option.slot, option.mode.name)
        self[spot] = best
        return best

    def _reliance(self, slot: int) -> float:
        """How much less its best blow would be worth without one weapon."""
        blows = [(self.worth(o, IN_CONTACT), o.slot) for o in self.kit.options if o.mode.melee]
        return max(blows)[0] - max([worth for worth, other in blows if other != slot], default=0)

    @cached_property
    def blow(self) -> Best:
        """The best attack in contact."""
        return self[IN_CONTACT]

    @cached_property
    def most(self) -> float:
        """The worth of the best attack from the best place: 0 if the target cannot be hurt."""
        return max(self.blow.worth, self.at_range)

    @property
    def at_range(self) -> float:
        """The worth of the best attack out of contact."""
        steps = range(1, min(3, len(self.ranges)))
        return max([self[spot_at(step)].worth for step in steps], default=0)

    def threat(self, exposure: Exposure) -> float:
        """The worth of the best attack on a place, for an attacker who may move first."""
        spot, flanked = exposure.spot, exposure.flanked
        threat = self[spot].worth if spot else 0
        if flanked:
            threat += exposure.likely * max(0, self[flanked].worth - threat)
        return min(1, max(threat, self.blow.worth) if exposure.charged else threat)

    @cached_property
    def covering(self) -> list[tuple[float, int]]:
        """At each range and beyond the last, the worth of covering fire and the weapon for it."""
        options, none = self.kit.covering, (0.0, 0)
        spots = map(spot_at, range(len(self.ranges)))
        worths = [[(self.worth(option, spot), option.slot) for option in options] for spot in spots]
        return [max(each, default=none) for each in worths] + [none]

    def worth(self, option: Option, spot: Spot) -> float:
        kit = self.kit
        guard = kit.rules.defending(self.target)
        shots = _shots(kit, option, spot, guard, self.taking_cover, self.light)
        return kit.rules.odds(shots, self.target).worth if shots else 0


@lru_cache(4096)
def _shots(
    kit: Kit, option: Option, spot: Spot, target: Figure, taking_cover: bool, light: Light
) -> tuple[Shot, ...]:
    """The pulls that have any chance."""
    _, weapon, mode, pulls = option
    metres = kit.ranges[spot.step]
    if metres > weapon.bands[-1].metres:
        return ()
    if not (
        mode.melee or mode.while_engaged or kit.rules.may_shoot(kit.engaged, spot.step == CONTACT)
    ):
        return ()
    band = sum([band.metres < metres for band in weapon.bands])
    light = Light.DAY if kit.figure.sheet.night_sight >= max(metres, 1) else light
    situation, shots = _situation(band, spot.shelter, taking_cover, light), []
    for pull in range(pulls):
        shot = aiming.shot(kit.rules, kit.figure, target, weapon, mode, situation, pull, 0)
        if not (isinstance(shot, Shot) and shot.hit):
            break
        shots.append(shot)
    return tuple(shots)


@lru_cache(2048)
def matchup(kit: Kit, target: Figure, taking_cover: bool, light: Light) -> Matchup:
    return Matchup(kit, target, taking_cover, light)


@lru_cache(2048)
def shot_worth(rules: Ruleset, shot: Shot, target: Figure) -> float:
    return rules.odds([shot], target).worth
