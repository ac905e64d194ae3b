"""Taking years and giving them back."""

from fractions import Fraction

from attrs import frozen

from tactical.engine.events import ConditionSet
from tactical.engine.mechanics import carrying
from tactical.engine.mechanics.abilities import Effect, EffectPreview
from tactical.engine.mechanics.referee import Referee
from tactical.engine.mechanics.view import View
from tactical.engine.model.combatant import Combatant
from tactical.engine.model.sheet import Stats
from tactical.rules.traveller.regression.events import Aged
from tactical.rules.traveller.regression.life import AGE, YOUNGEST, Life
from tactical.rules.traveller.regression.versions import age_of, life_of
from tactical.rules.traveller.sheet import sheet_of
from tactical.util.caches import process_cache
from tactical.util.dice import DicePool, totals
from tactical.util.errors import Refusal

# To the computer, the worth of making an adult small enough to grab, where a drop is 1.
SHRINKING = 0.7
# And for each year after that.
FURTHER_YEAR = 0.02

# Counters of the wounds that exceed what a smaller body can show.
_OWED = ("owed STR", "owed DEX", "owed END")


@frozen
class TakeYears(Effect):
    years: DicePool

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        return EffectPreview(f"loses {self.years} years", harm=self.harm(target.stats, chance))

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        _change_age(referee, user.side, target, self.years, cause, older=False)

    def harm(self, target: Stats, hits: Fraction) -> float:
        """What so many hits, on average, are worth to the computer."""
        life = life_of(target)
        if life is None:
            return 0
        each = _shrinking_worth(self.years, age_of(target, life), life.oldest_child)
        return min(SHRINKING, float(hits) * each)


@frozen
class RestoreYears(Effect):
    years: DicePool

    def preview(
        self, view: View, user: Combatant, target: Combatant, chance: Fraction
    ) -> EffectPreview | Refusal:
        """It is worth most to those who are nearly small enough to catch."""
        life, worth = life_of(target.stats), 0.0
        if life:
            age = age_of(target.stats, life)
            if (gained := min(life.age - age, self.years.mean)) > 0:
                worth = SHRINKING * gained / (gained + max(1, age - life.oldest_child))
        return EffectPreview(f"regains {self.years} years", benefit=float(chance) * worth)

    def apply(self, referee: Referee, cause: str, user: Combatant, target: Combatant) -> None:
        _change_age(referee, user.side, target, self.years, cause, older=True)


def at_age(stats: Stats, life: Life, age: int) -> Stats:
    """The same wounds on a body of another age. It never takes a characteristic to 0."""
    full, health = stats.sheet.unhurt(life.body(sheet_of(stats).upp, age)), []
    for index, counter in enumerate(_OWED):
        left = stats.health[index]
        wounds = stats.full[index] - left + stats.condition(counter)
        health.append(max(full[index] - wounds, min(1, left)))
        stats = stats.with_condition(counter, wounds - (full[index] - health[-1]))
    stats = stats.with_condition(AGE, 0 if age == life.regressed_to else age)
    return stats._replace(health=tuple(health), full=full)


def hidden_wounds(stats: Stats) -> int:
    return sum(map(stats.condition, _OWED))


def clear_hidden_wounds(referee: Referee, unit: Combatant) -> None:
    """Clear the hidden wounds of each characteristic that has room to show them."""
    for counter, left in zip(_OWED, unit.stats.health, strict=False):
        if left > 1 and unit.stats.condition(counter):
            referee.emit(ConditionSet(unit.id, counter, 0))


def is_small(stats: Stats) -> bool:
    """A Child or younger."""
    life = life_of(stats)
    return life is not None and age_of(stats, life) <= life.oldest_child


def _change_age(
    referee: Referee, side: int, unit: Combatant, years: DicePool, cause: str, older: bool
) -> None:
    """Roll for the years that someone loses or regains, unless none can be."""
    life = life_of(unit.stats)
    if life is None or (was := age_of(unit.stats, life)) == (life.age if older else YOUNGEST):
        return
    dice = referee.roll(side, years.number, years.sides, f"years for {unit.name}")
    rolled = max(0, sum(dice) + years.bonus)
    if not rolled:
        return
    age = min(life.age, was + rolled) if older else max(YOUNGEST, was - rolled)
    stats = at_age(unit.stats, life, age)
    how = f"{cause}, {years}: {'+'.join(map(str, dice))}"
    referee.emit(Aged(unit.id, was, age, stats.health, stats.full, stats.conditions, how))
    if unit.carrier is not None and not is_small(stats):
        carrying.release(referee, unit, "too big to carry")


@process_cache(1024)
def _shrinking_worth(years: DicePool, age: int, small: int) -> float:
    worth, adult = 0.0, age > small
    room = age - (small if adult else YOUNGEST)
    for total, ways in totals(years.number, years.sides).items():
        taken = max(0, min(total + years.bonus, room))
        worth += ways * taken * (SHRINKING / room if adult else FURTHER_YEAR)
    return worth / int(years.sides**years.number)
