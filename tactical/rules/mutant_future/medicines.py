"""Ancient medicines: their rows, their abilities, and their place in a unit's table."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeAlias, cast

from attrs import frozen

from tactical.engine.mechanics import supplies
from tactical.engine.mechanics.abilities import Ability, Effect
from tactical.engine.mechanics.boosts import Boost
from tactical.engine.mechanics.healing import Cure, Heal, Relieve, StabiliseAtOnce
from tactical.engine.model.conditions import (
    BLEEDING,
    CONDITIONS,
    DRUGGED,
    INFLICTABLE,
    AttackDice,
)
from tactical.engine.model.sheet import Stats
from tactical.rules.common.export import TableExporter
from tactical.rules.common.tables import Source
from tactical.rules.common.units import read_listed
from tactical.rules.mutant_future.sheet import Medicine, sheet_of
from tactical.util.dice import DicePool
from tactical.util.names import Catalogue
from tactical.util.problems import add_key
from tactical.util.reading import Between, ErrorReport, Table, required

CHART = "B"  # on which one is worked out
CURABLE = (BLEEDING, *INFLICTABLE)
MOST_KINDS = 20  # for one combatant

Charges: TypeAlias = Annotated[int, Between(1, 999)]


@frozen(kw_only=True)
class MedicineEntry:
    heals: DicePool | None = None
    cures: tuple[str, ...] = ()
    stabilises: bool = False
    drugs: DicePool | None = None  # for so many rounds
    charges: Charges = 1
    aliases: tuple[str, ...] = ()
    source: Source = Source.SCENARIO


@frozen(kw_only=True)
class CarriedMedicine:
    """One of a unit's `medicines`."""

    name: str = required("", '"Stimshot"')
    charges: Charges | None = None
    understood: bool = True


def check(entry: MedicineEntry | Medicine, report: ErrorReport) -> None:
    if not (entry.heals or entry.cures or entry.stabilises or entry.drugs):
        report.error(add_key("does nothing", "heals", '"2d6"'))
    if not set(entry.cures) <= set(CURABLE):
        report.at("cures").error(f"use any of: {', '.join(CURABLE)}")


def carried(
    listed: tuple[Any, ...], entries: Catalogue[MedicineEntry], report: ErrorReport
) -> tuple[Medicine, ...]:
    """A unit's medicines, whether each is written as a name or as a table."""
    found: dict[str, Medicine] = {}
    if len(listed) > MOST_KINDS:
        report.at("medicines").error(f"over the limit of {MOST_KINDS} kinds for one combatant")
    for number, item in enumerate(listed[:MOST_KINDS], 1):
        spec = read_listed(CarriedMedicine, item, "medicine", number, report)
        with report.checking("medicines"):
            name, entry = entries.name(spec.name), entries[spec.name]
            if name in found:
                raise ValueError(add_key(f"{name} is listed twice", "charges", "2"))
            found[name] = Medicine(
                name=name,
                charges=spec.charges or entry.charges,
                understood=spec.understood,
                heals=entry.heals,
                cures=entry.cures,
                stabilises=entry.stabilises,
                drugs=entry.drugs,
            )
    return tuple(found.values())


def export(stats: Stats, exporter: TableExporter) -> list[Table]:
    """What is left of them, as a unit's `medicines`."""
    tables: list[Table] = []
    for one in cast("list[Medicine]", supplies.remaining(stats)):
        effects = {key: getattr(one, key) for key in ("heals", "cures", "stabilises", "drugs")}
        name = exporter.enter("medicines", one.name, MedicineEntry, **effects)
        strange = {} if one.understood else {"understood": False}
        tables.append({"name": name, "charges": one.charges, **strange})
    return tables


def abilities(stats: Stats) -> Iterator[Ability]:
    for one in sheet_of(stats).supplies:
        shared = bool(one.heals or one.cures or one.drugs)
        yield from supplies.abilities(stats, one, summary(one), tuple(_effects(one)), shared)


def sheet_lines(stats: Stats) -> Iterator[tuple[str, str]]:
    for one in cast("list[Medicine]", supplies.remaining(stats)):
        yield one.name, f"{summary(one)}; {supplies.describe(one)}"


def summary(one: MedicineEntry | Medicine) -> str:
    parts = [f"heals {one.heals}"] if one.heals else []
    if one.cures:
        parts.append(f"ends being {' or '.join(CONDITIONS[name].label for name in one.cures)}")
    if one.stabilises:
        parts.append("stabilises a dying friend at once")
    if one.drugs:
        parts.append(
            f"{CONDITIONS[DRUGGED].to_hit[AttackDice.D20]:+} to hit for {one.drugs} rounds"
        )
    return ", ".join(parts)


def _effects(one: Medicine) -> Iterator[Effect]:
    if one.heals:
        yield Heal(one.heals)
    for condition in one.cures:
        yield Cure(condition) if condition == BLEEDING else Relieve(condition)
    if one.stabilises:
        yield StabiliseAtOnce()
    if one.drugs:
        yield Boost(DRUGGED, one.drugs)
