"""The VTTs that are attached to a table."""

from collections.abc import Mapping
from typing import Any

from whosup.protocol.adapter import Adapter
from whosup.protocol.refusal import Refusal
from whosup.table.draft import Draft


class Hosts:
    def __init__(self, adapters: Mapping[str, Adapter[Any, Any]]) -> None:
        self.adapters = adapters

    def handle(self, draft: Draft, connection: str, event: str, payload: Any) -> dict[str, Any]:
        """A GM's `host` or `relay`. Returns what the acknowledgement has besides `ok` and `revision`."""
        raise Refusal("forbidden")

    def leave(self, connection: str) -> None:
        pass

    def seats(self) -> set[str]:
        """Those that are present through a VTT attached here."""
        return set()

    def presence(self) -> Any:
        """JSON that the other nodes need."""
        return None

    def elsewhere(self, presences: list[Any]) -> None:
        pass

    def encounters(self, draft: Draft) -> list[str]:
        """Those on show in a VTT attached here, whose countdowns and votes must be kept."""
        return []

    def hosted(self, draft: Draft) -> dict[str, str]:
        """For each attached connection, the JSON of its `hosted`. The room sends those that have changed."""
        return {}
