"""Finds the programs that tests start, and is loud about a missing one."""

import os
import shutil
import warnings
from pathlib import Path

import pytest

OFF_PATH = ["/usr/sbin", *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]


def need(*names):
    """The path of the first of these programs that is installed."""
    path = os.pathsep.join([os.environ.get("PATH", ""), *OFF_PATH])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    problem = f"{names[0]} is not installed, so this test did NOT run; .ci/run installs it"
    if os.environ.get("CI"):
        pytest.fail(problem)
    warnings.warn(problem, stacklevel=2)
    pytest.skip(problem)
