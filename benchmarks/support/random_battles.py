"""One random battle: played, corrected and undone, and then read back, told and camped after."""

import random
from functools import partial

from attrs import evolve, fields

from benchmarks.support.invariants import any_legal, check_state, either, the_computer
from benchmarks.support.random_gm import any_change, any_gm_command, at_the_table
from tactical.ai import Choice
from tactical.campaign.camp import Camp
from tactical.engine import commands, events
from tactical.engine.commands.deployment import open_cells
from tactical.engine.commands.preview import Position
from tactical.engine.gm.commands import StartRefereeing
from tactical.engine.mechanics import ability_use
from tactical.engine.model import conditions
from tactical.engine.model.battle import BEFORE_TURNS, Battle, Phase
from tactical.engine.model.setup import PLAYERS
from tactical.grid.cells import each
from tactical.handouts.picture import export as picture
from tactical.narration import report
from tactical.saves.game import Game
from tactical.util.errors import BadInputError

MOST_MEDDLING = 20  # by the GM, who could otherwise keep a battle going for ever


def anywhere(view, rng):
    """Like `any_legal`, but also at the cells that no list of commands offers."""
    actor, cell = view.actor, rng.choice([*each(view.grid.walkable)])
    slot, powers = rng.randrange(len(actor.weapons)), ability_use.usable(view.rules, actor.stats)
    tried = [commands.AttackCell(cell, slot), commands.CoveringFire(cell, slot)]
    tried += [commands.UseAbility(name, cell=cell) for name in powers]
    if view.phase is Phase.DEPLOYMENT:
        friends, free = [u.id for u in view.friends if u.active], [*each(open_cells(view))]
        count = min(len(friends), len(free))
        tried = [commands.Deploy(*(tuple(rng.sample(of, count)) for of in (friends, free)))]
    command = rng.choice(tried)
    return any_legal(view, rng) if command.refusal(view) else Choice(command)


#: Who gives the commands, and whether a GM takes a hand.
STYLES = (*[(anywhere, False), (anywhere, True)] * 4, (the_computer, False), (either, True))


def check_same(one, other):
    """Sheets compare by identity, and the GM's changes and reading a save make new ones."""
    if one != other:
        for pair in zip(_parts(one), _parts(other), strict=True):
            assert pair[0] == pair[1] or repr(pair[0]) == repr(pair[1]), pair


def _parts(battle):
    for field in fields(Battle):
        if field.name == "sides":
            for side in battle.sides:
                yield from (side.knowledge.seen, evolve(side, knowledge=None))
                yield from (side.knowledge.ghosts, side.knowledge.trails, side.knowledge.lookouts)
        elif field.name == "units":
            yield from battle.units
        elif field.eq:
            yield getattr(battle, field.name)


def _has_survivors(battle):
    return any(unit.active for unit in battle.friends[PLAYERS])


class RandomBattle:
    def __init__(self, setup, seed, path, reached):
        """With no path, the battle is not saved."""
        self.rng, self.reached = random.Random(seed), reached
        self.player, has_gm = STYLES[seed % len(STYLES)]
        self.meddling = MOST_MEDDLING * has_gm
        self.game = Game.start(setup, seed, path)
        self.replayed, self.followed = Battle.begin(setup, seed), 0
        if has_gm and self.rng.random() < 0.7:
            at_the_table(self.game, partial(self.game.apply_gm, StartRefereeing()), self.rng)

    def fight(self):
        """Gives the number of steps that stand."""
        self._check_step()
        while self.meddling or not self.game.battle.outcome:
            battle = self.game.battle
            turns = len(battle.units) * battle.setup.round_limit
            assert self.followed < 20 * turns + MOST_MEDDLING, "the battle never ends"
            if self.meddling and (battle.outcome or self.rng.random() < 0.25):
                self.meddling -= 1 if battle.turn else min(self.meddling, 5)
                self._meddle()
            else:
                self._play()
            self._check_step()
        self._check_end()
        return self.followed

    def _play(self):
        game, rng = self.game, self.rng
        if rng.random() < 0.02 and game.battle.phase not in BEFORE_TURNS:
            self._preview(game.referee.view)
        before = game.battle.copy() if rng.random() < 0.03 else None
        choice = self.player(game.referee.view, rng)
        if self.meddling:
            assert at_the_table(game, partial(game.play, *choice), rng, self.reached), choice
        else:
            game.play(*choice)
        if before and game.can_undo:
            game.undo()
            check_same(game.battle, before)
            self.reached.add("Also", "undo")

    def _preview(self, view):
        position = Position.of(view)
        for foe in view.enemies()[:1]:
            position.threat(foe.id)
            position.drop_chances(foe.id)
            self.reached.add("Also", "threat preview")

    def _meddle(self):
        game, rng = self.game, self.rng
        luck = rng.random()
        if luck < 0.8:
            command = (any_change if luck < 0.5 else any_gm_command)(game.battle, rng)
            at_the_table(game, partial(game.apply_gm, command), rng, self.reached)
        elif luck < 0.97:
            self._undo_and_redo()
        else:
            self._take_over()

    def _undo_and_redo(self):
        states = [self.game.battle.copy()]
        for _ in range(self.rng.randint(1, 4)):
            if not self.game.gm_undo_refusal:
                self.game.gm_undo()
                states.append(self.game.battle.copy())
                self.reached.add("Also", "GM's undo")
        if self.game.path and self.rng.random() < 0.3:
            self.game = Game.resume(self.game.path)
            self.reached.add("Also", "resumed")
        for _ in range(self.rng.randrange(len(states))):
            check_same(self.game.battle, states.pop())
            self.game.gm_redo()
            self.reached.add("Also", "GM's redo")
        check_same(self.game.battle, states.pop())
        self.replayed = None

    def _take_over(self):
        past, rng = self.game.recording, self.rng
        steps, path = rng.randrange(len(past.steps)), self.game.path
        try:
            self.game = Game.take_over(past, steps, [0], rng.choice([None, 1]), path)
        except BadInputError as error:
            assert "is over by then" in str(error)
        self.replayed = None

    def _check_step(self):
        """The state is sound, and the events alone give the same one."""
        game, steps = self.game, self.game.recording.steps
        if self.replayed is None or len(steps) != self.followed + 1:
            self.replayed = game.recording.battle()
        else:
            for event in steps[-1].events:
                event.apply(self.replayed)
        self.followed = len(steps)
        if self.replayed != game.battle:
            check_same(self.replayed, game.battle)
            self.replayed = game.battle.copy()
        assert game.battle.rolled == game.referee.dice.position
        check_state(game.battle)

    def _check_end(self):
        game, rng = self.game, self.rng
        if game.path:
            game = Game.resume(game.path)
            check_same(game.battle, self.game.battle)
            self.reached.add("Also", "read back")
            if rng.random() < 0.3 and _has_survivors(game.battle):
                self._camp()
        recording, side = game.recording, rng.randrange(len(game.battle.sides))
        tellings = {
            "log": lambda: [*report.report_lines(recording, why=True)],
            "story": lambda: [*report.report_lines(recording, prose=True)],
            "one side's story": lambda: [*report.side_story_lines(recording, side)],
            "picture": lambda: picture.render(recording, rng.choice([None, side])),
        }
        (name,) = rng.choices(list(tellings), [8, 6, 5, 1])
        tellings[name]()
        self.reached.add("Also", name)
        for step in recording.steps:
            self._count(step)

    def _camp(self):
        camp = Camp.open(self.game.path)
        camp.rest(camp.spans[0])
        self.reached.add("Also", "camp")

    def _count(self, step):
        add = self.reached.add
        if command := step.command or step.gm_command:
            add("Commands" if step.command else "GM's commands", type(command).__name__)
        if isinstance(command, commands.UseAbility):
            add("Abilities", command.name)
        for event in step.events:
            add("Events", type(event).__name__)
            match event:
                case events.Announced():
                    add("Abilities", event.power)
                case events.ConditionSet() if row := conditions.find(event.condition):
                    add("Conditions", row.label)
                case events.TriggerSprung():
                    add("Reactions", event.reaction)
                case events.TerrainChanged() | events.CloudFormed():
                    add("New terrain", event.terrain.name.lower())
