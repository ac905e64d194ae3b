"""Which actions the key bar offers while a person gives orders."""

from tactical.engine import commands
from tactical.engine.commands.optional import optional_actions
from tactical.engine.mechanics.aiming import AttackOdds
from tactical.ui.battle import cell_aim
from tactical.ui.battle.orders import Orders, OrderStage
from tactical.ui.widgets.lines import KeyBar

_IF_THERE_IS_ROOM = (
    *(
        "auto_finish",
        "gm_menu",
        "battle_odds",
        "briefing",
        "threat",
        "cover",
        "sight",
        "bands",
        "overview",
    ),
    *("log", "reasons"),
)


def offer(keys: KeyBar, orders: Orders, can_undo: bool, refereed: bool = False) -> None:
    if orders.stage is OrderStage.DECLARE:
        _offer_while_announcing(keys, orders)
    elif orders.stage is OrderStage.MOVE:
        _offer_while_moving(keys, orders, can_undo, refereed)
    else:
        _offer_while_targeting(keys, orders)


def _offer_while_announcing(keys: KeyBar, orders: Orders) -> None:
    names = ["announce", "tick"]
    if orders.ticked:
        names.append("announce_nothing")
    names += [
        "end_all_turns",
        "hint",
        "inspect",
        "log",
        "briefing",
        "overview",
        "reasons",
        "home",
        "help",
    ]
    keys.offer(*names, announce="announce" if orders.ticked else "nothing")


def _offer_while_targeting(keys: KeyBar, orders: Orders) -> None:
    aiming = orders.stage is OrderStage.AIM
    names = ["confirm"]
    aim = orders.options[orders.choice].aim if aiming else None
    if isinstance(aim, AttackOdds) and len(aim.shots) > 1:
        names.append("repeat")
    if aiming or (orders.stage is OrderStage.USE and len(orders.uses) > 1):
        names.append("next_target")
    if orders.stage is OrderStage.THROW:
        names += ["next_target", "throw"]
    names += ["stop_aiming", "end_turn", "hint", "action_menu", "inspect", "help"]
    keys.offer(
        *names,
        confirm="attack" if aiming else "confirm",
        repeat="every pull",
        throw="weapon",
        stop_aiming="stop" if orders.choices.mid_attack else "back",
    )


def _offer_while_moving(keys: KeyBar, orders: Orders, can_undo: bool, refereed: bool) -> None:
    actor, view = orders.actor, orders.view
    optional = [each for each in optional_actions(view) if not each.refusal(view)]
    applies = {
        "confirm": orders.cursor != actor.cell and orders.path(),
        "run": orders.cursor_needs_run(),
        "fire": orders.choices.enemies and orders.choices.may_attack,
        "throw": view.setup.has_bursts and cell_aim.is_worth_offering(view),
        "ability": orders.choices.usable_abilities,
        "end_turn": True,
        "hide": commands.Hide() in optional,
        "pass_turn": any(isinstance(each, commands.PassTurn) for each in optional),
        "overwatch": any(isinstance(each, commands.Overwatch) for each in optional),
        "undo": can_undo,
        "gm_menu": refereed,
        "action_menu": True,
        "hint": True,
        "end_all_turns": True,
        "repeat": orders.quick_attack(),
        "good_cell": orders.choices.enemies and orders.choices.reach.walk,
        "pick_up": orders.choices.can_pick_up,
        "reload": not commands.Reload(actor.held).refusal(view),
        "delay": not commands.Delay().refusal(view),
        "take_cover": not orders.choices.cover_command.refusal(view),
    }
    labels = {"confirm": "move", "ability": view.rules.display.abilities_label}
    if isinstance(orders.choices.cover_command, commands.UseAbility):
        labels["take_cover"] = orders.choices.cover_command.name.lower()
    names = [name for name, applies_now in applies.items() if applies_now]
    keys.offer(*dict.fromkeys([*names, *_IF_THERE_IS_ROOM]), "home", "help", **labels)
