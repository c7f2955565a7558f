"""The guided round: a script, played on the referee, in which a newcomer does each thing once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from comet_cards.game import COMET, PASS, IllegalMoveError, Move, Round, Rules
from comet_cards.game.refusals import why_not

NAMES = ("You", "West", "East")
NEWCOMER = 0

_HANDS = ("2C 7D 8H 10H QS comet", "3C 5C 9H QH 4S KS", "4C 10C 6D JH KH AS")


class Step(NamedTuple):
    title: str
    text: str
    moves: str = ""
    """One move of the newcomer's, or those of the others. With none, play waits until the words have been read."""


class Moment(NamedTuple):
    round: Round
    step: Step
    wanted: Move | None = None
    """The move that is asked of the newcomer."""


_SCRIPT = (
    Step(
        "Empty your hand first",
        "That wins the round. To keep this one short, the hands are small and the other cards count as gone.",
    ),
    Step("Lead", "You start, so you lead: any card will do. Try the 8♥.", "8H"),
    Step("Up the suit", "Turns go clockwise. Only one card follows: the next one up, in the same suit.", "9H pass"),
    Step("Follow", "The 10♥ is next, and you hold it. Whoever holds the next card lays it.", "10H"),
    Step("Up the suit", "West lacks the J♥ and passes. East has it.", "pass JH"),
    Step("Pass", "The Q♥ is next, and you lack it, so pass. Keep your dark card, the Comet, for later.", "pass"),
    Step("Up the suit", "The others take the hearts to the top.", "QH KH"),
    Step(
        "Blocked",
        "Nothing follows a king. A sequence also stops when its next card is gone. "
        "Whoever laid the last card leads again.",
    ),
    Step("A new sequence", "East laid the king, so East leads.", "6D"),
    Step("Win the lead back", "The pack has no 8♦, so nothing follows the 7♦. Lay it, and the lead is yours.", "7D"),
    Step("Your lead again", "A lead is your chance to shed a card that no sequence would reach. Lead the 2♣.", "2C"),
    Step("Up the suit", "The others follow.", "3C 4C"),
    Step(
        "The Comet",
        "The 9♦ is the Comet, and wild: lay it on any turn of yours, then lead any card. Now it can take you out.",
        "comet",
    ),
    Step("Go out", "After the Comet you lead again, and you have just one card left.", "QS"),
)
_END = Step(
    "You go out",
    "The winner scores the cards left in the other hands. An ace counts 1, a jack 11, a queen 12, a king 13, "
    "and the Comet 18. The first to 200 wins the match.",
)


def continuation(played: Sequence[str]) -> list[Moment]:
    """What follows the newcomer's moves so far, up to the next one that is asked for, or to the end.

    A move off the script raises IllegalMoveError, with a reason for the newcomer.
    """
    answers, moments = [Move.parse(move) for move in played], []
    for moment in _moments():
        moments.append(moment)
        if moment.wanted:
            if not answers:
                return moments
            if (answer := answers.pop(0)) != moment.wanted:
                raise IllegalMoveError(_objection(moment.round, answer, moment.wanted))
            moments.clear()
    if answers:
        raise IllegalMoveError("the round is over")
    return moments


def instruction(round_: Round, move: Move) -> str:
    """A move as something to do: "lead the 8♥"."""
    if move.card is None:
        return "pass"
    return f"{'play' if round_.lead_pile is None else 'lead'} the {move.card.symbol}"


def _moments() -> Iterator[Moment]:
    round_ = Round.from_hands(Rules(players=len(NAMES)), _HANDS, starter=NEWCOMER)
    for step in _SCRIPT:
        if not step.moves:
            yield Moment(round_, step)
        for move in map(Move.parse, step.moves.split()):
            yield Moment(round_, step, move if round_.turn == NEWCOMER else None)
            round_ = round_.play(move)
    yield Moment(round_, _END)


def _objection(round_: Round, move: Move, wanted: Move) -> str:
    instead = instruction(round_, wanted)
    if move not in round_.legal_moves():
        return f"not quite: {why_not(round_.view(NEWCOMER), move)}"
    if move.card == COMET:
        return f"the Comet is allowed, but it is worth more at the finish. For now, {instead}"
    return f"in a real round you may {'pass here' if move == PASS else 'lead any card'}. This time, {instead}"
