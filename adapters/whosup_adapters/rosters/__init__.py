"""Readers of roster files: spreadsheets, our own JSON, and other tools' stat blocks."""

from whosup_adapters.rosters.json_lists import json_reader
from whosup_adapters.rosters.spreadsheet import spreadsheet_reader

__all__ = ["json_reader", "spreadsheet_reader"]
