"""Who played each round of a match in which seats change hands."""

from typing import NamedTuple

from comet_cards.game import Match, Player


class RoundSeat(NamedTuple):
    round: int
    """From 0."""
    seat: int


def played_by(match: Match, index: int, seat: int) -> Player | None:
    """The person who played a seat in a finished round. None if bots or stand-ins made all its moves."""
    owner, moves = match.owners_in(index)[seat], len(match.rounds[index].moves)
    arrivals = {note.move: note.player for note in match.notes_in(index) if note.player and note.seat == seat}
    was_there = match.mover(seat, index, 0) == owner or owner in (arrivals[move] for move in arrivals if move < moves)
    return owner if was_there and owner.bot is None else None


def rounds_of(match: Match, seat: int, person: Player | None = None, first: int = 0) -> list[RoundSeat]:
    """The finished rounds, from `first` on, that a person played in a seat. By default it is the seat's last owner."""
    person, finished = person or match.owners[seat], len(match.rounds) - (match.round.winner is None)
    return [RoundSeat(index, seat) for index in range(first, finished) if played_by(match, index, seat) == person]
