"""The camp screen: the party, its gear, the loot and the journal."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from tactical.aids import reference
from tactical.campaign.camp import Camp
from tactical.campaign.campaign_file import CampaignBattle, CampaignEnding
from tactical.campaign.gear import PILE
from tactical.campaign.progress import CampaignRun
from tactical.ui.action_screen import GLOBAL_ACTIONS, ActionScreen
from tactical.ui.camp import artifact_menus, panels, rest_menus
from tactical.ui.camp.gear_menus import GearMenus
from tactical.ui.camp.member_choice import MemberChoice
from tactical.ui.camp.next_battle_menu import choose_next_battle
from tactical.ui.camp.runner import StepRunner
from tactical.ui.dialogs.base import TextPage
from tactical.ui.keymap import bindings
from tactical.ui.navigation import navigator
from tactical.ui.widgets import cards
from tactical.ui.widgets.lines import Items, KeyBar, Lines
from tactical.util.text import printable

_FOR_MEMBER = ("treat", "gear", "stay", "member_sheet", "next_member", "previous_member")
_FOR_PARTY = (
    "rest",
    "loot",
    "work_out",
    "comfort",
    "next_battle",
    "journal",
    "story",
    "rules",
    "close_camp",
    "to_jobs",
)


class CampScreen(ActionScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings(*_FOR_MEMBER, *_FOR_PARTY, *GLOBAL_ACTIONS)

    def __init__(
        self, camp: Camp, campaign: CampaignRun | None = None, *, in_career: bool = False
    ) -> None:
        """A career's camp goes back to the career's jobs, and on to no other battle."""
        super().__init__()
        self.camp, self.campaign, self._in_career = camp, campaign, in_career
        wounds = [sum(member.condition.wounds) for member in camp.members]
        worst_hurt = wounds.index(max(wounds)) if wounds else 0
        self._choice = MemberChoice(lambda: camp.members, self._paint, worst_hurt)
        self.delegate(self._choice)
        self._runner = StepRunner(self, self._paint)

    def compose(self) -> ComposeResult:
        yield Lines(id="headline")
        yield Lines(id="party")
        yield Horizontal(Lines(id="member"), Items(id="kit"), Items(id="pile"), id="middle")
        yield Lines(id="log", from_end=True)
        yield KeyBar(id="prompt")
        yield KeyBar(id="keys")

    def on_mount(self) -> None:
        if self.campaign and (not self.camp.clock or isinstance(self._next_stage, CampaignEnding)):
            self.action_story()
        self.warn(self.camp.notices)

    def on_resize(self) -> None:
        self.call_after_refresh(self._paint)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._paint)

    def available(self) -> Sequence[str]:
        camp, has_members = self.camp, bool(self.camp.members)
        has_time = has_members and camp.time_left != 0
        applies = {
            "rest": has_time,
            "work_out": artifact_menus.can_study(camp),
            "comfort": has_time and camp.comfort is not None,
            "loot": has_members and bool(camp.pile),
            "next_battle": has_members and not self._in_career,
            "story": self.campaign is not None,
            "close_camp": not self._in_career,
            "to_jobs": self._in_career,
        }
        for_member = _FOR_MEMBER if has_members else ()
        for_party = [name for name in _FOR_PARTY if applies.get(name, True)]
        return *for_member, *for_party, *GLOBAL_ACTIONS

    def notes(self) -> list[Text]:
        return [Text(), Text(f"Every step is kept at once in {printable(str(self.camp.path))}.")]

    @property
    def _next_stage(self) -> CampaignBattle | CampaignEnding | None:
        return self.campaign.ahead(self.camp) if self.campaign else None

    def _paint(self) -> None:
        if self not in self.app.screen_stack:  # the next battle has replaced it
            return
        camp, (width, height) = self.camp, self.size
        self.query_one("#headline", Lines).show([panels.headline(camp)])
        party = panels.party(camp, self._choice.index, width - 2, max(1, height // 4))
        self.query_one("#party", Lines).fit(party)
        about, kit, pile = (self.query_one(f"#{id}", Lines) for id in ("member", "kit", "pile"))
        if camp.members:
            name = self._choice.member.name
            sheet = panels.sheet(camp, self._choice.member, about.size.width)
            about.show([cards.rule(name, about.size.width), *sheet])
            gear = camp.gear(name)
            kit.show(panels.item_list(f"{name}'s gear", gear, kit.size.width, "pick", "Nothing."))
        no_loot = (
            "Nothing." if camp.holds_field or self._in_career else "None: the field was not held."
        )
        pile.show(panels.item_list("Loot", camp.pile, pile.size.width, "pick_loot", no_loot))
        log = panels.journal(camp.journal) or [Text("The journal is empty.", "faint")]
        self.query_one("#log", Lines).show(log)
        available = self.available()
        first = ("next_member", "treat", "gear", "stay", "member_sheet", "journal", "story")
        second = (
            "rest",
            "loot",
            "work_out",
            "comfort",
            "next_battle",
            "close_camp",
            "to_jobs",
            "help",
        )
        for id, names in ("prompt", first), ("keys", second):
            self.query_one(f"#{id}", KeyBar).offer(*[name for name in names if name in available])

    # The party

    def action_member_sheet(self) -> None:
        self.open(TextPage(self._choice.member.name, panels.sheet(self.camp, self._choice.member)))

    def action_stay(self) -> None:
        self._runner.run(
            partial(self.camp.stay, self._choice.member.name, not self._choice.member.stays)
        )

    def action_journal(self) -> None:
        lines = panels.journal(self.camp.journal) or [Text("Nothing has happened yet.")]
        self.open(TextPage("Journal", lines, from_end=True))

    # Rest

    def action_comfort(self) -> None:
        self._runner.run(partial(self.camp.set_comfort, not self.camp.comfort))

    def action_rest(self) -> None:
        rest_menus.choose_rest(self._runner, self.camp)

    def action_treat(self) -> None:
        if self._choice.member.hurt:
            rest_menus.choose_carer(self._runner, self.camp, self._choice.member)
        else:
            self.warn([f"{self._choice.member.name} is not hurt."])

    # Gear

    def action_gear(self) -> None:
        self._gear_menus(self._choice.member.name).choose_item()

    def action_loot(self) -> None:
        self._gear_menus(PILE).choose_item()

    def action_pick(self, index: int) -> None:
        self._gear_menus(self._choice.member.name).choose_use(index)

    def action_pick_loot(self, index: int) -> None:
        if self.camp.members:
            self._gear_menus(PILE).choose_use(index)

    def action_work_out(self) -> None:
        artifact_menus.choose_artifact(self._runner, self.camp)

    def _gear_menus(self, holder: str) -> GearMenus:
        return GearMenus(self._runner, self.camp, holder, self._choice.member.name)

    # The next battle

    def action_story(self) -> None:
        if self.campaign and (next_stage := self._next_stage):
            self.open(TextPage(self.campaign.title, panels.story(self.campaign, next_stage)))
            if isinstance(next_stage, CampaignEnding) and not self.campaign.ended:
                self._runner.run(self.campaign.end)

    def action_next_battle(self) -> None:
        choose_next_battle(self._runner, self.camp, self.campaign)

    def action_rules(self) -> None:
        navigator(self).open_reference(self.camp.rules.name, reference.topics(self.camp.loader))

    def action_close_camp(self) -> None:
        self.app.pop_screen()

    action_to_jobs = action_close_camp
