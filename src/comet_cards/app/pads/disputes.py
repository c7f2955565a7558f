"""The usual arguments at a table with real cards, settled under its house rules."""

from dataclasses import dataclass

from comet_cards.game import Rules
from comet_cards.game.text import sentences, t, tc
from comet_cards.wire import Words


@dataclass(frozen=True, slots=True)
class Dispute:
    question: Words
    answer: Words
    reason: Words


_NO = tc("answer", "No.")


def disputes(rules: Rules) -> tuple[Dispute, ...]:
    return (
        Dispute(
            t("Can I go out with the Comet as my last card?"),
            tc("answer", "Yes."),
            t(
                "The first empty hand wins at once, so the Comet needs no card after it. Caught in a hand, it counts "
                "{points}.",
                points=rules.comet_points,
            ),
        ),
        Dispute(
            t("Can I pass after playing the Comet?"),
            _NO,
            t(
                "You must lead a card on top of it, and any card will do. You may keep the Comet and pass instead, as "
                "long as it is not your lead and you do not hold the next card."
            ),
        ),
        _block(rules),
        Dispute(
            t("Can a played card be used again?"),
            _NO,
            sentences(
                t("It is gone for the round, and unblocks nothing."),
                t("Anyone may look through the played cards.")
                if rules.open_stack
                else t("Only the latest may be seen."),
            ),
        ),
        _drawing(rules),
        Dispute(
            t("Can an ace follow a king?"),
            _NO,
            sentences(
                t("Aces are low, and nothing follows a king."),
                t("That pile stops, and play goes on while the other can.")
                if rules.sequences == 2
                else t("Whoever played the king leads again, and may choose an ace like any other card."),
            ),
        ),
        Dispute(
            t("What if the match ends in a tie?"),
            t("The win is shared."),
            t("Equal highest totals after the last round win together.")
            if rules.rounds
            else t(
                "That takes a match of so many rounds. Only one player scores in a round, so only one can be first "
                "to {target}.",
                target=rules.target,
            ),
        ),
    )


def _block(rules: Rules) -> Dispute:
    return Dispute(
        t("When is play really blocked?"),
        t("When no hand holds the next card of either pile.")
        if rules.sequences == 2
        else t("When no hand holds the next card."),
        sentences(
            t("That is after a king, after the 7♦, or when the next card has been played or lies in the stock.")
            if rules.stock
            else t("That is after a king, after the 7♦, or when the next card has been played."),
            t(
                "Nobody may hold it back: on your turn you must play it, or the Comet. After a block, whoever played "
                "last leads again, and not even the Comet can come in between."
            ),
        ),
    )


def _drawing(rules: Rules) -> Dispute:
    question = t("Do I draw a card when I pass?")
    if not rules.stock:
        return Dispute(question, _NO, t("Every card is dealt. Drawing is a house rule, agreed before the deal."))
    return Dispute(
        question,
        t("Yes, one."),
        t(
            "Take the top card of the stock, unseen by the others. That ends your turn, even if you could play it. "
            "An empty stock is not refilled."
        ),
    )
