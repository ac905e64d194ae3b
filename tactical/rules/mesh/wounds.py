"""Where damage goes, and its exact odds, worked out with the same functions."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations

from tactical.engine.events import Wounded
from tactical.engine.mechanics import casualties
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.shots import Odds
from tactical.engine.model.combatant import Combatant, Status
from tactical.engine.model.rolls import Check
from tactical.engine.model.sheet import Stats
from tactical.rules.mesh import tasks
from tactical.rules.mesh.sheet import characteristic_dm, sheet_of
from tactical.rules.traveller.upp import END
from tactical.rules.traveller.wounds import Health, TravellerWounds, highest_first, take
from tactical.util.caches import process_cache
from tactical.util.dice import totals

# One die picks the order in which STR, DEX and END take a wound placed at random.
ORDERS = tuple(permutations(range(3)))
_BY_ZEROS = (Status.ACTIVE, Status.UNCONSCIOUS, Status.DYING, Status.DEAD)


# To the computer, the worth of a hit that leaves a character standing, where a drop is 1.
FLESH_WOUND = 0.3


class MeshWounds(TravellerWounds):
    def __init__(self, has_death_saves: bool, kills_unconscious: bool) -> None:
        self.kills_unconscious = kills_unconscious
        self.has_death_saves = has_death_saves

    def status(self, stats: Stats) -> Status:
        return status(stats.health, sheet_of(stats).reserve)

    def death_save(self, referee: Referee, unit: Combatant) -> Status:
        check = Check(2, 6, characteristic_dm(unit.stats, END), tasks.LADDER["Routine"])
        roll = referee.make_check(unit, "death save", check)
        if sum(roll.dice) == 12:
            return Status.UNCONSCIOUS
        return Status.DYING if roll.passes else Status.DEAD


def roll_damage(
    referee: Referee, side: int, target: Combatant, count: int, at_random: bool
) -> None:
    stats, reserve = target.stats, sheet_of(target.stats).reserve
    health, how, name = stats.health, "", target.name
    first_blood = reserve is None and health == stats.full
    each = reserve is None and not first_blood
    dice = referee.roll(side, count, 6, f"damage to {name}", each)
    if first_blood:
        (face,) = referee.roll(side, 1, 6, f"for where first blood falls on {name}")
        health = take(health, sum(dice), ORDERS[face - 1])
        how = f"first blood, d6 {face}"
    elif reserve is None and at_random:
        faces = referee.roll(side, count, 6, f"for where each damage die falls on {name}", each)
        for die, face in zip(dice, faces, strict=True):
            health = take(health, die, ORDERS[face - 1])
        how = f"at random, d6 {' '.join(map(str, faces))}"
    else:
        for die in dice:
            health = take(health, die, highest_first(health))
    wounded = Wounded(target.id, dice, sum(dice), health, how)
    casualties.wound(referee, wounded, status(health, reserve))


def odds(chances: tuple[tuple[int, int], ...], dice: int, target: Stats, at_random: bool) -> Odds:
    """`chances` are those of each shot hitting, as ratios."""
    # The three characteristics are alike to a wound, so their order does not matter.
    health, first_blood = tuple(sorted(target.health)), target.health == target.full
    return _odds(chances, dice, health, sheet_of(target).reserve, first_blood, at_random)


@process_cache(3072)
def _odds(
    chances: tuple[tuple[int, int], ...],
    dice: int,
    health: Health,
    reserve: int | None,
    first_blood: bool,
    at_random: bool,
) -> Odds:
    hit, down, dead = attack_outcome(chances, dice, health, reserve, first_blood, at_random)
    if reserve is None:
        return Odds(down, dead, (1 - FLESH_WOUND) * float(down) + FLESH_WOUND * float(hit))
    left, hits = max(1, health[0] - reserve), math.fsum(ways / rolls for ways, rolls in chances)
    damage = sum(min(total, left) * ways for total, ways in totals(dice).items()) / 6**dice
    return Odds(down, dead, max(float(down), min(1, hits * damage / left)))


def status(health: Health, reserve: int | None) -> Status:
    if reserve is None:
        return _BY_ZEROS[health.count(0)]
    if not health[0]:
        return Status.DEAD
    return Status.UNCONSCIOUS if health[0] <= reserve else Status.ACTIVE


def attack_outcome(
    chances: Sequence[tuple[int, int]],
    dice: int,
    health: Health,
    reserve: int | None,
    first_blood: bool,
    at_random: bool,
) -> tuple[Fraction, Fraction, Fraction]:
    """The chances of being hit, of dropping and of dying. Firing stops once the target drops."""
    hits, rolls = _hit_counts(chances)
    wound = health, reserve, first_blood and reserve is None, at_random, dice
    down = dead = 0
    most = _after(*wound, len(hits) - 1)[3]
    for count, weight in enumerate(hits):
        _, dropped, killed, ways = _after(*wound, count)
        down += weight * dropped * (most // ways)
        dead += weight * killed * (most // ways)
    return 1 - Fraction(hits[0], rolls), Fraction(down, rolls * most), Fraction(dead, rolls * most)


def expected_damage(
    chances: Sequence[tuple[int, int]], dice: int, target: Stats, at_random: bool
) -> Fraction:
    """Each hit adds what it takes from a target that the earlier hits left standing."""
    hits, rolls = _hit_counts(chances)
    reserve = sheet_of(target).reserve
    first_blood = reserve is None and target.health == target.full
    wound = tuple(sorted(target.health)), reserve, first_blood, at_random, dice
    mean = Fraction(0)
    for earlier in range(len(hits) - 1):
        standing, _, _, ways = _after(*wound, earlier)
        lost = sum(
            weight * times * min(total, sum(health))
            for health, weight in standing.items()
            for total, times in totals(dice).items()
        )
        mean += Fraction(sum(hits[earlier + 1 :]) * lost, rolls * ways * 6**dice)
    return mean


def _hit_counts(chances: Sequence[tuple[int, int]]) -> tuple[list[int], int]:
    """The weights of 0, 1, 2... hits, and their sum."""
    hits, rolls = [1], 1
    for hit, out_of in chances:
        hits = [a * (out_of - hit) + b * hit for a, b in zip([*hits, 0], [0, *hits], strict=True)]
        rolls *= out_of
    while not hits[-1]:
        hits.pop()
    return hits, rolls


@process_cache(1536)
def _after(
    health: Health, reserve: int | None, first_blood: bool, at_random: bool, dice: int, hits: int
) -> tuple[dict[Health, int], int, int, int]:
    """After so many hits: the weights of each state still up, of down, of dead and of all."""
    if not hits:
        return {health: 1}, 0, 0, 1
    states, down, dead, ways = _after(health, reserve, first_blood, at_random, dice, hits - 1)
    if first_blood and hits == 1:
        states, scale = _first_blood(health, dice), 6**dice * len(ORDERS)
    else:
        at_random = at_random and reserve is None
        scale = (6 * len(ORDERS) if at_random else 6) ** dice
        for _ in range(dice):
            states = _one_more_die(states, at_random)
    standing, down, dead = {}, down * scale, dead * scale
    for state, weight in states.items():
        result = status(state, reserve)
        if result is Status.ACTIVE:
            standing[state] = weight
        else:
            down += weight
            if result is Status.DEAD:
                dead += weight
    return standing, down, dead, ways * scale


def _first_blood(health: Health, dice: int) -> dict[Health, int]:
    states: Counter[Health] = Counter()
    for total, weight in totals(dice).items():
        for order in ORDERS:
            states[tuple(sorted(take(health, total, order)))] += weight
    return states


def _one_more_die(states: dict[Health, int], at_random: bool) -> dict[Health, int]:
    after: dict[Health, int] = {}
    for health, weight in states.items():
        for state in _die_results(health, at_random):
            after[state] = after.get(state, 0) + weight
    return after


@process_cache(8192)
def _die_results(health: Health, at_random: bool) -> list[Health]:
    orders = ORDERS if at_random else [highest_first(health)]
    return [tuple(sorted(take(health, face, order))) for face in range(1, 7) for order in orders]
