"""Psionics in the rules reference."""

from tactical.rules.common.topics import B, R, Topic, row, rules, signed
from tactical.rules.traveller.checks import TARGET
from tactical.rules.traveller.psionics.powers import FAILURE_COST, REST_BEFORE, PowerKind, powers

CHAPTER = "Psionics"


def psi() -> Topic:
    return rules(
        "Psi",
        (B, "A power", f"An action: {TARGET}+ on 2d6 + talent + its DM + the DM of the Psi that "
            "is left, which is a third of that, less 2."),
        (B, "Cost", f"Failure costs {FAILURE_COST}. What Psi cannot pay comes off END."),
        (B, "Recovery", f"A point an hour, from {REST_BEFORE} hours after the battle."),
        (R, "No Psi", "With none left, no power works. Someone with an age and no Psi score has "
            "only Telepathy, at no cost."),
        chapter=CHAPTER,
    )  # fmt: skip


def power_table() -> Topic:
    rows = []
    for name, power in powers():
        cost = "1 each" if power.effect is PowerKind.REGENERATE else power.full_cost
        rows.append(row(B, name, power.talent, signed(power.dm), cost, power.summary))
    note = (
        "The Cepheus Engine's figures, with the cost of range. That each takes one action, and "
        "has one range, is our ruling."
    )
    return Topic("Powers", ("power", "talent", "DM", "Psi", "effect"), tuple(rows), note, CHAPTER)
