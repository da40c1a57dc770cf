"""The players' seats, and who plays whom."""

from collections import defaultdict

from whosup.protocol import commands
from whosup.protocol.language import say
from whosup.protocol.refusal import Refusal
from whosup.protocol.views import SeatView
from whosup.table.history.encounter import Encounter
from whosup.table.people import characters
from whosup.table.records.draft import Draft
from whosup.table.records.schema import Seat

MAX_SEATS = 250


def seat_id(draft: Draft, *identity: str) -> str:
    """Everyone sees a seat's id, so it must not give away the token that takes the seat."""
    return draft.opaque("seat", *identity)


def is_present(draft: Draft, seat: str) -> bool:
    return seat in draft.present or not draft.present.isdisjoint(draft.table.seats[seat].merged)


def sit(draft: Draft, seat: str, name: str | None, in_vtt: bool = False) -> None:
    """Makes or renames a seat. It changes nothing where there is nothing to change."""
    known = draft.table.seats.get(seat)
    if known and name in (None, known.name) and known.in_vtt == in_vtt:
        return
    if known is None and len(draft.table.seats) >= MAX_SEATS:
        idle = (
            id
            for id, one in draft.table.seats.items()
            if not (is_present(draft, id) or characters.has_any(one) or one.merged)
        )
        if (freed := next(idle, None)) is None:
            raise Refusal("table-full.seats", limit=MAX_SEATS)
        del draft.edit_table().seats[freed]
    made = draft.edit_table().seats.setdefault(seat, Seat())
    made.name, made.in_vtt = name or made.name, in_vtt


def find(draft: Draft, seat: str) -> Seat:
    if seat not in draft.table.seats:
        raise Refusal("unknown-seat")
    return draft.table.seats[seat]


def shown(draft: Draft) -> list[SeatView]:
    return [
        SeatView(
            id=id,
            name=seat.name or say("table.unnamed-player", {}),
            present=is_present(draft, id),
            asks_for=seat.asks_for if seat.asks_for in draft.table.seats else None,
        )
        for id, seat in draft.table.seats.items()
        if seat.name or characters.has_any(seat) or is_present(draft, id)
    ]


def controllers(encounter: Encounter) -> dict[str, list[str]]:
    """The seats that own each combatant that has any: by the VTT's word, or by the table's."""
    fight = encounter.state.fight
    found = {
        who: list(owners)
        for who, owners in encounter.history.owners.items()
        if who in fight.roster and owners
    }
    for id, seat in encounter.draft.table.seats.items():
        for who in characters.held_by(seat, encounter.id, fight):
            if id not in found.setdefault(who, []):
                found[who].append(id)
    return found


def in_sight(encounter: Encounter, who: str) -> bool:
    fight = encounter.state.fight
    one = fight.roster.get(who)
    return one is not None and not one.hidden and not one.staged and not fight.is_unnamed(one)


def open_to_all(encounter: Encounter, owners: dict[str, list[str]]) -> list[str]:
    """Any player may act for a combatant of the players' faction whom no seat owns."""
    fight = encounter.state.fight
    players = fight.rules.factions[0]
    return [who for who, one in fight.roster.items() if one.faction == players and not owners.get(who)]


def controls(encounter: Encounter, seat: str, who: str) -> bool:
    """Whether a player may act for a combatant. To a player, the hidden are as those who do not exist."""
    owners = controllers(encounter)
    return in_sight(encounter, who) and (seat in owners.get(who, ()) or who in open_to_all(encounter, owners))


def sides(encounter: Encounter, seat: str) -> frozenset[str]:
    """The factions that a seat plays for: those of its characters or, with none, the players'."""
    return sides_by_seat(encounter, controllers(encounter))[seat]


def sides_by_seat(encounter: Encounter, owners: dict[str, list[str]]) -> defaultdict[str, frozenset[str]]:
    fight = encounter.state.fight
    players = frozenset(fight.rules.factions[:1])
    found: defaultdict[str, frozenset[str]] = defaultdict(lambda: players)
    for who, its_seats in owners.items():
        if not (one := fight.roster[who]).staged:
            for seat in its_seats:
                found[seat] = frozenset((one.faction, *found.get(seat, ())))
    return found


def take(encounter: Encounter, seat: str, command: commands.TakeCharacter) -> None:
    draft, who = encounter.draft, command.who
    find(draft, seat)
    if not controls(encounter, seat, who):
        owners = controllers(encounter).get(who) if in_sight(encounter, who) else None
        holder = draft.table.seats.get(owners[0]) if owners else None
        if holder is None or not command.on:
            raise Refusal("forbidden.not-yours")
        raise Refusal("taken.character", name=holder.name or say("table.unnamed-player", {}))
    if not command.on or seat not in controllers(encounter).get(who, ()):
        characters.give(draft, encounter, who, seat if command.on else None)
    if command.on and find(draft, seat).name is None:
        draft.edit_table().seats[seat].name = encounter.state.fight.roster[who].name


def assign(draft: Draft, encounter: Encounter | None, command: commands.AssignCharacter) -> None:
    known = {*(encounter.state.fight.roster if encounter else ()), *characters.in_parties(draft.table)}
    if command.seat is not None:
        find(draft, command.seat)
        if command.who not in known:
            raise Refusal("unknown-combatant")
    characters.give(draft, encounter, command.who, command.seat, by_the_gm=True)


def remove(draft: Draft, seat: str) -> None:
    find(draft, seat)
    table = draft.edit_table()
    del table.seats[seat]
    for faction, agreed in table.consensus.items():
        if agreed.captain == seat:
            table.consensus[faction] = agreed.model_copy(update={"captain": None})
