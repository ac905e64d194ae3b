"""The side panel while a player gives orders: the actor, and the cell under the cursor."""

import math

from rich.text import Text

from tactical.engine.commands import attacks_on
from tactical.engine.mechanics import aiming
from tactical.engine.mechanics.aiming import AttackOdds
from tactical.engine.mechanics.objectives import known_zones
from tactical.engine.mechanics.shots import Shelter
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.narration.captions import zone_note
from tactical.ui.battle import ability_panel, attack_panel, cell_panel, hiding_panel, trigger_panel
from tactical.ui.battle.orders import Orders, OrderStage
from tactical.ui.widgets import cards
from tactical.ui.widgets.cards import column, row, rule
from tactical.ui.widgets.lines import clickable
from tactical.ui.widgets.perspective import Perspective
from tactical.ui.widgets.scene import Scene
from tactical.ui.widgets.terrain import terrain_name
from tactical.util.text import percent

_FULL_HEIGHT = 20  # rows; in a shorter panel the actor's card shrinks to make room for a list


def panel(
    orders: Orders, perspective: Perspective, scene: Scene, width: int, height: int
) -> list[Text]:
    view = orders.view
    lines = cards.card(view.setup, orders.actor, view.round, width)
    if orders.stage is not OrderStage.DECLARE:
        lines += _contact(view)
    if stage_list := _STAGE_LISTS.get(orders.stage):
        if height < _FULL_HEIGHT and orders.stage is OrderStage.DECLARE:
            name, _, gauges, *states = lines
            lines = [name, row(gauges, " ", *states)]
        elif height < _FULL_HEIGHT:
            lines = [row(line) for line in lines]
        return lines + stage_list(orders, width, height - cards.height(lines, width))
    if orders.turn.hindrance:
        lines.append(Text(orders.turn.hindrance, "bad"))
    return [*lines, _movement(orders), *_cursor_cell(orders, perspective, scene, width)]


def move_distance(orders: Orders, half_cells: int) -> str:
    return orders.view.rules.display.distance(half_cells * orders.view.grid.cell_metres / 2)


def _contact(view: View) -> list[Text]:
    """Whom the actor is in base contact with, and what that forbids."""
    began, touching = bool(view.turn.engaged), _touching(view, view.actor)
    forbidden = []
    if not view.rules.attacks.may_shoot(began, bool(touching)):
        forbidden.append("no shooting")
    if began and view.rules.contact_hinders:
        forbidden += ["no running", "half move"]
    where = f"In base contact with {touching}" if touching else "Began in base contact"
    return [Text(f"{where}: {', '.join(forbidden)}.", "warning")] if forbidden else []


def _touching(view: View, unit: Combatant) -> str:
    """The enemies of a combatant that are seen to be in base contact with it."""
    contact = view.board.contact(unit.cell) if unit.active and unit.carrier is None else 0
    names = [
        other.name
        for other in view.in_sight()
        if contact >> other.cell & 1 and other.side != unit.side
        if other.active and other.carrier is None
    ]
    return " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} more"


def _movement(orders: Orders) -> Text:
    turn = orders.turn
    if not turn.may_move:
        text = "No movement left; may still act" if turn.may_act else "No movement left"
        return row((text, "faint"))
    if not turn.may_act:
        return row(f"Move {move_distance(orders, turn.left)}", ("; no action left", "faint"))
    verb = "Retreat" if turn.engaged and orders.view.rules.contact_hinders else "Move"
    short, full = move_distance(orders, turn.left_to_act), move_distance(orders, turn.left)
    if turn.minor and not turn.left_to_act:
        return row(f"Act, or {verb.lower()} {full}")
    return row(f"{verb} {short} and act, or {full}")


def _cursor_cell(orders: Orders, perspective: Perspective, scene: Scene, width: int) -> list[Text]:
    view, cursor, actor = orders.view, orders.cursor, orders.actor
    setup, (x, y) = view.setup, view.grid.place(cursor)
    distance = view.rules.display.distance(view.grid.metres(actor.cell, cursor))
    where = "Here" if cursor == actor.cell else f"{distance} away"
    lines = [rule(f"{where}: {x},{y} {terrain_name(scene.board, cursor)}", width)]
    known = known_zones(setup, perspective.secret)
    notes = [zone_note(setup, zone) for zone in known if setup.areas[zone] >> cursor & 1]
    notes += [f"{f.name}: a task (a, from beside it)" for f in setup.features if f.cell == cursor]
    notes += [
        f"{name} lies here (g, from beside it)" for at, name in perspective.dropped if at == cursor
    ]
    notes += [f"{g.name} was last seen here" for g in perspective.ghosts if g.cell == cursor]
    lines += [Text(note, "heading") for note in notes]
    unit = perspective.at(cursor)
    if unit and unit.id != actor.id:
        lines += cards.card(setup, unit, view.round, width)
        if touching := _touching(view, unit):
            lines.append(Text(f"In base contact with {touching}.", "warning"))
        if unit.active:
            return lines
    if orders.stage is OrderStage.COVERING:
        return [*lines, Text("Each enemy who enters the area, or acts in it, is shot at once.")]
    path, after = orders.path(), orders.after_move()
    end = after.actor.cell
    lines += trigger_panel.shots_drawn(view, path)
    lines += hiding_panel.lines(view, after)
    lines += cell_panel.fire_warning(orders, path)
    if path and (touching := _touching(after, after.actor)):
        lines.append(Text(f"Ends in base contact with {touching}.", "warning"))
    if end != cursor:
        lines.append(
            Text("From {},{}, where the move ends:".format(*view.grid.place(end)), "faint")
        )
    return lines + _exchange_table(orders, width)


def _exchange_table(orders: Orders, width: int) -> list[Text]:
    view, exchanges = orders.after_move(), orders.exchanges()
    if not exchanges:
        if orders.choices.enemies:
            return [Text("No enemy in sight has a line to this cell.", "faint")]
        return [Text("No enemy is in sight. Move up to find them.", "faint")]
    name_width = width - 20
    lines = [
        row((" " * name_width + "your best".rjust(10) + "theirs".rjust(10), "faint")),
        row((" " * name_width + "hit drop".rjust(10) * 2, "faint")),
    ]
    for enemy, ours, theirs in exchanges:
        name = column(cards.named(view.setup, enemy), name_width)
        odds = _hit_and_drop(ours, "good"), _hit_and_drop(theirs.aim if theirs else None, "bad")
        lines.append(clickable(row(name, *odds), f"aim({enemy.id})"))
    if closing := [enemy.name for enemy, _, theirs in exchanges if theirs and theirs.path]:
        who = closing[0] if len(closing) == 1 else f"{len(closing)} of them"
        lines.append(Text(f"{who} can close in and strike.", "warning"))
    shelters = [aiming.shelter(view.board, view.actor.cell, each.enemy.cell) for each in exchanges]
    covered = shelters.count(Shelter.COVER)
    lines.append(
        Text(f"In cover from {covered} of {len(exchanges)}.", "good" if covered else "faint")
    )
    shots = [(enemy, ours) for enemy, ours, _ in exchanges if ours and ours.odds.worth]
    if shots:
        enemy, best = max(shots, key=lambda shot: shot[1].odds.worth)
        weapon = orders.actor.weapons[best.weapon].weapon.name
        how = (
            best.mode.label if best.weapon == orders.actor.held else f"{weapon}, {best.mode.label}"
        )
        lines.append(Text(f"Best: {how} at {enemy.name}.", "faint"))
    elif not any(each.ours for each in exchanges):
        attacks = attacks_on(view, exchanges[0].enemy.id)
        refusals = [attack.refusal(view) for attack in attacks if attack.weapon == view.actor.held]
        lines += [Text(refusal, "faint") for refusal in refusals[:1]]
    return lines


def _hit_and_drop(aim: AttackOdds | None, ink: str) -> tuple[str, str]:
    if aim is None:
        return f"{'-':>5}{'-':>5}", "faint"
    hit = 1 - math.prod(1 - shot.hit for shot in aim.shots)  # with any of its pulls
    return f"{percent(hit):>5}{percent(aim.odds.down):>5}", ink if hit else "faint"


_STAGE_LISTS = {
    OrderStage.AIM: attack_panel.attack_table,
    OrderStage.USE: ability_panel.targets,
    OrderStage.THROW: cell_panel.panel,
    OrderStage.OVERWATCH: trigger_panel.held_shot,
    OrderStage.DECLARE: ability_panel.checklist,
}
