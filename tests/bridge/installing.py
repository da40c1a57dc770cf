import subprocess
import sys

from tests.support.runtime import CHALKBOARD


def install_chalkboard(folder):
    """Installs it with pip, apart from this environment. Gives the variables with which Python finds it."""
    options = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, CHALKBOARD], check=True)
    return {"PYTHONPATH": str(folder)}
