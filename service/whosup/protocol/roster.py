"""What a roster reader is. Readers are found through the entry-point group `whosup.roster_readers`."""

from collections.abc import Callable

from whosup.protocol.combatant import Newcomer

RosterReader = Callable[[bytes], list[Newcomer] | None]
"""Gives None for a file that is not of its kind, and raises a `Refusal` that names the place for a faulty one."""
