"""Optional parts of Comet, and how to say that one is not installed."""

import importlib
import importlib.util
import shlex
import subprocess
import sys
from pathlib import Path
from types import ModuleType

from comet_cards.game import CometError


class MissingExtraError(CometError, ImportError):
    """A library that only comes with one of Comet's extras is needed, and is not there."""


def require(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import a module that an extra installs, or raise an error that gives the line which installs it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(f"{purpose} needs the '{extra}' extra; {_how_to_install(extra)}") from error


def _how_to_install(extra: str) -> str:
    clone = Path(__file__).parents[2]
    in_clone = (clone / "pyproject.toml").is_file() and (clone / "src" / "comet_cards").is_dir()
    wanted = ["-e", f"{clone}[{extra}]"] if in_clone else [f".[{extra}]"]
    if importlib.util.find_spec("pip"):
        command = [sys.executable, "-m", "pip", "install", *wanted]
    else:
        command = ["uv", "pip", "install", "--python", sys.executable, *wanted]
    line = subprocess.list2cmdline(command) if sys.platform == "win32" else shlex.join(command)
    return f"install it with: {line}" if in_clone else f"in a clone of Comet, run: {line}"
