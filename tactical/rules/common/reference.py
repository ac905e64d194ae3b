"""The rules reference's topics that are shared by every ruleset."""

from tactical.engine.mechanics.extended_actions import ROUNDS_TO_STABILISE, ROUNDS_WITH_MEDICAL
from tactical.engine.mechanics.noticing import METRES_A_POINT, NOTICED_WITHIN
from tactical.engine.mechanics.retreat import LULL
from tactical.engine.mechanics.stalemate import GRACE
from tactical.engine.mechanics.vision import ALWAYS_NOTICED, SIGHT_IN_THE_DARK
from tactical.engine.model.setup import Temperament
from tactical.grid.board import DOOR_COST
from tactical.grid.terrain import TRAITS, Terrain, TerrainTrait
from tactical.rules.common import burst_reference
from tactical.rules.common.topics import H, R, Topic, row, rules
from tactical.util.text import listing

CHAPTER = "Every ruleset"


_TRAIT_EFFECTS = {
    TerrainTrait.SLOW: "double cost to enter",
    TerrainTrait.SOLID: "blocks sight",
    TerrainTrait.CORNER_COVER: "cover at its corner",
    TerrainTrait.LOW_COVER: "cover",
    TerrainTrait.CONCEALS: "conceals whoever is in it",
    TerrainTrait.OBSCURES: "blocks sight, but between neighbours",
    TerrainTrait.BURNS: "burns whoever is in it",
    TerrainTrait.EXPLODES: "explodes if shot or blasted",
}


def terrain() -> Topic:
    rows = []
    for kind, traits in TRAITS.items():
        effects = [] if TerrainTrait.WALKABLE in traits else ["impassable"]
        effects += [effect for trait, effect in _TRAIT_EFFECTS.items() if trait in traits]
        if kind is Terrain.CLOSED_DOOR:
            effects[0] = f"{DOOR_COST / 2:g} cell of movement to open"
        name = kind.label
        rows.append(row(R, name, kind.strip() or "space", listing(*effects) or "clear"))
    return Topic("Terrain", ("terrain", "glyph", "effect"), tuple(rows), chapter=CHAPTER)


def battlefield() -> Topic:
    return rules(
        "The battlefield",
        (R, "Distance", "Range runs from centre to centre. A diagonal step costs half as much "
            "again as a straight one, and cannot cut the corner of a wall or closed door."),
        (R, "Base contact", "Any neighbouring cell, unless such a corner lies between."),
        (R, "Room", "One active combatant to a cell. Friends can be passed through."),
        (R, "Sight", "It is mutual, and nobody blocks it. Firing into a melee costs nothing."),
        (R, "Cover", "It comes from low cover, a window or a wall's corner next to the target, on "
            "the line to the shooter. Melee ignores it."),
        (R, "Darkness", f"Without night optics, sight in the dark ends at {SIGHT_IN_THE_DARK} m."),
        (R, "Smoke", "An infra-red sight, night optics and night vision see through it, as far as "
            "they see in the dark as if by day."),
        (R, "Doors", "Worked from a neighbouring cell, or by walking in. A body holds one open, "
            "and a locked one waits for its task."),
        (R, "No hands", "A beast, or anyone with hands = false, picks up no weapon, works no "
            "door, does no task, tends, drags or frees nobody, and never surrenders."),
        (R, "Fog of war", "A side sees what its active members see, and remembers an enemy where "
            "it was last seen. Attacking gives a position away."),
        chapter=CHAPTER,
    )  # fmt: skip


def turn() -> Topic:
    return rules(
        "The round and the turn",
        (R, "Deployment", "Before the first round, and before anyone is sighted, a side with a "
            "deploy zone may put any of its combatants in it. Sides do so in listed order."),
        (H, "Initiative", "Each side rolls 1d6, and the whole of the highest side acts first. "
            "The first side listed wins ties."),
        (R, "Other ties", "They go by listed order."),
        (H, "Turn order", "A side acts in listed order from whoever holds the die, which moves on "
            "one place each round."),
        (R, "Free order", "Before moving, a combatant may let a friend act first, if no enemy's "
            "turn comes between theirs. Switch: free_order."),
        (H, "Delay", "Before moving, a combatant may wait until all who did not delay have acted."),
        (H, "Move", "The whole encounter move, or half of it and one action."),
        (R, "Split move", "The half move comes before the action or after it, never both."),
        (H, "Run", "Up to the running move in a straight, clear line. No attack this turn or "
            "next round."),
        (H, "Contact", "A move or run ends on coming into base contact with a conscious enemy."),
        (H, "Retreat", "Whoever begins in contact makes a fighting retreat, at half the move."),
        (R, "Take cover", "Instead of moving and acting. It lasts until the next turn."),
        (R, "Overwatch", "An action that ends the turn. Until the next is taken, the first enemy "
            "to step into a cell in sight, and open to harm there, is shot at with one pull. "
            "Contact ends it. Switch: overwatch."),
        (R, "Change weapon", "Free, once a turn."),
        (R, "Reload", "An action. What was left in the old clip is lost."),
        (R, "Pick up", "An action: take a weapon in reach, thrown or on someone out of the fight."),
        (R, "Drag", "An action: pull a fallen friend along, for half a move in all."),
        (R, "Map task", "Rolled at the end of its last unbroken round. It may be tried again."),
        (R, "Leave", "From an exit or the map's open edge, with one fallen friend within reach."),
        (R, "Surrender", "The combatant is captured for good, and cannot be attacked."),
        (R, "End of round", "Death saves, stabilising and tasks, hazards, morale, objectives."),
        chapter=CHAPTER,
    )  # fmt: skip


def hiding() -> Topic:
    return rules(
        "Hiding",
        (R, "Hide", "An action that ends the turn, in foliage, smoke or darkness, with no enemy in "
            "sight looking. Whoever starts in such a place rolls free. Switch: hiding."),
        (R, "Stealth", "In Traveller, 8+ on 2d6 with Stealth and DEX, and the Effect is the "
            "margin. In Mutant Future, a DEX check, harder without Stealth, and a third of it."),
        (R, "Noticed", f"Within {NOTICED_WITHIN} m, less {METRES_A_POINT} m for each point of "
            f"Effect, and always within {ALWAYS_NOTICED} m."),
        (R, "Recon", "Each level cancels a point of Effect, as Survival does in Mutant Future."),
        (R, "Night optics", "Only foliage hides anyone from them."),
        (R, "Coming out", "By attacking or any other loud action, by leaving concealment, or by "
            "more than half a move."),
        chapter=CHAPTER,
    )  # fmt: skip


def dying() -> Topic:
    return rules(
        "Down and dying",
        (H, "Death save", "The dying roll at each round's end. Failure kills, and the best "
            "natural roll stabilises."),
        (H, "Hit when dying", "Any damage kills."),
        (R, "Hit when down", "Any damage leaves the unconscious dying, if it does not kill. Mesh "
            "and Mutant Future can make it kill. Switch: damage_kills_unconscious."),
        (H, "Stabilising", f"{ROUNDS_TO_STABILISE} unbroken rounds in base contact, or "
            f"{ROUNDS_WITH_MEDICAL} with Medical. The patient makes no saves meanwhile."),
        (R, "Interruption", "Moving, another action, damage or an enemy in contact restarts it."),
        (H, "Rough handling", "A stabilised patient who is violently moved is dying again."),
        (R, "Violently", "Dragged more than a quarter of a move in one turn."),
        (R, "Afterwards", "Each of those who hold the field stabilises one dying friend. The "
            "other dying roll until they are stable or dead."),
        chapter=CHAPTER,
    )  # fmt: skip


def winning() -> Topic:
    return rules(
        "Winning",
        (R, "Victory", "Meet every objective, or be the last side with anyone active or to come."),
        (R, "Failure", "A side cannot win once it loses someone it had to protect or get out."),
        (R, "Captives", "They cannot be attacked, and are freed by a friend in base contact."),
        (R, "Draw", f"At the round limit; or after {GRACE} bloodless rounds, if there are no "
            "objectives and those left have spent what could hurt an enemy."),
        (R, "Broken", "A side that fails its morale never rallies. It makes for a way out, and "
            "attacks only if cornered."),
        (R, "Trapped", "With no way out, the broken surrender. Those without hands, and everyone "
            "in Mutant Future, keep away instead."),
        (R, "Cornered", "One who keeps away may fight in a turn begun in base contact, if no way "
            "out leads past the enemy."),
        (R, "Yielding", f"A broken side that cannot leave has lost after {LULL} rounds in which "
            "it makes no attack."),
        chapter=CHAPTER,
    )  # fmt: skip


def temperaments() -> Topic:
    rows = tuple(row(R, temperament, temperament.summary) for temperament in Temperament)
    note = (
        "A unit's own comes before its side's. With neither, a creature that carries no weapon is "
        "a beast, and anyone else a soldier."
    )
    return Topic("Temperaments", ("temperament", "as the computer plays it"), rows, note, CHAPTER)


def bursts() -> Topic:
    return burst_reference.bursts(CHAPTER)


TOPICS = (terrain, battlefield, turn, hiding, bursts, dying, winning, temperaments)
