"""From a match to its record."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from comet_cards.game import PASS, Card, Match, Note, Passed, Played, Player, Round
from comet_cards.game.moves import LAY
from comet_cards.records.schema import FORMAT, VERSION

_NOTATION = {(move.card, move.pile): str(move) for pile in LAY for move in pile.values()}
_PASS = str(PASS)


def record_text(match: Match, *, one_line: bool = False) -> str:
    """The record of `match`, as JSON."""
    record = _present(
        format=FORMAT,
        version=VERSION,
        rules=_present(**asdict(match.rules)),
        players=[_player(player) for player in match.players],
        seed=match.seed,
        rounds=[_round(match, index) for index in range(len(match.rounds))],
    )
    return json.dumps(record, ensure_ascii=False, indent=None if one_line else 2) + "\n"


def round_text(match: Match, index: int) -> str:
    """The entry of round `index` (from 0) in the record's `rounds`, as JSON on one line."""
    return json.dumps(_round(match, index), ensure_ascii=False)


def shareable(match: Match) -> Match | None:
    """`match` without what would give cards away: its seeds and its unfinished round. None if nothing is left."""
    rounds = match.rounds if match.round.winner is not None else match.rounds[:-1]
    if not rounds:
        return None
    return replace(
        match,
        seed=None,
        players=tuple(replace(player, bot_seed=None) for player in match.players),
        rounds=rounds,
        notes=tuple(
            replace(note, player=note.player and replace(note.player, bot_seed=None))
            for note in match.notes
            if note.round < len(rounds)
        ),
    )


def _round(match: Match, index: int) -> dict[str, Any]:
    round_ = match.rounds[index]
    return _present(
        starter=round_.starter,
        hands=[_cards(hand) for hand in round_.dealt.hands],
        stock=_cards(round_.dealt.stock) or None,
        moves=" ".join(_moves(round_)),
        notes=[_note(note) for note in match.notes_in(index)] or None,
        winner=round_.winner,
        points=None if round_.winner is None else round_.points,
    )


def _cards(cards: tuple[Card, ...]) -> str:
    return " ".join([_NOTATION[card, 0] for card in cards])


def _moves(round_: Round) -> Iterator[str]:
    for event in round_.history:
        if type(event) is Played:
            yield _NOTATION[event.card, event.pile]
        elif type(event) is Passed:
            yield _PASS


def _note(note: Note) -> dict[str, Any]:
    return _present(kind=note.kind, after_moves=note.move, seat=note.seat, player=note.player and _player(note.player))


def _player(player: Player) -> dict[str, Any]:
    return _present(**asdict(player))


def _present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
