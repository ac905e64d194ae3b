"""Reading a unit's Psi from a scenario."""

from typing import TypeVar

from attrs import evolve

from tactical.rules.traveller.regression.life import TALENTS
from tactical.rules.traveller.sheet import PSI_SPENT, TravellerSheet
from tactical.rules.traveller.upp import NAMES
from tactical.util.problems import add_key
from tactical.util.reading import ErrorReport

SheetT = TypeVar("SheetT", bound=TravellerSheet)


def with_psi(sheet: SheetT, psi: int, psi_spent: int, ages: bool, report: ErrorReport) -> SheetT:
    """One who `ages` can use Telepathy without a Psi score."""
    if psi and sheet.gauges != NAMES[:3]:
        report.at("psi").error("needs an END to draw on; give a upp in place of hits, or remove it")
    if psi_spent > psi:
        report.at("psi_spent").error(f"{psi_spent} is more than its psi of {psi}")
    if not psi:
        idle = [name for name in TALENTS if name in sheet.skills]
        for name in [name for name in idle if name != "Telepathy" or not ages][:1]:
            report.at("skills").warn(add_key(f"{name} does nothing without Psi", "psi", "9"))
        return sheet
    spent = ((PSI_SPENT, psi_spent),) if psi_spent else ()
    return evolve(sheet, psi=psi, conditions=tuple(sorted(sheet.conditions + spent)))
