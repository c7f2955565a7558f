"""A score pad, and a round on its way into one, as a browser shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from comet_cards.app.pads.pad import Pad
from comet_cards.game import Card, CometError, Rules, Suit, parse_cards
from comet_cards.game.cards import ACE, KING
from comet_cards.game.narration import arithmetic
from comet_cards.game.rulebook import house_rules
from comet_cards.game.text import message_of, t
from comet_cards.records.errors import RecordError, at
from comet_cards.records.sheets.cells import hand_in, read_hand
from comet_cards.records.sheets.sheet import (
    MAX_ROUNDS,
    Left,
    Sheet,
    check_hands,
    entered_twice,
    left_points,
    round_points,
    winner_of,
)
from comet_cards.table.snapshots import notation
from comet_cards.table.updates import HandLeft, ResultSnapshot, SeatSnapshot
from comet_cards.wire import Words


@dataclass(frozen=True, slots=True)
class PadSnapshot:
    code: str
    revision: int
    mine: bool
    rules: Rules
    house_rules: tuple[Words, ...]
    names: tuple[str, ...]
    seats: list[SeatSnapshot]
    dealer: int
    starter: int
    rounds: list[ResultSnapshot]
    progress: tuple[tuple[int, ...], ...]
    """The totals after each round that counts. Any further rounds lie past the end of the match."""
    totals: tuple[int, ...]
    verdict: Words | None
    change_id: str | None
    successor: str | None


@dataclass(frozen=True, slots=True)
class RoundSum:
    """A round that is being entered, as far as it goes."""

    result: ResultSnapshot
    barred: dict[str, Words]
    """The cards that cannot be added to a hand, and why."""
    refusal: Words | None


def pad_snapshot(pad: Pad, device: str | None) -> PadSnapshot:
    sheet = pad.sheet
    return PadSnapshot(
        code=pad.code,
        revision=pad.revision,
        mine=device == pad.keeper,
        rules=sheet.rules,
        house_rules=house_rules(sheet.rules),
        names=sheet.names,
        seats=[SeatSnapshot(name) for name in sheet.names],
        dealer=sheet.rules.dealer_for(pad.starter),
        starter=pad.starter,
        rounds=[_finished(hands, sheet.rules) for hands in sheet.rounds],
        progress=sheet.progress,
        totals=sheet.totals,
        verdict=sheet.verdict,
        change_id=pad.change_id,
        successor=pad.successor,
    )


def entered_hands(sheet: Sheet, winner: int, typed: Sequence[str]) -> tuple[Left, ...]:
    """The hands as they were tapped or typed. The winner's, and any that is still to come, is empty."""
    if len(typed) != sheet.rules.players:
        raise RecordError(f"{sheet.rules.players} players need {sheet.rules.players} hands, not {len(typed)}")
    sheet.rules.check_seat(winner, "winner")
    hands: list[Left] = []
    for seat, text in enumerate(typed):
        with at(t("{name}'s hand", name=sheet.names[seat])):
            hands.append(() if seat == winner else read_hand(text))
            if seat != winner and text.strip() and not hands[-1]:
                raise RecordError(t("it counts at least 1, since only {name} went out", name=sheet.names[winner]))
    return tuple(hands)


def round_sum(sheet: Sheet, winner: int, typed: Sequence[str]) -> RoundSum:
    refusal = None
    try:
        check_hands(entered_hands(sheet, winner, typed), sheet.rules, sheet.names)
    except CometError as error:
        refusal = message_of(error)
    hands = [() if seat == winner else hand_in(text) or () for seat, text in enumerate(typed)]
    held = {
        str(card): entered_twice(card, name)
        for name, hand in zip(sheet.names, hands, strict=False)
        if not isinstance(hand, int)
        for card in hand
    }
    return RoundSum(_result(winner, hands, sheet.rules), _NOT_IN_THE_PACK | held, refusal)


@lru_cache(maxsize=4 * MAX_ROUNDS)  # Each change is sent to every follower, with all the rounds that did not change.
def _finished(hands: tuple[Left, ...], rules: Rules) -> ResultSnapshot:
    return _result(winner_of(hands), hands, rules)


def _result(winner: int, hands: Sequence[Left], rules: Rules) -> ResultSnapshot:
    def shown(hand: Left) -> HandLeft:
        cards = () if isinstance(hand, int) else hand
        return HandLeft(notation(cards), left_points(hand, rules), arithmetic(cards, rules))

    return ResultSnapshot(winner, round_points(hands, rules), [shown(hand) for hand in hands])


def _not_in_the_pack() -> dict[str, str]:
    reasons = {}
    for card in (Card(suit, rank) for suit in Suit for rank in range(ACE, KING + 1)):
        try:
            parse_cards([card])
        except CometError as error:
            reasons[str(card)] = message_of(error)
    return reasons


_NOT_IN_THE_PACK = _not_in_the_pack()
