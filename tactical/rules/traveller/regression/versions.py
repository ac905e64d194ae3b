"""A combatant's present age, and the versions of it that pass and fail an EDU check."""

from attrs import evolve

from tactical.engine.model.sheet import Stats
from tactical.rules.traveller.regression.life import AGE, TALENTS, Life, Term, core_level
from tactical.rules.traveller.sheet import TravellerSheet, sheet_of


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


def _sheets(sheet: TravellerSheet, age: int) -> tuple[TravellerSheet, TravellerSheet]:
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


def _term(sheet: TravellerSheet, age: int) -> Term | None:
    life = sheet.life
    assert life
    if life.estimated and life.before_career(age):
        return _estimated_childhood(sheet, life.core_skills)
    return life.term(age)


def _estimated_childhood(sheet: TravellerSheet, core: tuple[str, ...]) -> Term:
    """With no history, the background skills are taken to be those still at level 0."""
    today = sheet.skills
    held = {name: 0 for name, level in today.items() if level == 0 and name not in TALENTS}
    held |= {name: core_level(0, level) for name, level in today.items() if name in core}
    if sheet.forgotten is not None:
        held = dict.fromkeys(today, sheet.forgotten) | held
    return Term(skills=held, latent=tuple(name for name in TALENTS if name in today))
