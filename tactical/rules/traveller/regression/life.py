"""A character's age, and what its body and its skills were at each earlier one."""

import math
from functools import cached_property
from typing import Annotated, ClassVar, NamedTuple, TypeAlias, cast

from attrs import Factory, evolve, frozen

from tactical.engine.model.setup import Zone, ZoneSummary
from tactical.engine.model.sheet import Sheet, Stats, Weapon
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
FISTS = ("Hands", "Unarmed")  # the weapon that Mesh and Lite give to everyone without claws

AGE = "age"  # the counter of the present age, while it differs from that at the battle's start
PSI_SPENT = "psi spent"  # the counter of the Psi that is used up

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


@frozen(eq=False, kw_only=True)
class AgeingWeapon(Weapon):
    regress: DicePool | None = None  # the years that a hit takes off
    grab: bool = False  # a hit carries the target off

    @property
    def wounds(self) -> bool:
        return not (self.regress or self.grab)

    @property
    def carries_off(self) -> bool:
        return self.grab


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


@frozen(eq=False, kw_only=True)
class AgeingSheet(Sheet):
    """Its `upp` and `skills` are the adult's, and its `health` is after youth."""

    # A lost skill's level, in a ruleset where leaving it out would cost nothing.
    forgotten: ClassVar[int | None] = None

    upp: Scores
    skills: dict[str, int] = Factory(dict)
    life: Life | None = None
    robot: bool = False
    psi: int = 0

    @cached_property
    def versions_by_age(self) -> dict[int, tuple["AgeingSheet", "AgeingSheet"]]:
        """A cache: sheets compare by identity, so each version must be made only once."""
        return {}

    @property
    def is_machine(self) -> bool:
        return self.robot

    @property
    def is_beast(self) -> bool:
        natural = all(weapon.innate and weapon.name not in FISTS for weapon in self.weapons)
        return natural and not (self.robot or self.life)


def terms_done(age: int, career_start: int) -> int:
    return max(0, (age - career_start) // TERM)


def core_level(then: int, today: int) -> int:
    """What a failed EDU check leaves of a core skill."""
    return max(then, min(CORE_FLOOR, today))


def sheet_of(stats: Stats) -> AgeingSheet:
    return cast(AgeingSheet, stats.sheet)


def life_of(stats: Stats) -> Life | None:
    """None for a robot, and for anyone whose age was not given."""
    # Not through `sheet_of`: every turn of every battle asks, with ages in it or not.
    return stats.sheet.life  # type: ignore[attr-defined, no-any-return]


def age_of(stats: Stats, life: Life) -> int:
    return stats.condition(AGE) or life.regressed_to


def term_of(stats: Stats) -> Term | None:
    life = life_of(stats)
    return _term(sheet_of(stats), age_of(stats, life)) if life else None


def has_edu_check(stats: Stats) -> bool:
    """Whether it is back in an earlier term, from which a check can recall today's skills."""
    life = life_of(stats)
    return bool(life and term_of(stats) and not life.before_career(age_of(stats, life)))


def is_out_of_reach(stats: Stats, talent: str) -> bool:
    """Whether it is too young to have learned a psionic talent."""
    term = term_of(stats)
    return term is not None and talent in term.latent and term.skills.get(talent, -1) < 0


def versions(stats: Stats) -> tuple[Stats, Stats]:
    """The stats as if it passed its EDU check, and as if it failed. Neither has an age."""
    life = life_of(stats)
    if life is None:
        return stats, stats
    sheet, age = sheet_of(stats), age_of(stats, life)
    if age not in sheet.versions_by_age:
        sheet.versions_by_age[age] = _sheets(sheet, age)
    today, then = sheet.versions_by_age[age]
    return stats._replace(sheet=today), stats._replace(sheet=then)


def _sheets(sheet: AgeingSheet, age: int) -> tuple[AgeingSheet, AgeingSheet]:
    assert sheet.life
    term, ageless = _term(sheet, age), evolve(sheet, life=None, hands=sheet.has_hands)
    if term is None:
        return ageless, ageless
    then = evolve(ageless, skills=term.skills)
    if sheet.life.before_career(age):
        return then, then
    today = {name: level for name, level in sheet.skills.items() if name not in term.latent}
    today |= {name: term.skills[name] for name in term.latent if name in term.skills}
    return evolve(ageless, skills=today), then


def _term(sheet: AgeingSheet, age: int) -> Term | None:
    life = sheet.life
    assert life
    if life.estimated and life.before_career(age):
        return _estimated_childhood(sheet, life.core_skills)
    return life.term(age)


def _estimated_childhood(sheet: AgeingSheet, core: tuple[str, ...]) -> Term:
    """With no history, the background skills are taken to be those still at level 0."""
    today = sheet.skills
    held = {name: 0 for name, level in today.items() if level == 0 and name not in TALENTS}
    held |= {name: core_level(0, level) for name, level in today.items() if name in core}
    if sheet.forgotten is not None:
        held = dict.fromkeys(today, sheet.forgotten) | held
    return Term(skills=held, latent=tuple(name for name in TALENTS if name in today))
