"""A battle's result in one sentence, as a person would say it."""

from tactical.engine.events import BattleEnded
from tactical.engine.mechanics import objectives
from tactical.engine.model.battle import Battle, Phase
from tactical.engine.model.combatant import FALLEN, Combatant, Status
from tactical.engine.model.setup import Objective, ObjectiveKind
from tactical.narration.wording import join_names, join_words
from tactical.saves.recording import Recording
from tactical.util.text import plural


def result_text(recording: Recording) -> str:
    """Such as "Rearguard held out for 11 rounds and won.", or "Unfinished, in round 3."."""
    battle, text = Battle.begin(recording.setup, recording.seed), ""
    for event in recording.events():
        if isinstance(event, BattleEnded):
            text = ending_text(battle, event.winner)
        event.apply(battle)
    return text if battle.outcome else f"Unfinished, in round {battle.round}."


def ending_text(battle: Battle, winner: int | None) -> str:
    """The result of a battle that is about to end. The death saves after that would change it."""
    if winner is None:
        return f"It was a draw: {_why_drawn(battle)}."
    side = battle.setup.sides[winner]
    goals = [goal for goal in side.objectives if goal.kind is not ObjectiveKind.PROTECT]
    met = not battle.sides[winner].broken and all(objectives.met(battle, winner, g) for g in goals)
    if met and (deeds := [deed for goal in goals if (deed := _achievement(battle, winner, goal))]):
        return f"{side.name} {join_words([*deeds, 'won'])}."
    if loss := _fatal_loss(battle):
        return f"{side.name} won when {loss}."
    rivals = [index for index in range(len(battle.sides)) if index != winner]
    if rivals and all(battle.sides[rival].broken for rival in rivals):
        names = join_words([battle.setup.sides[rival].name for rival in rivals])
        return f"{side.name} routed {names} and won."
    fates = {foe.status for foe in battle.foes[winner]}
    if fates <= set(FALLEN):
        return f"{side.name} won as the last side standing."
    if fates == {Status.FLED}:
        return f"{side.name} won when the enemy left the field."
    if fates == {Status.CAPTURED}:
        return f"{side.name} took every enemy prisoner and won."
    return f"{side.name} won, with no enemy left in the fight."


def _achievement(battle: Battle, side: int, goal: Objective) -> str:
    """An objective in the past tense. It is "" for beating every enemy, which is worded apart."""
    setup, named = battle.setup, [battle.units[unit] for unit in goal.units]
    zone = "" if goal.zone is None else setup.zones[goal.zone].name
    match goal.kind:
        case ObjectiveKind.ELIMINATE if named:
            verb = "brought down" if all(unit.status in FALLEN for unit in named) else "defeated"
            return f"{verb} {join_names([unit.name for unit in named])}"
        case ObjectiveKind.EXIT | ObjectiveKind.RESCUE:
            out = named or [u for u in battle.friends[side] if objectives.got_out(setup, goal, u)]
            way = f"out by {zone}" if zone else "away"
            return f"got {join_names([unit.name for unit in out])} {way}"
        case ObjectiveKind.HOLD:
            return f"held {zone} for {plural(goal.rounds, 'round')}"
        case ObjectiveKind.SURVIVE:
            return f"held out for {plural(goal.rounds, 'round')}"
        case ObjectiveKind.TASK if goal.feature is not None:
            return f"finished the job at {setup.features[goal.feature].name}"
    return ""


def _fatal_loss(battle: Battle) -> str:
    """Such as "Doctor Imre fell", if a side has lost someone that its objectives needed."""
    losses = [
        _fate(battle.units[unit])
        for side in battle.setup.sides
        for goal in side.objectives
        for unit in goal.units
        if _fails(goal, battle.units[unit])
    ]
    return join_words(list(dict.fromkeys(losses)))


def _fails(goal: Objective, unit: Combatant) -> bool:
    if goal.kind is ObjectiveKind.PROTECT:
        return unit.status in FALLEN or (unit.status is Status.CAPTURED and not unit.captive)
    return goal.kind in (ObjectiveKind.EXIT, ObjectiveKind.RESCUE) and unit.status is Status.DEAD


def _fate(unit: Combatant) -> str:
    if unit.status is Status.CAPTURED:
        return f"{unit.name} was captured"
    if unit.stats.sheet.is_machine:
        return f"{unit.name} was put out of action"
    return f"{unit.name} died" if unit.status is Status.DEAD else f"{unit.name} fell"


def _why_drawn(battle: Battle) -> str:
    standing = {unit.side for unit in battle.units if unit.status is Status.ACTIVE}
    if not standing:
        return "nobody was left in the fight"
    if loss := _fatal_loss(battle):
        return f"{loss}, and no side could win"
    if battle.phase is Phase.END_OF_ROUND and battle.round >= battle.setup.round_limit:
        return f"time ran out after {plural(battle.round, 'round')}"
    if all(battle.sides[side].broken for side in standing):
        return "nobody had the nerve to fight on"
    return "nobody left could hurt an enemy"
