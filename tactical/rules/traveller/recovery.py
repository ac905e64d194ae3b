"""The part of recovery between battles that the Traveller rulesets share."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from tactical.engine.model.sheet import Sheet, Stats
from tactical.rules.common.export import TableExporter, non_empty
from tactical.rules.common.recovery import HOUR, CampMember, Recovery, RecoveryCheck, RecoveryDice
from tactical.rules.traveller import upp
from tactical.rules.traveller.checks import TARGET
from tactical.rules.traveller.psionics.powers import REST_BEFORE
from tactical.rules.traveller.regression.life import CAREER_START, TERM, Life
from tactical.rules.traveller.regression.loader import builtin_youth
from tactical.rules.traveller.regression.recall import CHECK, Recall
from tactical.rules.traveller.regression.versions import age_of, life_of, versions
from tactical.rules.traveller.sheet import PSI_SPENT, sheet_of
from tactical.util.dice import DicePool
from tactical.util.reading import Table
from tactical.util.text import percent

T = TypeVar("T")

MEDICAL = "Medical"


class TravellerRecovery(Recovery):
    recall: ClassVar[Recall]

    def character(self, stats: Stats, exporter: TableExporter) -> Table:
        """The keys that they all have, but for gear."""
        sheet, life = sheet_of(stats), life_of(stats)
        unit = non_empty(
            upp=upp.write(sheet.upp),
            skills=dict(sheet.skills),
            robot=sheet.robot,
            psi=sheet.psi,
            psi_spent=stats.condition(PSI_SPENT),
            night_optics=bool(sheet.night_sight),
        )
        if life is None:
            return unit
        if life.youth != builtin_youth():
            rows = {
                stage.name: {"ages": [stage.youngest, stage.oldest]}
                | dict(zip(("str", "dex", "end"), stage.penalties, strict=True))
                for stage in life.youth
            }
            exporter.tables.setdefault("youth", dict(rows))
        now = age_of(stats, life)
        return unit | non_empty(
            age=life.age,
            regressed_to=now != life.age and now,
            career_start=life.career_start != CAREER_START and life.career_start,
            core_skills=life.core_skills,
            history=not life.estimated and _history(life),
        )

    def wounds(self, stats: Stats) -> tuple[int, ...]:
        sheet, life = sheet_of(stats), life_of(stats)
        body = life.body(sheet.upp, age_of(stats, life)) if life else sheet.health
        return super().wounds(stats._replace(full=body))

    def elapse(self, unit: Table, sheet: Sheet, clock: int, minutes: int) -> list[str]:
        before, after = (max(0, at // HOUR - REST_BEFORE) for at in (clock, clock + minutes))
        if not (regained := min(after - before, unit.get("psi_spent", 0))):
            return []
        if spent := unit.pop("psi_spent") - regained:
            unit["psi_spent"] = spent
        return [f"Psi returns to {unit['psi'] - spent} of {unit['psi']}"]

    def use_skill(self, carer: CampMember, skill: Callable[[Stats], T], dice: RecoveryDice) -> T:
        """Read a carer's skill, with an EDU check first if regression has changed it."""
        today, then = map(skill, versions(carer.stats))
        applied = self.recall.characteristic_dm(carer.stats, upp.EDU)
        check = RecoveryCheck(CHECK, DicePool(2), applied, TARGET)
        return today if today == then or dice.passes(carer.name, check) else then

    def describe_skill(self, carer: CampMember, describe: Callable[[Stats], str]) -> str:
        """Describe a carer's skill, for each result of the EDU check if there is one."""
        (chance, today), *younger = self.recall.outcomes(carer.stats)
        if not younger or describe(today) == describe(younger[0][1]):
            return describe(today)
        passed, failed = describe(today), describe(younger[0][1])
        return f"{passed} if the {CHECK} passes ({percent(chance)}), else {failed}"


def _history(life: Life) -> list[Table]:
    """The first term's skills, and then what each later one added."""
    history: list[Table] = []
    held: dict[str, int] = {}
    for done, term in enumerate(life.past):
        known = {
            n: level for n, level in term.skills.items() if level >= 0 and n not in term.latent
        }
        if gained := {name: level for name, level in known.items() if held.get(name) != level}:
            history.append({"age": life.career_start + TERM * done, "skills": gained})
        held = known
    return history or [{"age": life.career_start, "skills": {}}]
