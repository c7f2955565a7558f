"""The usual arguments at a table with real cards, settled under its house rules."""

from dataclasses import dataclass

from comet_cards.game import Rules
from comet_cards.table.wire import Words


@dataclass(frozen=True, slots=True)
class Dispute:
    question: Words
    answer: Words
    reason: Words


def disputes(rules: Rules) -> tuple[Dispute, ...]:
    return (
        Dispute(
            "Can I go out with the Comet as my last card?",
            "Yes.",
            "The first empty hand wins at once, so the Comet needs no card after it. Caught in a hand, it counts "
            f"{rules.comet_points}.",
        ),
        Dispute(
            "Can I pass after playing the Comet?",
            "No.",
            "You must lead a card on top of it, and any card will do. You may keep the Comet and pass instead, as "
            "long as it is not your lead and you do not hold the next card.",
        ),
        _block(rules),
        Dispute(
            "Can a played card be used again?",
            "No.",
            "It is gone for the round, and unblocks nothing. "
            + ("Anyone may look through the played cards." if rules.open_stack else "Only the latest may be seen."),
        ),
        _drawing(rules),
        Dispute(
            "Can an ace follow a king?",
            "No.",
            "Aces are low, and nothing follows a king. "
            + (
                "That pile stops, and play goes on while the other can."
                if rules.sequences == 2
                else "Whoever played the king leads again, and may choose an ace like any other card."
            ),
        ),
        Dispute(
            "What if the match ends in a tie?",
            "The win is shared.",
            "Equal highest totals after the last round win together."
            if rules.rounds
            else "That takes a match of so many rounds. Only one player scores in a round, so only one can be first "
            f"to {rules.target}.",
        ),
    )


def _block(rules: Rules) -> Dispute:
    where = "has been played or lies in the stock" if rules.stock else "has been played"
    return Dispute(
        "When is play really blocked?",
        f"When no hand holds the next card{' of either pile' if rules.sequences == 2 else ''}.",
        f"That is after a king, after the 7♦, or when the next card {where}. Nobody may hold it back: on your turn "
        "you must play it, or the Comet. After a block, whoever played last leads again, and not even the Comet "
        "can come in between.",
    )


def _drawing(rules: Rules) -> Dispute:
    question = "Do I draw a card when I pass?"
    if not rules.stock:
        return Dispute(question, "No.", "Every card is dealt. Drawing is a house rule, agreed before the deal.")
    return Dispute(
        question,
        "Yes, one.",
        "Take the top card of the stock, unseen by the others. That ends your turn, even if you could play it. "
        "An empty stock is not refilled.",
    )
