"""The commands that look at a scenario without fighting it."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tactical.cli import arguments, output, sources
from tactical.util.columns import columns
from tactical.util.errors import BadInputError
from tactical.util.names import Catalogue
from tactical.util.text import percent

if TYPE_CHECKING:
    from tactical.engine.mechanics.aiming import AttackOdds
    from tactical.engine.model.battle import Battle
    from tactical.engine.model.combatant import Combatant

    Pairing = tuple[Combatant, Combatant, list[AttackOdds]]


def register(commands: arguments.Commands) -> None:
    arguments.command(commands, "list", list_scenarios, "--json").takes_json()

    parser = arguments.command(commands, "check", check, "ambush.toml hold")
    parser.add_argument("scenarios", metavar="SCENARIO", nargs="+", help=arguments.SCENARIO_HELP)

    parser = arguments.command(commands, "sheet", sheet, "hold")
    parser.takes_scenario()
    parser.takes_json()

    parser = arguments.command(commands, "odds", odds, "reference-4v6 --attacker Vega")
    parser.takes_scenario()
    parser.add_argument("--attacker", metavar="NAME", help="only this combatant's attacks")
    parser.add_argument("--target", metavar="NAME", help="only attacks on this combatant")
    parser.takes_json()


def list_scenarios(given: Namespace) -> int:
    """List the bundled scenarios and campaigns, and your own."""
    from tactical.campaign import library as campaigns
    from tactical.scenario import library

    found = {"scenarios": library.listing(), "campaigns": campaigns.listing()}
    if given.json:
        output.show_json(
            {
                kind: [{"name": e.name, "title": e.title, "ruleset": e.ruleset} for e in entries]
                for kind, entries in found.items()
            }
        )
        return 0
    rows = [
        (e.name, e.ruleset, "bundled" if e.bundled else "own", e.title + note)
        for entries, note in zip(found.values(), ("", " (campaign)"), strict=True)
        for e in entries
    ]
    heading, *lines = columns([("Name", "Ruleset", "From", "Title"), *rows])
    output.show([(heading, "bold"), *((line, "") for line in lines)])
    return 0


def check(given: Namespace) -> int:
    """Report every error and warning in scenarios and campaigns."""
    from tactical.util.text import printable

    code = 0
    for name in given.scenarios:
        try:
            summary = _checked(name)
        except BadInputError as error:
            output.warn(str(error))
            code = output.BAD_INPUT
            continue
        output.show([(f"{printable(name)}: ok. {summary}", "")])
    return code


def _checked(name: str) -> str:
    from tactical.campaign import library as campaigns

    if campaigns.is_campaign(name):
        loaded = sources.campaign(name)
        battles = ", ".join(loaded.battles)
        return f"{loaded.title} ({loaded.first.setup.rules.title}): a campaign of {battles}"
    setup = sources.scenario(name)
    sides = " v ".join(
        f"{side.name} {sum(unit.side == index for unit in setup.units)}"
        for index, side in enumerate(setup.sides)
    )
    return f"{setup.title} ({setup.rules.title}): {sides}"


def sheet(given: Namespace) -> int:
    """Show every combatant's derived figures."""
    from tactical.engine.model.battle import Battle
    from tactical.handouts.stat_blocks import stat_block

    setup = sources.scenario(given.scenario)
    named = [(unit, setup.sides[unit.side].name) for unit in Battle.begin(setup, 0).units]
    if given.json:
        units = [
            {
                "name": u.name,
                "side": side,
                **setup.rules.display.as_json(u),
                "temperament": setup.temperament(u.id),
                "notes": setup.units[u.id].notes,
            }
            for u, side in named
        ]
        output.show_json({"units": units})
        return 0
    lines = [(f"{setup.title} ({setup.rules.title})", "bold")]
    for unit, side in named:
        lines += [("", ""), (f"{unit.name} ({side})", "bold")]
        lines += [(f"  {line}", "") for line in columns(stat_block(setup, unit))]
    output.show(lines)
    return 0


def odds(given: Namespace) -> int:
    """Give the exact odds of every attack from the starting positions."""
    from attrs import evolve

    from tactical.engine.model.battle import Battle

    battle = Battle.begin(evolve(sources.scenario(given.scenario), fog=False), 0)
    units = Catalogue("combatant", [(unit.name, unit) for unit in battle.units])
    attackers, targets = (
        battle.units if typed is None else [arguments.pick(option, units, typed)]
        for option, typed in (("--attacker", given.attacker), ("--target", given.target))
    )
    pairings = list(_pairings(battle, attackers, targets))
    if given.json:
        rows = [
            _row(unit, target, attack) for unit, target, attacks in pairings for attack in attacks
        ]
        output.show_json({"attacks": rows})
    elif pairings:
        output.show(_odds_table(battle, pairings))
    else:
        output.show([("No attack is open: no enemy starts in sight and in range.", "")])
    return 0


def _pairings(
    battle: Battle, attackers: list[Combatant], targets: list[Combatant]
) -> Iterator[Pairing]:
    from tactical.engine.mechanics import aiming, cell_attacks
    from tactical.engine.mechanics.view import View

    for attacker in attackers:
        view = View(battle, attacker.side)
        for target in targets:
            if attacker.active and target.active and target.side != attacker.side:
                offered = [
                    *aiming.open_attacks(view, attacker, target, announcing=True),
                    *cell_attacks.throws_at(view, attacker, target),
                ]
                if attacks := [attack for attack in offered if not attack.mode.improvised]:
                    yield attacker, target, attacks


def _row(attacker: Combatant, target: Combatant, attack: AttackOdds) -> dict[str, object]:
    first = attack.shots[0]
    return {
        "attacker": attacker.name,
        "target": target.name,
        "weapon": attacker.weapons[attack.weapon].weapon.name,
        "mode": attack.mode.name,
        "band": attack.band,
        "modifiers": [modifier._asdict() for modifier in first.modifiers],
        "hit": [float(shot.hit) for shot in attack.shots],
        "damage": first.damage,
        "ammo": attack.ammo,
        "down": float(attack.odds.down),
        "dead": float(attack.odds.dead),
    }


def _odds_table(battle: Battle, pairings: list[Pairing]) -> Iterator[output.Styled]:
    """A block for each attacker and target, in which each weapon's roll is spelled out once."""
    rules, grid = battle.setup.rules, battle.board.grid
    rows = [("mode", "hit", "drops", "kills", "damage", "ammo", "")]
    for _, _, attacks in pairings:
        base_modifiers = {attack.weapon: attack.shots[0].modifiers for attack in reversed(attacks)}
        rows += [_cells(attack, base_modifiers[attack.weapon]) for attack in attacks]
    lines = columns(rows, right=(2, 3, 5))
    heading = next(lines)
    for number, (attacker, target, attacks) in enumerate(pairings):
        distance = rules.display.distance(grid.metres(attacker.cell, target.cell))
        if number:
            yield "", ""
        yield f"{attacker.name} at {target.name}, {distance}", "bold"
        weapon = None
        for attack in attacks:
            if attack.weapon != weapon:
                weapon, shot = attack.weapon, attack.shots[0]
                named = ", ".join(map(str, shot.modifiers)) or "no modifiers"
                yield f"  {shot.weapon.name}, {attack.band}: {shot.needs}; {named}", ""
                yield f"    {heading}", "dim"
            yield f"    {next(lines)}", ""


def _cells(
    attack: AttackOdds, base_modifiers: tuple[object, ...]
) -> tuple[str, str, str, str, str, str, str]:
    first = attack.shots[0]
    changes = [str(modifier) for modifier in first.modifiers if modifier not in base_modifiers]
    changes += [f"no {modifier}" for modifier in base_modifiers if modifier not in first.modifiers]
    if attack.mode.unannounced:
        changes.append("if announced")
    return (
        attack.mode.label,
        " ".join(percent(shot.hit).rjust(4) for shot in attack.shots),
        percent(attack.odds.down),
        percent(attack.odds.dead),
        first.damage,
        str(attack.ammo or "-"),
        ", ".join(changes),
    )
