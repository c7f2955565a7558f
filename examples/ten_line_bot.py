"""Keeps the Comet for its last two cards, and leads the sequence that sheds most of its hand."""

from comet_cards import COMET, Card, Move, View


class Shedder:
    def choose(self, view: View) -> Move:
        return max(view.legal_moves, key=lambda move: self.worth(move.card, view))

    def worth(self, card: Card | None, view: View) -> int:
        if card == COMET:
            return 99 if len(view.hand) <= 2 else -99
        if card is None or card in view.gone:
            return 0
        return (card in view.hand) + self.worth(card.next, view)
