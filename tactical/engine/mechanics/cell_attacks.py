"""An attack on a cell, with an area weapon or at something breakable, and its exact odds."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import fsum
from typing import NamedTuple

from tactical.engine.mechanics import aiming, blasts, vision
from tactical.engine.mechanics.aiming import AttackOdds
from tactical.engine.mechanics.blasts import Blast
from tactical.engine.mechanics.burst_rules import BurstOdds, Exposure, Placing
from tactical.engine.mechanics.ruleset import Ruleset
from tactical.engine.mechanics.shots import Mode, Odds, Shot, Situation
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.rolls import Check, net
from tactical.engine.model.setup import Light
from tactical.engine.model.sheet import Stats, Weapon
from tactical.grid.board import Board
from tactical.grid.cells import Cell, Cells
from tactical.util.dice import DicePool, totals
from tactical.util.errors import Refusal

THROW = Mode("throw", rounds=1)  # of every area weapon
BOUNCE = 2  # the cells that a grenade can be made to roll on, as round a corner
HEAVY = DicePool(5)  # the least damage, by its mean, with which a shot wrecks sturdy terrain
UNHARMED = BurstOdds(Fraction(0), Fraction(0), Fraction(0), 0.0)


class CellShot(NamedTuple):
    """A throw or a shot, worked out once for the preview, the roll and the computer."""

    weapon: Weapon
    cell: Cell
    band: str
    metres: float
    check: Check


class Landings(NamedTuple):
    """Where a shot can end, each with its number of ways. A bullet's misses are left out."""

    ways: dict[Cell, int]
    out_of: int


def mode_for(rules: Ruleset, unit: Combatant, slot: int) -> Mode | None:
    """The mode in which a weapon attacks a cell, if it can."""
    weapon = unit.weapons[slot].weapon
    if weapon.burst:
        return THROW
    mode = next(iter(aiming.modes_of(rules, unit, slot).values()))
    is_gun = weapon.wounds and not (mode.melee or mode.while_engaged or weapon.innate)
    return mode if is_gun else None


def targets(view: View, attacker: Combatant, weapon: Weapon) -> Cells:
    """Every cell that a weapon can be aimed at."""
    board, grid, burst = view.board, view.grid, weapon.burst
    in_range = grid.disc(attacker.cell, grid.span(weapon.bands[-1].metres))
    if burst is None:
        seen = blasts.with_doors_beside(board, vision.sight(board, view.setup.light, attacker))
        is_heavy = _is_heavy(view.rules, attacker.stats, weapon)
        kinds = blasts.FRAIL + blasts.STURDY if is_heavy else blasts.FRAIL
        return blasts.breakable(board, kinds) & seen & in_range & ~(1 << attacker.cell)
    cells = board.line_of_fire(attacker.cell)
    for _ in range(BOUNCE if burst.thrown else 0):
        straight, diagonal = board.spread(cells)
        cells |= (straight | diagonal) & ~board.opaque
    return cells & in_range


def shot_at(view: View, attacker: Combatant, weapon: Weapon, cell: Cell) -> CellShot | Refusal:
    board, rules, light = view.board, view.rules, view.setup.light
    if not 0 < cell < view.grid.size:
        return Refusal("That is off the map.")
    band = aiming.band(board, weapon, attacker.cell, cell)
    if band is None:
        reach = rules.display.distance(weapon.bands[-1].metres)
        return Refusal(f"Out of range: it reaches {reach}.")
    if not targets(view, attacker, weapon) >> cell & 1:
        return Refusal(_why_no_target(board, weapon, cell))
    metres, band = view.grid.metres(attacker.cell, cell), max(1, band)
    unseen = bool(weapon.burst) and not vision.sight(board, light, attacker) >> cell & 1
    if unseen or metres <= attacker.stats.sheet.night_sight:
        light = Light.DAY  # an unseen cell has its own penalty, in place of the light's
    placing = Placing(band, light, metres, unseen)
    check = rules.cached(rules.bursts.aim)(
        aiming.as_attacker(rules, attacker.stats), weapon, placing
    )
    if isinstance(check, Refusal):
        return check
    return CellShot(weapon, cell, weapon.bands[band].name, metres, check)


def landings(rules: Ruleset, board: Board, shot: CellShot) -> Landings:
    check, faces = shot.check, range(1, len(blasts.DIRECTIONS) + 1)
    ways: Counter[Cell] = Counter()
    misses: Counter[float] = Counter()
    for total, rolls in totals(check.number, check.sides).items():
        short_by = check.needs - total - net(check.modifiers)
        if short_by <= 0:
            ways[shot.cell] += rolls * len(faces)
        elif shot.weapon.burst:
            misses[rules.bursts.scatter(short_by, shot.metres)] += rolls
    scattered = board.cached(blasts.scattered)
    for metres, rolls in misses.items():
        for face in faces:
            ways[scattered(board, shot.cell, face, metres)] += rolls
    return Landings(ways, check.sides**check.number * len(faces))


def set_off(board: Board, weapon: Weapon, landed: Cell) -> tuple[Blast, ...]:
    """All that goes off when a weapon's grenade, shell or bullet comes to a cell."""
    if weapon.burst:
        return blasts.chain(board, weapon.name, landed, weapon.burst)
    return blasts.chain(board, "", landed, blasts.BARREL) if board.barrels >> landed & 1 else ()


def risks(view: View, shot: CellShot, units: list[Combatant]) -> list[BurstOdds]:
    """What each of them risks at once, wherever the shot lands and whatever it sets off."""
    board, rules = view.board, view.rules
    ways, out_of = landings(rules, board, shot)
    outcomes = [(set_off(board, shot.weapon, cell), rolls) for cell, rolls in ways.items()]
    found = []
    for unit in units:
        exposures: Counter[Exposure] = Counter()
        for chain, rolls in outcomes:
            if exposure := blasts.exposure(board, chain, unit.cell):
                exposures[exposure] += rolls
        parts = [(odds(rules, unit, e), Fraction(n, out_of)) for e, n in exposures.items()]
        hurt, down, dead = (
            sum([Fraction(one[index]) * chance for one, chance in parts], Fraction(0))
            for index in range(3)
        )
        worth = fsum([one.worth * float(chance) for one, chance in parts])
        found.append(BurstOdds(hurt, down, dead, worth))
    return found


def throws_at(view: View, attacker: Combatant, target: Combatant) -> Iterator[AttackOdds]:
    """Each area weapon that could be aimed at a target's cell, with its odds on that target."""
    for slot, (weapon, *_) in enumerate(attacker.weapons):
        if not weapon.burst or aiming.mode_refusal(view, attacker, slot, THROW, False):
            continue
        shot = shot_at(view, attacker, weapon, target.cell)
        if isinstance(shot, CellShot):
            check, dice = shot.check, "/".join(map(str, weapon.burst.dice)) or "none"
            damage = f"{dice} stun" if weapon.burst.stuns else dice
            made = Shot(weapon, THROW, check.modifiers, str(check), damage, check.chance)
            (risk,) = risks(view, shot, [target])
            yield AttackOdds(slot, THROW, shot.band, (made,), Odds(*risk[1:]))


def chance_in_area(view: View, shot: CellShot, cell: Cell) -> Fraction:
    """The chance that anything which the shot sets off reaches a cell."""
    ways, out_of = landings(view.rules, view.board, shot)
    reaching = [
        rolls
        for landed, rolls in ways.items()
        if any(blast.area >> cell & 1 for blast in set_off(view.board, shot.weapon, landed))
    ]
    return Fraction(sum(reaching), out_of)


def affects(unit: Combatant, exposure: Exposure) -> bool:
    """Damage reaches all who live. A stun works only on those in the fight, and on no machine."""
    if exposure.stuns:
        return unit.active and not unit.stats.sheet.is_machine
    return unit.status is not Status.DEAD


def odds(rules: Ruleset, unit: Combatant, exposure: Exposure) -> BurstOdds:
    """Those who have already fallen cannot drop, and any damage kills the dying."""
    if not affects(unit, exposure):
        return UNHARMED
    found = rules.cached(_odds)(rules, unit.stats, exposure)
    if unit.status in (Status.DYING, Status.UNCONSCIOUS):
        dead = found.hurt if unit.status is Status.DYING else found.dead
        return BurstOdds(found.hurt, Fraction(0), dead, float(found.hurt) / 2)
    return found


def _odds(rules: Ruleset, stats: Stats, exposure: Exposure) -> BurstOdds:
    if not exposure.stuns:
        return rules.bursts.damage_odds(stats, exposure)
    chance = rules.bursts.stun_chance(stats, exposure)
    return BurstOdds(Fraction(0), chance, Fraction(0), float(chance))


def _is_heavy(rules: Ruleset, stats: Stats, weapon: Weapon) -> bool:
    attacker = aiming.as_attacker(rules, stats)
    mode = next(iter(aiming.modes(rules, attacker, weapon).values()))
    shot = aiming.shot(rules, attacker, attacker, weapon, mode, Situation(1), 0, 0)
    return isinstance(shot, Shot) and shot.pool is not None and shot.pool.mean >= HEAVY.mean


def _why_no_target(board: Board, weapon: Weapon, cell: Cell) -> str:
    if weapon.burst:
        return "Aim at an open cell." if board.opaque >> cell & 1 else "A wall is in the way."
    if board.locked >> cell & 1:
        return "A locked door is too strong."
    if not blasts.breakable(board, blasts.FRAIL + blasts.STURDY) >> cell & 1:
        return "Nothing there can be wrecked."
    if blasts.breakable(board, blasts.STURDY) >> cell & 1:
        return f"It must be in sight, and takes a weapon of {HEAVY} or more."
    return "That cell is not in sight."
