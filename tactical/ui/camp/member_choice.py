"""Which one of a party is chosen, on a screen that lists them."""

from collections.abc import Callable, Sequence

from tactical.campaign.roster import PartyMember


class MemberChoice:
    """The screen delegates its actions to this. The party may change at any time."""

    def __init__(
        self,
        members: Callable[[], Sequence[PartyMember]],
        repaint: Callable[[], None],
        index: int = 0,
    ) -> None:
        self._members, self._repaint, self._index = members, repaint, index

    @property
    def index(self) -> int:
        self._index %= max(1, len(self._members()))
        return self._index

    @property
    def member(self) -> PartyMember:
        return self._members()[self.index]

    def action_choose(self, index: int) -> None:
        self._index = index
        self._repaint()

    def action_next_member(self) -> None:
        self.action_choose(self._index + 1)

    def action_previous_member(self) -> None:
        self.action_choose(self._index - 1)
