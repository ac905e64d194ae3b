"""The career screen: the crew, the jobs on offer and the news, between one battle and the next."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tactical.aids import reference
from tactical.campaign.career import jobs
from tactical.campaign.career.battle_files import RecordLostError
from tactical.campaign.career.run import Career
from tactical.campaign.career.state import Offer
from tactical.campaign.gear import PILE, GearKind
from tactical.engine.model.setup import Setup
from tactical.handouts import chronicle
from tactical.saves.game import Game
from tactical.ui.action_screen import GLOBAL_ACTIONS, ActionScreen
from tactical.ui.camp.gear_menus import GearMenus
from tactical.ui.camp.member_choice import MemberChoice
from tactical.ui.camp.preview_menu import PreviewOption
from tactical.ui.camp.runner import StepRunner
from tactical.ui.career import crew_menus, market_menus, panels
from tactical.ui.career.dialogs import ChronicleDialog, ChroniclePage, ReportPage
from tactical.ui.career.risk_watch import RiskWatch
from tactical.ui.dialogs.base import TextPage
from tactical.ui.keymap import bindings
from tactical.ui.navigation import navigator
from tactical.ui.widgets.cards import error_lines
from tactical.ui.widgets.lines import Items, KeyBar, Lines
from tactical.ui.widgets.overview import Overview
from tactical.ui.widgets.perspective import opening_scene
from tactical.util.text import printable

_FOR_MEMBER = ("next_member", "member_gear", "buy", "doctor", "train", "stay", "member_sheet")
_FOR_JOBS = ("take_job", "next_job", "previous_job")
_FOR_CREW = ("hire", "rest_week", "loot", "sell", "make_camp")
_ALWAYS = ("chronicle", "replays", "print_chronicle", "rules", "close_career", *GLOBAL_ACTIONS)
_CARDS = len(jobs.GRADES)
_WATCH_SECONDS = 0.5  # between looks at the crew, which the camp may change from on top


class CareerScreen(ActionScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings(*_FOR_MEMBER, "previous_member", *_FOR_JOBS, *_FOR_CREW, *_ALWAYS),
        *bindings("resume_job", "play_on"),
        *(Binding(str(index + 1), f"choose_job({index})") for index in range(_CARDS)),
    ]

    def __init__(self, career: Career) -> None:
        """It closes the career as it is removed."""
        super().__init__()
        self.career, self.risk_watch = career, RiskWatch(self, career, self._paint_jobs)
        self._job = 0
        self._choice = MemberChoice(lambda: career.camp.members, self._paint)
        self.delegate(self._choice)
        self._runner = StepRunner(self, self._paint)
        self._is_fighting = bool(career.state.under_way)  # so its battle may have ended
        self._mapped: Setup | None = None

    def compose(self) -> ComposeResult:
        yield Lines(id="headline")
        yield Lines(id="party")
        yield Lines(id="jobs-rule")
        yield Horizontal(*(Lines(id=f"job-{index}") for index in range(_CARDS)), id="jobs")
        with Horizontal(id="middle"):
            yield Vertical(Lines(id="job"), Lines(id="log", from_end=True), Lines(id="world"))
            yield Vertical(Overview(), Items(id="pile"), id="aside")
        yield KeyBar(id="prompt")
        yield KeyBar(id="keys")

    def on_mount(self) -> None:
        self.set_interval(_WATCH_SECONDS, self._update_risks)
        self.call_after_refresh(self._update_risks)

    async def on_unmount(self) -> None:
        self.career.close()
        await self.risk_watch.close()

    def on_resize(self) -> None:
        self.call_after_refresh(self._paint)

    def on_screen_resume(self) -> None:
        if self._is_fighting and self.is_on_top:
            self._is_fighting = False
            self._runner.run(self._settle)
        self.call_after_refresh(self._paint)

    def available(self) -> Sequence[str]:
        state, camp = self.career.state, self.career.camp
        always = [name for name in _ALWAYS if name != "replays" or state.jobs]
        looking = ("next_member", "previous_member", "member_sheet") if camp.members else ()
        if state.under_way or state.is_over:
            return "play_on" if state.is_over else "resume_job", *looking, *always
        applies = {
            "loot": bool(camp.members and camp.pile),
            "sell": any(item.kind is not GearKind.AMMUNITION for item in camp.pile),
            "make_camp": bool(camp.members),
        }
        for_member = (*_FOR_MEMBER, "previous_member") if camp.members else ()
        for_crew = [name for name in _FOR_CREW if applies.get(name, True)]
        return *(_FOR_JOBS if state.offers else ()), *for_member, *for_crew, *always

    def notes(self) -> list[Text]:
        folder = printable(str(self.career.folder))
        return [
            Text(),
            Text("A job's risk is how the computer fares with this crew, fighting to the end."),
            Text("† marks one in which someone is likely to die."),
            Text(f"Every step is kept at once in {folder}."),
        ]

    @property
    def _offers(self) -> Sequence[Offer]:
        state = self.career.state
        return (state.under_way,) if state.under_way else state.offers[:_CARDS]

    # Painting

    def _paint(self) -> None:
        if self not in self.app.screen_stack:
            return
        company, camp, width = self.career.company, self.career.camp, self.size.width - 2
        self._job %= max(1, len(self._offers))
        self._panel("headline").show([panels.headline(company, width)])
        self._panel("party").fit(panels.crew_rows(company, camp.members, self._choice.index, width))
        self._panel("jobs-rule").show([panels.jobs_rule(company, width)])
        self._paint_jobs()
        self._panel("log").show(panels.news(company.state.chapter.news))
        world = self._panel("world")
        world.fit(panels.world(company, world.size.width))
        self._panel("pile").show(panels.stores(company, camp, self._panel("pile").size.width))
        available = self.available()
        second = ("take_job", "resume_job", "play_on", *_FOR_CREW[1:], "chronicle", "replays")
        for id, names in (
            ("prompt", (*_FOR_MEMBER, "hire")),
            ("keys", (*second, "close_career", "help")),
        ):
            self.query_one(f"#{id}", KeyBar).offer(*[name for name in names if name in available])

    def _paint_jobs(self) -> None:
        company, offers, watch = self.career.company, self._offers, self.risk_watch
        risks, setups = (watch.risks, watch.setups) if watch.is_current else ({}, [])
        self.query_one("#jobs").display = bool(offers)
        for index in range(_CARDS):
            panel, is_chosen = self._panel(f"job-{index}"), index == self._job
            panel.display = index < len(offers)
            panel.set_class(is_chosen, "chosen")
            if panel.display:
                lines = panels.card(company, offers[index], risks.get(index), index, is_chosen)
                panel.show(lines[:-1] if watch.failure and watch.is_current else lines)
        lines = []
        if offers:
            lines = panels.job(company, offers[self._job], risks.get(self._job))
        elif ending := company.state.ending:
            lines = [Text(f"{chronicle.VERDICTS[ending]}.", "heading")]
        if watch.failure and watch.is_current:
            lines += error_lines(watch.failure, "warning")
        self._panel("job").fit(lines)
        setup = setups[self._job] if setups else None
        if setup is not self._mapped and self.has_class("wide"):
            self._mapped = setup
            self.query_one(Overview).show(opening_scene(setup) if setup else None)

    def _panel(self, id: str) -> Lines:
        return self.query_one(f"#{id}", Lines)

    def _update_risks(self) -> None:
        if not self.is_being_removed and self.risk_watch.update():
            self._paint()

    # Jobs

    def action_choose_job(self, index: int) -> None:
        if index < len(self._offers):
            self._job = index
            self._paint_jobs()

    def action_next_job(self, step: int = 1) -> None:
        self.action_choose_job((self._job + step) % len(self._offers))

    def action_previous_job(self) -> None:
        self.action_next_job(-1)

    def action_take_job(self) -> None:
        career, offer = self.career, self._offers[self._job]
        lines = panels.departure(career.company, career.camp, offer)
        self._runner.confirm(offer.title, lines, "set out", lambda: self._fight(career.take(offer)))

    def action_resume_job(self) -> None:
        def resume() -> None:
            try:
                game = self.career.battle()
            except RecordLostError as error:
                self._offer_to_give_up(str(error))
                return
            if game.battle.outcome:
                self._settle()
            else:
                self._fight(game)

        self._runner.run(resume)

    def _fight(self, game: Game) -> None:
        self._is_fighting = True
        navigator(self).open_battle(game)

    def _settle(self) -> None:
        if self.career.settle():
            self._report()

    def _report(self) -> None:
        self._job, company = 0, self.career.company
        lines = panels.report(company, self.career.camp)
        self.open(ReportPage(chronicle.heading(company.state.chapter), lines))

    def _offer_to_give_up(self, why: str) -> None:
        def give_up() -> None:
            self.career.give_up()
            self._report()

        options = [
            PreviewOption(
                "Wait: I will put the file back", lambda: None, lambda: [Text(why, "bad")]
            ),
            PreviewOption("Count it as a defeat, with everyone left on the field", give_up),
        ]
        self._runner.offer("The battle cannot be read", options)

    def action_rest_week(self) -> None:
        lines = panels.rest(self.career.company, self.career.camp)
        self._runner.confirm("Rest for a week?", lines, "rest", self.career.rest)

    def action_play_on(self) -> None:
        lines = [Text("The ending stays in the chronicle, and the jobs go on growing harder.")]
        self._runner.confirm("Play on?", lines, "play on", self.career.play_on)

    # The crew

    def action_member_sheet(self) -> None:
        lines = panels.sheet(self.career.company, self.career.camp, self._choice.member)
        self.open(TextPage(self._choice.member.name, lines))

    def action_stay(self) -> None:
        self._runner.run(
            partial(self.career.camp.stay, self._choice.member.name, not self._choice.member.stays)
        )

    def action_train(self) -> None:
        crew_menus.choose_plan(self._runner, self.career, self._choice.member.name)

    def action_doctor(self) -> None:
        self._runner.run(
            partial(crew_menus.choose_patient, self._runner, self.career, self._choice.member.name)
        )

    def action_hire(self) -> None:
        self._runner.run(partial(crew_menus.choose_recruit, self._runner, self.career))

    def action_make_camp(self) -> None:
        navigator(self).open_career_camp(self.career.camp)

    # Gear

    def action_buy(self) -> None:
        market_menus.choose_shelf(self._runner, self.career, self._choice.member.name)

    def action_sell(self) -> None:
        market_menus.choose_sale(self._runner, self.career)

    def action_member_gear(self) -> None:
        self._gear_menus(self._choice.member.name).choose_item()

    def action_loot(self) -> None:
        self._gear_menus(PILE).choose_item()

    def action_pick_loot(self, index: int) -> None:
        if "loot" in self.available():
            self._gear_menus(PILE).choose_use(index)

    def _gear_menus(self, holder: str) -> GearMenus:
        return GearMenus(self._runner, self.career.camp, holder, self._choice.member.name)

    # The past

    def action_chronicle(self) -> None:
        lines = panels.story(self.career.company, self.career.chapters())
        self.open(ChroniclePage(self.career.state.name, lines, from_end=True))

    def action_print_chronicle(self) -> None:
        self.app.push_screen(ChronicleDialog(self.career))

    def action_replays(self) -> None:
        crew_menus.choose_replay(self._runner, self.career)

    def action_rules(self) -> None:
        camp = self.career.camp
        navigator(self).open_reference(camp.rules.name, reference.topics(camp.loader))

    def action_close_career(self) -> None:
        self.career.close()
        self.app.pop_screen()
