"""Who sits at a table, and the names that they may go by."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from comet_cards.game.errors import SetupError, quoted
from comet_cards.game.numbers import checked_seed
from comet_cards.game.text import t

MAX_NAME = 32

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@dataclass(frozen=True, slots=True)
class Player:
    """A person, or the bot of level `bot` that was made with `bot_seed`."""

    name: str
    bot: str | None = None
    bot_seed: int | None = None

    def __post_init__(self) -> None:
        check_name(self.name)
        if self.bot_seed is not None:
            object.__setattr__(self, "bot_seed", checked_seed(self.bot_seed))
        if self.bot is not None and not (
            isinstance(self.bot, str) and 0 < len(self.bot) <= 200 and self.bot.isprintable()
        ):
            raise SetupError(t("{name} cannot be the name of a bot", name=quoted(self.bot)))


def check_name(name: str) -> None:
    """Refuse a name that is blank, too long, or could take over a terminal or a line of text."""
    if not isinstance(name, str):
        raise SetupError(f"a name must be text, not {quoted(name)}")
    if len(name) > MAX_NAME:
        raise SetupError(
            t("the name {name} is too long (the limit is {limit} characters)", name=quoted(name), limit=MAX_NAME)
        )
    if not any(unicodedata.category(letter)[0] in "LNPS" or _is_unassigned(letter) for letter in name):
        raise SetupError(t("a name cannot be blank"))
    if any(map(_is_control, name)):
        raise SetupError(t("the name {name} holds a control character", name=quoted(name)))


def clean_name(typed: str) -> str:
    """A name as someone typed it, tidied and checked."""
    name = typed if len(typed) > 8 * MAX_NAME else unicodedata.normalize("NFC", " ".join(typed.split()))
    check_name(name)
    return name


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """`name`, with a number after it if someone at the table goes by it already."""
    used = {_folded(other) for other in taken}
    candidate, number = name, 1
    while _folded(candidate) in used:
        number += 1
        candidate = f"{name[: MAX_NAME - 1 - len(str(number))].rstrip()} {number}"
    return candidate


def check_distinct(names: Iterable[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if name in seen:
            raise SetupError(t("two players are named {name}", name=quoted(name)))
        seen.add(name)


def _folded(name: str) -> str:
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return unicodedata.normalize("NFKC", visible).casefold()


def _is_unassigned(letter: str) -> bool:
    """True of emoji that are newer than this Python."""
    return unicodedata.category(letter) == "Cn"


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _DIRECTION_OVERRIDES
