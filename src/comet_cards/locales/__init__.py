"""The languages that Comet speaks. Each but English is one `.po` file in this folder, read when first needed."""

import json
import re
from functools import cache
from pathlib import Path

from comet_cards.game.text import ENGLISH, Catalogue, translate
from comet_cards.locales.po import PoCatalogue, read_headers

FOLDER = Path(__file__).parent

_PREFERENCE = re.compile(r"\s*([a-z]+)(?:[-_]([a-z0-9]+))?[^;]*(?:;\s*q\s*=\s*(\d(?:\.\d*)?))?")
_MAX_PREFERENCES = 200


@cache
def languages() -> dict[str, str]:
    """Each language's tag, such as "fr", with its name for itself. English comes first."""
    files = sorted(FOLDER.glob("*.po"))
    return {"en": "English"} | {file.stem: read_headers(file).get("X-Language-Name", file.stem) for file in files}


def best_language(wanted: str | None) -> str | None:
    """Which of `languages` suits a tag, a locale such as `fr_CA.UTF-8`, or an Accept-Language value, if any does."""
    tags = {tag.lower(): tag for tag in languages()}
    found = filter(None, map(_PREFERENCE.match, (wanted or "")[:_MAX_PREFERENCES].lower().split(",")))
    for language, region, weight in sorted((each.groups() for each in found), key=lambda each: -float(each[2] or 1)):
        regional = (tag for lower, tag in tags.items() if lower.startswith(f"{language}-"))
        tag = tags.get(f"{language}-{region}") or tags.get(language) or next(regional, None)
        if tag and float(weight or 1):
            return tag
    return None


def catalogue(language: str | None) -> Catalogue:
    """The catalogue of `best_language`, or else `ENGLISH`."""
    tag = best_language(language)
    return ENGLISH if tag in (None, "en") else _loaded(tag)


def page_catalogue(language: str) -> bytes:
    """A language's messages as the JSON that `pages/js/lib/text.js` takes. English has none."""
    found = catalogue(language)
    messages = found.for_pages() if isinstance(found, PoCatalogue) else {}
    return json.dumps(messages, ensure_ascii=False, separators=(",", ":")).encode()


def in_every_language(text: str) -> tuple[str, ...]:
    """All that a `Text` can be, English first, for reading what people type. This loads every catalogue."""
    return tuple(dict.fromkeys(str(translate(text, catalogue(tag))) for tag in languages()))


@cache
def _loaded(tag: str) -> PoCatalogue:
    return PoCatalogue(FOLDER / f"{tag}.po")
