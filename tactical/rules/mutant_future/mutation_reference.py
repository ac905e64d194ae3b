"""Mutations, poison, races and the bestiary in the rules reference."""

from tactical.engine.model.conditions import CONDITIONS, INFLICTABLE, AttackDice
from tactical.rules.common import topics
from tactical.rules.common.topics import B, R, Topic, row, rules
from tactical.rules.mutant_future import attacks, chargen, creatures, hazards, mutation_rows
from tactical.rules.mutant_future.creatures import AttackEntry
from tactical.rules.mutant_future.harm import MOST_POISON, DamageType
from tactical.rules.mutant_future.loader import MutantLoader
from tactical.rules.mutant_future.mutation import Mutation
from tactical.rules.mutant_future.mutation_text import mutation_line
from tactical.util.reading import ErrorReport, Table, read
from tactical.util.text import listing


def mutations(loader: MutantLoader) -> Topic:
    def cells(name: str, mutation: Mutation) -> tuple[str]:
        usual = next(iter(mutation_rows.varieties(name)), None)
        same = usual and loader.mutations[usual] == mutation
        return (f"as {usual}" if same else mutation_line(mutation),)

    note = 'Name a class or height so: "Toxic Weapon (Spray, Class 7)", "Gigantism (9 ft)".'
    return Topic("Mutations", ("mutation", "effect"), topics.entries(loader.mutations, cells), note)


def using_mutations(_: MutantLoader) -> Topic:
    return rules(
        "Using mutations",
        (R, "Timing", "A screen or a boost starts when announced. Any other takes the action."),
        (R, "Everyone", "That includes friends, but not the fallen or anyone behind a wall."),
        (R, "Control", "The victim loses its turns. At each round's end it makes its best attack "
            "on a friend, after half a move if need be. It ends if the controller falls."),
        (R, "Possession", "The same, but the possessor lies helpless, and falls if its host does."),
        (R, "Flight", "A flier moves at the better of its two speeds, unslowed by the ground and "
            "across water, and lands at the end. It stays low enough to be struck."),
        (R, "Teleporting", "To any free cell in sight, at no risk. The turn's move ends there."),
        (R, "Weekly powers", "They can be used once a day."),
        (R, "Types of damage", f"{listing(*DamageType)}."),
    )  # fmt: skip


def inflicted(_: MutantLoader) -> Topic:
    def effect(name: str) -> str:
        condition = CONDITIONS[name]
        to_hit, ac = condition.to_hit[AttackDice.D20], condition.to_be_hit[AttackDice.D20]
        return listing(
            condition.no_action and "no action",
            condition.move != 1 and (f"move x{condition.move:g}" if condition.move else "no move"),
            to_hit and f"{to_hit:+} to hit",
            ac and f"AC {ac:+}",
            condition.compels and "attacks its friends",
            condition.ended_by_wound and "a wound ends it",
            _OWN_EFFECTS.get(name),
        )

    rows = tuple(row(R, name, effect(name)) for name in INFLICTABLE)
    return Topic("Conditions that can be inflicted", ("inflicts", "effect"), rows)


_OWN_EFFECTS = {
    "deaf": "mutations that work by ear are lost",
    "enlarged": "AC doubled, to 10 at worst, and half move",
    "fogbound": f"{attacks.FOG} to hit with missiles",
}


def poison(_: MutantLoader) -> Topic:
    mild, numbing = hazards.MILD, hazards.PARALYSING
    rows = (
        row(R, f"poison 1-{mild}", "a d6 for each class", "nothing"),
        row(R, f"poison {mild + 1}-{numbing - 1}", "a d6 for each class", "half"),
        row(B, f"poison {numbing}", f"paralysed for {hazards.PARALYSIS} rounds",
            f"half move for {hazards.STIFFNESS} rounds"),
        row(R, f"poison {numbing + 1}-{MOST_POISON}", "drops to 0 HP",
            f"a d6 for each class over {numbing}"),
        row(B, "radiation", "a d6 for each class", "half"),
    )  # fmt: skip
    note = "Poison is a save against death. A low or very high CON changes both saves."
    return Topic("Poison and radiation", ("class", "failed save", "good save"), rows, note)


def races(_: MutantLoader) -> Topic:
    gifts = f"{chargen.GIFTS} beneficial mutations"
    return rules(
        "Races",
        (B, "pure-human", f"{chargen.HUMAN_BONUS:+} to INT, CHA and CON when rolled, with CON at "
            f"most {chargen.MOST_CON}. No mutations."),
        (B, "mutant-animal", "A natural weapon of 1d4, 1d6 or 1d8."),
        *((B, kind, f"{gifts}; {mutation_line(traits)}.")
            for kind, traits in mutation_rows.races().items()),
    )  # fmt: skip


def bestiary(_: MutantLoader) -> Topic:
    rows = []
    for name in creatures.bestiary():
        table = creatures.bestiary()[name]
        move = listing(table["move"], "fly" in table and f"fly {table['fly']}")
        dice = f"{table['hp']} HP" if "hp" in table else table.get("hit_dice", "android")
        fights = _attack_line(table) + (f"; ours: {table['missing']}" if "missing" in table else "")
        cells = name, table["ac"], dice, move, table["save_as"], table["morale"], fights
        rows.append(row(R if "missing" in table else B, *cells))
    note = (
        'Write creature = "Name". Our source lists no mutations or special rules, so any creature '
        "may lack some. Carried weapons are our choice."
    )
    columns = "creature", "AC", "HD", "move", "save", "morale", "attacks"
    return Topic("Bestiary", columns, tuple(rows), note)


def _attack_line(table: Table) -> str:
    choices = [[name] for name in (*table.get("weapons", ()), *table.get("mutations", ()))]
    for number, keys in enumerate(table.get("attacks", ())):
        attack = read(AttackEntry, keys, ErrorReport("bestiary"))
        if attack.instead or attack.range or not number:
            choices.append([])
        parts = [
            attack.name.lower(),
            f"{attack.count} x" if attack.count > 1 else "",
            str(attack.damage or ""),
            *(f"({text})" for text in hazards.describe(attack)),
            f"to {attack.range} ft" if attack.range else "",
        ]
        choices[-1].append(" ".join(filter(None, parts)))
    return ", or ".join(" and ".join(choice) for choice in choices)


TOPICS = (mutations, using_mutations, inflicted, poison, races, bestiary)
