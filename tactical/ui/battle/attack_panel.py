"""The side panel while a player aims: each way to attack the target, with its odds."""

from rich.text import Text

from tactical.engine.mechanics import aiming
from tactical.engine.mechanics.aiming import AttackOdds
from tactical.engine.mechanics.shots import Shelter
from tactical.ui.battle.attack_options import AttackOption
from tactical.ui.battle.orders import Orders
from tactical.ui.battle.overlays import next_band
from tactical.ui.keymap import refused
from tactical.ui.widgets import cards
from tactical.ui.widgets.cards import column, row, rule
from tactical.ui.widgets.lines import clickable
from tactical.util.errors import Refusal
from tactical.util.text import percent, plural

_SHELTER = {Shelter.OPEN: "in the open", Shelter.CONCEALED: "concealed", Shelter.COVER: "in cover"}
_HEADINGS = "hit  dmg drop kill"


def attack_table(orders: Orders, width: int, height: int) -> list[Text]:
    """The target, a scrolling table of the ways to attack it, and the chosen way's modifiers."""
    view, actor, target = orders.view, orders.actor, orders.target
    assert target
    chosen = orders.options[orders.choice].aim
    distance = view.rules.display.distance(view.grid.metres(actor.cell, target.cell))
    band = f", {chosen.band}" if isinstance(chosen, AttackOdds) else ""
    shelter = _SHELTER[aiming.shelter_from(view.board, target.cell, actor)]
    if target.taking_cover and shelter == _SHELTER[Shelter.OPEN]:
        shelter = "taking cover"
    armour = view.rules.display.protection(target.stats)
    states = ", ".join([armour, *cards.conditions(view.setup, target, view.round)])
    head = [
        rule(f"{distance}{band}, {shelter}", width),
        row(cards.named(view.setup, target), (f" · {states}", "faint")),
        cards.gauges(target, width),
    ]
    if isinstance(chosen, str):
        explanation = Text(chosen, "warning")
    else:
        shot = chosen.shots[0]
        ammo = f", {plural(chosen.ammo, 'round')}" if chosen.ammo else ""
        explanation = Text.assemble(
            cards.with_modifiers(shot.needs, shot.modifiers),
            (f". Damage {shot.damage}{ammo}.", "faint"),
        )
        if alike := [o.name for o in orders.options if o.same_as == orders.choice]:
            explanation.append(f" No better: {', '.join(alike)}.", "faint")

    table, chosen_row, weapon = [], 0, None
    usable = [option.weapon for option in orders.options if isinstance(option.aim, AttackOdds)]
    replaced = orders.options[orders.choice].same_as  # a hint can choose a folded option
    for index, option in enumerate(orders.options):
        if index != orders.choice and (option.is_folded or index == replaced):
            continue
        if option.weapon != weapon and option.weapon in usable:
            weapon = option.weapon
            title = row((actor.weapons[weapon].weapon.name, "bold"))
            table.append(row(column(title, width - len(_HEADINGS) - 1), " ", (_HEADINGS, "faint")))
        if index == orders.choice:
            chosen_row = len(table)
        table.append(_option_row(orders, index, option, width, under_title=option.weapon == weapon))
    room = max(3, height - len(head) - cards.height([explanation], width) - 1)
    start = max(0, min(chosen_row + 2 - room, len(table) - room))
    hidden = len(table) - start - room
    ahead = next_band(orders)
    foot = rule(f"next: {ahead}", width) if ahead else row(("─" * width, "rule"))
    if hidden > 0:
        more = " · ".join(filter(None, (f"↓ {hidden} more", ahead)))
        foot = clickable(rule(more, width), "nudge(0, 1)")
    return [*head, *table[start : start + room], foot, explanation]


def _option_row(
    orders: Orders, index: int, option: AttackOption, width: int, under_title: bool
) -> Text:
    aim, chosen = option.aim, index == orders.choice
    pointer = "▸ " if chosen else "  "
    if isinstance(aim, Refusal):
        name = option.name if under_title else orders.actor.weapons[option.weapon].weapon.name
        line = column(row((pointer + refused(name, aim), "faint")), width)
    else:
        label = row(pointer, option.name)
        odds = _figures(orders, aim, width - label.cell_len - 1)
        if alike := sum(other.same_as == index for other in orders.options):
            label.append(f" +{alike}", "faint")
        line = row(column(label, width - len(odds)), odds)
        if not aim.shots[0].hit:
            line.stylize("faint")
    if chosen:
        line.stylize("chosen")
    return clickable(line, f"choose({index})")


def _figures(orders: Orders, aim: AttackOdds, room: int) -> str:
    """An option's columns. Without room for every pull's chance, the first and last stand."""
    assert orders.target
    damage = orders.view.rules.attacks.expected_damage(aim.shots, orders.target.stats)
    rest = f"{cards.mean(damage):>5}{percent(aim.odds.down):>5}{percent(aim.odds.dead):>5}"
    hits = [percent(shot.hit)[:-1] for shot in aim.shots]
    figures = f"{'/'.join(hits)}%{rest}"
    return f"{hits[0]}…{hits[-1]}%{rest}" if len(figures) > room and len(hits) > 2 else figures
