"""A GM who corrects a battle and types its dice at random."""

from contextlib import suppress
from functools import partial

from attrs import evolve

from benchmarks.support.invariants import either
from tactical.aids.outfitter import Outfitter
from tactical.engine.gm import changes
from tactical.engine.gm.commands import HandOver, SeeAll, TypeDice
from tactical.engine.gm.corrections import PlaceUnit, SetWounds, statuses
from tactical.engine.gm.improvising import Note, RollTask
from tactical.engine.mechanics.manual_dice import DiceWantedError, Question
from tactical.engine.model.setup import Control, Level
from tactical.grid.cells import each
from tactical.util.dice import DicePool
from tactical.util.errors import BadInputError, RefusedError


def any_gm_command(battle, rng):
    unit, sides = rng.choice(battle.units), range(len(battle.sides))
    grid, full = battle.board.grid, unit.stats.full
    health = rng.choice([full, tuple(rng.choice([0, rng.randint(0, most)]) for most in full)])
    near = grid.around(1 << rng.choice(battle.units).cell) & grid.walkable
    return rng.choice(
        [
            SetWounds(unit.id, health),
            SetWounds(unit.id, health, rng.choice(statuses(battle))),
            PlaceUnit(unit.id, rng.choice([*each(near), rng.randrange(grid.size)])),
            PlaceUnit(unit.id, rng.choice([*each(grid.walkable)])),
            HandOver(rng.choice(sides), rng.choice([*Control]), rng.choice([*Level][:2])),
            TypeDice(tuple(side for side in sides if rng.random() < 0.7)),
            SeeAll(not battle.see_all),
        ]
    )


def any_change(battle, rng):
    """One of the GM's commands that add to the battle, take from it or improvise."""
    unit, cells = rng.choice(battle.units), [*each(battle.board.grid.walkable)]
    luck = rng.randrange(10)
    outfitter = Outfitter(battle) if luck < 5 else None
    match luck:
        case 0 | 1:
            table = rng.choice([*outfitter.ready_made().values()])
            new = outfitter.named_apart([*outfitter.units([table]), outfitter.copy_of(unit)])
            side, cell = rng.randrange(len(battle.sides)), rng.choice(cells)
            return changes.AddUnits(tuple(evolve(one, side=side, cell=cell) for one in new))
        case 2:
            weapon = outfitter.weapon(rng.choice(outfitter.names("weapons")))
            return changes.GiveWeapon(unit.id, weapon)
        case 3:
            with suppress(BadInputError):
                armour = rng.choice(["", *outfitter.names("armour")])
                return changes.ChangeArmour(unit.id, outfitter.in_armour(unit, armour))
        case 4:
            difficulty = rng.choice(outfitter.names("difficulty"))
            return RollTask(unit.id, outfitter.task("the hoist", difficulty, "", "DEX"))
        case 5:
            return changes.Paint(rng.choice(changes.PAINTABLE), tuple(rng.sample(cells, 3)))
    return rng.choice(
        [
            changes.RemoveUnit(unit.id),
            changes.TakeWeapon(unit.id, rng.randrange(len(unit.weapons))),
            changes.SetCondition(unit.id, rng.choice(changes.SETTABLE), rng.randrange(3)),
            changes.ActNext(unit.id),
            Note("A rumble", rng.random() < 0.5, rng.choice([None, DicePool(2, 6, 1)])),
        ]
    )


def at_the_table(game, step, rng, reached=None):
    """Answer each call with faces, a total or Enter. Until the last, nothing may change."""
    typed, before = [], (game.battle.copy(), _size(game))
    while True:
        try:
            return step(typed)
        except (DiceWantedError, RefusedError) as stop:
            assert (game.battle, _size(game)) == before
            if isinstance(stop, RefusedError):
                return None
            call = stop.call
        if reached:
            reached.add("Asked at the table", type(call).__name__)
        if isinstance(call, Question):
            typed.append(rng.choice([(), (rng.randint(1, len(call.options)),)]))
            continue
        faces = [rng.randint(1, call.sides) for _ in range(call.number)]
        answers = ["", " ".join(map(str, faces)), *[str(sum(faces))] * (not call.each)]
        modifier = " +2 luck" * (call.modifiable and len(typed) % 3 == 1)
        typed.append(call.read(rng.choice(answers) + modifier))


def _size(game):
    return game.path.stat().st_size if game.path else 0


def mixed_step(game, rng):
    if game.battle.outcome or rng.random() < 0.3:
        gm_command = any_gm_command(game.battle, rng)
        return lambda typed: game.apply_gm(gm_command, typed)
    choice = either(game.referee.view, rng)
    return lambda typed: game.play(*choice, typed)


def any_step(game, rng):
    """Play, a correction, a change, an undo or a redo. It may be refused."""
    luck = rng.random()
    if luck < 0.1 and len(game.recording.steps) > 2 and not game.gm_undo_refusal:
        game.gm_undo()
    elif luck < 0.4 and game.can_redo:
        game.gm_redo()
    elif luck > 0.8:
        at_the_table(game, partial(game.apply_gm, any_change(game.battle, rng)), rng)
    else:
        at_the_table(game, mixed_step(game, rng), rng)
