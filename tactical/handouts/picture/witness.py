"""Follows a recording, and lists what one side, or an onlooker who sees all, saw of it."""

from collections.abc import Iterator
from itertools import groupby

from tactical.engine import events
from tactical.engine.mechanics import noticing, triggers, vision
from tactical.engine.model.battle import Battle
from tactical.engine.model.combatant import Combatant, Status
from tactical.grid.cells import NOWHERE, Cell, Cells, each
from tactical.grid.lines import line
from tactical.grid.terrain import Terrain
from tactical.handouts.picture import sights
from tactical.handouts.picture.sights import LabelStyle, Posture, Sight, StrikeKind
from tactical.narration.subtitles import Subtitler

_POSTURES = {
    Status.UNCONSCIOUS: Posture.DOWN,
    Status.DYING: Posture.DOWN,
    Status.DEAD: Posture.DEAD,
    Status.CAPTURED: Posture.CAPTIVE,
}
# Most of a battle's events, which change nothing that is drawn.
_INVISIBLE = (events.DiceUsed, events.Delayed, events.AttackBegan)
# What fire leaves or the GM paints. Where it lay from the start, it is part of the scenery.
_NEW_GROUND = (
    *(Terrain.FLOOR, Terrain.ROUGH, Terrain.LOW_COVER),
    *(Terrain.FOLIAGE, Terrain.WATER, Terrain.WALL),
)


class BattleWitness:
    def __init__(self, battle: Battle, side: int | None) -> None:
        """`battle` is at its start, and is changed as events are followed."""
        self._battle = battle
        self._side = side if battle.setup.fog else None
        self._subtitler = Subtitler(battle, self._side, self._sees)
        self._in_sight: dict[int, sights.UnitSeen] = {}
        self._remembered: dict[int, Cell] = {}
        self._open_in_sight = self._visible = battle.board.grid.everywhere
        self._closed = battle.board.closed
        self._done: set[int] = set()
        self._covering_fire = 0
        self._terrain: dict[Terrain, Cells] = {}

    def opening(self) -> Iterator[Sight]:
        yield from self._changes()

    def follow(self, event: events.Event) -> Iterator[Sight]:
        """Apply an event, and yield as much of it as is seen."""
        if subtitle := self._subtitler.feed(event):
            yield subtitle
        yield from self._action(event)
        event.apply(self._battle)
        if not isinstance(event, _INVISIBLE):
            yield from self._changes()

    def ending(self) -> Iterator[Sight]:
        if self._subtitler.result:
            yield self._subtitler.result
        outcome = self._battle.outcome
        if outcome is None:
            yield sights.EndSeen("Unfinished", None)
        elif outcome.winner is None:
            yield sights.EndSeen("A draw", None)
        else:
            name = self._battle.setup.sides[outcome.winner].name
            yield sights.EndSeen(f"Victory for {name}", outcome.winner)

    def _sees(self, unit: int) -> bool:
        return unit in self._in_sight

    # What an event shows, before it is applied

    def _action(self, event: events.Event) -> Iterator[Sight]:
        units = self._battle.units
        match event:
            case events.RoundBegan(number):
                yield sights.RoundSeen(number)
            case events.Moved(unit, path) if path:
                yield from self._walk(units[unit], path)
            case events.Attacked(unit, target, hit=hit, melee=melee):
                kind = StrikeKind.BLOW if melee else StrikeKind.SHOT
                yield from self._strike(kind, units[unit], units[target], hit)
                if self._sees(target) and not hit:
                    yield sights.LabelSeen(units[target].cell, "miss")
            case events.AbilityUsed(unit, _, target):
                target = unit if target is None else target
                yield from self._strike(StrikeKind.ABILITY, units[unit], units[target], True)
            case events.CellAttacked(unit, slot, aim=aim, landed=landed) if self._sees(unit):
                thrown = units[unit].weapons[slot].weapon.burst
                kind = StrikeKind.THROW if thrown else StrikeKind.SHOT
                start = units[unit].cell
                way = line(self._battle.board.grid, start, landed or aim)
                end = [start, *[cell for cell in way if self._open_in_sight >> cell & 1]][-1]
                yield sights.StrikeSeen(kind, unit, start, end, end == landed)
            case events.Exploded(_, cell, cells, harmful):
                span = max([self._battle.board.grid.apart(cell, each) for each in cells], default=0)
                yield sights.BurstSeen(cell, span**0.5 + 0.5, harmful)
            case events.Wounded(unit, damage=0) if self._sees(unit):
                yield sights.LabelSeen(units[unit].cell, "no harm")
            case events.Wounded(unit, damage=damage) if self._sees(unit):
                yield sights.LabelSeen(units[unit].cell, f"\u2212{damage}", LabelStyle.DAMAGE)
            case events.Healed(unit, health) if self._sees(unit):
                if (healed := sum(health) - sum(units[unit].stats.health)) > 0:
                    yield sights.LabelSeen(units[unit].cell, f"+{healed}", LabelStyle.HEALING)
            case events.LeftMap(unit) if self._sees(unit):
                del self._in_sight[unit]
                yield sights.UnitLost(unit, remembered=False)
            case events.LastSeen(side, unit, cell) if side == self._side:
                yield from self._last_seen(unit, cell)

    def _walk(self, unit: Combatant, path: tuple[Cell, ...]) -> Iterator[Sight]:
        """An enemy shows only for those stretches of its path that are in sight."""
        is_friend, showing = self._side in (None, unit.side), self._cells_showing(unit)

        def is_seen(cell: Cell) -> bool:
            return is_friend or bool(showing >> cell & 1)

        for seen, cells in groupby((unit.cell, *path), is_seen):
            if not seen:
                yield from self._lose(unit.id)
                continue
            first, *rest = cells
            yield from self._show(_appearance(unit)._replace(cell=first))
            if rest:
                load = unit.carrying if unit.carrying in self._in_sight else None
                yield sights.WalkSeen(unit.id, tuple(rest), load)
                self._in_sight[unit.id] = self._in_sight[unit.id]._replace(cell=rest[-1])

    def _strike(
        self, kind: StrikeKind, attacker: Combatant, target: Combatant, hit: bool
    ) -> Iterator[Sight]:
        """It is drawn only as far as it passes through cells in sight."""
        sees_attacker, sees_target = self._sees(attacker.id), self._sees(target.id)
        if not (sees_attacker or sees_target) or NOWHERE in (attacker.cell, target.cell):
            return
        between = line(self._battle.board.grid, attacker.cell, target.cell)
        cells = [cell for cell in between if self._open_in_sight >> cell & 1]
        if sees_attacker:
            cells.insert(0, attacker.cell)
        if sees_target:
            cells.append(target.cell)
        by = attacker.id if sees_attacker else None
        yield sights.StrikeSeen(kind, by, cells[0], cells[-1], hit and sees_target)

    def _last_seen(self, unit: int, cell: Cell) -> Iterator[Sight]:
        """The side learns that an enemy has gone, or glimpses one, as by a muzzle flash."""
        if self._sees(unit) or self._remembered.get(unit) == cell:
            return
        if self._remembered.pop(unit, None):
            yield sights.UnitLost(unit, remembered=False)
        if cell != NOWHERE:
            yield sights.LabelSeen(cell, "?")

    # What has changed, after it is applied

    def _changes(self) -> Iterator[Sight]:
        battle, board = self._battle, self._battle.board
        if self._side is not None:
            self._open_in_sight = seen = vision.field_of_view(battle, self._side)
            visible = seen | board.grid.around(seen) & board.opaque
        else:
            visible = self._visible
        yield from self._terrain_changes()
        for door in each((board.closed ^ self._closed) & visible):
            self._closed ^= 1 << door
            yield sights.DoorSeen(door, bool(self._closed >> door & 1))
        if visible != self._visible:
            self._visible = visible
            yield sights.ViewChanged(visible)
        for unit in battle.units:
            if self._is_in_sight(unit):
                yield from self._show(_appearance(unit))
            else:
                yield from self._lose(unit.id)
        for feature, side in battle.done:
            cell = battle.setup.features[feature].cell
            if feature not in self._done and (side == self._side or visible >> cell & 1):
                self._done.add(feature)
                yield sights.FeatureSeenDone(cell)
        covering_fire = 0
        for trigger in triggers.sprung_by_acting(battle.triggers):
            covering_fire |= trigger.cells & visible
        if covering_fire != self._covering_fire:
            self._covering_fire = covering_fire
            yield sights.CoveringFireSeen(covering_fire)

    def _terrain_changes(self) -> Iterator[Sight]:
        """Every side knows where a burst goes off, and so what it leaves."""
        board = self._battle.board
        start = self._battle.setup.board
        layers = {
            Terrain.RUBBLE: board.terrain[Terrain.RUBBLE],
            **{kind: board.terrain[kind] & ~start.terrain[kind] for kind in _NEW_GROUND},
            Terrain.FIRE: board.fire,
            Terrain.THIN_SMOKE: board.smoke,
            Terrain.SMOKE: board.thick_smoke,
        }
        for terrain, cells in layers.items():
            if cells != self._terrain.get(terrain, 0):
                self._terrain[terrain] = cells
                yield sights.TerrainSeen(terrain, cells)

    def _is_in_sight(self, unit: Combatant) -> bool:
        if unit.cell == NOWHERE:
            return False
        if self._side is None or unit.side == self._side:
            return True
        # A side's knowledge is updated only after a whole move, so its sight is checked too.
        known = self._sees(unit.id) or unit.id in self._battle.sides[self._side].knowledge.seen
        return known and bool(self._cells_showing(unit) >> unit.cell & 1)

    def _cells_showing(self, unit: Combatant) -> Cells:
        if self._side is None:
            return self._open_in_sight
        return noticing.cells_showing(self._battle, self._side, unit, self._open_in_sight)

    def _show(self, appearance: sights.UnitSeen) -> Iterator[Sight]:
        if self._in_sight.get(appearance.unit) != appearance:
            self._in_sight[appearance.unit] = appearance
            self._remembered.pop(appearance.unit, None)
            yield appearance

    def _lose(self, unit: int) -> Iterator[Sight]:
        if last := self._in_sight.pop(unit, None):
            self._remembered[unit] = last.cell
            yield sights.UnitLost(unit, remembered=self._side is not None)


def _appearance(unit: Combatant) -> sights.UnitSeen:
    upright = Posture.TAKING_COVER if unit.taking_cover else Posture.STANDING
    left = sum(max(0, points) for points in unit.stats.health)
    health = min(1.0, left / max(1, sum(unit.stats.full)))
    posture, carried = _POSTURES.get(unit.status, upright), unit.carrier is not None
    return sights.UnitSeen(unit.id, unit.name, unit.side, unit.cell, health, posture, carried)
