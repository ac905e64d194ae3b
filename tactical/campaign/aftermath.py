"""The party as a battle leaves it: the survivors, their wounds and their loot."""

from collections.abc import Sequence

from tactical.campaign import gear
from tactical.campaign.roster import CampParty, CampState
from tactical.engine.mechanics.ruleset import Ruleset, rules_of
from tactical.engine.model.battle import Battle, starting_state
from tactical.engine.model.combatant import FALLEN, Combatant, Status
from tactical.engine.model.setup import PLAYERS, AbsentMember, ArtifactChart, ObjectiveKind, Unit
from tactical.engine.model.sheet import CarriedWeapon, Stats
from tactical.grid.cells import NOWHERE
from tactical.rules import LOADERS, RECOVERIES
from tactical.rules.common.export import TableExporter, non_empty
from tactical.rules.common.loader import HouseRules, RulesLoader
from tactical.rules.common.units import MOST_WEAPONS
from tactical.util.reading import ErrorReport
from tactical.util.text import plural

_LOST = (Status.DEAD, Status.CAPTURED)


def holds_field(battle: Battle) -> bool:
    """The players won, and did not win by getting away from an enemy who is still there."""
    objectives = battle.setup.sides[PLAYERS].objectives
    leaving = any(
        objective.kind in (ObjectiveKind.EXIT, ObjectiveKind.RESCUE) for objective in objectives
    )
    opposed = any(unit.active for unit in battle.foes[PLAYERS])
    won = battle.outcome is not None and battle.outcome.winner == PLAYERS
    present = any(unit.active for unit in battle.friends[PLAYERS])
    return won and (not opposed or (present and not leaving))


def party_after_battle(battle: Battle, fingerprint: str) -> CampParty:
    """The party as the camp begins. Its loader has only the printed tables."""
    setup, friends, holds = battle.setup, battle.friends[PLAYERS], holds_field(battle)
    state = CampState(
        battle=fingerprint, title=setup.title, side=setup.sides[PLAYERS].name, holds_field=holds
    )
    party, exporter = _empty_party(setup.rules.name, state)
    recovery = party.recovery
    survivors = [unit for unit in friends if unit.status not in _LOST]
    all_stats = []
    for unit in survivors:
        stats = recovery.aftermath(unit.stats)
        if stats.health != unit.stats.health:
            gauges = zip(stats.sheet.gauges, unit.stats.health, stats.health, strict=True)
            changes = ", ".join(
                f"{gauge} {was} to {now}" for gauge, was, now in gauges if was != now
            )
            party.note(f"{unit.name} recovers after the fight: {changes}.")
        _add_member(party, setup.units[unit.id], stats, _kept_weapons(unit, holds), exporter)
        all_stats.append(stats)
    for absent in setup.behind:
        stats = _add_absent(party, absent, exporter)
        all_stats.append(stats)
        state.progress[absent.name] = absent.progress
        if rules_of(setup).wounds.status(stats) is Status.ACTIVE:
            state.staying += (absent.name,)
    lost = dict(setup.lost) | {u.name: str(u.status) for u in friends if u.status in _LOST}
    state.lost = {name: fate for name, fate in lost.items() if name not in party.units}
    for unit in friends:
        if unit.status in _LOST and (notes := setup.units[unit.id].notes):
            party.note(f"Notes on {unit.name}, who is {unit.status}: {notes}")
    if holds:
        _loot(party, battle, survivors, exporter)
    _add_rules(party, rules_of(setup), setup.charts, all_stats, exporter)
    return party


def party_of(loader: RulesLoader, people: Sequence[AbsentMember], state: CampState) -> CampParty:
    """A party that has yet to fight, with whatever it needs of the loader's rules."""
    party, exporter = _empty_party(loader.rules.name, state)
    all_stats = [_add_absent(party, person, exporter) for person in people]
    _add_rules(party, loader.rules, loader.own_charts, all_stats, exporter)
    return party


def _empty_party(ruleset: str, state: CampState) -> tuple[CampParty, TableExporter]:
    loader = LOADERS[ruleset](HouseRules(), ErrorReport(state.title))
    party = CampParty({"ruleset": ruleset}, {}, state, RECOVERIES[ruleset](loader))
    return party, TableExporter(type(loader).__module__)


def _add_rules(
    party: CampParty,
    rules: Ruleset,
    charts: Sequence[ArtifactChart],
    all_stats: Sequence[Stats],
    exporter: TableExporter,
) -> None:
    party.recovery.export_referenced_rows(all_stats, exporter)
    party.rules |= party.recovery.house_rules(rules) | exporter.tables
    for chart in charts:
        row = non_empty(covers=chart.covers, aliases=chart.aliases, nodes=dict(chart.nodes))
        party.rules.setdefault("charts", {})[chart.name] = row


def _add_absent(party: CampParty, absent: AbsentMember, exporter: TableExporter) -> Stats:
    unit = starting_state(0, Unit(name=absent.name, side=PLAYERS, cell=NOWHERE, sheet=absent.sheet))
    _add_member(party, absent, unit.stats, unit.weapons, exporter)
    return unit.stats


def _kept_weapons(unit: Combatant, holds: bool) -> tuple[CarriedWeapon, ...]:
    """The weapon in hand comes first. Thrown weapons are recovered only if the field is held."""
    held, weapons = unit.weapons[unit.held], list(unit.weapons)
    if not held.weapon.innate:
        weapons.insert(0, weapons.pop(unit.held))
    # Whatever was picked up goes before the bare hands that a sheet lists last.
    weapons[1:] = sorted(
        weapons[1:], key=lambda carried: carried.weapon.innate and carried is not held
    )
    return tuple(w for w in weapons if (holds or not w.lies) and not w.is_used_up)


def _add_member(
    party: CampParty,
    listed: Unit | AbsentMember,
    stats: Stats,
    weapons: tuple[CarriedWeapon, ...],
    exporter: TableExporter,
) -> None:
    unit = non_empty(name=listed.name, leader=listed.leader, temperament=listed.temperament)
    unit |= party.recovery.unit(stats, weapons, exporter)
    if surplus := unit.get("weapons", [])[MOST_WEAPONS:]:
        del unit["weapons"][MOST_WEAPONS:]
        party.state.pile += tuple({"weapons": [weapon]} for weapon in surplus)
    wounds = party.recovery.wounds(stats)
    party.units[listed.name] = unit | non_empty(
        wounds=wounds if any(wounds) else (), notes=listed.notes
    )


def _loot(
    party: CampParty, battle: Battle, survivors: list[Combatant], exporter: TableExporter
) -> None:
    """Pile up the gear of the fallen and the captured, and the weapons left lying."""
    recovery, kept = party.recovery, {unit.id for unit in survivors}
    known = [carried.weapon for unit in battle.friends[PLAYERS] for carried in unit.weapons]
    known += [weapon for absent in battle.setup.behind for weapon in absent.sheet.weapons]
    sheets = [u.stats.sheet for u in battle.friends[PLAYERS]] + [
        a.sheet for a in battle.setup.behind
    ]
    familiar = {one.name for sheet in sheets for one in sheet.supplies if one.understood}
    for unit in battle.units:
        if unit.id in kept:
            continue
        surrendered = unit.status is Status.CAPTURED and unit.side != PLAYERS
        stripped = (unit.status in FALLEN or surrendered) and unit.cell != NOWHERE
        for carried in unit.weapons:
            if not (carried.weapon.innate or carried.is_used_up) and (stripped or carried.lies):
                weapon = recovery.weapon(carried, exporter)
                if unit.side != PLAYERS:
                    weapon = recovery.looted(weapon, carried, known)
                    if rounds := recovery.scavenged(survivors, carried.weapon):
                        gear.store_rounds(party.state, weapon["name"], rounds)
                        party.note(
                            f"Scavenged: {plural(rounds, 'round')} for the {weapon['name']}."
                        )
                gear.put_on_pile(party.state, weapon, carried.weapon)
        for medicine in recovery.medicines(unit.stats, exporter) if stripped else ():
            party.state.pile += ({"medicines": [recovery.looted_medicine(medicine, familiar)]},)
        if stripped and recovery.strippable(unit.stats.sheet):
            worn = recovery.armour(unit.stats, exporter)
            party.state.pile += tuple(
                gear.worn_keys(worn, kind) for kind in gear.WORN if kind in worn
            )
