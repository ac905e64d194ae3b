"""A character's age, and what it has cost, for the sheet and the card."""

from fractions import Fraction

from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rules import Display
from tactical.engine.model.sheet import Stats
from tactical.rules.common import units
from tactical.rules.traveller.psionics.powers import psi_left
from tactical.rules.traveller.regression import years
from tactical.rules.traveller.regression.life import Life, Term, YouthStage
from tactical.rules.traveller.regression.recall import CHECK, Recall
from tactical.rules.traveller.regression.versions import (
    age_of,
    has_edu_check,
    life_of,
    term_of,
    versions,
)
from tactical.rules.traveller.sheet import TravellerWeapon, sheet_of
from tactical.rules.traveller.upp import NAMES
from tactical.util.text import percent, plural

OUT_OF_REACH = "out of reach at this age"
GRAB = "grab"


class AgeingDisplay(Display):
    """A ruleset's own display, with age added."""

    def __init__(self, plain: Display, recall: Recall) -> None:
        self._plain = plain
        self._recall = recall

    def as_json(self, unit: Combatant) -> dict[str, object]:
        stats, found = unit.stats, self._plain.as_json(unit) | units.hands_json(unit.stats.sheet)
        if psi := sheet_of(stats).psi:
            found |= {"psi": psi, "psi_left": psi_left(stats)}
        if life := life_of(stats):
            return found | _age_json(stats, life, self._recall.chance(stats))
        return found | {"robot": True} if sheet_of(stats).robot else found

    def stat_block(self, unit: Combatant) -> list[tuple[str, str]]:
        stats, (first, *rest) = unit.stats, self._plain.stat_block(unit)
        age = [("Robot", "cannot be made younger")] if sheet_of(stats).robot else []
        if life := life_of(stats):
            age = _age_lines(stats, life, self._recall.chance(stats))
        if psi := sheet_of(stats).psi:
            age.append(("Psi", f"{psi_left(stats)} of {psi}"))
        return [first, *age, *units.hands_lines(stats.sheet), *rest]

    def protection(self, stats: Stats) -> str:
        return self._plain.protection(stats)

    def own_conditions(self, stats: Stats) -> list[str]:
        life = life_of(stats)
        age = _age_conditions(stats, life, self._recall.chance(stats)) if life else []
        if sheet_of(stats).psi:
            age.append(f"Psi {psi_left(stats)}")
        return age + self._plain.own_conditions(stats)


def effect(weapon: TravellerWeapon) -> str:
    """What a hit does instead of wounding."""
    parts = [GRAB] if weapon.grab else []
    if weapon.regress:
        parts.append(f"{weapon.regress} years")
    return " or ".join(parts)


def needs_with_check(needs: str, change: int, chance: Fraction, parry: bool = False) -> str:
    """What a roll needs, with the check that it depends on."""
    if chance in (0, 1):
        return f"{needs}, {CHECK} {'passed' if chance else 'failed'}"
    if not change:
        return f"{needs} (if an {CHECK} passes, {percent(chance)})"
    whose = "the parry's" if parry else "an"
    return f"{needs} ({change:+} unless {whose} {CHECK} passes, {percent(chance)})"


def _age_json(stats: Stats, life: Life, recall: Fraction) -> dict[str, object]:
    age = age_of(stats, life)
    stage, term = life.stage(age), term_of(stats)
    then = sheet_of(versions(stats)[1]).skills
    return {
        "age": life.age,
        "regressed_to": age if age < life.age else None,
        "youth": stage and {"category": stage.name, **_penalties(stage)},
        "core_skills": list(life.core_skills),
        "skills_then": term and {name: level for name, level in then.items() if level >= 0},
        "estimated": bool(term and life.estimated),
        "edu_check": float(recall) if has_edu_check(stats) else None,
    }


def _age_lines(stats: Stats, life: Life, recall: Fraction) -> list[tuple[str, str]]:
    age = age_of(stats, life)
    stage, term = life.stage(age), term_of(stats)
    found = [("Age", f"{age}, regressed from {life.age}" if age < life.age else str(age))]
    if stage:
        cells = zip(NAMES, stage.penalties, stage.sources, strict=False)
        penalties = ", ".join(f"{name} {lost} ({source})" for name, lost, source in cells if lost)
        found.append(("Youth", f"{stage.name}: {penalties or 'no penalty'}"))
    if hidden := years.hidden_wounds(stats):
        found.append(("Wounds", f"{hidden} more than this body shows, which return with age"))
    if life.core_skills:
        found.append(("Core", ", ".join(life.core_skills)))
    if term and (lost := _lowered_skills(stats)):
        estimate = "; an estimate, as no history is given" if life.estimated else ""
        left = f"{', '.join(lost)}{estimate}"
        if has_edu_check(stats):
            found.append((CHECK, f"{percent(recall)} to keep today's skills, or else {left}"))
        else:
            found.append(("As a child", left))
    if term and term.latent:
        found.append(("Psionics", ", ".join(_talent(name, term) for name in term.latent)))
    return found


def _age_conditions(stats: Stats, life: Life, recall: Fraction) -> list[str]:
    age = age_of(stats, life)
    stage = life.stage(age)
    if age == life.age and not stage:
        return []
    lines = [f"age {age} of {life.age}" if age < life.age else f"age {age}"]
    if stage:
        adults = sheet_of(stats).upp
        body = zip(NAMES, life.body(adults, age), adults, strict=False)
        lost = " ".join(f"{name} {now - adult}" for name, now, adult in body if now < adult)
        lines.append(f"{stage.name} ({lost})" if lost else stage.name)
    if count := len(_lowered_skills(stats)):
        if has_edu_check(stats):
            lines.append(f"{CHECK} {percent(recall)} for {plural(count, 'skill')}")
        else:
            lines.append(f"{plural(count, 'skill')} lost")
    return lines


def _penalties(stage: YouthStage) -> dict[str, object]:
    cells = zip(NAMES, stage.penalties, stage.sources, strict=False)
    return {name.lower(): {"penalty": lost, "source": source} for name, lost, source in cells}


def _lowered_skills(stats: Stats) -> list[str]:
    """Each skill that a failed check or childhood lowers, at what is left of it."""
    today, then = (sheet_of(version).skills for version in versions(stats))
    if (term := term_of(stats)) and not has_edu_check(stats):
        adults = sheet_of(stats).skills
        today = {name: level for name, level in adults.items() if name not in term.latent}
    found = []
    for name, level in today.items():
        left = then.get(name, then.get(name.partition(" (")[0], -1))
        if left < level:
            found.append(f"{name} untrained" if left < 0 else f"{name}-{left}")
    return found


def _talent(name: str, term: Term) -> str:
    level = term.skills.get(name, -1)
    return f"{name} is out of reach" if level < 0 else f"{name}-{level} (core)"
