"""Sentences for players: whole, marked for gettext, and put into a reader's language last.

`t`, `tn` and `tc` are gettext, ngettext and pgettext. Each returns a `Text`, which is an English string that remembers
how it was made. So the library, its errors and its JSON are English, and a front end calls `translate` for each reader.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from gettext import NullTranslations
from typing import Any, NamedTuple

Catalogue = NullTranslations
ENGLISH = Catalogue()

_WORD_AND_NOUN = re.compile(r"(\b\w+ \{(?:\w*card|move|name|player|owner)\})")


class Message(NamedTuple):
    """The key of a catalogue's entry."""

    singular: str
    plural: str | None = None
    context: str | None = None


class Text(str):
    """A message with its values. Any string operation gives plain English, so never splice one."""

    __slots__ = ("message", "values")
    message: Message
    values: Mapping[str, Any]

    def __new__(cls, message: Message, values: Mapping[str, Any]) -> Text:
        text = super().__new__(cls, _pattern(message, values, ENGLISH).format_map(values))
        text.message, text.values = message, values
        return text

    def __reduce__(self) -> tuple[type[Text], tuple[Message, Mapping[str, Any]]]:
        return Text, (self.message, self.values)


def t(message: str, /, **values: object) -> Text:
    """A sentence with named placeholders: `t("{name} passes.", name=name)`. A value may be a `Text` itself."""
    return Text(Message(message), values)


def tn(singular: str, plural: str, count: int, /, **values: object) -> Text:
    """A sentence that depends on a number, which is its placeholder `{count}`."""
    return Text(Message(singular, plural), {"count": count, **values})


def tc(context: str, message: str, /, **values: object) -> Text:
    """A word or phrase that needs a context to be translated: `tc("court letter", "K")`."""
    return Text(Message(message, None, context), values)


def listed(words: Iterable[str]) -> str:
    """Words as a list in a sentence: "North, East and South"."""
    *rest, last = words
    if not rest:
        return last
    head = rest[0]
    for word in rest[1:]:
        head = tc("list", "{first}, {next}", first=head, next=word)
    return tc("list", "{first} and {last}", first=head, last=last)


def joined(separator: str, parts: Iterable[str]) -> Text:
    """`separator.join(parts)`, with each part still to be translated. It is for cards or phrases, never for clauses."""
    values = {f"part{number}": part for number, part in enumerate(parts)}
    return Text(Message(separator.join(f"{{{name}}}" for name in values), None, "joined"), values)


def sentences(*parts: str | None) -> Text:
    """Whole sentences as one paragraph. Any that is None or empty is left out."""
    return joined(" ", filter(None, parts))


def translate(text: str, catalogue: Catalogue) -> str:
    """`text` in the catalogue's language. A plain string, such as a player's name, stays as it is."""
    if catalogue is ENGLISH or not isinstance(text, Text):
        return text
    values = {name: _localised(value, catalogue) for name, value in text.values.items()}
    parts = enumerate(_WORD_AND_NOUN.split(_pattern(text.message, text.values, catalogue)))
    return "".join(_agreed(part, values, catalogue) if at % 2 else part.format_map(values) for at, part in parts)


def message_of(error: BaseException) -> str:
    """An error's message, still as a `Text` if it was raised with one. `str(error)` is always English."""
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], Text) else str(error)


def _pattern(message: Message, values: Mapping[str, Any], catalogue: Catalogue) -> str:
    if message.plural is not None:
        return catalogue.ngettext(message.singular, message.plural, int(values["count"]))
    if message.context is not None:
        return catalogue.pgettext(message.context, message.singular)
    return catalogue.gettext(message.singular)


def _agreed(pattern: str, values: Mapping[str, object], catalogue: Catalogue) -> str:
    """A word and the card or name after it, filled in and made to agree: "le dame de pique" becomes "la dame…"."""
    # Translators: how the word before a card changes, as in "le dame=la dame, le as=l’as", or - if it never does.
    before_card = tc("before a card", "-")
    # Translators: how the word before a name changes, as in "de A=d’A", or - if it never does.
    entry = before_card if pattern.endswith(("card}", "move}")) else tc("before a name", "-")
    phrase, changes = pattern.format_map(values), re.findall(r"([^=, ][^=,]*)=([^,]+)", translate(entry, catalogue))
    return next((phrase.replace(old, new, 1) for old, new in changes if phrase.startswith(old)), phrase)


def _localised(value: object, catalogue: Catalogue) -> object:
    if isinstance(value, str):
        return translate(value, catalogue)
    return _Number(value, catalogue) if isinstance(value, (int, float)) else value


class _Number(NamedTuple):
    """A number that takes the language's own marks where a placeholder such as `{points:.1f}` formats it."""

    value: float
    catalogue: Catalogue

    def __format__(self, spec: str) -> str:
        marks = {".": tc("decimal mark", "."), ",": tc("thousands mark", ","), "%": tc("after a number", "%")}
        return "".join(translate(marks.get(sign, sign), self.catalogue) for sign in format(self.value, spec))
