"""What holds at every moment of a battle, and players to put it to the proof."""

from tactical.ai import Choice, choose
from tactical.engine import commands
from tactical.engine.mechanics import ability_use, noticing, vision
from tactical.engine.mechanics.abilities import Cost
from tactical.engine.model.combatant import Status

# Left to even odds, battles would end by walking off before anyone was hurt.
WEIGHTS = {"Surrender": 0.03, "Leave": 0.1, "Attack": 4, "Spray": 9, "Stabilise": 4, "Drag": 3}
WEIGHTS |= {"PickUp": 3, "AidTask": 9, "AttackCell": 2, "UseAbility": 3}
WEIGHTS |= {"Hide": 3, "Wield": 0.3, "Delay": 0.3, "Free": 0.3}


def any_legal(view, rng):
    """Asking whether a command is legal works out its odds, so it asks of as few as it can."""
    kinds = {}
    for command in commands.candidates(view):
        kinds.setdefault(_kind(view, command), []).append(command)
    while True:
        (kind,) = rng.choices(list(kinds), [WEIGHTS.get(kind, 1) for kind in kinds])
        tried = kinds.pop(kind)
        for command in rng.sample(tried, len(tried)):
            if not command.refusal(view):
                return Choice(command)


def _kind(view, command):
    if isinstance(command, commands.UseAbility):
        ability = ability_use.usable(view.rules, view.actor.stats)[command.name]
        if ability.cost is Cost.FREE:
            return "Free"
    return type(command).__name__


def the_computer(view, rng):
    return choose(view)


def either(view, rng):
    return rng.choice([any_legal, the_computer])(view, rng)


def check_state(battle):
    board = battle.board
    standing = [unit.cell for unit in battle.units if unit.active and unit.carrier is None]
    assert len(set(standing)) == len(standing)
    for unit in battle.units:
        assert not unit.cell or (board.walkable & ~board.closed) >> unit.cell & 1
        assert unit.active == (unit.status is Status.ACTIVE and bool(unit.cell))
        assert unit.weapon is unit.weapons[unit.held].weapon
        assert not unit.weapons[unit.held].lies
        assert all(
            not carried.lies or board.walkable >> carried.lies & 1 for carried in unit.weapons
        )
        assert unit.carrying is None or battle.units[unit.carrying].carrier == unit.id
        if unit.carrier is not None:
            carrier = battle.units[unit.carrier]
            assert unit.active and carrier.active and carrier.carrier is None
            assert (carrier.carrying, carrier.cell) == (unit.id, unit.cell)
        stats = unit.stats
        assert all(0 <= left <= full for left, full in zip(stats.health, stats.full, strict=True))
        assert all(
            0 <= carried.rounds <= carried.weapon.clip and carried.clips >= 0
            for carried in unit.weapons
        )
        assert not unit.work or (unit.active and not battle.touching(unit))
    if battle.outcome:
        assert battle.outcome.reason and battle.round <= battle.setup.round_limit
        assert all(unit.status is not Status.DYING for unit in battle.units)
        return
    assert battle.actor.active
    assert not (battle.turn.hindrance and battle.turn.volley)
    for unit in filter(noticing.is_hiding, battle.units):
        assert unit.active and noticing.places_for(battle.setup, board, unit) >> unit.cell & 1
    for area in battle.triggers:
        shooter = battle.units[area.owner]
        assert shooter.active and not battle.touching(shooter)
    for side, force in enumerate(battle.sides if battle.setup.fog and battle.round else ()):
        cells = vision.field_of_view(battle, side)
        showing = [(f, noticing.cells_showing(battle, side, f, cells)) for f in battle.foes[side]]
        assert force.knowledge.seen == {foe.id for foe, shown in showing if shown >> foe.cell & 1}
        assert all(cells >> battle.units[foe].cell & 1 for foe in force.knowledge.seen)
        assert force.knowledge.seen.isdisjoint(force.knowledge.ghosts)
