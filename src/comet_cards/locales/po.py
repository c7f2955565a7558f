"""A gettext catalogue read straight from its `.po` file, so that a translation needs no compiling and no library."""

import gettext
import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

_PLURAL_CATEGORIES = {
    1: ("other",),
    2: ("one", "other"),
    3: ("one", "few", "other"),
    4: ("one", "two", "few", "other"),
    5: ("one", "two", "few", "many", "other"),
    6: ("zero", "one", "two", "few", "many", "other"),
}
"""What a browser calls each of a language's plural forms, by their number."""


class _Entry(NamedTuple):
    key: str
    forms: list[str]
    notes: list[str]
    """The words of its `#:` and `#,` comments: the files that use it, and its flags."""


class PoCatalogue(gettext.NullTranslations):
    """An entry that is empty or marked fuzzy stays in English."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        entries = [entry for entry in _entries(path) if entry.key and all(entry.forms) and "fuzzy" not in entry.notes]
        self._forms = {entry.key: entry.forms for entry in entries}
        self._python_only = {key for key, _, notes in entries if notes and all(note.endswith(".py") for note in notes)}
        rule = re.search(r"plural=([^;]+)", read_headers(path).get("Plural-Forms", ""))
        self._form_for = gettext.c2py(rule[1] if rule else "n != 1")

    def gettext(self, message: str) -> str:
        return self._forms.get(message, [message])[0]

    def pgettext(self, context: str, message: str) -> str:
        return self._forms.get(f"{context}\x04{message}", [message])[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        forms = self._forms.get(msgid1)
        return forms[min(self._form_for(abs(n)), len(forms) - 1)] if forms else super().ngettext(msgid1, msgid2, n)

    def for_pages(self) -> dict[str, str | dict[str, str]]:
        """The messages that a page may ask for."""
        return {
            key: forms[0] if len(forms) == 1 else dict(zip(_PLURAL_CATEGORIES[len(forms)], forms, strict=True))
            for key, forms in self._forms.items()
            if key not in self._python_only
        }


def read_headers(path: Path) -> dict[str, str]:
    """The headers, which are the first entry. The rest of the file is not read."""
    _, (block,), _ = next(_entries(path))
    return {name: value.strip() for name, _, value in (line.partition(":") for line in block.splitlines())}


def _entries(path: Path) -> Iterator[_Entry]:
    fields: dict[str, str] = {}
    notes: list[str] = []
    keyword = ""
    with path.open(encoding="utf-8-sig") as file:
        for line in chain(map(str.strip, file), [""]):
            if keyword.startswith("msgstr") and not line.startswith(('"', "msgstr")):
                key = f"{fields['msgctxt']}\x04{fields['msgid']}" if "msgctxt" in fields else fields["msgid"]
                yield _Entry(key, [text for name, text in fields.items() if name.startswith("msgstr")], notes)
                fields, notes, keyword = {}, [], ""
            if line.startswith(("#:", "#,")):
                notes += line[2:].replace(",", " ").split()
            elif line.startswith("#~"):
                notes = []
            elif line.startswith("msg"):
                keyword, quoted = line.split(maxsplit=1)
                fields[keyword] = json.loads(quoted, strict=False)
            elif line.startswith('"'):
                fields[keyword] += json.loads(line, strict=False)
