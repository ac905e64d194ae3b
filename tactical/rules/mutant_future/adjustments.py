"""Making a Mutant Future combatant stronger or weaker."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tactical.rules.common import adjustments
from tactical.rules.common.adjustments import Adjustment
from tactical.rules.common.tables import Source, later_rows
from tactical.rules.mutant_future import charts
from tactical.rules.mutant_future.creatures import HitDice
from tactical.rules.mutant_future.sheet import Kind
from tactical.rules.mutant_future.table_rows import WeaponEntry
from tactical.util.names import fold
from tactical.util.reading import ErrorReport, Table

if TYPE_CHECKING:
    from tactical.rules.mutant_future.loader import MutantLoader, MutantUnit

HIGHEST_LEVEL = 20  # that an adjustment gives


def of(loader: MutantLoader, table: Table, direction: int) -> Iterator[Adjustment]:
    unit, sheet = loader.read_unit(table, ErrorReport(""))
    yield from _level(unit, table, direction)
    if unit.hp and not unit.mook and (hp := unit.hp + direction * max(1, unit.hp // 4)):
        yield adjustments.number("hit points", table, unit.hp, hp, "hp", "hit_points")
    if unit.ac is None and (sheet.armour or sheet.kind is not Kind.CREATURE):
        usual = {
            name: -loader.armour[name].ac
            for name in loader.armour
            if loader.armour[name].source is not Source.SCENARIO
            and _may_offer("armour", name, sheet.armour)
        }
        now = -loader.armour[sheet.armour or "None"].ac
        yield from adjustments.armour(table, sheet.armour, usual, now, direction)
    held = sheet.weapons[0]
    if not held.innate and (own := loader.entries[held.name]).source is not Source.SCENARIO:
        similar = {
            name: _rank(entry)
            for name in loader.entries
            for entry in [loader.entries[name]]
            if entry.source is not Source.SCENARIO and _kind(entry) == _kind(own)
            if not (entry.radius or own.radius) and _may_offer("weapons", name, held.name)
        }
        armed = adjustments.changed(table, weapons=unit.weapons)  # they may be the bestiary's
        for name in adjustments.next_in_rank(similar, _rank(own), direction)[:2]:
            yield Adjustment("weapon", held.name, name, adjustments.with_weapon(armed, name))


def _may_offer(key: str, name: str, now: str) -> bool:
    """The rarer ancient gear is only for someone who has some already."""
    rare = later_rows(__name__, key)
    return name not in rare or now in rare


def _level(unit: MutantUnit, table: Table, direction: int) -> Iterator[Adjustment]:
    """A hit die, or as many levels as it takes to change the attack roll."""
    if unit.hit_dice:
        now = HitDice.parse(unit.hit_dice)
        if (then := now._replace(number=now.number + direction)).number:
            changed = {
                key: value for key, value in table.items() if fold(key) not in ("hitdice", "hd")
            }
            if now.bonus:
                yield Adjustment("hit dice", str(now), str(then), changed | {"hit_dice": str(then)})
            else:
                yield adjustments.number(
                    "hit dice", table, now.number, then.number, "hit_dice", "hd"
                )
        return
    for level in range(
        unit.level + direction, HIGHEST_LEVEL + 1 if direction > 0 else -1, direction
    ):
        if charts.thac0(level, 0) != charts.thac0(unit.level, 0):
            yield adjustments.number("level", table, unit.level, level, "level")
            return


def _kind(entry: WeaponEntry) -> tuple[bool, ...]:
    """What a swap must keep, so that no slinger is handed a laser."""
    missile = bool(entry.range) and not entry.thrown
    return missile, entry.ancient, entry.innate, entry.bulky, entry.damage.number > 2


def _rank(entry: WeaponEntry) -> float:
    return entry.damage.mean * entry.attacks
