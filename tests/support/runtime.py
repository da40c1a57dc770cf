"""The in-browser runtime, as a release has it. Its slow parts are kept in `build/` between runs."""

import shutil
from pathlib import Path

import pytest

from scripts.runtime import build_runtime
from whosup.bundles import STATIC

CHALKBOARD = Path(__file__).parent.parent / "bridge" / "chalkboard"


@pytest.fixture(scope="session")
def runtime(tmp_path_factory):
    """The `runtime` folder, with the tests' own adapter beside ours."""
    return build_runtime(tmp_path_factory.mktemp("release") / "runtime", [CHALKBOARD])


@pytest.fixture(scope="session")
def release_build(runtime, tmp_path_factory):
    """`release_build("foundry")` or `release_build("owlbear")`: a folder with that part's files and the runtime."""
    built = {}

    def build(part):
        if part not in built:
            built[part] = shutil.copytree(STATIC / part, tmp_path_factory.mktemp("release") / part)
            shutil.copytree(runtime, built[part] / "runtime")
        return built[part]

    return build
