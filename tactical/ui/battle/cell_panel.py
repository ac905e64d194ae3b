"""The panel, the prompt and the map while a player aims a grenade or a shot at a cell."""

from functools import lru_cache

from rich.text import Text

from tactical.engine.commands.cell_attacks import AttackCell
from tactical.engine.mechanics import blasts, cell_attacks
from tactical.engine.mechanics.blasts import Blast
from tactical.engine.mechanics.cell_attacks import CellShot
from tactical.engine.mechanics.fire import FIRE
from tactical.engine.model.conditions import CONDITIONS
from tactical.grid.cells import Cell, Cells, cells_of
from tactical.rules.common.bursts import effects_text
from tactical.ui.battle import cell_aim
from tactical.ui.battle.cell_aim import AtRisk
from tactical.ui.battle.orders import Orders
from tactical.ui.widgets import cards
from tactical.ui.widgets.cards import column, keyed, row, rule
from tactical.ui.widgets.scene import Caption, Scene
from tactical.ui.widgets.terrain import terrain_name
from tactical.util.errors import Refusal
from tactical.util.text import percent

_HEADINGS = " hurt drop kill"
_RING_INKS = ("threat4", "threat3", "threat1")  # from the innermost out


def panel(orders: Orders, width: int, height: int) -> list[Text]:
    view, (shot, risks) = orders.view, _preview(orders)
    weapon, rounds, *_ = orders.actor.weapons[orders.subject]
    lines = [rule(f"{weapon.name} ×{rounds}" if weapon.is_grenade else weapon.name, width)]
    if isinstance(shot, Refusal):
        return [*lines, Text(shot, "warning")]
    place = "{},{}".format(*view.grid.place(shot.cell))
    where = f" at {place}, {view.rules.display.distance(shot.metres)}"
    verb = "on target" if weapon.burst else "to hit"
    lines.append(row((f"{percent(shot.check.chance)} {verb}", "bold"), where))
    notes = [
        Text(cards.with_modifiers(str(shot.check), shot.check.modifiers)),
        Text(_effect(orders), "faint"),
    ]
    if not risks and (not weapon.burst or weapon.burst.is_harmful):
        lines.append(Text("Nobody in sight is at risk.", "faint"))
    elif risks:
        lines.append(
            row(
                (
                    ("scatter counted" if weapon.burst else "").ljust(width - len(_HEADINGS))[
                        : width - len(_HEADINGS)
                    ]
                    + _HEADINGS,
                    "faint",
                )
            )
        )
    room = max(2, height - len(lines) - cards.height(notes[:1], width))
    if len(risks) > room:  # friends are the last to be left out
        kept = sorted(risks, key=lambda risk: risk.unit.side != view.side)[: room - 1]
        lines += [_row(orders, shot, risk, width) for risk in risks if risk in kept]
        lines.append(Text(f"and {len(risks) - len(kept)} more", "faint"))
    else:
        lines += [_row(orders, shot, risk, width) for risk in risks]
    return lines + notes


def prompt(orders: Orders) -> Text:
    view, (_, risks) = orders.view, _preview(orders)
    verb = "throws" if orders.actor.weapons[orders.subject].weapon.is_grenade else "fires"
    others = ("x", " weapon, ") if len(cell_aim.weapons(view)) > 1 else ()
    advice = keyed("", "enter", f" {verb}. ", "arrows", " aim, ", *others, "tab", " next.")
    friends = [risk for risk in risks if risk.unit.side == view.side and risk.odds.down]
    if not friends:
        return advice
    unit, odds, _ = friends[0]
    return row((f"{percent(odds.down)} to drop {unit.name}! ", "bad"), advice)


def areas(orders: Orders) -> list[tuple[Cells, str, str, str]]:
    """If it lands on target: each ring and what is wrecked, with an ink, a mark and a name."""
    board, weapon = orders.view.board, orders.actor.weapons[orders.subject].weapon
    shot, _ = _preview(orders)
    found = []
    if not weapon.burst:
        open_to = cell_attacks.targets(orders.view, orders.actor, weapon)
        found.append((open_to, "lit", "×", "can be wrecked"))
    if isinstance(shot, Refusal):
        return found
    chain = cell_attacks.set_off(board, weapon, shot.cell)
    rings = [ring for blast in chain for ring in _rings(blast)]
    taken, wrecked = board.barrels, 0  # a figure would make a barrel hard to see
    for _, cells, ink, mark, name in sorted(rings, key=lambda ring: -ring[0]):
        found.append((cells & ~taken, ink, mark, name))
        taken |= cells
    for blast in chain:
        wrecked |= blast.wrecks
    return [*found, (wrecked, "danger", "×", "wrecked")] if weapon.burst else found


def captions(orders: Orders, scene: Scene) -> tuple[Caption, ...]:
    """Each one's chance to drop, over its token, unless that would hide another."""
    stride, side = orders.view.grid.stride, orders.view.side
    found: dict[Cell, Caption] = {}
    for unit, odds, _ in _preview(orders)[1]:
        above = unit.cell - stride
        crowded = {above - 1, above, above + 1} & scene.tokens.keys()
        if odds.down and not (crowded or {unit.cell - 1, unit.cell + 1} & found.keys()):
            ink = "hit" if unit.side == side else "miss"
            found[unit.cell] = Caption(unit.cell, percent(odds.down), ink)
    return tuple(found.values())


def fire_warning(orders: Orders, path: tuple[Cell, ...]) -> list[Text]:
    view, actor = orders.view, orders.actor
    if not view.board.fire & cells_of(path or (actor.cell,)):
        return []
    drop = percent(cell_attacks.odds(view.rules, actor, FIRE).down)
    when = "on the way" if path else "at the round's end"
    return [Text(f"! Fire burns for {FIRE.dice} {when}: drop {drop}.", "bad")]


def _rings(blast: Blast) -> list[tuple[float, Cells, str, str, str]]:
    """Each with its strength first. A ring is marked with its number of dice."""
    burst = blast.burst
    if not burst.dice:
        name = CONDITIONS[burst.inflicts].label if burst.inflicts else "smoke"
        smoke = [(0.0, blast.area, "walk", "§", name)] if burst.smoke or burst.inflicts else []
        return [(1.0, blast.rings[0], "threat3", "^", "fire"), *smoke] if burst.fire else smoke
    return [
        (
            dice.mean,
            ring,
            _RING_INKS[min(index, len(_RING_INKS) - 1)],
            str(dice.number) if dice.number < 10 else "*",
            f"stun {dice}" if burst.stuns else str(dice),
        )
        for index, (ring, dice) in enumerate(zip(blast.rings, burst.dice, strict=True))
    ]


def _effect(orders: Orders) -> str:
    view, burst = orders.view, orders.actor.weapons[orders.subject].weapon.burst
    if burst:
        return f"{effects_text(burst, view.rules.display)}."
    if view.board.barrels >> orders.cursor & 1:
        return f"The barrel explodes: {effects_text(blasts.BARREL, view.rules.display)}."
    return f"A hit wrecks the {terrain_name(view.board, orders.cursor)}."


def _row(orders: Orders, shot: CellShot, risk: AtRisk, width: int) -> Text:
    view, (unit, odds, is_ghost) = orders.view, risk
    ink = "bad" if unit.side == view.side else "faint" if is_ghost or not unit.active else "good"
    name = row(cards.named(view.setup, unit), "?" if is_ghost else "")
    figures = "".join(f"{percent(chance) if chance else '-':>5}" for chance in odds[:3])
    burst = shot.weapon.burst
    if burst and burst.inflicts and not burst.dice:
        fails = 1 - view.rules.bursts.resistance(unit.stats).chance
        chance = cell_attacks.chance_in_area(view, shot, unit.cell) * fails
        figures = f"{CONDITIONS[burst.inflicts].label} {percent(chance)}".rjust(len(_HEADINGS))
    return row(column(name, width - len(figures)), (figures, ink))


def _preview(orders: Orders) -> tuple[CellShot | Refusal, list[AtRisk]]:
    return _preview_at(orders, orders.cursor, orders.subject)


@lru_cache(1)
def _preview_at(orders: Orders, cell: Cell, slot: int) -> tuple[CellShot | Refusal, list[AtRisk]]:
    shot = AttackCell(cell, slot).aim(orders.view)
    return shot, [] if isinstance(shot, Refusal) else cell_aim.at_risk(orders.view, shot)
