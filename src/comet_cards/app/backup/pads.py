"""Restoring score pads. A copy that continues another replaces it, and copies that have parted are both kept."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from comet_cards.app.backup.format import PadLine
from comet_cards.app.backup.matches import Placed
from comet_cards.app.core.codes import new_code
from comet_cards.app.pads.document import pad_text, parse_pad
from comet_cards.app.pads.pad import Pad
from comet_cards.errors import NotFoundError, StorageError
from comet_cards.storage.database import Database
from comet_cards.storage.pads import keeper_of, pads_kept_by, read_pad, save_pad


def restore_pads(database: Database, device: str, lines: Iterable[PadLine]) -> Iterator[Placed | None]:
    """Where each pad now is. A None is only a chance for the caller to pause."""
    known_as: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def note(code: str, pad: Pad | None) -> None:
        for name in _names(pad) if pad else [code]:
            known_as[name][code] = None

    for code in pads_kept_by(database, device):
        note(code, _stored(database, code))
        yield None
    new_codes: dict[str, str] = {}
    leading_on: set[str] = set()
    for line in sorted(lines, key=lambda line: line.updated):
        pad = parse_pad(line.code, device, line.document)
        names = [*_names(pad), _code_given_by_version_1(device, line.code)]
        copies = {code: _stored(database, code) for name in names for code in known_as.get(name, ())}
        placed = _restore(database, pad, line.updated, copies)
        new_codes[line.code] = placed.id
        if placed.is_new and pad.successor:
            leading_on.add(placed.id)
        note(placed.id, replace(pad, code=placed.id, origin=pad.origin or line.code))
        yield placed
    for code in leading_on:
        if (own := _stored(database, code)) and own.successor in new_codes:
            own = replace(own, successor=new_codes[own.successor])
            save_pad(database, code, device, pad_text(own), read_pad(database, code)[2])
        yield None


def _restore(database: Database, pad: Pad, updated: float, copies: dict[str, Pad | None]) -> Placed:
    """A new pad gets a new code, since keeping the file's whenever it is free would tell which codes are taken."""
    pad = replace(pad, origin=pad.origin or pad.code)
    for code, own in copies.items():
        if own and own.continues(pad):
            if pad.history[-1] not in own.history:
                save_pad(database, code, own.keeper, pad_text(own.after(pad)), read_pad(database, code)[2])
            return Placed(code, is_new=False)
    for code, own in copies.items():
        if own is None or pad.continues(own):
            later = replace(pad.after(own), revision=max(pad.revision, own.revision + 1)) if own else pad
            save_pad(database, code, pad.keeper, pad_text(later), updated)
            return Placed(code, is_new=True)
    code = new_code(lambda code: keeper_of(database, code) is not None)
    save_pad(database, code, pad.keeper, pad_text(pad), updated)
    return Placed(code, is_new=True, has_parted=bool(copies))


def _stored(database: Database, code: str) -> Pad | None:
    """None if it is damaged."""
    with suppress(NotFoundError, StorageError):
        keeper, document, _ = read_pad(database, code)
        return parse_pad(code, keeper, document)
    return None


def _names(pad: Pad) -> list[str]:
    """Copies of a pad share at least one of these."""
    return [pad.code, pad.origin or pad.code, pad.history[0]]


def _code_given_by_version_1(device: str, code: str) -> str:
    """The code that a pad got when it was restored before pads kept their origin."""
    return new_code(lambda _: False, random.Random(hashlib.sha256((device + code).encode()).hexdigest()))
