"""A Cepheus combatant's checks: the ladder, and what its skills, scores and state add."""

from tactical.engine.mechanics.referee import Referee
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rolls import Modifier, modifiers
from tactical.engine.model.sheet import Stats
from tactical.rules.cepheus import counters, skills
from tactical.rules.cepheus.sheet import sheet_of
from tactical.rules.traveller import checks
from tactical.rules.traveller.upp import DEX, NAMES, STR
from tactical.util.names import Catalogue

LADDER = {
    "Simple": 6,
    "Easy": 4,
    "Routine": 2,
    "Average": 0,
    "Difficult": -2,
    "Very Difficult": -4,
    "Formidable": -6,
}
DIFFICULTIES: Catalogue[int] = Catalogue("difficulty", LADDER.items())
REACTING, SUPPRESSED, HASTENED, FATIGUED = -1, -1, -1, -2


def score(stats: Stats, characteristic: int) -> int:
    """As wounds have left it, and with what powered armour adds."""
    sheet = sheet_of(stats)
    is_gauge = characteristic < len(stats.health) and not sheet.robot
    own = stats.health[characteristic] if is_gauge else sheet.upp[characteristic]
    return own + (sheet.protection.boost if characteristic in (STR, DEX) else 0)


def lifting_strength(stats: Stats) -> int:
    """What a heavy weapon asks for: STR without wounds."""
    return sheet_of(stats).upp[STR] + sheet_of(stats).protection.boost


def characteristic_modifier(stats: Stats, *characteristics: int) -> Modifier:
    """That of the best of these."""
    best = max(characteristics, key=lambda each: score(stats, each))
    return Modifier(NAMES[best], checks.characteristic_dm(score(stats, best)))


def characteristic_dm(stats: Stats, characteristic: int) -> tuple[Modifier, ...]:
    return modifiers(characteristic_modifier(stats, characteristic))


def skill_level(stats: Stats, skill: str) -> int | None:
    return skills.level(sheet_of(stats).skills, skill)


def knows(stats: Stats, skill: str) -> bool:
    return skill_level(stats, skills.names().name(skill)) is not None


def skill_modifier(stats: Stats, skill: str, label: str = "") -> Modifier:
    if (level := skill_level(stats, skill)) is not None:
        return Modifier(label or skill, level)
    versatile = sheet_of(stats).skills.get(skills.JACK_OF_ALL_TRADES, 0)
    return Modifier("unskilled", min(0, checks.UNSKILLED + versatile))


def hindrances(stats: Stats) -> tuple[Modifier, ...]:
    """What comes off every check that it makes."""
    return modifiers(
        ("reacting", REACTING * stats.condition(counters.REACTED)),
        ("suppressed", SUPPRESSED if stats.condition(counters.SUPPRESSED) else 0),
        ("hastened", HASTENED if stats.condition(counters.HASTENED) else 0),
        ("fatigued", FATIGUED if stats.condition(counters.FATIGUED) else 0),
    )


def aptitude(
    stats: Stats, skill: str, *characteristics: int, label: str = ""
) -> tuple[Modifier, ...]:
    """All that it brings to a check on a skill, or on the best of some characteristics, or both."""
    sheet, named = sheet_of(stats), []
    if skill:
        named.append(skill_modifier(stats, skill, label))
    if characteristics:
        named.append(characteristic_modifier(stats, *characteristics))
    needed = sheet.protection.skill
    if needed and {STR, DEX} & set(characteristics) and skill_level(stats, needed) is None:
        named.append(Modifier(f"no {needed} skill", skill_modifier(stats, needed).value))
    return modifiers(*named) + hindrances(stats)


def roll(referee: Referee, unit: Combatant, what: str, applied: tuple[Modifier, ...]) -> int:
    """Make a check, and return its Effect."""
    return checks.roll(referee, unit, what, applied).total - checks.TARGET
