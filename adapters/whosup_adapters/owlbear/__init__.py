"""Owlbear Rodeo: a scene's tokens, and whichever tracker the group uses there."""

from whosup.protocol.adapter import Adapter, Place, Plan, Reading, Switch
from whosup.protocol.commands import AnyCommand, SetScene
from whosup.protocol.host import Intent
from whosup.protocol.language import say
from whosup.protocol.steps import EndEncounter
from whosup_adapters import buttons
from whosup_adapters.owlbear.presses import Presses
from whosup_adapters.owlbear.roster import Board, Memory, Now
from whosup_adapters.owlbear.scene import FIGHT_KEY, Snapshot
from whosup_adapters.owlbear.trackers import present
from whosup_adapters.owlbear.writes import Writer

__all__ = ["adapter"]


def _borrowing(snapshot: Snapshot | None) -> bool:
    return snapshot is not None and any(token.own.lent for token in snapshot.tokens)


def _switched_meanwhile(now: Now) -> list[AnyCommand]:
    """Players can write the scene's switch too, so it counts only where the GM had no way to the table."""
    own = now.snapshot.own
    if not now.returning:
        return []
    before = now.previous.own if now.previous else None
    on = own.on if before and own.on not in (before.on, now.scene.on) else None
    # While our ranks are still in the tracker, a switch that is off waits for the round's end.
    given_back = not _borrowing(now.snapshot) and (now.restored or _borrowing(now.previous))
    if now.on and not own.on and given_back:
        on = False
    rules = own.rules if before and own.rules not in (before.rules, now.scene.rules) else None
    return [] if on is None and rules is None else [SetScene(on=on, rules=rules, now=True)]


class Owlbear(Adapter[Snapshot, Memory]):
    snapshot_type = Snapshot
    memory_type = Memory

    def place(self, snapshot: Snapshot, previous: Snapshot | None) -> Place:
        own, backup = snapshot.own, snapshot.scene.get(FIGHT_KEY)
        return Place(
            scene=own.id,
            scene_name=say("owlbear.scene", {}) if previous is None else None,
            switch=Switch(own.on, own.rules) if previous is None else None,
            backup=backup if isinstance(backup, str) else None,
        )

    def read(self, situation: Now) -> Reading:
        snapshot, memory, ended = situation.snapshot, situation.memory, situation.encounter.phase == "ended"
        memory.renewing &= ended
        commands = _switched_meanwhile(situation)
        if situation.returning and snapshot.own.ended and situation.encounter.round and not ended:
            return Reading([EndEncounter()], commands)
        board = Board(situation)
        steps = [] if snapshot.bare else board.changes()
        pressed = Presses(board, board.tracker).read() if board.tracker else Reading()
        if memory.renewing and not Writer(board).writes():
            return Reading(commands=commands, then="new-fight")
        owners = None if snapshot.bare else board.owners()
        return Reading([*steps, *pressed.steps], commands, owners, then=pressed.then)

    def plan(self, situation: Now) -> Plan:
        board = Board(situation)
        status = {
            "tracker": board.tracker.name if board.tracker else None,
            "present": {tracker.key: tracker.name for tracker in present(situation.snapshot)},
        }
        return Plan(Writer(board).writes(), status=status)

    def intend(self, situation: Now, intent: Intent, by_gm: bool) -> Reading:
        if intent.press != "new-fight" or not by_gm:
            return buttons.press(situation.encounter, intent)
        # The next fight would read this one's falls and rolls from the tokens, so they are cleared first.
        situation.memory.renewing = True
        return Reading([] if situation.encounter.phase == "ended" else [EndEncounter()])


adapter = Owlbear()
