"""Adapters and roster readers, found through entry points, so that another VTT can be a package of its own."""

import logging
from importlib.metadata import entry_points
from typing import Any

from whosup.language import word

log = logging.getLogger(__name__)


def _load(group: str) -> dict[str, Any]:
    found = {}
    for entry in entry_points(group=group):
        try:
            found[entry.name] = entry.load()
        except Exception as error:
            # A broken add-on must not cost the evening.
            log.warning(word("log.plugin", name=entry.value, cause=error))
    return found


def adapters() -> dict[str, Any]:
    return _load("whosup.adapters")


def roster_readers() -> list[Any]:
    """The spreadsheet reader takes any text, so it comes last."""
    readers = _load("whosup.roster_readers")
    return [readers[name] for name in sorted(readers, key=lambda name: (name == "spreadsheet", name))]
