"""A roster as JSON: a list of combatants, bare or under `combatants`."""

import json
import re
from typing import Any

from whosup.protocol.combatant import Newcomer
from whosup.protocol.language import say
from whosup.protocol.refusal import Refusal
from whosup.protocol.text import decode
from whosup_adapters.rosters import stat_blocks
from whosup_adapters.rosters.columns import meanings, newcomer, squeezed

_LISTS = ("combatants", "creatures", "monsters", "characters")


def unfenced(text: str) -> str:
    """Without the fences of a chat or a wiki, or comment lines. The other lines keep their numbers."""
    return re.sub(r"(?m)^(```\w*[ \t]*(?=\r?$)|//[^\r\n]*)", "", text)


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*(\{|\[\s*([\[\]{"]|$))', text))


def _entries(content: Any) -> list[Any]:
    if isinstance(content, list):
        return content
    lists = [value for key, value in content.items() if squeezed(key) in _LISTS and isinstance(value, list)]
    if (not lists and not any(squeezed(key) == "name" for key in content)) or "records" in content:
        raise Refusal("bad-roster.no-list")
    return [entry for listed in lists for entry in listed] if lists else [content]


def json_reader(data: bytes) -> list[Newcomer] | None:
    text = unfenced(decode(data))
    if not looks_like_json(text) or data.startswith(b"{\\rtf"):
        return None
    try:
        entries = _entries(json.loads(text, strict=False))
    except json.JSONDecodeError as error:
        raise Refusal("bad-roster.json", line=error.lineno, column=error.colno, cause=error.msg) from None
    except (ValueError, RecursionError):
        raise Refusal("bad-roster.no-list") from None
    foreign = any(isinstance(entry, dict) and stat_blocks.is_stat_block(entry) for entry in entries)
    found = []
    for number, entry in enumerate(entries, 1):
        place = say("roster.entry", {"number": number})
        entry = {"name": entry} if isinstance(entry, str) else entry
        if not isinstance(entry, dict):
            raise Refusal("bad-roster.no-name", place=place)
        if foreign and not stat_blocks.is_ours(entry):
            found.append(stat_blocks.read(entry, place))
        else:
            found.append(newcomer(entry, meanings(entry, place), place))
    return found
