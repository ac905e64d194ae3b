"""Reading ages, histories and the youth table from a scenario."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import pairwise
from typing import Annotated, Any, TypeAlias

from attrs import Factory, evolve, field, frozen

from tactical.rules.common.loader import HouseRules
from tactical.rules.common.tables import Source, tables
from tactical.rules.common.units import UnitSpec
from tactical.rules.traveller.psionics.loader import SheetT, with_psi
from tactical.rules.traveller.regression.life import (
    CAREER_START,
    TALENTS,
    TERM,
    YOUNGEST,
    Age,
    Life,
    Term,
    YouthStage,
    core_level,
    terms_done,
)
from tactical.rules.traveller.sheet import TravellerSheet
from tactical.rules.traveller.upp import NAMES
from tactical.util.problems import Wording, add_key, with_fix
from tactical.util.reading import Between, ErrorReport, Table, read, required
from tactical.util.text import check_text

USUAL_CORE_SKILLS = 3

Penalty: TypeAlias = Annotated[int, Between(-30, 0)]
Skills: TypeAlias = dict[str, int]


@frozen(kw_only=True)
class AgeingUnit(UnitSpec):
    age: Age | None = None
    regressed_to: Age | None = None
    career_start: Age | None = None
    history: tuple[Table, ...] = ()
    core_skills: tuple[str, ...] = ()
    robot: bool = False
    psi: Annotated[int, Between(0, 30)] = 0
    psi_spent: Annotated[int, Between(0, 30)] = 0
    upp: Any = None
    skills: dict[str, Annotated[int, Between(0, 15)]] = Factory(dict)


@frozen(kw_only=True)
class _HistoryEntry:
    age: Age | None = required(None, "22")
    skills: dict[str, Annotated[int, Between(0, 15)]] = Factory(dict)


@frozen(kw_only=True)
class _YouthRow:
    ages: tuple[Age, Age] | None = required(None, "[8, 10]")
    strength: Penalty = field(default=0, metadata={"aliases": ["str"]})
    dexterity: Penalty = field(default=0, metadata={"aliases": ["dex"]})
    endurance: Penalty = field(default=0, metadata={"aliases": ["end"]})


AGEING_FORMS: dict[str, type] = {"sides.units.history": _HistoryEntry, "youth": _YouthRow}


@frozen(kw_only=True)
class LifeReader:
    """Reads a unit's age and history, with one ruleset's skill names."""

    youth: tuple[YouthStage, ...]
    levels: Callable[[Mapping[str, int], ErrorReport], Skills]  # reads a table of skills
    name: Callable[[str], str]  # one skill's proper name

    def give(self, sheet: SheetT, unit: AgeingUnit, report: ErrorReport) -> SheetT:
        """The sheet with its `Life`, and its health after the youth penalties."""
        sheet = with_psi(sheet, unit.psi, unit.psi_spent, unit.age is not None, report)
        ageless: str | Wording = ""
        if unit.robot:
            ageless = "a robot cannot be made younger; remove it, or robot"
        elif sheet.gauges != NAMES[:3]:
            ageless = "a beast has no characteristics for youth to change; remove it"
        elif unit.age is None:
            ageless = add_key("needs the character's true age", "age", "30")
        if ageless or unit.age is None:
            for key in ("regressed_to", "career_start", "history", "core_skills"):
                if getattr(unit, key):
                    report.at(key).error(ageless)
            return evolve(sheet, robot=unit.robot)
        age, start = unit.age, unit.career_start or CAREER_START
        if unit.regressed_to and unit.regressed_to > age:
            report.at("regressed_to").error(
                f"{unit.regressed_to} is above the age of {age}; regression only makes one younger"
            )
        core = self._core(unit, sheet.skills, report.at("core_skills"))
        history = self._history(unit, age, start, sheet.skills, report.at("history"))
        today = terms_done(age, start)
        # Even in a first term, a history tells what is background and what was learned since.
        earlier = range(today or int(bool(history) and age > start))
        life = Life(
            age=age,
            regressed_to=unit.regressed_to or age,
            career_start=start,
            past=tuple(self._term(sheet, history, core, done, today) for done in earlier),
            estimated=not history,
            core_skills=core,
            youth=self.youth,
        )
        return evolve(sheet, life=life, health=life.body(sheet.upp, life.regressed_to))

    def _core(self, unit: AgeingUnit, skills: Skills, report: ErrorReport) -> tuple[str, ...]:
        core: list[str] = []
        for typed in unit.core_skills:
            try:
                name = self.name(typed)
            except ValueError as error:
                report.error(str(error))
                continue
            held = _named(name, skills)
            if not held:
                report.warn(f"{name} is not among its skills, so there is nothing to keep; add it")
            core += [skill for skill in held if skill not in core]
        if len(core) > USUAL_CORE_SKILLS:
            report.warn(f"{len(core)} are more than the usual one to {USUAL_CORE_SKILLS}")
        return tuple(core)

    def _history(
        self, unit: AgeingUnit, age: int, start: int, today: Skills, report: ErrorReport
    ) -> dict[int, Skills]:
        """The skills held, by terms done."""
        history: dict[int, Skills] = {}
        held: Skills = {}
        last = 0
        for number, table in enumerate(unit.history, 1):
            where = report.at(f"entry {number}")
            entry = read(_HistoryEntry, table, where)
            listed = self.levels(entry.skills, where)
            if entry.age is None:
                continue
            if entry.age <= last:
                where.error(
                    f"out of order: age {entry.age} follows {last}; list the youngest first"
                )
                continue
            last = entry.age
            if last > max(age, start):
                where.error(f"age {last} is above the character's age of {age}; remove it")
            elif last < start or (last - start) % TERM:
                fix = f"use {start}, {start + TERM}, {start + 2 * TERM} and so on, or set"
                cause = f"no term ends at age {last}"
                where.error(with_fix(cause, f"{fix} career_start", f"{fix} career start"))
            held = held | _checked(listed, held, today, where)
            history[terms_done(last, start)] = held
        return history

    def _term(
        self,
        sheet: TravellerSheet,
        history: dict[int, Skills],
        core: tuple[str, ...],
        done: int,
        of: int,
    ) -> Term:
        skills = sheet.skills
        if history:
            then = dict(history.get(max([n for n in history if n <= done], default=0), {}))
        else:
            # A talent is no background skill, so it comes no sooner than the first term.
            learned = [name for name in skills if done or name not in TALENTS]
            then = {name: skills[name] * done // of for name in learned}
        latent = tuple(name for name in TALENTS if name in skills and name not in then)
        then |= {name: core_level(then.get(name, 0), skills[name]) for name in core}
        if sheet.forgotten is not None:
            then = dict.fromkeys(skills, sheet.forgotten) | then
        return Term(skills=then, latent=latent)


def youth_table(house: HouseRules, report: ErrorReport) -> tuple[YouthStage, ...]:
    """The last youth table that the scenario or its files give, or else the built-in one."""
    stages = builtin_youth()
    for layer, where in house.layers(report):
        if own := layer.tables.get("youth"):
            stages = _own_youth(own, where.at("youth"))
    return stages


def _own_youth(own: dict[str, Table], report: ErrorReport) -> tuple[YouthStage, ...]:
    errors = len(report.errors)
    stages = _stages(own, report, lambda *_: Source.SCENARIO)
    if len(report.errors) == errors:
        for older, younger in pairwise(stages):
            if younger.oldest != older.youngest - 1:
                report.error(
                    f"{younger.name} ends at {younger.oldest}, but {older.name} begins at "
                    f"{older.youngest}; leave no gap or overlap"
                )
        if stages[-1].youngest > YOUNGEST:
            report.error(
                f"nothing covers age {YOUNGEST}; it replaces the whole table, so give every row"
            )
    return stages


@cache
def builtin_youth() -> tuple[YouthStage, ...]:
    data, report = tables(__name__), ErrorReport("the youth table")

    def source(stage: str, characteristic: str) -> Source:
        known = characteristic in data["article"].get(stage, ())
        return Source.HOUSE_RULE if known else Source.RULING

    stages = _stages(data["youth"], report, source)
    report.raise_errors()
    return stages


def _stages(
    rows: dict[str, Table], report: ErrorReport, source: Callable[[str, str], Source]
) -> tuple[YouthStage, ...]:
    """The oldest first."""
    stages = []
    for name, table in rows.items():
        with report.checking(name):
            check_text(name)
            row = read(_YouthRow, table, report.at(name))
            if row.ages:
                if row.ages[0] > row.ages[1]:
                    raise ValueError("ages: the youngest comes first, then the oldest")
                sources = tuple(source(name, which) for which in NAMES[:3])
                penalties = row.strength, row.dexterity, row.endurance
                stages.append(YouthStage(name.strip(), *row.ages, penalties, sources))
    return tuple(sorted(stages, key=lambda stage: -stage.youngest))


def _named(name: str, skills: Skills) -> list[str]:
    """The skill itself, or its specialties."""
    return [skill for skill in skills if name in (skill, skill.partition(" (")[0])]


def _checked(listed: Skills, before: Skills, today: Skills, report: ErrorReport) -> Skills:
    """One entry's skills, which can only have risen since the last, and until today."""
    kept = {}
    for name, level in listed.items():
        now = max([today[skill] for skill in _named(name, today)], default=None)
        if now is None:
            report.warn(f"{name} is not among today's skills, so it is left out; add it to skills")
        elif level > now:
            report.error(f"{name} {level} is above today's level of {now}; skills only rise")
        elif level < before.get(name, 0):
            report.error(f"{name} falls from {before[name]} to {level}; skills only rise")
        else:
            kept[name] = level
    return kept
