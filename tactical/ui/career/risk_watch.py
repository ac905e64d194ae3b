"""Keeps the risks of the jobs on offer up to date, in the background, as the crew changes."""

import asyncio
from collections.abc import Callable

from textual.widget import Widget

from tactical.campaign.career import jobs, risk
from tactical.campaign.career.risk import JobRisk
from tactical.campaign.career.run import Career
from tactical.engine.model.setup import Setup
from tactical.simulation.workers import WorkerPool
from tactical.ui.widgets.background import Background
from tactical.util.errors import BadInputError


class RiskWatch:
    def __init__(self, owner: Widget, career: Career, repaint: Callable[[], None]) -> None:
        self.setups: list[Setup] = []  # of the offers, if they can be fought
        self.risks: dict[int, JobRisk] = {}
        self.failure = ""
        self._career, self._repaint = career, repaint
        self._pool, self._background = WorkerPool(), Background(owner)
        self._estimated: object = None

    @property
    def is_current(self) -> bool:
        return self._estimated == self._subject()

    def update(self) -> bool:
        """Begin again if the jobs, or those who would go, have changed. True if so."""
        if self.is_current:
            return False
        self._background.stop()
        self._estimated = self._subject()
        self.setups, self.risks, self.failure = [], {}, ""
        company = self._career.company
        try:
            self.setups = [jobs.setup_for(company, offer) for offer in company.state.offers]
        except BadInputError as error:
            self.failure = str(error)
        if self.setups and risk.STAGES:
            going = sum(member.goes for member in self._career.camp.members)
            estimates = risk.estimates(self._pool, self.setups, going)
            self._background.start(estimates, self._take, self._fail)
        return True

    def _take(self, found: tuple[int, JobRisk] | None) -> None:
        if found:
            self.risks[found[0]] = found[1]
            self._repaint()

    def _fail(self, error: BadInputError) -> None:
        self.failure = str(error)
        self._repaint()

    async def close(self) -> None:
        self._background.stop()
        await asyncio.to_thread(self._pool.close)

    def _subject(self) -> object:
        camp = self._career.camp
        going = [camp.party.units[member.name] for member in camp.members if member.goes]
        return self._career.state.offers, going
