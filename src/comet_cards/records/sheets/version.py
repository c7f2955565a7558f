"""The first row of an export: the format's version and the house rules."""

import re
from dataclasses import asdict, fields
from typing import Any

from comet_cards.game import Rules
from comet_cards.game.errors import quoted
from comet_cards.game.text import t
from comet_cards.records.errors import RecordError, at, newer_version
from comet_cards.records.sheets.cells import folded
from comet_cards.records.sheets.rows import Row
from comet_cards.records.sheets.sheet import Sheet

FORMAT = "comet-sheet"
VERSION = 2
"""Version 2 added `next_starter`. A sheet without one is written as version 1, which older releases open too."""

_STARTERS = ("first_starter", "next_starter")
_KNOWN = {"version", *_STARTERS, *(field.name for field in fields(Rules))}


def version_cells(sheet: Sheet) -> list[str]:
    starters = {key: seat + 1 for key in _STARTERS if (seat := getattr(sheet, key)) is not None}
    settings = {"version": 1 if sheet.next_starter is None else VERSION, **asdict(sheet.rules), **starters}
    return [FORMAT, *(f"{key}={value}".lower() for key, value in settings.items() if value is not None)]


def is_version_row(row: Row) -> bool:
    """True of a damaged one too, which must not pass for a title: its rules would be lost."""
    words = _words(row)
    keys = {word.partition("=")[0] for word in words if "=" in word}
    holds_names = any("[" in cell for cell in row.cells)
    return not holds_names and ("version" in keys or (FORMAT in words and bool(keys)))


def read_version_row(row: Row) -> tuple[Rules, int | None, int | None]:
    """The rules, the seat that started the first round, and the seat that is to start the next."""
    with at(row.place()):
        words = (word.partition("=") for word in _words(row))
        pairs = [(key, _value(value)) for key, equals, value in words if equals or key in _KNOWN]
        settings = dict(pairs)
        _check_version(settings.pop("version", None))
        for key, value in pairs:
            if key not in _KNOWN:
                raise RecordError(t("{text} is not a house rule", text=quoted(key)))
            if settings.get(key, value) != value:
                raise RecordError(t("{setting} is given twice", setting=key))
        if "players" not in settings or settings.keys().isdisjoint({"target", "rounds"}):
            raise RecordError(t("the version row must give players, and target or rounds"))
        starters = {key: settings.pop(key, None) for key in _STARTERS}
        rules = Rules(**settings)
        for key, starter in starters.items():
            if starter is not None and starter not in range(1, rules.players + 1):
                raise RecordError(
                    t(
                        "{setting} must be 1 to {most}, not {text}",
                        setting=key,
                        most=rules.players,
                        text=quoted(starter),
                    )
                )
        first, next_ = (None if starter is None else starter - 1 for starter in starters.values())
        return rules, first, next_


def _check_version(version: object) -> None:
    if type(version) is int and version > VERSION:
        raise newer_version(version, VERSION)
    if version not in range(1, VERSION + 1):
        raise RecordError(t("the version row must start with {text}", text=f"{FORMAT},version=1"))


def _words(row: Row) -> list[str]:
    """The row's settings, whichever separator divided them."""
    return re.findall(r"""[^\s,;|"']+""", re.sub(" ?= ?", "=", folded(" ".join(row.cells))))


def _value(text: str) -> Any:
    return int(text) if re.fullmatch("[0-9]{1,100}", text) else {"true": True, "false": False}.get(text, text)
