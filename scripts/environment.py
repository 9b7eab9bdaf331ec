"""Makes the checkout's own virtual environment, using nothing but the standard library."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
PINS = ROOT / "constraints.txt"
OLDEST_PYTHON = (3, 11)
BROWSERS = (os.environ.get("TURNKEEPER_BROWSER", ""), "chromium", "chromium-browser", "google-chrome")


def install(extra: str = "") -> None:
    """Installs Turnkeeper at its pinned versions, unless that is done already."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Turnkeeper needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    stamp = VENV / f"installed-{extra or 'base'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This takes a minute the first time.", file=sys.stderr)
    has_pip = PYTHON.exists() and not subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode
    if not has_pip and subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode:
        sys.exit("Could not make .venv. On Debian and Ubuntu, install python3-venv first.")
    target = f".[{extra}]" if extra else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*pip, "--constraint", PINS.name, "--editable", target], cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("Could not install Turnkeeper's dependencies. The first run needs an internet connection.")
    stamp.write_text(wanted)


def install_from_debian(*packages: str) -> None:
    """Does nothing where we may not install packages."""
    if packages and shutil.which("apt-get") and os.geteuid() == 0:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
            subprocess.run(["apt-get", "-qq", *command], env=quietly, stdout=subprocess.DEVNULL)


def install_a_browser() -> None:
    """Debian's Chromium if possible, and otherwise Playwright's own."""
    if not any(map(shutil.which, BROWSERS)):
        install_from_debian("chromium")
    playwrights = [str(BIN / "playwright"), "install", "chromium"]
    if not any(map(shutil.which, BROWSERS)) and subprocess.run(playwrights, stdout=sys.stderr).returncode:
        sys.exit("This needs a browser. Install Chromium, or name one in TURNKEEPER_BROWSER.")
