"""Taking moves back."""

from comet_cards.game import COMET, IllegalMoveError, Match, Move, Round
from comet_cards.game.notes import HELP


def take_back(match: Match, seat: int) -> Match:
    """The match just before `seat`'s last real choice in this round, with a note of that.

    It never goes back past a change of seats. With no choice to take back, it raises IllegalMoveError.
    """
    index = len(match.rounds) - 1
    earliest = max((note.move for note in match.notes if note.round == index and note.kind not in HELP), default=0)
    round_, last_choice = match.round.rewind(0), None
    for made, move in enumerate(match.round.moves):
        if made >= earliest and round_.turn == seat and _was_a_choice(round_, move):
            last_choice = made
        round_ = round_.play(move)
    if last_choice is None:
        raise IllegalMoveError("you have made no choice in this round yet")
    return match.rewind(index, last_choice).noted("undo", seat)


def _was_a_choice(round_: Round, move: Move) -> bool:
    """Saving the Comet happens on most of its holder's turns, so undo steps over it."""
    others = [legal for legal in round_.legal_moves() if legal.card != COMET]
    return len(round_.legal_moves()) > 1 and (round_.lead_pile is not None or move.card == COMET or len(others) > 1)
