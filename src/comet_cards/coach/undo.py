"""Taking moves back."""

from collections.abc import Iterator

from comet_cards.game import COMET, IllegalMoveError, Match, Move, Round
from comet_cards.game.notes import Note
from comet_cards.game.text import t


def take_back(match: Match, seat: int) -> Match:
    """The match just before `seat`'s last real choice in this round, with a note of that.

    It never goes back past a change in a person's seat, or the start of practice. With no choice to take back, it
    raises IllegalMoveError.
    """
    index = len(match.rounds) - 1
    bars = (*_changes_of_people(match), *(note for note in match.notes_in(index) if note.kind == "practice"))
    earliest = max((note.move for note in bars if note.round == index), default=0)
    round_, last_choice = match.round.rewind(0), None
    for made, move in enumerate(match.round.moves):
        if made >= earliest and round_.turn == seat and _was_a_choice(round_, move):
            last_choice = made
        round_ = round_.play(move)
    if last_choice is None:
        raise IllegalMoveError(t("you have made no choice in this round yet"))
    return match.rewind(index, last_choice).noted("undo", seat)


def _changes_of_people(match: Match) -> Iterator[Note]:
    """The notes of seats that changed hands, but for one bot standing in for another."""
    owners = list(match.players)
    for note in match.notes:
        if note.player and None in (owners[note.seat].bot, note.player.bot):
            yield note
        if note.player and note.kind == "takeover":
            owners[note.seat] = note.player


def _was_a_choice(round_: Round, move: Move) -> bool:
    """Saving the Comet happens on most of its holder's turns, so undo steps over it."""
    others = [legal for legal in round_.legal_moves() if legal.card != COMET]
    return len(round_.legal_moves()) > 1 and (round_.lead_pile is not None or move.card == COMET or len(others) > 1)
