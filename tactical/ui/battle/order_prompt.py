"""The line above the key bar, which tells a player what can be done next."""

from rich.text import Text

from tactical.engine.commands import (
    Attack,
    AttackCell,
    CoveringFire,
    Drag,
    EndTurn,
    Move,
    Overwatch,
    PassTurn,
    UseAbility,
    has_hasty_attack,
)
from tactical.engine.mechanics import ability_use
from tactical.engine.mechanics.aiming import AttackOdds
from tactical.ui.battle import ability_panel, cell_panel
from tactical.ui.battle.good_cells import GoodCell
from tactical.ui.battle.order_panel import move_distance
from tactical.ui.battle.orders import Orders, OrderStage
from tactical.ui.widgets.cards import keyed, row
from tactical.util.text import percent


def prompt(orders: Orders) -> Text:
    if orders.stage is OrderStage.DECLARE:
        return ability_panel.checklist_prompt(orders)
    if orders.stage is OrderStage.MOVE and orders.cursor == orders.actor.cell:
        return _idle_prompt(orders)
    if orders.stage is OrderStage.MOVE and (enemy := orders.enemy_at_cursor()):
        close_in = (" enter", " closes in.") if orders.path() else ()
        return keyed("", "f", f" aims at {enemy.name}.", *close_in)
    match command := orders.command():
        case str():
            return _refusal_prompt(orders, command)
        case Move() if orders.cursor_needs_run():
            return keyed(
                "", "enter", " walks part of the way. ", "s", " runs: no attack now or next round."
            )
        case Move(path):
            way = "moves here" if path[-1] == orders.cursor else "moves part of the way"
            return keyed("", "enter", f" or a second click {way}{_left_after_move(orders)}.")
        case Drag(patient):
            return keyed("", "enter", f" drags {orders.view.setup.units[patient].name} this way.")
        case AttackCell():
            return cell_panel.prompt(orders)
        case CoveringFire():
            return keyed("", "enter", " sweeps the cells marked ! until the next turn.")
        case Overwatch():
            return keyed("", "enter", " holds a shot and ends the turn. ", "arrows", " try a cell.")
        case PassTurn(friend):
            return keyed("", "enter", f" lets {orders.view.setup.units[friend].name} act first.")
        case UseAbility():
            return ability_panel.use_prompt(orders, command)
        case EndTurn():
            return keyed("", "enter", " ends the turn.")
    return _attack_prompt(orders)


def good_cell_prompt(orders: Orders, good: GoodCell) -> Text:
    kind = "Shelter"
    if good.has_attack:
        kind = "Cover with a shot" if good.covered else "An attack, in the open"
    cells = [each.cell for each in orders.choices.good_cells]
    if orders.actor.cell in cells[: cells.index(good.cell)]:
        kind += ", but here is better"
    moves = " moves and ends the turn, " if orders.order_ends_turn else " moves, "
    attacks = ("F", " moves and attacks, ") if orders.quick_attack() else ()
    return keyed(f"{kind}. ", "enter", moves, *attacks, "C", " next.")


def _quick_attack(orders: Orders) -> str:
    """What the key that repeats an attack would do, if anything."""
    if not (quick := orders.quick_attack()):
        return ""
    attack, aim = quick
    how = aim.mode.label
    if aim.weapon != orders.actor.held:
        how = orders.actor.weapons[aim.weapon].weapon.name
    verb = "repeats" if attack == orders.last_attack else "attacks:"
    target = orders.view.setup.units[attack.target].name
    return f"{verb} {how} at {target} (drop {percent(aim.odds.down)})"


def _idle_prompt(orders: Orders) -> Text:
    """The prompt while the cursor is on the actor."""
    turn, name = orders.turn, orders.actor.name
    if orders.actor.work:
        return keyed(f"{name} is at work. ", "enter", " carries on; anything else breaks off.")
    if not turn.may_act and orders.choices.has_target:
        return keyed(f"{name}: ", "f", " for a hasty attack, or ", "enter", " ends the turn.")
    if not turn.may_act:
        rest = f"may still move {move_distance(orders, turn.left)}" if turn.may_move else "is done"
        rest = f"has no action, and {rest}" if turn.hindrance else rest
        return keyed(f"{name} {rest}. ", "enter", " ends the turn.")
    if turn.carried:
        return keyed(f"{name} is being carried off: ", "p", " to struggle free.")
    usable = ability_use.usable(orders.view.rules, orders.actor.stats)
    if abilities := [
        name for name in orders.choices.usable_abilities if not usable[name].incidental
    ]:
        use = f" to use {abilities[0] if len(abilities) == 1 else 'a power'}, "
        fire = ("f", " to attack, ") if orders.choices.has_target else ()
        return keyed(f"{name}: ", "p", use, *fire, "arrows", " to pick a cell.")
    if orders.choices.needs_reload:
        weapon = orders.actor.weapons[orders.actor.held].weapon.name
        return keyed(f"{name}: ", "r", f" to reload the empty {weapon}, or ", "arrows", " to move.")
    if quick := _quick_attack(orders):
        return keyed(f"{name}: ", "f", " to aim, ", "C", " for cover, ", "F", f" {quick}.")
    if orders.choices.has_target:
        return keyed(f"{name}: ", "f", " to aim, ", "C", " for cover, or ", "arrows", " to move.")
    return keyed(f"{name}: pick a cell with the ", "arrows", " or a click, then ", "enter", ".")


def _refusal_prompt(orders: Orders, refusal: str) -> Text:
    if orders.stage is OrderStage.MOVE:
        return row((refusal, "warning"))
    aimed = orders.options[orders.choice].weapon if orders.stage is OrderStage.AIM else None
    reload = (
        ("r", " reloads, ") if aimed == orders.actor.held and orders.choices.needs_reload else ()
    )
    return row((refusal, "warning"), " ", keyed("", *reload, "esc", " goes back."))


def _attack_prompt(orders: Orders) -> Text:
    option, volley = orders.options[orders.choice], orders.turn.volley
    aim = option.aim
    if isinstance(aim, AttackOdds) and not aim.shots[0].hit:
        advice = keyed("", "esc", " to think again; ", "enter", " attacks anyway.")
        return row(("This cannot hit. ", "warning"), advice)
    pulls = len(aim.shots) if isinstance(aim, AttackOdds) else 1
    if volley and orders.choices.mid_attack:
        verb = "strikes blow" if isinstance(aim, AttackOdds) and aim.mode.melee else "fires pull"
        pull = f"{verb} {volley.fired + 1} of {volley.fired + pulls}"
        what = pull if isinstance(option.command, Attack) else "fires the next bullet"
        return keyed("", "enter", f" {what}, ", "tab", " changes target, ", "esc", " stops.")
    choose = "↑↓", " how, ", "tab", " whom."
    then = "ends the turn" if orders.order_ends_turn else "leaves a move"
    if pulls > 1:
        return keyed(
            "", "enter", " attacks once, ", "F", f" {pulls} times, which {then}. ", *choose
        )
    return keyed("", "enter", f" attacks, which {then}. ", *choose)


def _left_after_move(orders: Orders) -> str:
    after, compared = orders.after_move(), orders.exchanges()
    if orders.order_ends_turn:
        return ", which ends the turn"
    no_attack = bool(compared) and not any(each.ours for each in compared)
    if after.turn.may_act:
        return ", and can act but not attack" if no_attack else ", and can still act"
    if has_hasty_attack(after) and not no_attack:
        return ", and can attack hastily"
    return ", with no action after" if orders.turn.may_act else ""
