"""To-hit tables by range band, from the shots that the engine would roll."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tactical.engine.mechanics import aiming
from tactical.engine.mechanics.burst_rules import Placing
from tactical.engine.mechanics.cell_attacks import THROW
from tactical.engine.mechanics.ruleset import rules_of
from tactical.engine.mechanics.shots import CONTACT, Mode, Shelter, Shot, Situation
from tactical.engine.mechanics.vision import SIGHT_IN_THE_DARK
from tactical.engine.model.battle import Battle, starting_state
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Check, net
from tactical.engine.model.setup import Light, Setup, Unit
from tactical.engine.model.sheet import RangeBand, Weapon
from tactical.grid.cells import NOWHERE
from tactical.handouts.stat_blocks import joined_names, kinds
from tactical.handouts.table import ChanceCell, HandoutTable
from tactical.rules import LOADERS
from tactical.rules.common.loader import HouseRules
from tactical.util.errors import Refusal
from tactical.util.reading import ErrorReport
from tactical.util.text import percent

MOST_KINDS = 24  # shared out between the sides
MOST_ROWS = 16  # for one attacker

_KEY = (
    "Each cell has the sum of the modifiers and the exact chance to hit, then in brackets the "
    "chance against a target with cover. It is for the first attack of an action, by and on the "
    "unhurt, in this scenario's light."
)


def key(setup: Setup) -> str:
    if setup.light is not Light.DARK:
        return _KEY
    limit = setup.rules.display.distance(SIGHT_IN_THE_DARK)
    return f"{_KEY} Without night optics, sight ends at {limit}."


class _RowOdds(NamedTuple):
    """All that a row says besides its weapon, modes and targets."""

    roll: str
    damage: str
    later: str  # the action's further attacks
    chances: tuple[tuple[str, ChanceCell], ...]  # by band


def tables(battle: Battle) -> list[HandoutTable]:
    """A table for each kind of attacker, up to MOST_KINDS."""
    sides = [kinds(battle, side) for side in range(len(battle.sides))]
    share = MOST_KINDS // len(sides)
    listed = [kind for side in sides for kind in side[:share]]
    found = [
        _table(battle, kind, [other for other in listed if other[0].side != kind[0].side])
        for kind in listed
    ]
    if left_out := sum(len(kind) for side in sides for kind in side[share:]):
        note = f"Only each side's first {share} kinds attack or are attacked here."
        found.append(HandoutTable("", (), (), note=f"{note} That leaves out {left_out}."))
    return found


def against_anyone(battle: Battle, side: int) -> list[HandoutTable]:
    """One side's tables against an ordinary person, so that they say nothing of its enemies."""
    rules = battle.setup.rules
    report = ErrorReport(rules.name)
    loader = LOADERS[rules.name](HouseRules(), report)
    _, sheet = loader.read_unit({**loader.ordinary, "name": "Anyone", "at": [0, 0]}, report)
    target = starting_state(0, Unit(name="any", side=side, cell=NOWHERE, sheet=sheet))
    return [_table(battle, kind, [[target]]) for kind in kinds(battle, side)[:MOST_KINDS]]


def _table(battle: Battle, kind: list[Combatant], foes: list[list[Combatant]]) -> HandoutTable:
    rows, note = list(islice(_rows(battle, kind[0], foes, None), MOST_ROWS + 1)), ""
    if len(rows) > MOST_ROWS:
        rows = list(islice(_rows(battle, kind[0], foes, 1), MOST_ROWS + 1))
        note = "To save room, only each weapon's plainest mode is given"
        note += ", and not against everyone." if len(rows) > MOST_ROWS else "."
    rows = rows[:MOST_ROWS]
    reaches: dict[str, set[float]] = {}
    for weapon, *_ in sorted(rows, key=lambda row: -len(row[0].bands)):
        # Where contact counts as the next band, the two share a name and a column.
        for name, metres in dict(_bands(battle, weapon)).items():
            reaches.setdefault(name, set()).add(metres)
    used = {band for *_, line in rows for band, _ in line.chances}
    bands = sorted([band for band in reaches if band in used], key=lambda b: any(reaches[b]))
    distance, cells, last = battle.setup.rules.display.distance, [], ""
    rolls = list(dict.fromkeys(line.roll for *_, line in rows))
    varied = any(len(reaches[band]) > 1 for band in bands)
    for weapon, modes, targets, line in rows:
        name = weapon.name
        if varied and weapon.bands[1:]:
            name += f" ({' / '.join(distance(band.metres) for band in weapon.bands[1:])})"
        chances = [dict(line.chances).get(band, "") for band in bands]
        head = ["" if name == last else name, modes + line.later, targets, line.damage]
        if len(rolls) > 1:
            head.append(line.roll)
        cells.append((*head, *chances))
        last = name
    columns = ["Weapon", "Mode", "Target", "Damage"]
    if len(rolls) > 1:
        columns.append("Roll")
    for band in bands:
        heading, reach = band.capitalize(), max(reaches[band])
        columns.append(f"{heading} {distance(reach)}" if reach and not varied else heading)
    title = f"{joined_names(kind)} ({battle.setup.sides[kind[0].side].name})"
    if not rows:
        return HandoutTable(title, (), (), note="No attack is open.")
    if len(rolls) == 1:
        title += f": {rolls[0]}"
    return HandoutTable(title, columns, cells, range(len(columns) - len(bands), len(columns)), note)


def _rows(
    battle: Battle, attacker: Combatant, foes: list[list[Combatant]], most_modes: int | None
) -> Iterator[tuple[Weapon, str, str, _RowOdds]]:
    """Targets, and then modes, that have the same odds share a row."""
    for index, carried in enumerate(attacker.weapons):
        if carried.weapon.burst and (throw := _throw(battle, attacker, carried.weapon)):
            yield carried.weapon, THROW.name, "a cell", throw
        modes = aiming.modes_of(rules_of(battle.setup), attacker, index).values()
        usable = [m for m in modes if m.unannounced or not (m.closed or m.covering or m.improvised)]
        rows: dict[tuple[str, _RowOdds], list[str]] = {}
        for mode in usable[:most_modes]:
            targets: dict[_RowOdds, list[Combatant]] = {}
            for kind in foes:
                if line := _line(battle, attacker, kind[0], carried.weapon, mode):
                    targets.setdefault(line, []).extend(kind)
            for line, units in targets.items():
                whom = "any" if len(units) == sum(map(len, foes)) > 1 else joined_names(units)
                rows.setdefault((whom, line), []).append(mode.label)
        for (whom, line), labels in rows.items():
            yield carried.weapon, ", ".join(labels), whom, line


def _throw(battle: Battle, attacker: Combatant, weapon: Weapon) -> _RowOdds | None:
    """The chance to be on target as each band begins, and at the last one's end if that differs."""
    rules, bands = rules_of(battle.setup), _bands(battle, weapon)

    def aim(band: int, metres: float) -> Check | Refusal:
        sees_well = bands[band].metres <= attacker.stats.sheet.night_sight
        light = Light.DAY if sees_well else battle.setup.light
        return rules.bursts.aim(attacker.stats, weapon, Placing(band, light, metres, False))

    chances, last = [], len(bands) - 1
    for band in range(1, len(bands)):
        check = aim(band, bands[band - 1].metres)
        if isinstance(check, Refusal):
            return None
        cell = ChanceCell(f"{net(check.modifiers):+}", percent(check.chance), "")
        chances.append((bands[band].name, cell))
    longest, later = aim(last, bands[last].metres), ""
    if not (chances and weapon.burst) or isinstance(longest, Refusal):
        return None
    if longest != check:
        reach = rules.display.distance(bands[last].metres)
        later = f" (falling to {percent(longest.chance)} at {reach})"
    dice = " / ".join(map(str, weapon.burst.dice)) or "none"
    return _RowOdds(
        str(check), f"{dice} stun" if weapon.burst.stuns else dice, later, tuple(chances)
    )


def _bands(battle: Battle, weapon: Weapon) -> Sequence[RangeBand]:
    """The weapon's bands that begin within the map's diagonal."""
    grid = battle.board.grid
    across = grid.metres(grid.cell(0, 0), grid.cell(grid.width - 1, grid.height - 1))
    return weapon.bands[: 1 + sum(band.metres < across for band in weapon.bands)]


def _line(
    battle: Battle, attacker: Combatant, target: Combatant, weapon: Weapon, mode: Mode
) -> _RowOdds | None:
    rules, night_sight = rules_of(battle.setup), attacker.stats.sheet.night_sight

    def shot(situation: Situation, pull: int = 0) -> Shot | Refusal:
        return aiming.shot(rules, attacker.stats, target.stats, weapon, mode, situation, pull, 0)

    chances, pulls = [], []
    for band, (name, metres) in enumerate(_bands(battle, weapon)):
        if not (
            mode.melee or mode.while_engaged or rules.attacks.may_shoot(False, band == CONTACT)
        ):
            continue
        light = Light.DAY if night_sight and metres <= night_sight else battle.setup.light
        situation = Situation(band, light=light)
        first = shot(situation)
        covered = first if band == CONTACT else shot(situation._replace(shelter=Shelter.COVER))
        if isinstance(first, Shot) and isinstance(covered, Shot):
            sheltered = "" if covered.hit == first.hit else percent(covered.hit)
            chances.append(
                (name, ChanceCell(f"{net(first.modifiers):+}", percent(first.hit), sheltered))
            )
            each = [shot(situation, pull) for pull in range(mode.pulls)]
            pulls.append([pull for pull in each if isinstance(pull, Shot)])
    if not chances:
        return None
    first, *others = pulls[0]
    penalties = [net(pull.modifiers) - net(first.modifiers) for pull in others]
    later = f" x{len(others) + 1}" if others else ""
    if any(penalties):
        later += f" (then {', '.join(f'{penalty:+}' for penalty in penalties)})"
    roll = "; ".join(dict.fromkeys(band[0].needs for band in pulls))
    damage = " / ".join(dict.fromkeys(pull.damage for band in pulls for pull in band))
    return _RowOdds(roll, damage, later, tuple(chances))
