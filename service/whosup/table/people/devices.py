"""One person has one seat, on however many devices: a VTT and a phone, or an old phone and a new one.

Anyone with the players' link can type any name, so a second device asks, and the GM allows it.
"""

from whosup.protocol import commands
from whosup.protocol.refusal import Refusal
from whosup.table.people import seats
from whosup.table.records.draft import Actor, Draft

_MOST_DEVICES = 20


def seat_of(draft: Draft, device: str) -> str:
    """The seat that a device's own has been merged into, or else its own."""
    known = draft.table.seats
    if device in known:
        return device
    return next((id for id, seat in known.items() if device in seat.merged), device)


def arrive(draft: Draft, device: str, name: str | None) -> None:
    """Gives a device that has connected a seat. The seat of a VTT's user keeps the name that it has there."""
    seat = seat_of(draft, device)
    if seat == device or not seats.find(draft, seat).in_vtt:
        seats.sit(draft, seat, name)


def ask(draft: Draft, actor: Actor, command: commands.AskForSeat) -> None:
    if command.seat is not None:
        seats.find(draft, command.seat)
    if seats.find(draft, actor.seat).in_vtt:
        raise Refusal("forbidden.seat-in-vtt")
    draft.edit_table().seats[actor.seat].asks_for = None if command.seat == actor.seat else command.seat


def answer(draft: Draft, command: commands.AnswerSeatRequest) -> None:
    asker = draft.table.seats.get(command.seat)
    if asker is None or asker.asks_for != command.asked_for or command.asked_for not in draft.table.seats:
        raise Refusal("stale.seat-request")
    draft.edit_table().seats[command.seat].asks_for = None
    if command.allow:
        _merge(draft, command.seat, command.asked_for)


def _merge(draft: Draft, old: str, new: str) -> None:
    table = draft.edit_table()
    gone, kept = table.seats.pop(old), table.seats[new]
    kept.merged = [*kept.merged, *gone.merged, old][-_MOST_DEVICES:]
    kept.characters += gone.characters
    kept.names |= gone.names
    for fight, given in gone.given.items():
        kept.given[fight] = [*kept.given.get(fight, ()), *given]
    for id, seat in table.seats.items():
        if seat.asks_for == old:
            seat.asks_for = None if id == new else new
    for faction, agreed in table.consensus.items():
        if agreed.captain == old:
            table.consensus[faction] = agreed.model_copy(update={"captain": new})
    if table.tokens and old in table.tokens.rolled:
        table.tokens.rolled.append(new)
