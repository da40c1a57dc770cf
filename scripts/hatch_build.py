"""Puts the browser code into every wheel, so that a GM needs only Python."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatchling loads this file by path, so its neighbour cannot be imported by name.
_BUNDLER = runpy.run_path(str(Path(__file__).with_name("bundle.py")))


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [] if _BUNDLER["has_node"]() else [_BUNDLER["NODE_FROM_PYPI"]]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        _BUNDLER["bundle"]()
