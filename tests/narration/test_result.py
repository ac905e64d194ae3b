import pytest
from attrs import evolve

from tactical.engine import events
from tactical.engine.model.combatant import Status
from tactical.engine.model.setup import Objective, ObjectiveKind
from tactical.narration.log import Narrator, Tone
from tactical.narration.result import result_text
from tactical.saves.recording import Recording
from tactical.saves.step import RecordedStep
from tests.saves.sample_battles import busy_yard

CREW, RAIDERS = 0, 1
VEGA, OKORO = 0, 1
SHED = busy_yard().board.grid.cell(1, 1)
ROUND_ENDS = events.RoundEnded()
SURVIVE = Objective(kind=ObjectiveKind.SURVIVE, rounds=11)
PROTECT = Objective(kind=ObjectiveKind.PROTECT, units=(VEGA,))
RESCUE = Objective(kind=ObjectiveKind.RESCUE, units=(VEGA,), zone=0)


def become(status, *units):
    return [events.StatusChanged(unit, status) for unit in units]


def recorded(objectives, *happened):
    setup = busy_yard()
    setup = evolve(setup, sides=(evolve(setup.sides[CREW], objectives=objectives), setup.sides[1]))
    return Recording(setup, 0, [RecordedStep(None, (events.RoundBegan(3), *happened))])


@pytest.mark.parametrize(
    ("objectives", "happened", "winner", "text"),
    [
        ((), become(Status.DEAD, 2, 3, 4), CREW, "Crew won as the last side standing."),
        ((), become(Status.FLED, 0, 1), RAIDERS, "Raiders won when the enemy left the field."),
        ((), become(Status.CAPTURED, 0, 1), RAIDERS, "Raiders took every enemy prisoner and won."),
        ((), [events.MoraleBroke(RAIDERS)], CREW, "Crew routed Raiders and won."),
        (
            (SURVIVE, PROTECT),
            [events.RoundBegan(11), ROUND_ENDS],
            CREW,
            "Crew held out for 11 rounds and won.",
        ),
        (
            (SURVIVE,),
            [events.RoundBegan(11), *become(Status.DYING, 2, 3), *become(Status.FLED, 4)],
            CREW,
            "Crew won, with no enemy left in the fight.",
        ),
        ((SURVIVE, PROTECT), become(Status.DYING, VEGA), RAIDERS, "Raiders won when Vega fell."),
        ((RESCUE,), become(Status.DEAD, VEGA), RAIDERS, "Raiders won when Vega died."),
        ((RESCUE,), [events.LeftMap(VEGA, SHED)], CREW, "Crew got Vega out by the shed and won."),
        (
            (Objective(kind=ObjectiveKind.HOLD, zone=0, rounds=2),),
            [events.ZoneHeld(CREW, (2,))],
            CREW,
            "Crew held the shed for 2 rounds and won.",
        ),
        (
            (Objective(kind=ObjectiveKind.ELIMINATE, units=(3, 2)),),
            become(Status.UNCONSCIOUS, 2, 3),
            CREW,
            "Crew brought down Raider 1 and 2 and won.",
        ),
        (
            (
                Objective(kind=ObjectiveKind.TASK, feature=0),
                Objective(kind=ObjectiveKind.EXIT, zone=0),
            ),
            [events.FeatureDone(OKORO, 0), events.LeftMap(OKORO, SHED)],
            CREW,
            "Crew finished the job at the lock, got Okoro out by the shed and won.",
        ),
        ((), [], None, "It was a draw: nobody left could hurt an enemy."),
        (
            (),
            [events.RoundBegan(12), ROUND_ENDS],
            None,
            "It was a draw: time ran out after 12 rounds.",
        ),
        (
            (),
            become(Status.DEAD, 0, 1, 2, 3, 4),
            None,
            "It was a draw: nobody was left in the fight.",
        ),
        (
            (),
            [events.MoraleBroke(CREW), events.MoraleBroke(RAIDERS)],
            None,
            "It was a draw: nobody had the nerve to fight on.",
        ),
    ],
)
def test_the_result_and_the_log_say_how_it_was_decided(objectives, happened, winner, text):
    recording = recorded(objectives, *happened, events.BattleEnded(winner, "never read"))
    assert result_text(recording) == text
    narrator = Narrator(recording.setup, 0)
    assert [narrator.feed(event) for event in recording.events()][-1] == (text, Tone.RESULT)


def test_a_death_after_the_end_does_not_change_the_result():
    ended = events.BattleEnded(RAIDERS, "")
    recording = recorded((RESCUE,), *become(Status.DYING, 0, 1), ended, *become(Status.DEAD, VEGA))
    assert result_text(recording) == "Raiders won as the last side standing."


def test_an_unfinished_battle_gives_its_round():
    assert result_text(recorded(())) == "Unfinished, in round 3."
