"""A career's party and state together, as its rules read and change them."""

import hashlib
from functools import cached_property

from attrs import evolve

from tactical.campaign.career.state import CareerState, CrewRecord, News, NewsKind, read_state
from tactical.campaign.roster import CampParty
from tactical.rules import CAREER_RULES
from tactical.rules.common.career_rules import CareerFigures, CareerRules
from tactical.rules.common.recovery import Injury
from tactical.util.dice import SeededDice
from tactical.util.errors import RefusedError
from tactical.util.reading import ErrorReport


class Company:
    def __init__(self, party: CampParty, state: CareerState | None = None) -> None:
        """Every unit gets a record, and no other is kept, since the roster may have been edited."""
        self.party = party
        self.state = state or read_state(party.career or {}, ErrorReport("career"))
        self.state.crew = tuple(each for each in self.state.crew if each.name in party.units)
        for name in party.units:
            self.record(name)

    @cached_property
    def rules(self) -> CareerRules:
        return CAREER_RULES[self.party.loader.rules.name](self.party.loader)

    @property
    def figures(self) -> CareerFigures:
        return self.rules.figures

    def money(self, amount: int) -> str:
        return self.rules.money(amount)

    def record(self, name: str) -> CrewRecord:
        state = self.state
        for record in state.crew:
            if record.name == name:
                return record
        state.joined += 1
        state.crew += (CrewRecord(name=name, number=state.joined),)
        return state.crew[-1]

    def seed(self, *purpose: object) -> int:
        return seed_for(self.state.seed, *purpose)

    def dice(self, *purpose: object) -> SeededDice:
        """Dice of their own for each purpose, so that no other step can change a roll."""
        return SeededDice(self.seed(*purpose))

    def tell(self, text: str, kind: NewsKind = NewsKind.PLAIN) -> None:
        """What happens in the weeks of a job is dated as the job is."""
        chapter = self.state.chapter
        news = News(week=max(self.state.week, chapter.week), text=text, kind=kind)
        self.state.chapter = evolve(chapter, news=(*chapter.news, news))

    def spend(self, price: int) -> None:
        if refusal := self.cannot_afford(price):
            raise RefusedError(f"That costs {self.money(price)}: {refusal}.")
        self.state.money -= price

    def cannot_afford(self, price: int) -> str:
        short = price - self.state.money
        return f"{self.money(short)} short" if short > 0 else ""

    def make_whole(self, name: str) -> None:
        party = self.party
        party.set_condition(name, Injury(()))
        party.state.carers.pop(name, None)
        unit = party.units[name]
        # No time passes, but this drops what went with the wounds.
        party.recovery.elapse(unit, party.sheet(unit), 0, 0)


def seed_for(seed: int, *purpose: object) -> int:
    digest = hashlib.sha256(" ".join(map(str, (seed, *purpose))).encode()).digest()
    return int.from_bytes(digest[:6])


def rounded(amount: float) -> int:
    """A price, to two figures."""
    return int(float(f"{amount:.2g}"))
