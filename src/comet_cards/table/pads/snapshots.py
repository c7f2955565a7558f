"""A score pad, and a round on its way into one, as a browser shows them."""

from collections.abc import Sequence
from dataclasses import dataclass

from comet_cards.game import Card, CometError, Rules, Suit, parse_cards
from comet_cards.game.cards import ACE, KING
from comet_cards.game.narration import arithmetic
from comet_cards.game.rulebook import house_rules
from comet_cards.records.errors import RecordError, at
from comet_cards.records.sheets.cells import hand_in, read_hand
from comet_cards.records.sheets.sheet import (
    Left,
    Sheet,
    check_hands,
    entered_twice,
    left_points,
    round_points,
    winner_of,
)
from comet_cards.table.messages import HandLeft, ResultSnapshot, SeatSnapshot
from comet_cards.table.pads.store import Pad
from comet_cards.table.snapshots import notation


@dataclass(frozen=True, slots=True)
class PadSnapshot:
    code: str
    revision: int
    mine: bool
    rules: Rules
    house_rules: tuple[str, ...]
    names: tuple[str, ...]
    seats: list[SeatSnapshot]
    dealer: int
    starter: int
    rounds: list[ResultSnapshot]
    progress: tuple[tuple[int, ...], ...]
    """The totals after each round that counts. Any further rounds lie past the end of the match."""
    totals: tuple[int, ...]
    verdict: str | None


@dataclass(frozen=True, slots=True)
class RoundSum:
    """A round that is being entered, as far as it goes."""

    result: ResultSnapshot
    barred: dict[str, str]
    """The cards that cannot be added to a hand, and why."""
    refusal: str | None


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
        rounds=[_result(winner_of(hands), hands, sheet.rules) for hands in sheet.rounds],
        progress=sheet.progress,
        totals=sheet.totals,
        verdict=sheet.verdict,
    )


def entered_hands(sheet: Sheet, winner: int, typed: Sequence[str]) -> tuple[Left, ...]:
    """The hands as they were tapped or typed. The winner's, and any that is still to come, is empty."""
    if len(typed) != sheet.rules.players:
        raise RecordError(f"{sheet.rules.players} players need {sheet.rules.players} hands, not {len(typed)}")
    sheet.rules.check_seat(winner, "winner")
    hands: list[Left] = []
    for seat, text in enumerate(typed):
        with at(f"{sheet.names[seat]}'s hand"):
            hands.append(() if seat == winner else read_hand(text))
            if seat != winner and text.strip() and not hands[-1]:
                raise RecordError(f"it counts at least 1, since only {sheet.names[winner]} went out")
    return tuple(hands)


def round_sum(sheet: Sheet, winner: int, typed: Sequence[str]) -> RoundSum:
    refusal = None
    try:
        check_hands(entered_hands(sheet, winner, typed), sheet.rules, sheet.names)
    except CometError as error:
        refusal = str(error)
    hands = [() if seat == winner else hand_in(text) or () for seat, text in enumerate(typed)]
    held = {
        str(card): entered_twice(card, name)
        for name, hand in zip(sheet.names, hands, strict=False)
        if not isinstance(hand, int)
        for card in hand
    }
    return RoundSum(_result(winner, hands, sheet.rules), _NOT_IN_THE_PACK | held, refusal)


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
            reasons[str(card)] = str(error)
    return reasons


_NOT_IN_THE_PACK = _not_in_the_pack()
