"""The GM tabs that are attached to a table: the lease, their messages, and what they are shown."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from whosup.protocol.adapter import Adapter
from whosup.protocol.host import Attach, Gone, Hosted, HostMessage, Intent, Relay
from whosup.protocol.refusal import Refusal, parsed
from whosup.table import commands, queries
from whosup.table.hosts.combat import Combat
from whosup.table.hosts.world import Site
from whosup.table.people import seats
from whosup.table.records.draft import GM, Actor, Draft
from whosup.table.records.schema import encode, plain

_HOST_MESSAGES: TypeAdapter[HostMessage] = TypeAdapter(HostMessage, config={"defer_build": True})


class _Tab(NamedTuple):
    id: str
    site: Site
    seats: dict[str, str]
    combats: tuple[str, ...] | None

    def encounters(self, draft: Draft) -> dict[str, str]:
        bound = self.site.encounters(draft)
        return {combat: id for combat, id in bound.items() if self.combats is None or combat in self.combats}


class Hosts:
    def __init__(self, adapters: Mapping[str, Adapter[Any, Any]]) -> None:
        self._adapters = adapters
        self._tabs: dict[str, _Tab] = {}
        self._elsewhere: set[tuple[str, ...]] = set()
        self._among_nodes = False

    def handle(self, draft: Draft, connection: str, event: str, payload: Any) -> dict[str, Any]:
        """Carries out a GM's `host` or `relay`. Returns what the acknowledgement has besides `ok` and `revision`."""
        message = parsed(
            Relay.model_validate if event == "relay" else _HOST_MESSAGES.validate_python, payload
        )
        if isinstance(message, Attach):
            return self._attach(draft, connection, message)
        tab = self._tabs.get(connection)
        if tab is None:
            raise Refusal("not-attached")
        if isinstance(message, Relay):
            return self._relay(draft, tab, message)
        if isinstance(message, Intent):
            return self._intend(draft, tab, GM, message)
        if tab.site.world(draft).lease != tab.id:
            raise Refusal("lease")
        combat = self._combat(draft, tab, message.combat)
        if isinstance(message, Gone):
            combat.unbind()
            return {}
        return {"result": plain(combat.reconcile(message, tab.combats))}

    def _combat(self, draft: Draft, tab: _Tab, id: str) -> Combat:
        return Combat(draft, tab.site, id, self._adapters[tab.site.adapter])

    def _attach(self, draft: Draft, connection: str, message: Attach) -> dict[str, Any]:
        if message.adapter not in self._adapters:
            raise Refusal("no-adapter", adapter=message.adapter)
        site = Site(message.adapter, message.world)
        party = {user.id: site.seat(draft, user.id) for user in message.party}
        draft.present = {*draft.present, *party.values()}
        for user in message.party:
            seats.sit(draft, party[user.id], user.name, in_vtt=True)
        tab = _Tab(message.tab or connection, site, party, message.combats)
        # Among several nodes it waits for a tick: until the others know of this tab, they would take its lease away.
        if not self._among_nodes:
            self._pass_leases(draft, self._tabs | {connection: tab})
        draft.afterwards.append(lambda: self._tabs.update({connection: tab}))
        return {}

    def _intend(self, draft: Draft, tab: _Tab, actor: Actor, intent: Intent) -> dict[str, Any]:
        def act() -> None:
            if intent.combat not in tab.encounters(draft):
                raise Refusal("no-encounter.unread")
            self._combat(draft, tab, intent.combat).intend(actor, intent)

        return {"revision": commands.once(draft, actor, intent.id, act).revision}

    def _relay(self, draft: Draft, tab: _Tab, relay: Relay) -> dict[str, Any]:
        actor = Actor("player", tab.site.seat(draft, relay.sender.id))
        hosted = list(tab.encounters(draft).values())
        if relay.event == "ask":
            return {"result": queries.answer(draft, actor, queries.parse(actor, relay.payload), (), hosted)}
        seats.sit(draft, actor.seat, relay.sender.name, in_vtt=True)
        if relay.event == "command":
            return {"revision": commands.receive(draft, actor, relay.payload, hosted=hosted).revision}
        intent = parsed(_HOST_MESSAGES.validate_python, relay.payload)
        if not isinstance(intent, Intent):
            raise Refusal("forbidden")
        return self._intend(draft, tab, actor, intent)

    def _pass_leases(self, draft: Draft, tabs: Mapping[str, _Tab]) -> None:
        attached = self._elsewhere | {(*tab.site, tab.id) for tab in tabs.values()}
        for tab in tabs.values():
            world = tab.site.world(draft)
            if (*tab.site, world.lease) not in attached:
                tab.site.keep(draft, replace(world, lease=tab.id))

    def tick(self, draft: Draft) -> None:
        """A lease whose holder has gone passes to the tab that has been here longest."""
        self._pass_leases(draft, self._tabs)

    def leave(self, connection: str) -> None:
        self._tabs.pop(connection, None)

    def seats(self) -> set[str]:
        """The seats that are present through a VTT attached here."""
        return {seat for tab in self._tabs.values() for seat in tab.seats.values()}

    def presence(self) -> Any:
        """The tabs that are attached here, as JSON for the other nodes."""
        return sorted({(*tab.site, tab.id) for tab in self._tabs.values()})

    def elsewhere(self, presences: list[Any]) -> None:
        self._among_nodes = True
        self._elsewhere = {tuple(tab) for node in presences for tab in node or ()}

    def lease_is_free(self, draft: Draft) -> bool:
        """Whether a `tick` would pass one on."""
        if not self._tabs:
            return False
        trial = Draft(draft.records, draft.clock_and_dice)
        self.tick(trial)
        return bool(trial.changes)

    def encounters(self, draft: Draft) -> list[str]:
        """The encounters on show in a VTT attached here, whose countdowns and votes must be kept."""
        return [id for tab in self._tabs.values() for id in tab.encounters(draft).values()]

    def hosted(self, draft: Draft) -> dict[str, str]:
        """For each attached connection, the JSON of its `hosted`. The session sends those that have changed."""
        return {connection: encode(self._hosted(draft, tab)) for connection, tab in self._tabs.items()}

    def _hosted(self, draft: Draft, tab: _Tab) -> Hosted:
        party = tab.seats.values()
        return Hosted(
            revision=draft.records.revision,
            lease=tab.site.world(draft).lease == tab.id,
            seats=tab.seats,
            combats={id: self._combat(draft, tab, id).shown(party) for id in tab.encounters(draft)},
            bound=list(tab.site.world(draft).encounters),
        )
