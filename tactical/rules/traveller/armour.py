"""Armour as Lite and Cepheus have it: a rating that comes off the damage, and one for lasers."""

from typing import Annotated, TypeAlias

from attrs import frozen

from tactical.engine.model.sheet import Stats
from tactical.rules.common.export import TableExporter, non_empty
from tactical.util.reading import Between, ErrorReport, Table

ABLATED = "ablated"  # the counter of laser hits that have worn the armour. Saves hold the name

Rating: TypeAlias = Annotated[int, Between(0, 99)]


@frozen(kw_only=True)
class RatedArmour:
    """The keys that a row of armour has in both."""

    rating: Rating = 0
    laser: Rating | None = None
    ablates: bool = False

    @property
    def against_lasers(self) -> int:
        return self.rating if self.laser is None else self.laser

    def check_wear(self, wear: int, report: ErrorReport) -> None:
        if wear and not self.ablates:
            report.at("armour_wear").error("its armour does not wear away; remove it")

    @classmethod
    def export(
        cls, stats: Stats, exporter: TableExporter, rating: int, laser: int, **others: object
    ) -> Table:
        """The unit keys for what a combatant wears, given the figures of its row."""
        name = stats.sheet.armour
        usual = exporter.builtin_rows("armour", cls).get(name, cls())
        own = None if laser == rating and usual.laser is None else laser
        name = exporter.enter("armour", name or "None", cls, rating=rating, laser=own, **others)
        wear = min(laser, stats.condition(ABLATED))
        return non_empty(armour=name != "None" and name, armour_wear=wear)
