"""Guessing the code page of text that is not Unicode.

Detectors such as chardet need whole sentences, and a score sheet has a few names. So each code page is tried, and the
one that spells the fewest impossible words is taken.
"""

import itertools
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

_CODE_PAGES = ("cp1252", "mac_roman", "cp1251", "cp1250")
_BYTES_EXAMINED = 20_000
_RUN_OF_LETTERS = re.compile(rb"[A-Za-z\x80-\xff]+")
_LETTERS = re.compile(r"[“„«\u2018¿¡]*([^\W\d_]+(?:’[^\W\d_]+)*)[”“»’…]*")
_COMMON_SIGNS = frozenset("–—…€£«»°")
# What is left when the accents of Mac Roman are read as cp1252: Jšrg, Raœl, Mar’a, ƒlodie, ZOè.
_MISSPELT = re.compile(r"[B-DF-HJ-NP-TV-Zb-df-hj-np-tv-z]š[b-df-hj-np-tv-z]|[aeiou]œ|\w{3}’[a-rt-z]|ƒ|^[A-Z]{2}[à-ÿ]")
_RARE_IN_CP1252 = re.compile(r"[šŠžŽœ]|’[a-rt-z]|õ(?!e)|(?!ç)[À-ÿ]{2}")


class Guess(NamedTuple):
    name: str
    is_doubtful: bool


def guess_code_page(data: bytes) -> Guess | None:
    """The likeliest code page, or None if none of them makes text of `data`."""
    words = {word for word in _RUN_OF_LETTERS.findall(data[:_BYTES_EXAMINED]) if not word.isascii()}
    readings = {}
    for name in _CODE_PAGES:
        with suppress(UnicodeDecodeError):
            data.decode(name)
            readings[name] = [word.decode(name) for word in words]
    faults = {
        name: sum(not _is_word(part) for word in read for part in word.split()) for name, read in readings.items()
    }
    best = min(faults, key=faults.__getitem__)
    if best != "cp1252":
        return Guess(best, is_doubtful=True) if "cp1252" in faults or 2 * faults[best] <= len(words) else None
    has_rival = any(faults[name] == faults[best] and read != readings[best] for name, read in readings.items())
    return Guess(best, faults[best] > 0 or (has_rival and any(map(_RARE_IN_CP1252.search, readings[best]))))


def _is_word(text: str) -> bool:
    """Whether it is letters of one alphabet, with capitals, accents and punctuation where a language may put them."""
    if text.isascii() or text in _COMMON_SIGNS:
        return True
    if not (found := _LETTERS.fullmatch(text)):
        return False
    letters = found[1].replace("’", "")
    alphabets = {unicodedata.name(letter).partition(" ")[0] for letter in letters}
    stray_capital = not letters.isupper() and any(
        letter.isupper() and not letter.isascii() and before != "’" for before, letter in itertools.pairwise(found[1])
    )
    if stray_capital or _MISSPELT.search(found[1]):
        return False
    if alphabets == {"LATIN"}:
        return not re.search(r"^[^A-Za-z]+$|[^A-Za-z]{4}", letters)
    return alphabets == {"CYRILLIC"} and len(letters) > 1
