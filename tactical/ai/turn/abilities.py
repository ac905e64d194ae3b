"""Announcing and using abilities. Their previews say what each is worth."""

from collections.abc import Iterator

import numpy as np

from tactical.ai.belief import maps
from tactical.ai.belief.kits import Kit, kit_of
from tactical.ai.belief.matchups import matchup
from tactical.ai.player import Choice
from tactical.ai.turn import auras
from tactical.ai.turn.chores import Chore
from tactical.ai.turn.features import Positions
from tactical.engine import commands
from tactical.engine.commands import Announce
from tactical.engine.mechanics import ability_previews, ability_use, retreat
from tactical.engine.mechanics.abilities import Targeting, Timing
from tactical.engine.mechanics.view import View
from tactical.grid.cells import Cell
from tactical.util.errors import Refusal

MOST_TARGETS = 3


def announce(view: View) -> Choice:
    """Announcing spends an ability, so of those that take the action it names only the best."""
    actor, enemies = view.actor, view.enemies()
    engaged = any(enemy.cell in view.board.neighbours(actor.cell) for enemy in enemies)
    if view.side_state.broken and (
        not engaged or retreat.has_way_out(view.board, view.setup.exits, actor)
    ):
        return Choice(Announce(), "the side has broken")
    plain, primed = kit_of(view.setup, actor, engaged), kit_of(view.setup, actor, engaged, True)
    free, best, most = [], "", _best_attack(view, plain)
    for name, ability in ability_use.announceable(view.rules, actor.stats).items():
        if ability.closed:
            continue
        worth = ability_previews.of_announcing(view, ability).worth
        if worth and ability.timing is Timing.WEAPON:
            own = primed.only([option for option in primed.options if option.weapon.name == name])
            worth = _best_attack(view, own)
        # Enemies hear it announced, and can step away: too great a risk for the day's only use.
        if ability.targeting is Targeting.AROUND and not (engaged or ability.once_a_day):
            worth = max(worth, auras.worth_after_moving(view, ability))
        if worth and ability.timing is Timing.ANNOUNCEMENT and not ability.whole_turn:
            free.append(name)
        elif worth > most:
            best, most = name, worth
    if best:
        return Choice(Announce((*free, best)), f"{best} looks the best use of its action")
    if free:
        return Choice(Announce(tuple(free)), "it helps now, and takes no action")
    return Choice(
        Announce(), "a weapon will do more" if most else "nothing is worth announcing yet"
    )


def _best_attack(view: View, kit: Kit) -> float:
    """The worth of the best attack that a kit could make this round, moving first if need be."""
    actor, best = view.actor, 0.0
    board = actor.passable_board(view.board)
    enemies = sorted(view.enemies(), key=lambda enemy: view.grid.apart(actor.cell, enemy.cell))
    for enemy in enemies[:MOST_TARGETS]:
        spot = board.cached(maps.approaches_to)(board, enemy.cell, kit.reach).item(actor.cell)
        best = max(best, matchup(kit, enemy.stats).after_move.item(spot))
    return best


def has_any(view: View) -> bool:
    abilities = ability_use.usable(view.rules, view.actor.stats)
    return bool(abilities) and not all(a.closed or a.incidental for a in abilities.values())


def has_announced(view: View) -> bool:
    abilities = ability_use.usable(view.rules, view.actor.stats).values()
    return any(ability.announced and not ability.closed for ability in abilities)


def uses(positions: Positions) -> Iterator[Chore]:
    """The best use from where the actor stands, and from a few promising cells in reach."""
    outlook = positions.outlook
    view, actor = outlook.view, outlook.actor
    if not has_any(view):
        return
    abilities = ability_use.usable(view.rules, actor.stats)
    found = [best_use(view, outlook.weights.announced)]
    if not outlook.turn.steps and any(
        a.is_attack and not (a.closed or a.incidental) for a in abilities.values()
    ):
        copy = view.determinized(range(len(view.setup.units)))
        for cell in dict.fromkeys(_vantages(positions)):
            copy.units[actor.id].cell = cell
            found.append(best_use(View(copy, view.side), outlook.weights.announced))
    for use in filter(None, found):
        value = outlook.opponents[0].value if outlook.opponents else 1
        yield use._replace(worth=value * use.worth)


def best_use(view: View, announced: float = 0) -> Chore | None:
    """`announced` is added for one that has been announced, and does any good."""
    best, abilities = None, ability_use.usable(view.rules, view.actor.stats)
    for use in commands.uses(view):
        if abilities[use.name].incidental:
            continue
        preview = use.preview(view)
        if isinstance(preview, Refusal) or preview.worth <= 0:
            continue
        worth = preview.worth + (announced if abilities[use.name].announced else 0)
        if best is None or worth > best.worth:
            target = None if use.target is None else view.unit(use.target)
            what = f"{use.name} on {target.name}" if target else use.name
            stays = abilities[use.name].whole_turn
            best = Chore(worth, f"{what} is worth most", use, 1 << view.actor.cell, stays)
    return best


def _vantages(positions: Positions) -> Iterator[Cell]:
    """For each of the nearest enemies, the closest cell that sees it, and the safest such."""
    view, acting = positions.outlook.view, positions.acting
    cells = positions.cells[1:acting]
    for enemy in [enemy.unit for enemy in positions.outlook.enemies if enemy.seen][:MOST_TARGETS]:
        sees = positions.within(view.board.sight(enemy.cell))[1:acting] > 0
        if sees.any():
            rows, columns = np.divmod(cells, view.grid.stride)
            row, column = divmod(enemy.cell, view.grid.stride)
            apart = np.where(sees, (rows - row) ** 2 + (columns - column) ** 2, np.inf)
            yield cells.item(apart.argmin())
            yield cells.item((apart + 100 * positions.danger[1:acting]).argmin())
