"""The part of a career that the Traveller rulesets share: training, and marks on the UPP."""

from abc import abstractmethod
from typing import cast

from tactical.engine.model.sheet import Sheet, Weapon
from tactical.rules.common.career_rules import Advancement, CareerRules, Course
from tactical.rules.common.chargen import ChargenOptions
from tactical.rules.traveller import upp
from tactical.rules.traveller.adjustments import HIGHEST_SKILL
from tactical.rules.traveller.sheet import TravellerSheet
from tactical.util.reading import Table
from tactical.util.text import plural

TERMS, WEEKS_A_TERM_MORE, MOST_TERMS = 2, 16, 5  # of a recruit
LOWEST_SCORE = 2  # that a mark leaves
_SKILLS_OUTLINED = 3


class TravellerCareer(CareerRules):
    @abstractmethod
    def weapon_skill(self, skills: dict[str, int], weapon: Weapon) -> str:
        """The skill to train for a weapon."""

    def next_level(self, skills: dict[str, int], skill: str) -> int:
        return skills.get(skill, -1) + 1

    def weeks(self, skills: dict[str, int], level: int) -> int:
        return max(1, sum(skills.values()) + level)

    def with_level(self, skills: dict[str, int], skill: str, level: int) -> dict[str, int]:
        return skills | {skill: level}

    def seasoning(self, week: int) -> ChargenOptions:
        return ChargenOptions(terms=min(MOST_TERMS, TERMS + week // WEEKS_A_TERM_MORE))

    def fitness(self, sheet: Sheet) -> float:
        """The weakest characteristic counts thrice, and a level with the first weapon as four."""
        skills = dict(cast(TravellerSheet, sheet).skills)
        level = skills.get(self.weapon_skill(skills, sheet.weapons[0]), 0)
        return sum(sheet.health) + 2 * min(sheet.health) + 4 * level

    def outline(self, unit: Table) -> str:
        sheet = self._sheet(unit)
        best = sorted(sheet.skills.items(), key=lambda pair: -pair[1])[:_SKILLS_OUTLINED]
        skills = ", ".join(f"{name}-{level}" for name, level in best if level > 0)
        return f"{upp.write(sheet.upp)} {skills}".strip()

    def courses(self, unit: Table) -> list[Course]:
        sheet = self._sheet(unit)
        if sheet.is_machine or not sheet.has_hands:
            return []
        skills = dict(sheet.skills)
        carried = [weapon for weapon in sheet.weapons if not weapon.innate] or sheet.weapons
        names = [*(self.weapon_skill(skills, weapon) for weapon in carried), *self.figures.courses]
        levels = {name: self.next_level(skills, name) for name in names}
        return [
            Course(name, level, self.weeks(skills, level))
            for name, level in levels.items()
            if level <= HIGHEST_SKILL
        ]

    def train(self, unit: Table, so_far: Advancement) -> tuple[Advancement, list[str]]:
        course, done = self._under_way(unit, so_far)
        if course is None:
            return Advancement(), []
        if done + 1 < course.weeks:
            return Advancement(done + 1, course.skill), []
        skills = dict(self._sheet(unit).skills)
        unit["skills"] = self.with_level(skills, course.skill, course.level)
        return Advancement(0, course.skill), [f"reaches {course}"]

    def prospect(self, unit: Table, so_far: Advancement) -> str:
        course, done = self._under_way(unit, so_far)
        return f"{course} in {plural(max(1, course.weeks - done), 'week')}" if course else ""

    def lower(self, unit: Table, score: str) -> bool:
        sheet, index = self._sheet(unit), upp.NAMES.index(score)
        scores = list(sheet.upp)
        if sheet.is_machine or sheet.gauges != upp.NAMES[:3] or scores[index] <= LOWEST_SCORE:
            return False
        scores[index] -= 1
        unit["upp"] = upp.write(scores)
        return True

    def affliction(self, unit: Table) -> str:
        return f"regressed to {unit['regressed_to']}" if unit.get("regressed_to") else ""

    def cure(self, unit: Table) -> None:
        unit.pop("regressed_to", None)

    def _sheet(self, unit: Table) -> TravellerSheet:
        return cast(TravellerSheet, self.sheet(unit))

    def _under_way(self, unit: Table, so_far: Advancement) -> tuple[Course | None, int]:
        """Its course and the weeks done. If that is no longer open, it begins the usual one."""
        courses = self.courses(unit)
        for course in courses:
            if course.skill == so_far.course:
                return course, so_far.points
        return next(iter(courses), None), 0
