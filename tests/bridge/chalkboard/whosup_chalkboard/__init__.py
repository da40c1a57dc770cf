"""An adapter for Chalkboard, a made-up tracker."""

from pydantic import BaseModel

from whosup.protocol.adapter import Adapter, Place, Plan, Reading, Switch
from whosup_adapters.buttons import press
from whosup_adapters.lineup import lineup
from whosup_adapters.mirror import Mirror
from whosup_adapters.tokens import side, token


class Row(BaseModel):
    id: str
    name: str
    roll: int | None = None
    player: str | None = None
    down: bool = False
    hidden: bool = False


class Board(BaseModel):
    scene: str
    on: bool
    rows: list[Row]
    order: list[str] = []
    active: list[str] = []
    backup: str = ""


class Memory(BaseModel):
    mirror: Mirror = Mirror()


def tokens(situation):
    rules = situation.encounter.rules
    return [
        token(
            row.id,
            row.name,
            side(rules, friendly=row.player is not None),
            initiative=row.roll,
            fallen=row.down,
            hidden=row.hidden,
        )
        for row in situation.snapshot.rows
    ]


class Chalkboard(Adapter[Board, Memory]):
    snapshot_type = Board
    memory_type = Memory

    def place(self, snapshot, previous):
        flipped = previous is None or snapshot.on != previous.on
        return Place(snapshot.scene, switch=Switch(snapshot.on) if flipped else None, backup=snapshot.backup)

    def read(self, situation):
        steps = situation.memory.mirror.read(tokens(situation), situation.encounter)
        return Reading(steps, owners={row.id: [row.player] for row in situation.snapshot.rows if row.player})

    def plan(self, situation):
        board, encounter = situation.snapshot, situation.encounter
        falls = situation.memory.mirror.plan(tokens(situation), encounter, ["fallen"])
        writes = [{"row": who, "down": change["fallen"]} for who, change in falls.items()]
        wanted = {
            "order": lineup(encounter, situation.spent).rows() if situation.on else [],
            "active": encounter.acting if situation.on else [],
            "backup": situation.backup,
        }
        if changes := {name: value for name, value in wanted.items() if getattr(board, name) != value}:
            writes.append({"board": changes})
        return Plan(writes)

    def intend(self, situation, intent, by_gm):
        return press(situation.encounter, intent)


adapter = Chalkboard()
