"""Deals and moves in as few bytes as they need. docs/programmers/daily.md has the format, which may never change.

Each is a row of choices, such as "the third of five". The row is one number, with each choice as a digit in a base of
its own. So any bytes are a row of possible choices, and no link can hold an illegal move.
"""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from comet_cards.game import PACK, CometError, Deal, Move, Round, Rules, View
from comet_cards.game.text import t

T = TypeVar("T")


class LinkError(CometError):
    """A challenge link that cannot be read."""


def damaged() -> LinkError:
    return LinkError(t("that link is damaged or cut short, so ask for it again"))


class Writer:
    def __init__(self) -> None:
        self._number, self._place = 0, 1

    def put(self, choice: T, options: Sequence[T]) -> None:
        self._number += options.index(choice) * self._place
        self._place *= len(options)

    def put_deal(self, rules: Rules, deal: Deal) -> None:
        self.put(deal.starter, range(rules.players))
        pack = list(PACK)
        for card in deal.stock:
            self.put(card, pack)
            pack.remove(card)
        holders = {card: seat for seat, hand in enumerate(deal.hands) for card in hand}
        for card in pack:
            self.put(holders[card], range(rules.players))

    def put_moves(self, finished: Round, seats: Iterable[int]) -> None:
        """The moves that `seats` made."""
        round_, seats = Round.begin(finished.rules, finished.dealt), set(seats)
        for move in finished.moves:
            if round_.turn in seats:
                self.put(move, _in_order(round_.legal_moves()))
            round_ = round_.play(move)

    def packed(self) -> bytes:
        return self._number.to_bytes((self._number.bit_length() + 7) // 8, "little")


class Reader:
    def __init__(self, packed: bytes) -> None:
        self._number = int.from_bytes(packed, "little")

    def take(self, options: Sequence[T]) -> T:
        self._number, index = divmod(self._number, len(options))
        return options[index]

    def take_deal(self, rules: Rules) -> Deal:
        starter, pack = self.take(range(rules.players)), list(PACK)
        stock = tuple(pack.pop(self.take(range(len(pack)))) for _ in range(rules.stock))
        holders = {card: self.take(range(rules.players)) for card in pack}
        hands = tuple(tuple(card for card in pack if holders[card] == seat) for seat in range(rules.players))
        return Deal(starter, hands, stock)

    def take_move(self, view: View) -> Move:
        return self.take(_in_order(view.legal_moves))

    def check_finished(self) -> None:
        if self._number:
            raise damaged()


def _in_order(moves: tuple[Move, ...]) -> list[Move]:
    return sorted(moves, key=lambda move: (move.card or (), move.pile))
