"""The rules reference's topics that the Traveller rulesets share."""

from collections.abc import Mapping, Sequence

from tactical.engine.model.sheet import RangeBand
from tactical.rules.common.loader import RulesLoader
from tactical.rules.common.tables import Source
from tactical.rules.common.topics import B, R, Topic, row, rules, signed
from tactical.rules.traveller import chargen, morale
from tactical.util.text import listing


def surprise_and_morale(loader: RulesLoader) -> Topic:
    return rules(
        "Surprise and morale",
        (B, "Surprise", f"Each side throws 1d6: {morale.ASSET:+} each for Leader and Tactics, "
            f"{morale.CROWD} with {morale.LARGE_PARTY} or more. "
            f"A lead of {morale.LEAD_TO_SURPRISE} earns a free round."),
        (B, "Morale", f"From a quarter down, {morale.MORALE}+ on 2d6 at each round's end: "
            f"{morale.ASSET:+} each for a leader and the leader's Tactics, "
            f"{morale.LEADER_DOWN} with "
            f"the leader down, {morale.HALF_DOWN} with over half down."),
        (R, "Down", "Unconscious, dying or dead. Reinforcements count once they have arrived."),
        note="Both are off unless the scenario asks for them.",
        chapter="Traveller",
    )  # fmt: skip


def quick_opponents(loader: RulesLoader) -> Topic:
    careers = chargen.careers()
    return rules(
        "Rolling an opponent",
        (B, "Characteristics", "2d6 each, in order."),
        (R, "Career", f"1d{chargen.TERMS_DIE} terms. It gives a gun, a melee weapon and armour, "
            "each rolled."),
        (R, "Skills", f"{chargen.GAINS_A_TERM} rolls a term, among those of the two weapons and "
            f"the career's four. The gun has {chargen.GUN_FACES} faces of the die."),
        *((R, name.title(), f"{listing(*careers[name]['skills'])}.") for name in careers),
        chapter="Traveller",
    )  # fmt: skip


def range_bands(bands: Sequence[RangeBand], source: Source) -> Topic:
    contact, *others = bands
    rows = [row(source, name, f"to {metres:,g} m") for name, metres in others]
    return Topic("Range bands", ("band", "reach"), (row(R, contact.name, "base contact"), *rows))


def difficulty_by_range(
    bands: Sequence[RangeBand], classes: Mapping[str, Sequence[int | None]], source: Source
) -> Topic:
    rows = []
    for name, dms in classes.items():
        cells = ["" if dm is None else signed(dm) for dm in dms]
        rows.append(row(source, name, *cells, *[""] * (len(bands) - len(dms))))
    columns = "class", *(band.name for band in bands)
    return Topic("Difficulty by range", columns, tuple(rows), "A blank is out of reach.")
