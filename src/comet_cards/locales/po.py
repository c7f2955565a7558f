"""A gettext catalogue read straight from its `.po` file, so that a translation needs no compiling."""

import gettext
import re
from itertools import takewhile
from pathlib import Path

import polib

_COUNTS_FOR_PAGES = 200
"""Pages are sent the plural form of each count below this. From 100 on, every language's forms repeat by hundreds."""


class PoCatalogue(gettext.NullTranslations):
    """An entry that is empty or marked fuzzy stays in English."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        file = polib.pofile(path, encoding="utf-8")
        self._forms: dict[str, list[str]] = {}
        self._in_pages = []
        for entry in file.translated_entries():
            self._forms[entry.msgid_with_context] = list(entry.msgstr_plural.values()) or [entry.msgstr]
            if not entry.occurrences or any(source.endswith(".js") for source, _ in entry.occurrences):
                self._in_pages.append(entry.msgid_with_context)
        rule = re.search(r"plural=([^;]+)", file.metadata.get("Plural-Forms", ""))
        self._form_for = gettext.c2py(rule[1] if rule else "n != 1")

    def gettext(self, message: str) -> str:
        return self._forms.get(message, [message])[0]

    def pgettext(self, context: str, message: str) -> str:
        return self._forms.get(f"{context}\x04{message}", [message])[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        forms = self._forms.get(msgid1)
        return forms[min(self._form_for(abs(n)), len(forms) - 1)] if forms else super().ngettext(msgid1, msgid2, n)

    def for_pages(self) -> dict[str, str | list[str]]:
        """Each message that a page may ask for, or its plural forms. The key "" has the form that each count takes."""
        plurals = "".join(str(self._form_for(count)) for count in range(_COUNTS_FOR_PAGES))
        return {"": plurals} | {
            key: forms if len(forms := self._forms[key]) > 1 else forms[0] for key in self._in_pages
        }


def read_headers(path: Path) -> dict[str, str]:
    """The headers, which are the first entry. The rest of the file is not read."""
    with path.open(encoding="utf-8") as file:
        return polib.pofile("".join(takewhile(str.strip, file)), encoding="utf-8").metadata
