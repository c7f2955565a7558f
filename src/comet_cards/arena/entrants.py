"""The bots that can be seated: a built-in level, `module:Class`, or `file.py[:Class]`, with any `(name=value)`."""

import copy
import functools
import hashlib
import importlib
import importlib.util
import inspect
import re
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType

from comet_cards.arena.arguments import parse_arguments
from comet_cards.bots import Bot, make_bot
from comet_cards.bots.levels import BUILT_IN, searches
from comet_cards.bots.searching import rehearse
from comet_cards.game import CometError, SetupError
from comet_cards.game.errors import quoted
from comet_cards.records.files import check_size, read_limited

MAX_SOURCE_BYTES = 1_000_000
_MAX_TEXT, _MAX_LABEL = 4096, 200

_ARGUMENTS = r"(?:\s*\((?P<arguments>.*)\))?"
_FILE = re.compile(r"(?:bot:)?(?P<file>.+?\.py)(?::(?P<name>\w+))?" + _ARGUMENTS, re.IGNORECASE)
_MODULE = re.compile(r"(?:bot:)?(?P<module>\w+(?:\.\w+)*):(?P<name>\w+)" + _ARGUMENTS, re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Entrant:
    """How to make a bot, in any process. A user's file travels with it, for workers on other machines."""

    name: str
    """The level, or the name of the class."""
    module: str | None = None
    """The module or the file that holds the class."""
    source: bytes | None = field(default=None, repr=False)
    arguments: str = ""
    """For the class's constructor, as they were typed."""

    @property
    def label(self) -> str:
        """What reports and records call it."""
        return (f"{self.name}({self.arguments})" if self.arguments else self.name)[:_MAX_LABEL]

    @property
    def built_in(self) -> bool:
        return self.module is None

    def maker(self) -> Callable[[int], Bot]:
        """What makes the bot from a seed. It raises SetupError where the bot cannot be loaded."""
        return _maker(self)

    def make(self, seed: int) -> Bot:
        return _maker(self)(seed)


def entrant(text: str) -> Entrant:
    """Find the bot that `text` names, and check that it loads."""
    found = _named(text.strip())
    found.maker()
    return found


def _named(text: str) -> Entrant:
    if len(text) > _MAX_TEXT:
        raise SetupError(f"the bot {quoted(text)} is too long to read (the limit is {_MAX_TEXT:,} characters)")
    if (level := text.lower().removeprefix("bot:")) in BUILT_IN:
        return Entrant(level)
    if match := _FILE.fullmatch(text):
        found = _from_file(Path(match["file"]).expanduser(), match["name"])
    elif match := _MODULE.fullmatch(text):
        file = Path(f"{match['module']}.py")
        _let_import_from(Path.cwd())
        found = _from_file(file, match["name"]) if file.is_file() else Entrant(match["name"], match["module"])
    else:
        raise SetupError(
            f"there is no bot {quoted(text)}; give a built-in one ({', '.join(BUILT_IN)}), module:Class, or file.py"
        )
    return replace(found, arguments=(match["arguments"] or "").strip())


def describe(error: BaseException) -> str:
    """An error in a user's code on one line, with its place."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    ours = str(Path(__file__).parents[1])
    theirs = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((ours, "<", *importlib.__path__))
    ]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return text[:300] + place


def traceback_of(error: BaseException) -> str:
    """From the frame below the one that caught it."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def _from_file(path: Path, name: str | None) -> Entrant:
    try:
        source = read_limited(path, MAX_SOURCE_BYTES)
        check_size(source, MAX_SOURCE_BYTES, "bot's file")
    except CometError as error:
        raise SetupError(f"{path}: {error}") from error
    file = str(path.resolve())
    if name is None:
        module = _loaded(file, source)
        names = [
            key
            for key, value in vars(module).items()
            if _is_bot_class(value) and (value.__module__, value.__name__) == (module.__name__, key) and key[0] != "_"
        ]
        if not names:
            raise SetupError(f"{path} defines no class with a method choose(view)")
        if len(names) > 1:
            raise SetupError(f"{path} defines {', '.join(names)}; name one, like {path}:{names[-1]}")
        name = names[0]
    return Entrant(name, file, source)


@functools.lru_cache(maxsize=32)
def _maker(bot: Entrant) -> Callable[[int], Bot]:
    if bot.module is None:
        if searches(bot.name):
            rehearse()  # Compiling is not thinking, and is kept out of the bot's time.
        return functools.partial(make_bot, bot.name)
    kind = getattr(_loaded(bot.module, bot.source), bot.name, None)
    if kind is None or not _is_bot_class(kind):
        raise SetupError(f"{bot.module} has no class {bot.name} with a method choose(view)")
    signature, arguments = inspect.signature(kind), parse_arguments(bot.arguments)
    try:
        signature.bind_partial(**arguments)
    except TypeError as error:
        raise SetupError(f"{bot.name} {error}; it takes {', '.join(signature.parameters) or 'none'}") from error
    if "seed" in signature.parameters:
        return lambda seed: kind(**{"seed": seed, **copy.deepcopy(arguments)})
    return lambda seed: kind(**copy.deepcopy(arguments))


def _is_bot_class(value: object) -> bool:
    return isinstance(value, type) and callable(getattr(value, "choose", None))


@functools.lru_cache(maxsize=32)
def _loaded(module: str, source: bytes | None) -> ModuleType:
    try:
        return importlib.import_module(module) if source is None else _executed(Path(module), source)
    except (Exception, SystemExit) as error:
        raise SetupError(f"cannot load {module}: {describe(error)}") from error


def _executed(path: Path, source: bytes) -> ModuleType:
    """The file as a module, under the name that `import` would give it unless another module has that."""
    _let_import_from(path.parent)
    name = path.stem
    spec = importlib.util.find_spec(name) if name.isidentifier() and name not in sys.modules else None
    if spec is None or spec.origin != str(path):
        name = f"comet_bot_{hashlib.sha256(bytes(path) + source).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    exec(compile(source, path, "exec"), vars(module))
    return module


def _let_import_from(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
