"""A new initiative, speed or count of activations."""

from collections import defaultdict

from whosup.engines.slots import falls, removal, sources, wording
from whosup.engines.slots.activations import Activations
from whosup.engines.slots.board import Board
from whosup.engines.slots.state import Slot
from whosup.protocol.combatant import Combatant


def outdated(board: Board) -> list[Combatant]:
    """Those whose slots are not the ones that they should bring."""
    brought = Activations(board).brought
    return [
        one
        for one in board.roster.values()
        if not sources.up_to_date(board.rules, one, brought.get(one.id, []))
    ]


def replace_slots(board: Board, edited: list[Combatant], quietly: bool = False) -> None:
    """New slots replace those that each brought or, where those are gone, its faction's last."""
    if not edited:
        return
    brought = defaultdict(list, Activations(board).brought)
    lost, kept = board.losses(), defaultdict(list)
    for slot in board.slots:
        if slot.owner and not slot.loss and not slot.extra and not board.own:
            kept[slot.owner].append(slot)

    pooled = [one.id for one in edited if one.id not in lost and (board.own or not board.engine.absent(one))]
    wishes = [(removal.dues(board, brought[who]), brought[who]) for who in pooled]
    kept.update(zip(pooled, removal.share_out(board, wishes, lambda _: False), strict=True))
    for one in edited:
        for slot in kept[one.id]:
            falls.lose(board, slot, falls.loss_for(board, one, "replaced", final=True))
        falls.disown(brought[one.id] + lost[one.id], one.id)
    sweep(board)

    taken, new = board.ids(), []
    for one in edited:
        old = brought[one.id]
        made = board.make_slots(one, taken, old[0].joined if old else None)
        if one.fallen and not kept[one.id]:
            for slot in made:
                slot.loss = falls.loss_for(board, one, "own")
        elif not quietly:
            _note(board, one, made, kept[one.id])
        new += made
    board.insert(new)


def _note(board: Board, one: Combatant, made: list[Slot], replaced: list[Slot]) -> None:
    if not board.own:
        borrowed = [slot for slot in replaced if slot.source != one.id or not made]
        wording.note(board, "slot-lost.replaced", borrowed, one)
    elif not made:
        wording.note(board, "slot-lost.replaced", replaced[:1], one)
    wording.note(board, "slot-entered", made, one)


def sweep(board: Board) -> None:
    """Forgets the slots that nobody brings and nothing can bring back."""
    board.drop(
        slot
        for slot in board.slots
        if slot.loss and slot.loss.final and not slot.loss.traced and not slot.doom and slot.mark == "waiting"
        if slot.source is None or (slot.orphan and not slot.struck_by_hand())
    )
