"""The arguments that a command line gives a bot's constructor: `depth=3, checkpoint=runs/best.zip`."""

import ast
import warnings

from comet_cards.game import SetupError
from comet_cards.game.errors import quoted

_WORDS = {"true": True, "false": False, "none": None}


def parse_arguments(text: str) -> dict[str, object]:
    """Each value is a Python literal if it reads as one, and otherwise text. Nothing is run."""
    if not text.isprintable():
        raise SetupError(f"the arguments {quoted(text)} hold a control character")
    arguments: dict[str, object] = {}
    for part in filter(None, map(str.strip, split_at_commas(text))):
        name, equals, value = map(str.strip, part.partition("="))
        if not (equals and name.isidentifier()):
            raise SetupError(f"write each of a bot's arguments as name=value, and not as {quoted(part)}")
        if name in arguments:
            raise SetupError(f"the argument {quoted(name)} is given twice")
        arguments[name] = _value(value)
    return arguments


def split_at_commas(text: str) -> list[str]:
    """The parts between the commas that are outside all brackets and quoted values."""
    parts, depth, quote, previous = [""], 0, "", ""
    for letter in text:
        if quote:
            quote = "" if letter == quote else quote
        elif letter in "'\"" and previous in tuple("=([{,:"):
            quote = letter
        elif letter == "," and not depth:
            parts.append("")
            continue
        else:
            depth = max(0, depth + (letter in "([{") - (letter in ")]}"))
        parts[-1] += letter
        previous = letter.strip() or previous
    return parts


def _value(text: str) -> object:
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1]  # A backslash is part of a Windows path, and no escape.
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text) if "#" not in text else text
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return _WORDS.get(text.lower(), text)
