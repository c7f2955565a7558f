"""A made-up language, with no Latin letter in it: any that is seen has not come through the catalogues."""

import re
import string

from babel.messages import Catalog

from scripts.catalogues import extracted, save

TAG = "el"
_GREEK = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωςχυζ" + "ΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϚΧΥΖ")


def disguised(english):
    return re.sub(r"(\{[^}]*\})|[^{]+", lambda part: part[1] or part[0].translate(_GREEK), english)


def write_made_up_language(folder):
    catalogue = Catalog(locale=TAG)
    for message in extracted():
        if message.id:
            forms = tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
            catalogue.add(message.id, forms, message.locations, context=message.context)
    save(folder / f"{TAG}.po", catalogue)


def english_in(text):
    return set(re.findall(r"[A-Za-z][A-Za-z' ]*[A-Za-z]|[A-Za-z]", text))
