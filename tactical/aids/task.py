"""The exact chance of a task at every pace, and a roll of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from attrs import evolve, frozen

from tactical.aids import field_parsers
from tactical.aids.forms import Answer, FormValues
from tactical.engine.model.rolls import Modifier, Roll, modifiers, net
from tactical.rules import LOADERS
from tactical.rules.common.task_system import (
    PacedTask,
    TaskOutcome,
    TaskSkill,
    TaskSpec,
    TaskSystem,
)
from tactical.rules.traveller import checks
from tactical.rules.traveller.regression.life import core_level
from tactical.util.columns import columns
from tactical.util.dice import SeededDice, totals
from tactical.util.names import Catalogue
from tactical.util.text import percent

T = TypeVar("T")

NORMAL = "normal"

_SYSTEMS = {name: system for name in LOADERS if (system := LOADERS[name].task_system)}
_EXTRAS = ("equipment", "specialty", "aid", "mundane")


class TaskRegression(NamedTuple):
    check: tuple[Modifier, ...]
    modifiers: tuple[Modifier, ...]  # the task's, if the check fails

    @property
    def chance(self) -> Fraction:
        return checks.chance(self.check)


@frozen
class TaskOdds:
    system: TaskSystem
    modifiers: tuple[Modifier, ...]
    regression: TaskRegression | None
    paces: dict[str, PacedTask]

    def outcomes(self, pace: str) -> Iterator[tuple[TaskOutcome, Fraction]]:
        paced, regression = self.paces[pace], self.regression
        cases = [(self.modifiers, regression.chance if regression else Fraction(1))]
        if regression:
            cases.append((regression.modifiers, 1 - regression.chance))
        for applied, share in cases:
            for dice, count in totals(2).items():
                total = dice + net(applied + paced.modifiers)
                yield self.system.outcome(total, paced.needs), share * Fraction(count, 36)

    def distribution(self, pace: str, key: Callable[[TaskOutcome], T]) -> dict[T, Fraction]:
        chances: dict[T, Fraction] = defaultdict(Fraction)
        for outcome, chance in self.outcomes(pace):
            chances[key(outcome)] += chance
        return chances

    def chance(self, pace: str) -> Fraction:
        return self.distribution(pace, lambda outcome: outcome.success)[True]

    def scale(self) -> list[TaskOutcome]:
        """Every outcome that the system has, worst first."""
        return list(dict.fromkeys(self.system.outcome(total, 8) for total in range(17)))


def choices(entries: FormValues) -> dict[str, Sequence[str]]:
    """The values offered for each field that has a fixed set, the default first."""
    system = _SYSTEMS[_ruleset(entries)]
    return {
        "ruleset": list(_SYSTEMS),
        "difficulty": _starting_at(system.usual, system.difficulties),
        "pace": _starting_at(NORMAL, system.paces),
    }


def answer(entries: FormValues, seed: int | None = None) -> Answer:
    """The task's odds. With a seed, it is rolled too."""
    ruleset = _ruleset(entries)
    system, title = _SYSTEMS[ruleset], LOADERS[ruleset].ruleset.title
    for extra in _EXTRAS:
        with entries.reading(extra) as text:
            if text and extra not in system.extras:
                owner = next(name for name in _SYSTEMS if extra in _SYSTEMS[name].extras)
                advice = f"{entries.labels['ruleset']} {owner}"
                raise ValueError(f"{title} has no such rule; leave it out, or use {advice}")
    task = _task_spec(entries, system)
    if entries["mundane"]:
        return _mundane(entries, system, task, ruleset, title)
    odds = _odds(entries, system, task)
    with entries.reading("pace") as text:
        pace = Catalogue("pace", [(name, name) for name in system.paces])[text or NORMAL]
        if pace not in odds.paces:
            raise ValueError(f"this task cannot be {pace}; use {' or '.join(odds.paces)}")
    lines = [(f"{title} task: {task.difficulty}", "bold")]
    lines += [(line, "") for line in _modifier_lines(odds)]
    data = {"ruleset": ruleset, "difficulty": task.difficulty, **_as_json(odds, pace)}
    if seed is not None:
        rolled, data["roll"] = _roll(odds, pace, seed)
        lines += [("", ""), *((line, "bold") for line in rolled)]
    for heading, *rows in filter(None, (_pace_table(odds), _effect_table(odds))):
        lines += [("", ""), (heading, "bold"), *((row, "") for row in rows)]
    return Answer(lines, data)


def _starting_at(first: str, names: Sequence[str]) -> list[str]:
    return [*names[names.index(first) :], *names[: names.index(first)]]


def _ruleset(entries: FormValues) -> str:
    with entries.reading("ruleset") as text:
        name = LOADERS.name(text or next(iter(_SYSTEMS)))
        if name not in _SYSTEMS:
            raise ValueError(f"{name} has no task system; use {' or '.join(_SYSTEMS)}")
    return name


def _task_spec(entries: FormValues, system: TaskSystem) -> TaskSpec:
    with entries.reading("difficulty") as text:
        difficulty = system.difficulty(text or system.usual)
    with entries.reading("skill") as text:
        skill = field_parsers.skill(text)
    with entries.reading("characteristic") as text:
        score = field_parsers.score(text)
    with entries.reading("equipment") as text:
        equipment = field_parsers.modifiers(text, "equipment")
    with entries.reading("aid") as text:
        aid = tuple(effect for _, effect in field_parsers.modifiers(text, ""))
    with entries.reading("time") as text:
        seconds = field_parsers.seconds(text)
    return TaskSpec(
        difficulty=difficulty,
        skill=skill,
        specialty=entries["specialty"],
        score=score,
        equipment=equipment,
        aid=aid,
        seconds=seconds,
    )


def _odds(entries: FormValues, system: TaskSystem, task: TaskSpec) -> TaskOdds:
    with entries.reading("dm") as text:
        other = modifiers(*field_parsers.modifiers(text, "DM"))
    with entries.reading("specialty" if task.specialty else "skill"):
        applied = system.modifiers(task) + other
    with entries.reading("time"):
        paces = {pace: paced for pace in system.paces if (paced := system.at_pace(task, pace))}
    if not (entries["then"] or entries["edu"] or entries["core"]):
        return TaskOdds(system, applied, None, paces)
    for name in ("skill", "then", "edu"):
        with entries.reading(name) as text:
            if not text:
                raise ValueError("is needed for a regressed character")
    with entries.reading("edu") as text:
        edu = field_parsers.score(text)
    with entries.reading("then") as text:
        then, now = field_parsers.skill(text), task.skill
        assert then and now and edu
        if _rank(then) > _rank(now):
            raise ValueError("is above today's level, and skills are never unlearned")
        level = core_level(_rank(then), _rank(now)) if entries["core"] else _rank(then)
        younger = TaskSkill(now.name, None if level < 0 else level)
        regressed = system.modifiers(evolve(task, skill=younger)) + other
    regression = TaskRegression(modifiers((f"EDU {edu.value}", system.bonus(edu.value))), regressed)
    return TaskOdds(system, applied, regression if net(regressed) != net(applied) else None, paces)


def _rank(skill: TaskSkill) -> int:
    return -1 if skill.level is None else skill.level


def _mundane(
    entries: FormValues, system: TaskSystem, task: TaskSpec, ruleset: str, title: str
) -> Answer:
    for name in ("dm", "equipment", "aid", "then", "edu", "core"):
        with entries.reading(name) as text:
            if text:
                raise ValueError("does nothing for a mundane task, which has no roll; leave it out")
    with entries.reading("mundane"):
        outcome = system.mundane(task)
    effect = f", with Effect {outcome.effect}" if outcome.success else ""
    lines = [(f"{title} task: mundane", "bold"), (f"No roll: {outcome.result}{effect}.", "")]
    data = {"ruleset": ruleset, "difficulty": "mundane", "chance": float(outcome.success)}
    return Answer(lines, data | {"effect": outcome.effect})


def _roll(odds: TaskOdds, pace: str, seed: int) -> tuple[list[str], dict[str, object]]:
    dice, paced, applied = SeededDice(seed), odds.paces[pace], odds.modifiers
    lines: list[str] = [f"Rolled at the {pace} pace, with seed {seed}"]
    data: dict[str, object] = {"seed": seed}
    if regression := odds.regression:
        check = Roll(dice.roll(2, 6, "the EDU check"), regression.check, checks.TARGET)
        passed = check.total >= checks.TARGET
        applied = applied if passed else regression.modifiers
        lines.append(f"  EDU check: {_roll_text(check)}: {'passed' if passed else 'failed'}")
        data["edu_check"] = {"dice": check.dice, "total": check.total, "success": passed}
    roll = Roll(dice.roll(2, 6, "the task"), modifiers(*applied, *paced.modifiers), paced.needs)
    outcome = odds.system.outcome(roll.total, roll.needs)
    effect = "" if outcome.effect is None else f", Effect {outcome.effect:+}, aid {outcome.aid:+}"
    lines += [f"  {_roll_text(roll)}", f"  {outcome.result.capitalize()}{effect}"]
    data |= {"dice": roll.dice, "modifiers": _named(roll.modifiers), "total": roll.total}
    return lines, data | outcome._asdict()


def _roll_text(roll: Roll) -> str:
    parts = ["+".join(map(str, roll.dice)), *map(str, roll.modifiers)]
    return f"{', '.join(parts)} = {roll.total} against {roll.needs}"


def _listed(applied: Sequence[Modifier]) -> str:
    return ", ".join(map(str, applied)) or "none"


def _named(applied: Sequence[Modifier]) -> list[dict[str, object]]:
    return [modifier._asdict() for modifier in applied]


def _as_fraction(chance: Fraction) -> str:
    rolls = 36 if (chance * 36).denominator == 1 else 36**2
    return f"{chance * rolls}/{rolls}"


def _modifier_lines(odds: TaskOdds) -> Iterator[str]:
    yield f"Modifiers: {_listed(odds.modifiers)}"
    if regression := odds.regression:
        check = "".join(f", {modifier}" for modifier in regression.check)
        chance = _as_fraction(regression.chance)
        yield f"First an EDU check ({checks.TARGET}+ on 2d6{check}) passes {chance}."
        yield f"If it fails: {_listed(regression.modifiers)}"


def _pace_table(odds: TaskOdds) -> list[str]:
    results = list(dict.fromkeys(outcome.result for outcome in reversed(odds.scale())))
    bands = results if len(results) > 2 else []
    regression = odds.regression
    cases = [odds.modifiers, *([regression.modifiers] if regression else [])]
    needs = ("Dice needed", "  if EDU fails")[: len(cases)]
    chances = ("Exactly", "Chance", *(f"  {band}" for band in bands))
    table = [["Pace", "Difficulty", "Time", *needs, *chances]]
    for pace, paced in odds.paces.items():
        chance = odds.chance(pace)
        distribution = odds.distribution(pace, lambda outcome: outcome.result)
        table.append(
            [
                pace,
                _listed(paced.modifiers)
                if paced.modifiers
                else f"{paced.difficulty} ({paced.needs}+)",
                field_parsers.duration(paced.seconds) if paced.seconds else paced.time,
                *(_dice_needed(paced.needs - net(case + paced.modifiers)) for case in cases),
                _as_fraction(chance),
                percent(chance, 1),
                *(percent(distribution[band], 1) for band in bands),
            ]
        )
    return list(columns(list(zip(*table, strict=True)), range(1, len(table))))


def _dice_needed(least: int) -> str:
    return "any" if least <= 2 else f"{least}+"


def _effect_table(odds: TaskOdds) -> list[str]:
    effects = [outcome.effect for outcome in odds.scale() if outcome.effect is not None]
    if not effects:
        return []
    rows = [["Effect", *(f"{effect:+}" if effect else "0" for effect in effects)]]
    for pace in odds.paces:
        distribution = odds.distribution(pace, lambda outcome: outcome.effect)
        rows.append(
            [pace, *(percent(distribution[e]) if distribution[e] else "-" for e in effects)]
        )
    return list(columns(rows, range(1, len(effects) + 1)))


def _as_json(odds: TaskOdds, pace: str) -> dict[str, object]:
    regression = odds.regression
    return {
        "pace": pace,
        "chance": float(odds.chance(pace)),
        "modifiers": _named(odds.modifiers),
        "edu_check": regression
        and {"chance": float(regression.chance), "modifiers": _named(regression.modifiers)},
        "paces": [_pace_as_json(odds, name) for name in odds.paces],
    }


def _pace_as_json(odds: TaskOdds, pace: str) -> dict[str, object]:
    paced, scale = odds.paces[pace], odds.scale()
    results = odds.distribution(pace, lambda outcome: outcome.result)
    effects = odds.distribution(pace, lambda outcome: outcome.effect)
    return {
        "pace": pace,
        "difficulty": paced.difficulty,
        "needs": paced.needs,
        "modifiers": _named(paced.modifiers),
        "time": paced.time,
        "seconds": paced.seconds and float(paced.seconds),
        "chance": float(odds.chance(pace)),
        "results": {each.result: float(results[each.result]) for each in scale},
        "effects": {e.effect: float(effects[e.effect]) for e in scale if e.effect is not None},
    }
