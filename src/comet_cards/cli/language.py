"""Which language the terminal speaks."""

import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from comet_cards import locales
from comet_cards.cli.output import console
from comet_cards.game import CometError, SetupError
from comet_cards.game.errors import quoted
from comet_cards.game.text import Catalogue, message_of
from comet_cards.terminal.screen import Screen

LanguageOption = Annotated[
    str | None, typer.Option(metavar="TAG", help="A language, such as en, fr, de or es. Otherwise the system's.")
]


@contextmanager
def screen_in(language: str | None) -> Iterator[Screen]:
    """A screen in `language`, or else in the system's. An error that ends the command is in that language too."""
    screen = Screen(console(), _chosen_catalogue(language))
    try:
        yield screen
    except CometError as error:
        error.args = (screen.words(message_of(error)),)
        raise


def _chosen_catalogue(language: str | None) -> Catalogue:
    """The catalogue of `--language`, which is a tag or a language's own name, or else that of the system's language."""
    if language is None:
        return locales.catalogue(_system_language())
    by_name = {name.casefold(): tag for tag, name in locales.languages().items()}
    if tag := by_name.get(language.strip().casefold()) or locales.best_language(language):
        return locales.catalogue(tag)
    choices = ", ".join(f"{tag} ({name})" for tag, name in locales.languages().items())
    raise SetupError(f"there is no language {quoted(language)}; give one of {choices}")


def _system_language() -> str | None:
    """As gettext finds it, or on Windows the language of its menus. `LC_ALL=C` always means English."""
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return None
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value.replace(":", ",")
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return None
