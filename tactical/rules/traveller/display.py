"""The lines of a combatant's sheet that the Traveller rulesets share."""

from collections.abc import Sequence

from tactical.engine.model.combatant import Combatant
from tactical.engine.model.rules import Display
from tactical.rules.traveller import upp
from tactical.rules.traveller.sheet import sheet_of


def as_json(unit: Combatant, pace: tuple[float, float], scores: Sequence[int]) -> dict[str, object]:
    sheet, (move, run) = sheet_of(unit.stats), pace
    return {
        "characteristics": dict(zip(map(str.lower, upp.NAMES), scores, strict=True)),
        "skills": sheet.skills,
        "armour": sheet.armour or None,
        "weapons": [carried.weapon.name for carried in unit.weapons],
        "move": {"encounter": move, "running": run},
    }


def upp_line(scores: Sequence[int]) -> tuple[str, str]:
    named = "  ".join(f"{name} {n}" for name, n in zip(upp.NAMES, scores, strict=True))
    return "UPP", f"{upp.write(scores)}  {named}"


def move_line(display: Display, pace: tuple[float, float]) -> tuple[str, str]:
    move, run = map(display.distance, pace)
    return "Move", f"{move}, running {run}"
