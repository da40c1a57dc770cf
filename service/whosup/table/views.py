"""Puts together what each audience is sent."""

from collections.abc import Collection

from whosup.engines.twin import twin
from whosup.protocol.views import EncounterView, Preparation, View
from whosup.table import consensus, late, seats, tokens
from whosup.table.draft import Draft
from whosup.table.encounter import Encounter
from whosup.table.secrecy import Veil


def for_gm(encounter: Encounter) -> EncounterView:
    head, state, summary = encounter.head, encounter.state, encounter.summary
    view = twin(state.view)
    view.id, view.name, view.scene, view.turn_id = summary.id, summary.name, summary.scene, head.turn_id
    view.controllers = seats.controllers(encounter)
    view.choosing = consensus.choosing(encounter)
    view.volunteers, view.pencilled = list(head.volunteers), head.pencilled
    view.last_fall = late.last_fall(state)
    view.can_undo, view.can_redo = head.at > head.floor, head.at < head.top
    view.log = encounter.tail().whole
    return view


class Views:
    """The views of a table, as it is stored, that show one encounter or none."""

    def __init__(self, draft: Draft, encounter: Encounter | None) -> None:
        self._draft = draft
        self._encounter = encounter
        self._whole = for_gm(encounter) if encounter else None
        self._seats = seats.shown(draft)
        self._sides = (
            seats.sides_by_seat(encounter, self._whole.controllers) if encounter and self._whole else None
        )

    def _around(self, encounter: EncounterView | None) -> View:
        draft, factions = self._draft, encounter.rules.factions if encounter else ()
        return View(
            revision=draft.records.revision,
            encounter=encounter,
            name=draft.table.name,
            seats=self._seats,
            tokens=tokens.shown(draft),
            consensus={faction: one for faction, one in draft.table.consensus.items() if faction in factions},
        )

    def gm(self) -> View:
        table, view = self._draft.table, self._around(self._whole)
        view.consensus = table.consensus
        view.gm = Preparation(
            scene=table.scene,
            scenes=list(table.scenes.values()),
            current=table.current,
            encounters=list(table.encounters.values()),
            party=[one.name for one in table.party],
            presets=table.presets,
            undone=self._encounter.undone() if self._encounter else None,
        )
        return view

    def sides(self, seat: str) -> frozenset[str]:
        return frozenset() if self._sides is None else self._sides[seat]

    def players(self, sides: Collection[str]) -> View:
        """With the plans of `sides`. For a public channel, give only the sides that all its readers share."""
        if not self._encounter or not self._whole:
            return self._around(None)
        veil = Veil(self._encounter.state)
        return self._around(veil.encounter(self._whole, self._encounter.tail().public, sides))
