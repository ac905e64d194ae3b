"""The menu of actions other than moving and attacking, each with its refusal if it has one."""

from typing import NamedTuple

from tactical.engine.commands import (
    AidTask,
    AttackCell,
    AttemptTask,
    ChangeGrip,
    Command,
    CoveringFire,
    Delay,
    Drag,
    EndTurn,
    Hide,
    Leave,
    Overwatch,
    PassTurn,
    PickUp,
    Reload,
    Stabilise,
    Surrender,
    TakeCover,
    UseAbility,
    UseDoor,
    Wield,
    other_actions,
)
from tactical.engine.commands.base import action_refusal
from tactical.engine.commands.cell_attacks import readiness_refusal
from tactical.engine.mechanics import ability_use, aiming, movement, noticing
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import FALLEN
from tactical.grid.cells import NOWHERE, first
from tactical.ui.battle import cell_aim
from tactical.ui.battle.orders import previews_by_target
from tactical.ui.widgets.cards import with_modifiers
from tactical.util.errors import Refusal
from tactical.util.text import percent, plural

_FIXED_LABELS: dict[type[Command], str] = {
    TakeCover: "Take cover",
    Delay: "Delay until the round's end",
    Leave: "Leave the battle",
    Surrender: "Surrender",
    EndTurn: "End the turn",
}


class MenuEntry(NamedTuple):
    label: str
    refusal: str
    # For one that is aimed, such as Drag, the real cell or target is chosen afterwards.
    command: Command


def entries(view: View) -> list[MenuEntry]:
    """Every entry, with the refused ones last."""
    actor = view.actor
    offered = [command for command in other_actions(view) if not _is_pointless(view, command)]
    found = [MenuEntry(label(view, c), c.refusal(view), c) for c in offered]
    aimed = [*_abilities(view), *_cell_attacks(view), *_covering(view), *_drags(view)]
    if not any(isinstance(entry.command, Stabilise) for entry in found):
        found.append(MenuEntry("Stabilise", "Nobody within reach is dying.", Stabilise(actor.id)))
    return sorted(aimed + found, key=lambda entry: bool(entry.refusal))


def _is_pointless(view: View, command: Command) -> bool:
    """Whether the rules replace it, or it would wield an innate attack that needs no wielding."""
    if isinstance(command, TakeCover):
        return bool(view.rules.abilities.for_cover(view.actor.stats))
    if not isinstance(command, Wield) or not view.actor.weapons[command.weapon].weapon.innate:
        return False
    modes = aiming.modes_of(view.rules, view.actor, command.weapon)
    return not any(mode.melee for mode in modes.values())


def _abilities(view: View) -> list[MenuEntry]:
    """An entry for each ability, at its best target."""
    found = []
    for ability in ability_use.usable(view.rules, view.actor.stats).values():
        untargeted = UseAbility(ability.name)
        use, preview = next(
            iter(previews_by_target(view, ability.name)), (untargeted, untargeted.preview(view))
        )
        if isinstance(preview, Refusal):
            found.append(MenuEntry(ability.name, preview, use))
        else:
            found.append(MenuEntry(f"{label(view, use)}: {preview.text}", "", use))
    return found


def _cell_attacks(view: View) -> list[MenuEntry]:
    return [
        MenuEntry(
            cell_aim.label(view, slot), readiness_refusal(view, slot), AttackCell(NOWHERE, slot)
        )
        for slot in cell_aim.weapons(view)
    ]


def _covering(view: View) -> list[MenuEntry]:
    actor = view.actor
    weapons = [
        index
        for index in range(len(actor.weapons))
        if any(mode.covering for mode in aiming.modes_of(view.rules, actor, index).values())
    ]
    # A neighbouring cell is always in sight and in range, so any refusal is about the shooter.
    beside = first(view.board.contact(actor.cell) | 1 << view.grid.size)
    commands = [CoveringFire(beside, weapon) for weapon in weapons or [actor.held]]
    return [
        MenuEntry(f"Covering fire: {actor.weapons[c.weapon].weapon.name}", c.refusal(view), c)
        for c in commands
    ]


def _drags(view: View) -> list[MenuEntry]:
    actor, turn = view.actor, view.turn
    stuck = turn.halted or (turn.steps and turn.left_to_act < 2)
    refusal = action_refusal(view) or ("No movement is left to drag with." if stuck else "")
    drags = [
        MenuEntry(f"Drag {friend.name}", refusal, Drag(friend.id, ()))
        for friend in view.friends
        if friend.status in FALLEN and movement.within_reach(view.board, actor, friend.cell)
    ]
    return drags or [MenuEntry("Drag", "No fallen friend is within reach.", Drag(actor.id, ()))]


def label(view: View, command: Command, *, with_odds: bool = True) -> str:
    """What a command does, in a few words."""
    weapons = view.actor.weapons
    match command:
        case UseAbility(name, target):
            on = "" if target is None else f" on {view.setup.units[target].name}"
            ability = ability_use.usable(view.rules, view.actor.stats).get(name)
            return name + on if ability and ability.incidental else f"Use {name}{on}"
        case Wield(weapon):
            return f"Wield {weapons[weapon].weapon.name}"
        case ChangeGrip():
            held = view.actor.weapon
            return f"Take the {held.name} in {(held.other_grip or held).grip}"
        case AidTask(worker):
            name, aid = f"Aid {view.setup.units[worker].name}'s task", command.aid(view)
            return name if isinstance(aid, Refusal) or not with_odds else f"{name}: {aid.text}"
        case Reload(weapon):
            return f"Reload {weapons[weapon].weapon.name} ({weapons[weapon].clips} spare)"
        case UseDoor(cell):
            verb = "Open" if view.board.closed >> cell & 1 else "Shut"
            return "{} the door at {},{}".format(verb, *view.grid.place(cell))
        case Overwatch(weapon):
            return f"Overwatch: {weapons[weapon].weapon.name}"
        case Hide():
            return f"Hide: {percent(noticing.chance_to_hide(view))}" if with_odds else "Hide"
        case PassTurn(friend):
            return f"Let {view.setup.units[friend].name} act first"
        case Stabilise(patient):
            return f"Stabilise {view.setup.units[patient].name}"
        case PickUp(owner) if loose := command.loose(view):
            unit = view.unit(owner)
            whose = f"{unit.name}'s" if unit and unit is not view.actor else "the"
            return f"Pick up {whose} {loose.carried.weapon.name}"
        case AttemptTask(feature, pace) if task := command.task(view):
            name = f"{view.setup.features[feature].name}, {pace}"
            if not with_odds:
                return name
            odds = f"{percent(task.chance)} in {plural(task.rounds, 'round')}"
            return f"{name}: {odds} ({with_modifiers(task.needs, task.modifiers)})"
    return _FIXED_LABELS[type(command)]
