"""Faction slots, and ordinary initiative as the case where everyone holds the slots that they brought."""

from whosup.engines.slots.engine import Slots

__all__ = ["Slots"]
