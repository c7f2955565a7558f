"""Restoring a first try. Of a device's tries at the same deals one counts, and the others are kept beside it."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from comet_cards.storage.database import Database
from comet_cards.storage.duplicate import LINKS_KEPT, Try, replace_tries, summary_of, tries_at

T = TypeVar("T")


def restore_try(database: Database, device: str, new: Try) -> tuple[bool, bool]:
    """Whether anything changed, and whether it is one more finished try at deals that had one.

    Its `match_id` is that of its match on this host, or empty.
    """
    before = tries_at(database, device, new.key)
    same = next((own for own in before if _is_same(own, new)), None)
    tries = [_merged(own, new) if own is same else own for own in before] if same else [*before, new]
    first, *others = sorted(tries, key=partial(_claim, database), reverse=True)
    after = [first, *(try_ for try_ in others if try_.result or summary_of(database, try_.match_id))]
    if after == before:
        return False, False
    replace_tries(database, device, after)
    was, now = (sum(_is_over(database, try_) for try_ in each) for each in (before, after))
    return True, now > was > 0


def _is_same(own: Try, new: Try) -> bool:
    return own.match_id == new.match_id != "" or own.result == new.result is not None


def _merged(own: Try, new: Try) -> Try:
    fuller = new if new.result and not own.result else own
    return replace(
        fuller,
        match_id=new.match_id or own.match_id,
        on_time=own.on_time or new.on_time,
        sent=_united(own.sent, new.sent),
        rivals=_united(own.rivals, new.rivals),
    )


def _united(own: tuple[T, ...], new: tuple[T, ...]) -> tuple[T, ...]:
    """The device's own links count as the latest."""
    return (*(link for link in new if link not in own), *own)[-LINKS_KEPT:]


def _claim(database: Database, try_: Try) -> tuple[bool, bool, bool]:
    """The try with the greatest claim counts. Among equals, the one that counted goes on counting."""
    is_over = _is_over(database, try_)
    return is_over, is_over or summary_of(database, try_.match_id) is not None, try_.on_time


def _is_over(database: Database, try_: Try) -> bool:
    return bool(try_.result or ((summary := summary_of(database, try_.match_id)) and summary.winners))
