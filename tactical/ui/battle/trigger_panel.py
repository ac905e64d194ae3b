"""The side panel's lines on overwatch and covering fire: what they would do, and to whom."""

from collections.abc import Sequence

from rich.text import Text

from tactical.engine.mechanics import overwatch, triggers
from tactical.engine.mechanics.aiming import AttackOdds
from tactical.engine.mechanics.view import View
from tactical.engine.model.battle import Trigger
from tactical.grid.cells import Cell
from tactical.ui.battle.orders import Orders
from tactical.ui.widgets import cards
from tactical.util.text import percent


def shots_drawn(view: View, path: Sequence[Cell]) -> list[Text]:
    """A warning for each known trigger that a path would spring, or that the actor stands in."""
    lines = [_warning(view, trigger, path) for trigger in view.triggers()]
    return [Text(line, "bad") for line in dict.fromkeys(lines) if line]


def held_shot(orders: Orders, width: int, height: int) -> list[Text]:
    """The odds of the overwatch that is being set, on each enemy in sight."""
    view, actor, weapon = orders.view, orders.actor, orders.subject
    lines = [
        cards.rule(f"Overwatch: {actor.weapons[weapon].weapon.name}", width),
        Text("One pull, at the first enemy to step into a marked cell."),
    ]
    here = orders.cursor != actor.cell
    if orders.choices.enemies:
        heading = cards.column(Text("at the cursor" if here else "where it is"), width - 10)
        lines.append(cards.row((heading.plain + "  hit drop", "faint")))
    for enemy in orders.choices.enemies[: max(1, height - cards.height(lines, width))]:
        aim = overwatch.shot(view, actor, weapon, enemy.at(orders.cursor) if here else enemy)
        hit, drop = _odds(aim) if aim else ("-", "-")
        name = cards.column(cards.named(view.setup, enemy), width - 10)
        lines.append(cards.row(name, (f"{hit:>5}{drop:>5}", "good" if aim else "faint")))
    return lines


def _warning(view: View, trigger: Trigger, path: Sequence[Cell]) -> str:
    actor, owner = view.actor, view.unit(trigger.owner)
    watched = triggers.watched_cells((trigger,), actor)
    for cell in (actor.cell, *path) if triggers.sprung_by_acting((trigger,)) else path:
        if not watched >> cell & 1:
            continue
        if owner is None:
            return f"! Draws {trigger.reaction}."
        if aim := triggers.shot(view, trigger, owner, actor.at(cell)):
            return "! Draws {}'s {}: hit {}, drop {}.".format(
                owner.name, trigger.reaction, *_odds(aim)
            )
    return ""


def _odds(aim: AttackOdds) -> tuple[str, str]:
    return percent(aim.shots[0].hit), percent(aim.odds.down)
