"""Which combatants a seat holds.

A seat belongs to a character: it follows that character from fight to fight, on the players' side. A foe who happens to
have the same name or id is somebody else. Any other combatant is held only in the one fight where the GM gave it.
"""

from collections.abc import Mapping

from whosup.engines.fight.state import Fight
from whosup.protocol.combatant import Combatant
from whosup.table.history.encounter import Encounter
from whosup.table.records.draft import Draft
from whosup.table.records.schema import Seat, Table

_MOST_OF_A_SEAT = 200
_BESIDE_A_FOE = ":pc"


def id_among(roster: Mapping[str, Combatant], players: str, character: str) -> str:
    """A character's id in one fight. It has a mark if a foe there has its own id."""
    marked = character + _BESIDE_A_FOE
    taken = character in roster and roster[character].faction != players
    return marked if taken or marked in roster else character


def character_of(who: str) -> str:
    return who.removesuffix(_BESIDE_A_FOE) or who


def in_parties(table: Table) -> dict[str, Combatant]:
    """By id. Of a character who is in several, the first."""
    members = [one for party in (table.party, *table.parties.values()) for one in party]
    return {one.id: one for one in reversed(members)}


def known(table: Table) -> dict[str, str]:
    """The name of each character in a party or a seat, by id. It is empty where it is not known."""
    seated = {who: name for seat in table.seats.values() for who, name in seat.names.items()}
    return seated | {who: one.name for who, one in in_parties(table).items()}


def spoken_for(encounter: Encounter) -> set[str]:
    """The ids that a new foe in this fight must not be given."""
    table = encounter.draft.table
    return {
        *known(table),
        *(who for seat in table.seats.values() for who in seat.given.get(encounter.id, ())),
    }


def has_any(seat: Seat) -> bool:
    return bool(seat.characters or seat.given)


def held_by(seat: Seat, encounter: str, fight: Fight) -> list[str]:
    roster, players, held = fight.roster, fight.rules.factions[0], []
    for character in seat.characters:
        who = id_among(roster, players, character)
        if who in roster and roster[who].faction == players:
            held.append(who)
    for who in seat.given.get(encounter, ()):
        if who in roster:
            held.append(who)
    return held


def give(
    draft: Draft, encounter: Encounter | None, who: str, to: str | None, by_the_gm: bool = False
) -> None:
    """Takes a combatant or a party's member from whoever has it, and gives it to a seat or to nobody."""
    table = draft.edit_table()
    here = encounter.state.fight.roster.get(who) if encounter else None
    is_foe = encounter and here and here.faction != encounter.state.fight.rules.factions[0]
    character = None if is_foe else character_of(who)
    for id, seat in table.seats.items():
        if character:
            seat.characters = [one for one in seat.characters if one != character]
            if id == to:
                seat.characters = [*seat.characters, character][-_MOST_OF_A_SEAT:]
                seat.names[character] = (here or in_parties(table)[who]).name
            seat.names = {one: seat.names[one] for one in seat.characters}
        # A character changes hands everywhere, and a foe only in this fight.
        for fight, given in seat.given.items():
            if character or (encounter and fight == encounter.id):
                seat.given[fight] = [one for one in given if one != who]
        if id == to and by_the_gm and encounter and is_foe:
            seat.given[encounter.id] = [*seat.given.get(encounter.id, ()), who][-_MOST_OF_A_SEAT:]
        seat.given = {
            fight: given for fight, given in seat.given.items() if given and fight in table.encounters
        }
