"""What one combatant's attacks are worth against another, from each kind of spot."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from tactical.ai.belief import spots
from tactical.ai.belief.kits import Kit, ReadyAttack
from tactical.ai.belief.spots import Ranges
from tactical.engine.mechanics import aiming
from tactical.engine.mechanics.ruleset import Ruleset
from tactical.engine.mechanics.shots import Shelter, Shot, Situation
from tactical.engine.model.setup import Light
from tactical.engine.model.sheet import Stats, Weapon


class Volley(NamedTuple):
    """An attack with every pull of it that has any chance."""

    option: ReadyAttack
    shots: tuple[Shot, ...]
    worth: float


class _Attacker(NamedTuple):
    """What all of a kit's attacks have in common."""

    rules: Ruleset
    stats: Stats
    light: Light
    ranges: Ranges
    engaged: bool


class _Row(NamedTuple):
    """One attack's worth from each spot, and the first volley that is worth most."""

    worths: tuple[float, ...]
    best: Volley | None


class Matchup:
    """A kit against one target: tables of the best attack's worth, indexed by spot."""

    __slots__ = ("after_move", "at_range", "blow", "direct", "most", "worths")

    def __init__(self, worths: list[float], may_step_back: bool) -> None:
        self.worths = worths
        self.direct = direct = np.array(worths)
        self.blow = worths[spots.CONTACT]
        self.at_range = max(worths[spots.ranged(0) :])
        self.most = max(self.blow, self.at_range)
        # One who may move can also keep to a longer range, if that suits its weapon.
        moved = direct.copy()
        by_step = moved[spots.ranged(0) :].reshape(-1, spots.SHELTERS)[::-1]
        np.maximum.accumulate(by_step, out=by_step)
        if may_step_back:
            moved[spots.CONTACT] = self.most
        #: For an attacker who may move first, and so charge.
        self.after_move = np.concatenate([moved, np.maximum(moved, self.blow)])


def matchup(kit: Kit, target: Stats, taking_cover: bool = False) -> Matchup:
    return kit.rules.cached(_matchup)(kit, target, taking_cover)


def volleys(kit: Kit, target: Stats, taking_cover: bool, spot: int) -> tuple[Volley, ...]:
    """Every attack from a spot that has any chance, covering fire included, with exact worths."""
    return kit.rules.cached(_volleys)(kit, target, taking_cover, spot)


def exact_volleys(kit: Kit, target: Stats, spot: int, details: Hashable) -> tuple[Volley, ...]:
    """Like `volleys`, with the ruleset's own details of one attacker and target."""
    return kit.rules.cached(_volleys)(kit, target, False, spot, details)


def _matchup(kit: Kit, target: Stats, taking_cover: bool) -> Matchup:
    """Wounds scale the whole table as they do the best attack, which saves working it out again."""
    rules = kit.rules
    unhurt = aiming.as_target(rules, target)
    table, best = rules.cached(_table)(kit.main, unhurt, taking_cover)
    if best and target != unhurt:
        scale = rules.attacks.odds(best.shots, target).worth / best.worth
        table = [min(1.0, worth * scale) for worth in table]
    return Matchup(table, rules.attacks.may_shoot(True, False))


def _table(kit: Kit, target: Stats, taking_cover: bool) -> tuple[list[float], Volley | None]:
    """The worth of the best attack from each spot, and the best of them all."""
    row_of, attacker = kit.rules.cached(_row), _attacker_of(kit)
    rows = [row_of(attacker, o, target, taking_cover) for o in kit.options if not o.mode.covering]
    if not rows:
        return [0.0] * spots.count(kit.reach.ranges), None
    worths = [max(column) for column in zip(*[row.worths for row in rows], strict=True)]
    most = max(worths)
    spot = worths.index(most)
    return worths, next(row.best for row in rows if row.worths[spot] == most)


def _attacker_of(kit: Kit) -> _Attacker:
    return _Attacker(kit.rules, kit.stats, kit.light, kit.reach.ranges, kit.engaged)


def _row(attacker: _Attacker, option: ReadyAttack, target: Stats, taking_cover: bool) -> _Row:
    """Kits that differ by a weapon, or by what their ammunition allows, share their other rows."""
    rules, worths, best = attacker.rules, [], None
    found: dict[Situation | None, float] = {None: 0.0}
    for situation in _situations_of(attacker, option, taking_cover):
        if situation and situation not in found:
            shots = _shots(attacker, option, target, situation)
            found[situation] = worth = rules.attacks.odds(shots, target).worth if shots else 0.0
            if worth > (best.worth if best else 0):
                best = Volley(option, shots, worth)
        worths.append(found[situation])
    return _Row(tuple(worths), best)


def _volleys(
    kit: Kit, target: Stats, taking_cover: bool, spot: int, details: Hashable = None
) -> tuple[Volley, ...]:
    rules, attacker, found = kit.rules, _attacker_of(kit), []
    unhurt = aiming.as_target(rules, target)
    for option in kit.options:
        if situation := _situations_of(attacker, option, taking_cover)[spot]:
            situation = situation._replace(details=details) if details is not None else situation
            shots = _shots(attacker, option, unhurt, situation)
            if shots and (worth := rules.attacks.odds(shots, target).worth):
                found.append(Volley(option, shots, worth))
    return tuple(found)


def _shots(
    attacker: _Attacker, option: ReadyAttack, target: Stats, situation: Situation
) -> tuple[Shot, ...]:
    """The pulls that have any chance."""
    (_, weapon, mode, pulls), shots = option, []
    for pull in range(pulls):
        shot = attacker.rules.attacks.shot(attacker.stats, target, weapon, mode, situation, pull, 0)
        if not (isinstance(shot, Shot) and shot.hit):
            break
        shots.append(shot)
    return tuple(shots)


def _situations_of(
    attacker: _Attacker, option: ReadyAttack, taking_cover: bool
) -> list[Situation | None]:
    """The situation of an attack from each spot, or None where it cannot be made."""
    rules, stats, light, ranges, engaged = attacker
    is_shot = not (option.mode.melee or option.mode.while_engaged)
    battlefield = light, stats.sheet.night_sight, ranges
    return rules.cached(_situations)(
        rules, battlefield, engaged, option.weapon, is_shot, taking_cover
    )


def _situations(
    rules: Ruleset,
    battlefield: tuple[Light, float, Ranges],
    engaged: bool,
    weapon: Weapon,
    is_shot: bool,
    taking_cover: bool,
) -> list[Situation | None]:
    light, night_sight, ranges = battlefield
    found: list[Situation | None] = [None] * spots.count(ranges)
    for spot in range(spots.CONTACT, spots.ranged(len(ranges))):
        in_contact = spot == spots.CONTACT
        metres = 0 if in_contact else ranges[spots.step_of(spot)]
        is_forbidden = is_shot and not rules.attacks.may_shoot(engaged, in_contact)
        if metres <= weapon.bands[-1].metres and not is_forbidden:
            band = sum([band.metres < metres for band in weapon.bands])
            shelter = Shelter.OPEN if in_contact else spots.shelter_of(spot)
            seen_by = Light.DAY if night_sight >= max(metres, 1) else light
            found[spot] = Situation(band, shelter, taking_cover, seen_by)
    return found
