"""One request's changes to a table. Nothing else sees them until they are stored and adopted."""

from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

from whosup.protocol.refusal import Refusal
from whosup.protocol.views import Role
from whosup.table.records import packing, schema
from whosup.table.records.cache import NotLoaded, Records
from whosup.table.records.schema import TABLE, Table

T = TypeVar("T")


class ClockAndDice(NamedTuple):
    """The table has no clock and no dice of its own, so each request is given these."""

    now: float
    draw: Callable[[int], int]
    """Given n, it returns a number from 0 to n - 1. Keys are drawn with it, so it must be unguessable."""


class Actor(NamedTuple):
    role: Role
    seat: str


GM = Actor("gm", "gm")


def _deep_copy(table: Table) -> Table:
    return schema.load(Table, schema.dump(table))


class Draft:
    def __init__(
        self, records: Records, clock_and_dice: ClockAndDice, present: Set[str] = frozenset()
    ) -> None:
        self.records = records
        self.now, self.draw = self.clock_and_dice = clock_and_dice
        self.present = present
        """The seats that are connected, here or anywhere."""
        self.changes: dict[str, Any] = {}
        self.afterwards: list[Callable[[], object]] = []
        """What to change in memory once the records are stored."""

    @property
    def revision(self) -> int:
        """The revision that these changes will make."""
        return self.records.revision + 1

    def get(self, key: str, kind: type[T]) -> T | None:
        """A record, which must not be changed in place. `kind` is any dataclass or model."""
        if key in self.changes:
            changed: T | None = self.changes[key]
            return changed
        return self.records.get(key, kind)

    def need(self, key: str, kind: type[T]) -> T:
        value: T | None = self.changes[key] if key in self.changes else self.records.get(key, kind)
        if value is None:
            raise Refusal("damaged")
        return value

    def fetch(self, keys: Iterable[str]) -> None:
        """Asks for several records in one read."""
        if missing := [key for key in keys if key not in self.changes and not self.records.has(key)]:
            raise NotLoaded(missing)

    def put(self, key: str, value: object | None) -> None:
        """None deletes the record."""
        self.changes[key] = value

    @cached_property
    def table(self) -> Table:
        """This is only to read. `edit_table` gives a copy to change."""
        table = self.records.get(TABLE, Table)
        if table is None:
            raise Refusal("wrong-key")
        if table.format > schema.FORMAT:
            raise Refusal("newer-format")
        return table

    def put_table(self, table: Table) -> None:
        self.table = self.changes[TABLE] = table

    def edit_table(self) -> Table:
        if TABLE not in self.changes:
            self.put_table(_deep_copy(self.table))
        return self.table

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Takes back the changes made inside it if they are refused, so that the rest of the request stands."""
        before, table = self.changes, self.table
        self.changes = {key: copy(value) for key, value in before.items()}
        if TABLE in before:
            self.put_table(_deep_copy(table))
        try:
            yield
        except Refusal:
            self.changes, self.table = before, table
            raise

    def opaque(self, *parts: object) -> str:
        """An id that says nothing of its parts."""
        return blake2b(repr((self.table.salt, *parts)).encode(), digest_size=8).hexdigest()

    def new_id(self) -> str:
        table = self.edit_table()
        table.made += 1
        return self.opaque("made", table.made)

    def writes(self) -> dict[str, str | None]:
        """The changes as records. A state may need a new dictionary, which becomes one of the changes."""
        packed = {}
        for key, state in list(self.changes.items()):
            if state is not None and packing.is_state(key):
                packed[key] = self._packed(key, schema.dump(state))
        return {
            key: None if value is None else packed.get(key) or schema.dump(value)
            for key, value in self.changes.items()
        }

    def _packed(self, key: str, state: str) -> str:
        if self.table.format < schema.FORMAT:
            self.edit_table().format = schema.FORMAT
        shared = packing.dictionary_key(key)
        if self.get(shared, str) is None:
            self.put(shared, packing.new_dictionary(state))
        return packing.pack(state, self.need(shared, str))
