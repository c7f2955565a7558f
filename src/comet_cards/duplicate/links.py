"""A challenge: one player's finished rounds, and the payload that carries them in a link."""

import base64
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from comet_cards.duplicate import daily
from comet_cards.duplicate.packing import LinkError, Reader, Writer, damaged
from comet_cards.game import CometError, Deal, Match, Round, Rules
from comet_cards.game.players import check_name
from comet_cards.game.rules import CHOICES
from comet_cards.game.text import t

VERSION = 1
MAX_ROUNDS = 200
MAX_PAYLOAD = 20_000

_PAYLOAD = re.compile(r"([0-9]{1,4})-([a-z2-7]*)")
_LEVELS = ("random", "easy", "medium", "hard", "expert")
_DAYS = range(1, date.max.toordinal() + 1)
_BOOLS = (False, True)


@dataclass(frozen=True, slots=True)
class Challenge:
    """Its rounds stay packed until they are wanted, so that a long one is quick to open."""

    name: str
    assisted: bool
    day: date | None
    """For a daily deal, its date, which gives the rules, cards and opponents."""
    rules: Rules
    seat: int
    levels: tuple[str, ...]
    """For each seat, the bot that plays it once play has left the challenger's line."""
    packed_rounds: tuple[bytes, ...]

    def deal(self, index: int) -> Deal:
        if self.day:
            return daily.daily_deal(self.day, index)
        return Reader(self.packed_rounds[index]).take_deal(self.rules)

    def round(self, index: int) -> Round:
        """Round `index` as the challenger played it."""
        if self.day:
            return unpack_daily_round(self.day, index, self.packed_rounds[index])
        reader = Reader(self.packed_rounds[index])
        deal = reader.take_deal(self.rules)
        deal.check_full(self.rules)
        round_ = Round.begin(self.rules, deal)
        while round_.winner is None:
            round_ = round_.play(reader.take_move(round_.view(round_.turn)))
        reader.check_finished()
        return round_

    def checked_rounds(self) -> Iterator[Round]:
        """Each round, once it is known to be one that a match could have at that point."""
        starter = None
        for index in range(len(self.packed_rounds)):
            try:
                round_ = self.round(index)
            except CometError as error:
                raise damaged() from error
            if self.rules.first_lead == "rotate" and starter not in (None, self.rules.dealer_for(round_.starter)):
                raise damaged()
            starter = round_.starter
            yield round_


def daily_challenge(day: date, name: str, rounds: tuple[Round, ...]) -> Challenge:
    packed = tuple(map(pack_daily_round, rounds))
    return Challenge(name, False, day, daily.RULES, daily.SEAT, daily.LEVELS, packed)


def challenge_from(match: Match, seat: int, name: str, indexes: range) -> Challenge:
    """Some finished rounds of a match, as a challenge from whoever played `seat`."""
    if len(indexes) > MAX_ROUNDS:
        raise LinkError(t("a challenge holds {limit} rounds at most, so pick one round", limit=MAX_ROUNDS))
    rules = replace(match.rules, target=None, rounds=len(indexes))
    levels = tuple(owner.bot if owner.bot in _LEVELS else "medium" for owner in match.owners_in(indexes[-1]))
    notes = (note for note in match.notes if note.round in indexes or note.kind == "practice")
    begun_by_another = any(match.mover(seat, index, 0) != match.owners_in(index)[seat] for index in indexes)
    assisted = begun_by_another or any(note.seat == seat and note.kind != "takeover" for note in notes)
    return Challenge(name, assisted, None, rules, seat, levels, tuple(_pack_round(match.rounds[i]) for i in indexes))


def pack_daily_round(round_: Round) -> bytes:
    """Only the player's moves: the date gives all the rest."""
    writer = Writer()
    writer.put_moves(round_, [daily.SEAT])
    return writer.packed()


def unpack_daily_round(day: date, index: int, packed: bytes) -> Round:
    reader = Reader(packed)
    round_ = daily.play_out(daily.daily_deal(day, index), reader.take_move)
    reader.check_finished()
    return round_


def write_payload(challenge: Challenge) -> str:
    parts = (challenge.name.encode(), _pack_setting(challenge), *challenge.packed_rounds)
    data = b"".join(bytes([len(part)]) + part for part in parts)
    letters = base64.b32encode(data + zlib.crc32(data).to_bytes(4)).decode()
    return f"{VERSION}-{letters.rstrip('=').lower()}"


def read_payload(payload: str) -> Challenge:
    """All but its rounds is checked. Capitals, line breaks and whatever follows the checksum change nothing."""
    if len(payload) > MAX_PAYLOAD:
        raise LinkError(t("that link is too long to be a challenge"))
    found = _PAYLOAD.match("".join(payload.split()).lower())
    if found and int(found[1]) > VERSION:
        raise LinkError(t("that link is from a newer Comet, so upgrade this one"))
    if not found or int(found[1]) != VERSION:
        raise damaged()
    letters = found[2].upper()
    data = base64.b32decode(letters + "A" * (-len(letters) % 8))[: len(letters) * 5 // 8]
    try:
        name, setting, *rounds = _parts(data)
        check_name(name.decode())
        return _unpack_setting(Reader(setting), name.decode(), tuple(rounds))
    except ValueError as error:
        raise damaged() from error


def _pack_round(round_: Round) -> bytes:
    writer = Writer()
    writer.put_deal(round_.rules, round_.dealt)
    writer.put_moves(round_, range(round_.rules.players))
    return writer.packed()


def _pack_setting(challenge: Challenge) -> bytes:
    writer = Writer()
    writer.put(challenge.assisted, _BOOLS)
    writer.put(challenge.day is not None, _BOOLS)
    if challenge.day:
        writer.put(challenge.day.toordinal(), _DAYS)
    else:
        for field, options in CHOICES.items():
            writer.put(getattr(challenge.rules, field), options)
        writer.put(challenge.seat, range(challenge.rules.players))
        for level in challenge.levels:
            writer.put(level, _LEVELS)
    return writer.packed()


def _unpack_setting(reader: Reader, name: str, rounds: tuple[bytes, ...]) -> Challenge:
    assisted, is_daily = reader.take(_BOOLS), reader.take(_BOOLS)
    if is_daily:
        day = date.fromordinal(reader.take(_DAYS))
        challenge = Challenge(name, assisted, day, daily.RULES, daily.SEAT, daily.LEVELS, rounds)
    else:
        rules = Rules(rounds=len(rounds), **{field: reader.take(options) for field, options in CHOICES.items()})
        seat = reader.take(range(rules.players))
        levels = tuple(reader.take(_LEVELS) for _ in range(rules.players))
        challenge = Challenge(name, assisted, None, rules, seat, levels, rounds)
    reader.check_finished()
    if len(rounds) != challenge.rules.rounds or len(rounds) > MAX_ROUNDS:
        raise damaged()
    return challenge


def _parts(data: bytes) -> Iterator[bytes]:
    """The parts up to their checksum. Each comes after one byte that gives its length."""
    start = checksum = 0
    while start < len(data):
        end = start + 1 + data[start]
        yield data[start + 1 : end]
        start, checksum = end, zlib.crc32(data[start:end], checksum)
        if data[end : end + 4] == checksum.to_bytes(4):
            return
    raise damaged()
