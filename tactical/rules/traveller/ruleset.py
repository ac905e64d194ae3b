"""The answers that Mesh and Lite give alike."""

from abc import abstractmethod

from tactical.engine.referee import Referee
from tactical.engine.ruleset import Ruleset
from tactical.engine.sheet import Figure
from tactical.rules.traveller import nerve


class Traveller(Ruleset):
    @abstractmethod
    def knows(self, figure: Figure, skill: str) -> bool:
        """Whether it has the skill at any level."""

    def is_medic(self, figure: Figure) -> bool:
        return self.knows(figure, "Medical")

    def surprise(self, referee: Referee) -> tuple[int, ...]:
        return nerve.surprise(referee, self.knows)

    def stands(self, referee: Referee, side: int) -> bool:
        return nerve.stands(referee, side, self.knows)
