"""Putting a battle on the table: with a person's orders, or while there are none to give."""

from rich.text import Text

from tactical.engine.battle import Battle, Phase
from tactical.ui import advice, cards, offers, overlays, progress, zones
from tactical.ui.orders import Orders
from tactical.ui.playback import Playback
from tactical.ui.scene import Scene
from tactical.ui.sighting import Sighting
from tactical.ui.widgets.table import Table


def surroundings(table: Table, playback: Playback, sighting: Sighting) -> None:
    """The headline, the roster and the mission."""
    width = table.headline.size.width
    table.headline.show([cards.headline(playback.battle, sighting, playback.side, width)])
    if table.roster.size.height:
        table.roster.show(cards.roster(sighting, table.panel.size.width))
    if table.has_class("mission"):
        table.situation.fit([progress.situation(playback)])


def ordering(
    table: Table, orders: Orders, sighting: Sighting, scene: Scene, overlay: str, can_undo: bool
) -> Scene:
    """Return the scene with the cursor, the overlay and the intention added."""
    legend = overlays.OVERLAYS.get(overlay, overlays.reaches)(orders)
    setup, overlaid = sighting.setup, [layer for layer, _ in legend]
    both = zones.showing_through(setup, overlaid)
    layers = (*overlaid, *scene.layers, *both, *overlays.intention(orders))
    scene = scene._replace(layers=layers, cursor=orders.cursor)
    width = table.legend.size.width
    acting = {name: (layer, name) for layer, name in zones.drawn(setup) if name}
    key = advice.legend([*legend, *acting.values()], width)
    table.legend.show([key if key.cell_len <= width else advice.legend(legend, width)])
    table.panel.show(advice.panel(orders, sighting, scene, *table.panel.size))
    table.prompt.show([advice.prompt(orders)])
    offers.offer(table.keys, orders, can_undo)
    return scene


def waiting(
    table: Table, battle: Battle, sighting: Sighting, busy: bool, remark: Text | None
) -> None:
    actor, width = sighting.actor, table.panel.size.width
    lines = cards.card(battle.setup, actor, battle.round, width) if actor else []
    table.legend.show([])
    table.panel.show(lines if table.roster.size.height else lines + cards.roster(sighting, width))
    if battle.outcome:
        table.prompt.show([cards.keyed("The battle is over. ", "enter", " shows the result.")])
    elif busy:
        acting = f"{actor.name if actor else 'Someone unseen'} is acting…"
        # It must not tell that someone unseen has anything to announce.
        early = battle.phase in (Phase.INITIATIVE, Phase.DECLARE)
        table.prompt.show([remark or cards.row("The round begins…" if early else acting)])
    first = ("skip", "faster", "slower") if busy else ("result", "camp", "replay", "rematch")
    table.keys.offer(*first, "referee", "log", "reasons", "overview", "home", "help")


def held(table: Table) -> None:
    table.prompt.show([cards.keyed("The computer waits. ", "enter", " asks for its dice again.")])
    table.keys.offer("go_on", "referee", "odds_now", "log", "overview", "home", "help")
