"""Events and scores in words, so that every front end tells them alike."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import attrgetter

from comet_cards.game.cards import COMET, Card
from comet_cards.game.events import Blocked, BlockReason, Event, Passed, Played, Stop, WentOut
from comet_cards.game.outlook import Run
from comet_cards.game.rules import Rules
from comet_cards.game.scoring import card_points, hand_points
from comet_cards.game.text import Text, listed, sentences, t, tn
from comet_cards.game.view import View

CardWriter = Callable[[Card], str]

WRITTEN: CardWriter = attrgetter("symbol")
SPOKEN: CardWriter = attrgetter("name")


def tell(event: Event, rules: Rules, names: Sequence[str], you: int | None = None, write: CardWriter = WRITTEN) -> Text:
    """One event as a sentence, with the seat `you` addressed as "You" and cards written by `write`."""
    name = None if event.seat == you else names[event.seat]
    match event:
        case Played():
            pile = event.pile + 1 if rules.sequences > 1 else None
            if event.card == COMET:
                return _comet_played(name, pile)
            return (_led if event.lead else _followed)(name, write(event.card), pile)
        case Passed(drew=True):
            return t("{name} passes and draws a card.", name=name) if name else t("You pass and draw a card.")
        case Passed():
            return t("{name} passes.", name=name) if name else t("You pass.")
        case Blocked(stops=stops):
            first, *second = dict.fromkeys(why_stopped(stop, write) for stop in stops)
            why = t("{reason}, and {other_reason}", reason=first, other_reason=second[0]) if second else first
            if name:
                return t("Blocked: {reason}. {name} leads again.", reason=why, name=name)
            return t("Blocked: {reason}. You lead again.", reason=why)
        case WentOut(points=points):
            if name:
                return tn(
                    "{name} goes out and scores {count} point.",
                    "{name} goes out and scores {count} points.",
                    points,
                    name=name,
                )
            return tn("You go out and score {count} point.", "You go out and score {count} points.", points)


def why_stopped(stop: Stop, write: CardWriter = WRITTEN) -> Text:
    """Why a pile stopped, as a clause: "the 8♥ is gone"."""
    if stop.reason is BlockReason.KING:
        return t("nothing follows a king")
    if stop.top.next is None:
        return t("nothing follows the {card}", card=write(stop.top))
    if stop.reason is BlockReason.GONE:
        return t("the {card} is gone", card=write(stop.top.next))
    return t("the {card} is in no hand", card=write(stop.top.next))


def tell_run(run: Run, view: View) -> Text:
    """How far a lead can run, and how much of the run is in the player's hand."""
    certain = view.rules.open_stack and not view.stock_size
    stop = Stop(0, run.cards[-1], run.reason)
    return _run_told(stop, len(run.cards), len(run.own), run.regains_lead, certain, view.rules.sequences)


@lru_cache(maxsize=4096)  # A lead tells of a run for every card in the hand.
def _run_told(stop: Stop, length: int, held: int, regains_lead: bool, certain: bool, piles: int) -> Text:
    last = stop.top.symbol
    if length == 1:
        return t("The {card} stops at once: {reason}.", card=last, reason=why_stopped(stop))
    reach = t("Runs to the {card}.", card=last) if certain else t("May run to the {card}.", card=last)
    if not regains_lead:
        share = t("You hold {held} of the {length}.", held=held, length=length)
    elif piles == 1:
        share = t("You hold {held} of the {length}, and would lead again.", held=held, length=length)
    else:
        share = t("You hold {held} of the {length}, the last too.", held=held, length=length)
    return sentences(reach, share)


def verdict(names: Sequence[str], totals: Sequence[int], winners: Sequence[int], you: int | None = None) -> Text:
    """Who won a finished match, and with how many points."""
    points = max(totals)
    if len(winners) > 1:
        return tn(
            "{names} share the win with {count:,} point.",
            "{names} share the win with {count:,} points.",
            points,
            names=listed(t("You") if seat == you else names[seat] for seat in winners),
        )
    if winners[0] == you:
        return tn("You win the match with {count:,} point.", "You win the match with {count:,} points.", points)
    return tn(
        "{name} wins the match with {count:,} point.",
        "{name} wins the match with {count:,} points.",
        points,
        name=names[winners[0]],
    )


def arithmetic(hand: Sequence[Card], rules: Rules) -> str:
    """How a hand adds up: "13 + 18 = 31"."""
    total = hand_points(hand, rules)
    if len(hand) < 2:
        return str(total)
    return f"{' + '.join(str(card_points(card, rules)) for card in hand)} = {total}"


def counted(number: int, noun: str) -> str:
    """An English count, for the commands that are not translated. A player's sentence uses `tn`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _led(name: str | None, card: str, pile: int | None) -> Text:
    if name and pile:
        return t("{name} leads the {card} on pile {pile}.", name=name, card=card, pile=pile)
    if pile:
        return t("You lead the {card} on pile {pile}.", card=card, pile=pile)
    return t("{name} leads the {card}.", name=name, card=card) if name else t("You lead the {card}.", card=card)


def _followed(name: str | None, card: str, pile: int | None) -> Text:
    if name and pile:
        return t("{name} plays the {card} on pile {pile}.", name=name, card=card, pile=pile)
    if pile:
        return t("You play the {card} on pile {pile}.", card=card, pile=pile)
    return t("{name} plays the {card}.", name=name, card=card) if name else t("You play the {card}.", card=card)


def _comet_played(name: str | None, pile: int | None) -> Text:
    if name and pile:
        return t("{name} plays the Comet on pile {pile}.", name=name, pile=pile)
    if pile:
        return t("You play the Comet on pile {pile}.", pile=pile)
    return t("{name} plays the Comet.", name=name) if name else t("You play the Comet.")
