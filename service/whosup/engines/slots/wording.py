"""Log lines about slots, worded so that they give no hidden combatant away."""

from collections.abc import Sequence

from whosup.engines.initiative import written
from whosup.engines.slots.board import Board
from whosup.engines.slots.state import Loss, Slot
from whosup.protocol.combatant import Combatant
from whosup.protocol.language import say
from whosup.protocol.log import LogLine, Param


def _label(board: Board, slot: Slot, about: list[str]) -> str:
    """A slot goes by its initiative, unless that is a number which players may not have."""
    if slot.segment is not None:
        return say("slot.segment", {"segment": slot.moved_to or slot.segment})
    source = board.roster.get(slot.source or "")
    if slot.initiative is None or source is None or (source.hidden and not slot.owner):
        return say("slot.plain", {})
    about.append(source.id)
    return say("slot.initiative", {"initiative": written(slot.initiative)})


def line(board: Board, code: str, slots: Sequence[Slot], one: Combatant | None = None) -> LogLine:
    about = [one.id] if one else []
    params: dict[str, Param] = {
        "slots": ", ".join([_label(board, slot, about) for slot in slots]),
        "side": board.rules.side(slots[0].faction),
    }
    if one:
        params["name"] = one.name
    secret = bool(one and one.hidden) or any(slot.owner for slot in slots)
    return LogLine(code, params, tuple(dict.fromkeys(about)), secret, board.fight.round)


def note(board: Board, code: str, slots: Sequence[Slot], one: Combatant | None = None) -> None:
    if slots:
        board.engine.log.append(line(board, code, slots, one))


def loss_line(board: Board, slots: Sequence[Slot], loss: Loss) -> LogLine:
    """The one who is named may have left the roster."""
    one = None if loss.final else board.roster.get(loss.who or "")
    why = line(board, f"slot-lost.{loss.reason}", slots, one)
    why.round = loss.round
    if loss.who is not None and one is None:
        why.params["name"] = loss.name
        why.about = tuple(dict.fromkeys((loss.who, *why.about)))
        why.secret = why.secret or loss.secret
    return why
