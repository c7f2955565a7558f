"""The guided round: a script, played on the referee, in which a newcomer does each thing once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from comet_cards.coach.slides import Slide, asking_for, whose_turn
from comet_cards.game import COMET, PASS, IllegalMoveError, Move, Round, Rules
from comet_cards.game.refusals import why_not
from comet_cards.game.text import t, tc, tn

NAMES = (t("You"), t("West"), t("East"))
NEWCOMER = 0

_HANDS = ("2C 7D 8H 10H QS comet", "3C 5C 9H QH 4S KS", "4C 10C 6D JH KH AS")


class Step(NamedTuple):
    title: str
    text: str
    moves: str = ""
    """One move of the newcomer's, or those of the others. With none, play waits until the words have been read."""


_FOLLOWING = t("Up the suit")
_SCRIPT = (
    Step(
        t("Empty your hand first"),
        t("That wins the round. To keep this one short, the hands are small and the other cards count as gone."),
    ),
    Step(tc("lesson", "Lead"), t("You start, so you lead: any card will do. Try the 8♥."), "8H"),
    Step(_FOLLOWING, t("Turns go clockwise. Only one card follows: the next one up, in the same suit."), "9H pass"),
    Step(tc("lesson", "Follow"), t("The 10♥ is next, and you hold it. Whoever holds the next card lays it."), "10H"),
    Step(_FOLLOWING, t("West lacks the J♥ and passes. East has it."), "pass JH"),
    Step(t("Pass"), t("The Q♥ is next, and you lack it, so pass. Keep your dark card, the Comet, for later."), "pass"),
    Step(_FOLLOWING, t("The others take the hearts to the top."), "QH KH"),
    Step(
        t("Blocked"),
        t(
            "Nothing follows a king. A sequence also stops when its next card is gone. "
            "Whoever laid the last card leads again."
        ),
    ),
    Step(t("A new sequence"), t("East laid the king, so East leads."), "6D"),
    Step(
        t("Win the lead back"),
        t("The pack has no 8♦, so nothing follows the 7♦. Lay it, and the lead is yours."),
        "7D",
    ),
    Step(
        t("Your lead again"), t("A lead is your chance to shed a card that no sequence would reach. Lead the 2♣."), "2C"
    ),
    Step(_FOLLOWING, t("The others follow."), "3C 4C"),
    Step(
        t("The Comet"),
        t("The 9♦ is the Comet, and wild: lay it on any turn of yours, then lead any card. Now it can take you out."),
        "comet",
    ),
    Step(t("Go out"), t("After the Comet you lead again, and you have just one card left."), "QS"),
)
_SCORING = t(
    "The winner scores the cards left in the other hands. An ace counts 1, a jack 11, a queen 12, a king 13, "
    "and the Comet 18. The first to 200 wins the match."
)


def slides(played: Sequence[str]) -> list[Slide]:
    """What follows the newcomer's moves so far, up to the next one that is asked for, or to the end.

    A move off the script raises IllegalMoveError, with a reason for the newcomer.
    """
    answers, shown = [Move.parse(move) for move in played], []
    for slide in _whole_round():
        shown.append(slide)
        if slide.offered:
            if not answers:
                return shown
            if (answer := answers.pop(0)) not in slide.offered:
                raise IllegalMoveError(_objection(slide.round, answer, slide.offered[0]))
            shown.clear()
    if answers:
        raise IllegalMoveError(t("the round is over"))
    return shown


def _whole_round() -> Iterator[Slide]:
    round_ = Round.from_hands(Rules(players=len(NAMES)), _HANDS, starter=NEWCOMER)
    for title, text, moves in _SCRIPT:
        if not moves:
            yield Slide(round_, title, text, "", waits=True)
        for move in map(Move.parse, moves.split()):
            if round_.turn == NEWCOMER:
                yield Slide(round_, title, text, asking_for(round_, [move]), (move,))
            else:
                yield Slide(round_, title, text, whose_turn(round_, NAMES, NEWCOMER))
            round_ = round_.play(move)
    title = tn("You go out: {count} point", "You go out: {count} points", round_.points)
    yield Slide(round_, title, _SCORING, whose_turn(round_, NAMES, NEWCOMER))


def _objection(round_: Round, move: Move, wanted: Move) -> str:
    if move not in round_.legal_moves():
        return t("not quite: {reason}", reason=why_not(round_.view(NEWCOMER), move))
    if wanted.card is None:
        return t("the Comet is allowed, but it is worth more at the finish. For now, pass")
    card = wanted.card.symbol
    if move == PASS:
        return t("in a real round you may pass here. This time, play the Comet")
    if move.card != COMET:
        return t("in a real round you may lead any card. This time, lead the {card}", card=card)
    if round_.lead_pile is None:
        return t("the Comet is allowed, but it is worth more at the finish. For now, play the {card}", card=card)
    return t("the Comet is allowed, but it is worth more at the finish. For now, lead the {card}", card=card)
