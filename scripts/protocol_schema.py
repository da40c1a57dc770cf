"""Prints the JSON Schema of every model in `whosup.protocol`."""

import dataclasses
import importlib
import json
import pkgutil
from typing import Any, get_args

from pydantic import BaseModel, TypeAdapter

import whosup.protocol
from whosup.protocol.commands import AnyCommand
from whosup.protocol.queries import AnyQuery
from whosup.protocol.views import Role

TAGS = ("do", "ask", "kind")


def models() -> list[type]:
    names = [module.name for module in pkgutil.iter_modules(whosup.protocol.__path__, "whosup.protocol.")]
    return [
        member
        for name in names
        for member in vars(importlib.import_module(name)).values()
        if isinstance(member, type)
        and member.__module__ == name
        and (issubclass(member, BaseModel) or dataclasses.is_dataclass(member))
    ]


def _untitled(node: Any) -> Any:
    """A title on a field would become a TypeScript type of its own."""
    if isinstance(node, list):
        return [_untitled(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return {"$ref": node["$ref"]}
    return {
        key: _untitled(value)
        for key, value in node.items()
        if not (key == "title" and isinstance(value, str))
    }


def schema() -> dict[str, Any]:
    _, found = TypeAdapter.json_schemas([(model, "validation", TypeAdapter(model)) for model in models()])
    definitions = _untitled(found["$defs"])
    for model in models():
        definition = definitions[model.__name__]
        fields = list(definition.get("properties", ()))
        # What the service sends is always whole; what it takes needs only its tag and the fields with no default.
        always = fields if dataclasses.is_dataclass(model) else [name for name in fields if name in TAGS]
        definition["required"] = sorted({*definition.get("required", ()), *always})
    for name, union in {"Command": AnyCommand, "Query": AnyQuery}.items():
        definitions[name] = {"oneOf": [{"$ref": f"#/$defs/{model.__name__}"} for model in get_args(union)]}
    definitions["Role"] = {"enum": list(get_args(Role))}
    return {"title": "Protocol", "type": "object", "$defs": definitions}


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
