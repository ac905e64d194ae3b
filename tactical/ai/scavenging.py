"""Weapons that were thrown, or that the fallen carry, and what fetching each is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from tactical.ai.kits import Fighter, armed_with
from tactical.ai.matchups import matchup
from tactical.engine.combatant import Combatant
from tactical.engine.commands import PickUp
from tactical.engine.reach import Reach
from tactical.engine.view import View
from tactical.grid.cells import Cells

FEEBLE = 0.2  # with no better attack than this, a fight will be long
LASTS = 4  # rounds for which a better weapon is then counted on
LULL = 4  # quiet rounds after which it has left the bodies behind
CLEAR_GAIN = 0.1


class Find(NamedTuple):
    worth: float
    name: str
    command: PickUp
    cells: Cells  # from which it can be picked up


def finds(
    view: View, actor: Combatant, me: Fighter, known: list[Combatant], reach: Reach
) -> Sequence[Find]:
    """The better weapons within reach, and in a long fight those within a walk."""
    if not known and view.quiet > LULL:
        return ()
    rules, light, kit = view.rules, view.setup.light, me.loaded
    # With no enemy known, it expects one like itself.
    foe = rules.defending(known[0].figure) if known else me.guard
    now = matchup(kit, foe, False, light)
    feeble = now.most < FEEBLE
    if kit.shoots and not (feeble and view.bodies() & reach.walk):
        return ()
    ground, found = view.ground, []
    rounds = LASTS if feeble else 0.5
    here, walk = 1 << actor.cell, reach.walk & ~reach.stops
    for owner, index, arm, cell in view.loose():
        cells = (ground.contact(cell) | 1 << cell) & (walk | here if feeble or arm.lies else here)
        # A rehearsal has no hidden enemy's weapons in it, so it could not try picking one up.
        if not (cells and view.unit(owner)):
            continue
        then = matchup(armed_with(rules, actor, arm), foe, False, light)
        if view.turn.engaged or reach.stops & here:
            gain = then.blow.worth - now.blow.worth
        else:
            gain = max(then.most - now.most, (then.at_range - now.at_range) / 2)
        if gain > min(CLEAR_GAIN, now.most / 2):
            found.append(Find(gain * rounds, arm.weapon.name, PickUp(owner, index), cells))
    return found
