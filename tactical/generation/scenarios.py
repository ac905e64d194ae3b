"""A mission, a party and an enemy's strength, written as an ordinary scenario."""

import math
from collections import Counter
from collections.abc import Sequence

from tactical.engine.mechanics.movement import free_cells
from tactical.engine.model.setup import Light
from tactical.generation import briefings, forces, posts
from tactical.generation.draws import Draws
from tactical.generation.forces import Grade
from tactical.generation.map_builder import Rect
from tactical.generation.missions import Mission, unused
from tactical.generation.party import Party, merged
from tactical.generation.phrases import filled
from tactical.generation.schema import Ward
from tactical.generation.sites import cells_in, draw_site, shortest_way
from tactical.generation.tables import rules_for
from tactical.generation.troops import name_of, read_troop
from tactical.grid.board import Board
from tactical.grid.cells import Cell, cells_of, each
from tactical.rules.common.adjustments import changed
from tactical.scenario import loader, toml_writer
from tactical.scenario.library import Difficulty
from tactical.scenario.schema import ObjectiveSpec
from tactical.util.names import fold
from tactical.util.problems import NamedTable, Problem
from tactical.util.reading import ErrorReport, Table, canonical_keys

ROUND_LIMIT = 40
THIRD_SIDE_ROUND = 2
THIRD_SIDE_STRENGTH, THIRD_SIDE_NUMBERS = 0.35, 0.9
RAISE, MOST_RAISES = 1.25, 8  # of a force that is harmless
MOST_MUST_LEAVE = 0.7  # the share of the party that {most} stands for, rounded up
# A deadline allows a round for so many metres of the way, and these rounds besides.
METRES_A_ROUND, SPARE_ROUNDS = 9, 5


def scenario_table(mission: Mission, party: Party, strength: float) -> Table:
    return ScenarioWriter(mission, party).table(strength)


def scenario_text(mission: Mission, party: Party, strength: float) -> str:
    return toml_writer.document(scenario_table(mission, party, strength))


def match_warnings(table: Table) -> list[Problem]:
    """Those about the sides against each other, and not about the party's own sheets or rules."""
    return [
        problem
        for problem in loader.build(table).problems
        if len(problem.path) <= 1 and all(isinstance(step, NamedTable) for step in problem.path)
    ]


class ScenarioWriter:
    """Lays out a mission's map once, and writes its scenario at any strength."""

    def __init__(self, mission: Mission, party: Party) -> None:
        self.mission, self.party = mission, party
        place, job, draws = mission.place, mission.job, Draws(mission.seed)
        self._rows, self._marks = draw_site(place.layout, *place.size, draws.number("map"))
        self._board = board = Board.of(self._rows, place.cell_metres)
        self._start: Rect = getattr(self._marks, job.start)
        self._end: Rect = getattr(self._marks, job.toward)
        # A captive or a task is at the very end of the way.
        outward, far_end = board.flood(cells_in(board, self._start)), cells_in(board, self._end)
        bare = far_end & ~board.low_cover or far_end
        self._prize = max(each(bare), key=lambda cell: outward.cost(cell) or 0)
        captive = 1 << self._prize if job.ward is Ward.CAPTIVE else 0
        self._places = free_cells(board, self._middle(self._start), captive, len(party.units) + 1)
        self._posts = posts.choose_posts(
            board,
            self._start,
            self._end,
            job.posts,
            mission.complication.ambush,
            cells_of([self._prize, *self._places]),
            forces.MOST_ENEMIES,
            draws.number("posts"),
        )

    def budget(self, strength: float) -> float:
        """What the enemy may be worth on paper, allowing for the job and the faction."""
        return strength * self.mission.job.strength * self.mission.faction.strength

    def enemies(self, strength: float, scale: float | None = None) -> list[Grade]:
        """The head count follows `scale`, so that fitting can vary their quality alone."""
        mission, job = self.mission, self.mission.job
        size = forces.head_count(scale or strength, mission.faction.numbers * job.numbers)
        return forces.raise_force(
            mission.ruleset,
            mission.faction,
            mission.people.yardstick,
            self.budget(strength),
            size,
        )

    def table(
        self, strength: float, scale: float | None = None, difficulty: Difficulty | None = None
    ) -> Table:
        """A force that could not hurt anyone at all is made stronger until it can."""
        scale = scale or strength
        strengths = [strength, THIRD_SIDE_STRENGTH * scale]
        for _ in range(MOST_RAISES):
            table = self._table(strengths[0], strengths[1], scale=scale, difficulty=difficulty)
            warned = {problem.path for problem in match_warnings(table)}
            harmless = [
                (NamedTable("side", side["name"]),) in warned for side in table["sides"][1:]
            ]
            if not any(harmless):
                break
            for index, is_harmless in enumerate(harmless):
                strengths[index] *= RAISE if is_harmless else 1
        return table

    def _table(
        self, strength: float, others: float, *, scale: float, difficulty: Difficulty | None
    ) -> Table:
        mission, party = self.mission, self.party
        twist, enemies = mission.complication, self.enemies(strength, scale)
        round_due = self._deadline() if twist.deadline else self._second_wave()
        words = {
            "number": len(enemies),
            "arms": briefings.arms([grade.unit for grade in enemies]),
            "most": math.ceil(MOST_MUST_LEAVE * len(party.units)),
            "round": round_due or THIRD_SIDE_ROUND,
        }
        names = {fold(name) for name in (*party.names, mission.leader, mission.ward)}
        sides = [self._players(), self._enemy(enemies, names)]
        if mission.others:
            sides.append(self._third_side(others, scale, names))
        side_names: set[str] = set()
        for side in sides:
            side["name"] = unused(side["name"], side_names)
            if "objectives" in side:
                side["objectives"] = filled(side["objectives"], mission.words() | words)

        rules: Table = {"house_rules": {"overwatch": True, "free_order": True}}
        for faction in mission.faction, mission.others:
            gear = {"weapons": faction.weapons, "armour": faction.armour} if faction else {}
            rules = merged(rules, {key: rows for key, rows in gear.items() if rows})
        own = {key: rows for key, rows in party.rules.items() if isinstance(rows, dict)}
        return {
            "title": mission.title,
            "briefing": briefings.briefing(mission, words),
            "victory": mission.say(mission.job.victory, "victory", **words),
            "defeat": mission.say(mission.job.defeat, "defeat", **words),
            **({"difficulty": difficulty.value} if difficulty else {}),
            "ruleset": mission.ruleset,
            "round_limit": max(ROUND_LIMIT, round_due + 1),
            **({"surprise": True} if twist.ambush else {}),
            **merged(rules, own),
            "map": self._map(),
            "sides": sides,
        }

    def _map(self) -> Table:
        mission, marks = self.mission, self._marks
        place, job, twist = mission.place, mission.job, mission.complication
        zones = [
            _zone(place.entry, marks.entry) | {"exit": True},
            _zone(place.goal, marks.goal),
            _zone(place.exit, marks.exit) | {"exit": True},
        ]
        objectives = [
            canonical_keys(ObjectiveSpec, filled(objective, mission.words()))
            for objective in (*job.objectives, *job.enemy_objectives)
        ]
        if place.flank in (getattr(place, job.start), *[aim.get("zone") for aim in objectives]):
            zones.append(_zone(place.flank, marks.flank) | {"exit": True})
        if twist.carries_to:
            zones.append(_zone(twist.carries_to, marks.flank))
        if twist.midway:
            zones.append(_zone("midway", self._midway()) | twist.midway)
        table: Table = {"palette": place.palette.value}
        if place.cell_metres != 1.5:
            table["cell_metres"] = place.cell_metres
        if twist.light is not Light.DAY:
            table["light"] = twist.light.value
        table |= {"grid": "".join(f"{row}\n" for row in self._rows), "zones": zones}
        if name := next((aim["feature"] for aim in objectives if "feature" in aim), None):
            table["features"] = [{"name": name, "at": self._at(self._prize)} | job.task]
        return table

    def _players(self) -> Table:
        mission, job = self.mission, self.mission.job
        units = list(map(self._placed, self.party.units, self._places))
        if job.ward:
            report = ErrorReport("ward")
            rules = rules_for(mission.ruleset, None, report)
            ward = changed(read_troop(mission.people.ward, rules, report)[0], name=mission.ward)
            if job.ward is Ward.CAPTIVE:
                units.append(self._placed(ward, self._prize) | {"captive": True})
            else:
                units.append(self._placed(ward, self._places[-1]))
        return {
            "name": self.party.name,
            "deploy": getattr(mission.place, job.start),
            "objectives": job.objectives,
            "units": units,
        }

    def _enemy(self, enemies: Sequence[Grade], names: set[str]) -> Table:
        mission, wave = self.mission, self._second_wave()
        leader, *troops = [grade.unit for grade in enemies]
        units = [self._placed(changed(leader, name=mission.leader), self._posts[0])]
        units[0]["leader"] = True
        if temperament := mission.job.leader_temperament:
            units[0] = changed(units[0], temperament=temperament.value)
        for slot, unit in enumerate(_numbered(troops, names), 1):
            # Two in every five come late, and always the first of the troops.
            if wave and slot % 5 in (1, 3):
                units.append(self._placed(unit, self._flank()) | {"arrives": wave})
            else:
                units.append(self._placed(unit, self._posts[slot]))
        side: Table = {"name": mission.faction.side}
        if mission.job.morale and mission.faction.morale:
            side["morale"] = mission.faction.morale
        objectives = list(mission.job.enemy_objectives)
        if mission.complication.deadline:
            objectives.append({"kind": "survive", "rounds": self._deadline()})
        return side | ({"objectives": objectives} if objectives else {}) | {"units": units}

    def _third_side(self, strength: float, scale: float, names: set[str]) -> Table:
        mission, faction = self.mission, self.mission.others
        assert faction
        size = forces.head_count(THIRD_SIDE_STRENGTH * scale, THIRD_SIDE_NUMBERS * faction.numbers)
        strength *= faction.strength
        force = forces.raise_force(
            mission.ruleset, faction, mission.people.yardstick, strength, size, led=False
        )
        side: Table = {"name": faction.side}
        if faction.morale:
            side["morale"] = faction.morale
        if mission.complication.carries_to:
            side["goal"] = mission.complication.carries_to
        side["units"] = [
            self._placed(unit, self._flank()) | {"arrives": THIRD_SIDE_ROUND}
            for unit in _numbered([grade.unit for grade in force], names)
        ]
        return side

    def _second_wave(self) -> int:
        return self.mission.complication.second_wave or self.mission.job.second_wave

    def _deadline(self) -> int:
        half_cells = posts.way_length(self._board, self._start, self._end)
        if self.mission.job.ward is Ward.CAPTIVE:
            half_cells += 2 * posts.way_length(self._board, self._end, self._marks.exit)
        metres = half_cells / 2 * self.mission.place.cell_metres
        return math.ceil(metres / METRES_A_ROUND) + SPARE_ROUNDS

    def _midway(self) -> Rect:
        grid, way = self._board.grid, shortest_way(self._board, self._start, self._end)
        area = Rect.around(grid.place(way[len(way) // 2]), 3, 3)
        right, bottom = min(area.right, grid.width - 1), min(area.bottom, grid.height - 1)
        return Rect(max(0, area.left), max(0, area.top), right, bottom)

    def _flank(self) -> Cell:
        return self._middle(self._marks.flank)

    def _middle(self, box: Rect) -> Cell:
        grid = self._board.grid
        centre = grid.cell(*box.centre)
        return min(each(cells_in(self._board, box)), key=lambda cell: grid.apart(cell, centre))

    def _at(self, cell: Cell) -> list[int]:
        return list(self._board.grid.place(cell))

    def _placed(self, unit: Table, cell: Cell) -> Table:
        rest = {key: value for key, value in unit.items() if fold(key) != "name"}
        return {"name": name_of(unit), "at": self._at(cell)} | rest


def _zone(name: str, box: Rect) -> Table:
    return {"name": name, "at": [box.left, box.top], "size": [box.width, box.height]}


def _numbered(units: Sequence[Table], taken: set[str]) -> list[Table]:
    """With a number after each name that is shared."""
    counts, seen, named = Counter(map(name_of, units)), Counter[str](), []
    for unit in units:
        name = kind = name_of(unit)
        while fold(name) in taken or (name == kind and counts[kind] > 1):
            seen[kind] += 1
            name = f"{kind} {seen[kind]}"
        taken.add(fold(name))
        named.append(changed(unit, name=name))
    return named
