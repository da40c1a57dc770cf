"""A fight as JSON. Defaults are left out, so a field's default is part of the stored format."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from whosup.engines.fight import Fight
from whosup.engines.registry import ENGINES


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _dump(value: object, exclude: set[str] | None = None) -> str:
    kind: type = type(value)
    return _adapter(kind).dump_json(value, exclude_defaults=True, exclude=exclude).decode()


def dump_fight(fight: Fight) -> str:
    states = ",".join(f'"{name}":{_dump(state)}' for name, state in fight.states.items())
    return f'{_dump(fight, {"states"})[:-1]},"states":{{{states}}}}}'


def load_fight(data: dict[str, Any]) -> Fight:
    fight: Fight = _adapter(Fight).validate_python(data)
    fight.states = {
        name: _adapter(ENGINES[name].state_type).validate_python(state)
        for name, state in fight.states.items()
    }
    return fight
