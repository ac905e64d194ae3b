"""Age regression in the rules reference."""

from tactical.rules.common.topics import H, R, Topic, row, rules, signed
from tactical.rules.traveller.checks import TARGET
from tactical.rules.traveller.regression.life import (
    CAREER_START,
    CORE_FLOOR,
    TALENTS,
    TERM,
    YOUNGEST,
)
from tactical.rules.traveller.regression.loader import LifeReader
from tactical.rules.traveller.upp import NAMES

CHAPTER = "Age regression"


def growing_younger() -> Topic:
    return rules(
        "Growing younger",
        (H, "Terms", f"One for each {TERM} whole years after {CAREER_START}. An adult's skills "
            "change only when that number does."),
        (H, "EDU check", f"Before a skill is used: {TARGET}+ on 2d6 + EDU DM gives today's "
            "level, and failure the level held then. A skill not held then is untrained."),
        (H, "Childhood", f"Below {CAREER_START}, only background and core skills are left, and "
            "no EDU check brings back the rest."),
        (R, "One check", "It covers a whole action. A defender rolls its own for a parry."),
        (H, "Core skills", f"They never fall below {CORE_FLOOR}."),
        (R, "No history", "The level then is today's x terms then / terms now, rounded down. "
            "The background skills are those at level 0 today."),
        (H, "Psionics", f"{', '.join(TALENTS)}: one learned later works only as a core skill."),
        (R, "Wounds", "They are kept apart from youth, so regression alone drops nobody."),
        (R, "Zones, rays", "A zone rolls years for whoever ends a round in it, and a weapon on a "
            f"hit. Nobody goes below {YOUNGEST} or above their true age. Robots are immune."),
        (R, "Grab", "A hit in base contact carries off a Child or younger. The carrier moves at "
            "half pace with no action, and captures the catch in its side's goal."),
        (R, "Struggle", f"{TARGET}+ on 2d6 + the better DM of STR and END breaks free."),
        chapter=CHAPTER,
    )  # fmt: skip


def youth(life_reader: LifeReader) -> Topic:
    rows = []
    for name, youngest, oldest, penalties, sources in life_reader.youth:
        usual = max(sources, key=sources.count)
        odd = [f"{n}: {s}" for n, s in zip(NAMES, sources, strict=False) if s is not usual]
        ages = f"{youngest}-{oldest}"
        rows.append(row(usual, name, ages, *map(signed, penalties), ", ".join(odd)))
    note = "A penalty never takes a characteristic below 1, and is undone when age returns."
    return Topic("Youth", ("category", "ages", *NAMES[:3], "except"), tuple(rows), note, CHAPTER)
