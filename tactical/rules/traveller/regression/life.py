"""A character's age, and what its body and its skills were at each earlier one."""

import math
from typing import Annotated, NamedTuple, TypeAlias

from attrs import frozen

from tactical.engine.model.setup import Zone, ZoneSummary
from tactical.rules.common.tables import Source
from tactical.rules.traveller.upp import Scores
from tactical.util.dice import DicePool
from tactical.util.reading import Between

YOUNGEST = 2
OLDEST = 200
TERM = 4
CAREER_START = 18
CORE_FLOOR = 1
CHILD = 10  # the oldest who can be carried off, unless the youth table says otherwise
TALENTS = ("Awareness", "Clairvoyance", "Telekinesis", "Telepathy", "Teleportation")

AGE = "age"  # the counter of the present age, while it differs from that at the battle's start

Age: TypeAlias = Annotated[int, Between(YOUNGEST, OLDEST)]


class YouthStage(NamedTuple):
    """A row of the youth table."""

    name: str
    youngest: int
    oldest: int
    penalties: tuple[int, int, int]  # STR, DEX and END
    sources: tuple[Source, ...]  # of each


@frozen(kw_only=True)
class Term:
    """The skills of an earlier term: what a failed EDU check leaves, and all that a child has."""

    skills: dict[str, int]
    latent: tuple[str, ...] = ()  # talents yet to be learned, which no check brings back


@frozen(kw_only=True)
class Life:
    age: Age
    regressed_to: Age  # as the battle begins
    career_start: int = CAREER_START
    past: tuple[Term, ...] = ()  # by terms done: those before today's, or else childhood alone
    estimated: bool = False
    core_skills: tuple[str, ...] = ()
    youth: tuple[YouthStage, ...] = ()

    def stage(self, age: int) -> YouthStage | None:
        return next((row for row in self.youth if row.youngest <= age <= row.oldest), None)

    @property
    def terms_begun(self) -> int:
        return max(0, math.ceil((self.age - self.career_start) / TERM))

    def before_career(self, age: int) -> bool:
        """Whether the age is from before a career that has begun. No EDU check helps then."""
        return age < self.career_start < self.age

    def term(self, age: int) -> Term | None:
        """None while the age is within today's term. Childhood comes before even the first."""
        done = terms_done(age, self.career_start)
        if age >= self.career_start and self.age < self.career_start + TERM:
            return None
        return self.past[done] if done < len(self.past) else None

    def body(self, upp: Scores, age: int) -> tuple[int, ...]:
        """STR, DEX and END at an age."""
        stage = self.stage(age)
        penalties = stage.penalties if stage else (0, 0, 0)
        return tuple(max(1, n + lost) for n, lost in zip(upp[:3], penalties, strict=True))

    @property
    def oldest_child(self) -> int:
        return next((row.oldest for row in self.youth if row.name.casefold() == "child"), CHILD)


@frozen(kw_only=True)
class AgeZone(Zone):
    """A zone that may take years from whoever ends a round in it, or give them back."""

    regress: DicePool | None = None
    restore: DicePool | None = None

    @property
    def summary(self) -> ZoneSummary | None:
        if self.regress:
            return ZoneSummary(True, f"takes {self.regress} years")
        if self.restore:
            return ZoneSummary(False, f"gives back {self.restore} years")
        return None


def terms_done(age: int, career_start: int) -> int:
    return max(0, (age - career_start) // TERM)


def core_level(then: int, today: int) -> int:
    """What a failed EDU check leaves of a core skill."""
    return max(then, min(CORE_FLOOR, today))
