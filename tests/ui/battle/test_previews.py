"""The panel, the prompt and the overlays promise only what the engine then allows."""

from tactical.engine.commands import Run
from tactical.engine.commands.execution import play
from tactical.ui.battle import order_panel, order_prompt, overlays
from tactical.ui.battle.orders import Orders
from tactical.ui.widgets.perspective import Perspective, scene_of
from tests.builders import cell, field, pass_to, stage, unit, who


def shown(referee, column, row):
    """The prompt and the panel's lines, with the cursor on a cell."""
    orders, perspective = Orders(referee.view), Perspective.of(referee.battle, 0)
    orders.cursor = cell(referee, column, row)
    panel = order_panel.panel(orders, perspective, scene_of(referee.battle, perspective), 34, 20)
    return order_prompt.prompt(orders).plain, [line.plain for line in panel]


def odds(panel):
    """Our chance to hit Bob, and his to hit us."""
    ours, _, theirs, _ = next(line for line in panel if "Bo Bob" in line).split()[-4:]
    return ours, theirs


def duel(ann, bob, **keys):
    return stage(field(40), unit("Ann", ann, 0, "Carbine"), unit("Bob", bob, 0, "Carbine"), **keys)


def test_no_shot_is_promised_after_leaving_base_contact():
    prompt, panel = shown(duel(5, 6), 4, 0)
    assert odds(panel)[0] == "-"
    assert "Cannot shoot: began the turn in base contact." in panel
    assert prompt.endswith("can act but not attack.")


def test_the_house_rule_that_allows_that_shot_is_previewed():
    prompt, panel = shown(duel(5, 6, house_rules={"fire_after_disengaging": True}), 4, 0)
    assert odds(panel)[0].endswith("%")
    assert prompt.endswith("can still act.")


def test_no_shot_is_promised_after_a_full_move():
    referee = duel(0, 30)
    farthest = Orders(referee.view).choices.reach.walk.bit_count()
    prompt, panel = shown(referee, farthest, 0)
    assert odds(panel)[0] == "-"
    assert prompt.endswith("which ends the turn.")


def test_an_enemy_that_has_run_threatens_nothing():
    referee = duel(0, 30)
    pass_to(referee, "Bob")
    play(referee, Run(cell(referee, 20, 0)))
    pass_to(referee, "Ann")
    assert odds(shown(referee, 0, 0)[1])[1] == "-"
    assert not any(layer.cells for layer in overlays.threat(Orders(referee.view)).layers)


def test_the_threat_overlay_counts_a_weapon_that_could_be_drawn():
    referee = stage(field(12), unit("Ann", 0, 0), unit("Bob", 11, 0, "Dagger", "Carbine"))
    threatened = sum(layer.cells for layer in overlays.threat(Orders(referee.view)).layers)
    assert threatened >> who(referee, "Ann").cell & 1
