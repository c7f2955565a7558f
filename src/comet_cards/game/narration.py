"""Events and scores in words, so that every interface tells the same story."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from comet_cards.game.cards import COMET, Card
from comet_cards.game.events import Blocked, BlockReason, Event, Passed, Played, Stop, WentOut
from comet_cards.game.rules import Rules
from comet_cards.game.scoring import card_points, hand_points

CardWriter = Callable[[Card], str]

_symbol: CardWriter = attrgetter("symbol")


def tell(event: Event, rules: Rules, names: Sequence[str], you: int | None = None, write: CardWriter = _symbol) -> str:
    """One event as a sentence, with the seat `you` addressed as "You" and cards written by `write`."""

    def does(verb: str) -> str:
        return verb if event.seat == you else verb + ("es" if verb.endswith(("s", "o")) else "s")

    who = "You" if event.seat == you else names[event.seat]
    match event:
        case Played(card=card, pile=pile, lead=lead):
            verb = "lead" if lead and card != COMET else "play"
            where = f" on pile {pile + 1}" if rules.sequences > 1 else ""
            return f"{who} {does(verb)} the {write(card)}{where}."
        case Passed(drew=drew):
            return f"{who} {does('pass')}{' and ' + does('draw') + ' a card' if drew else ''}."
        case Blocked(stops=stops):
            why = ", and ".join(dict.fromkeys(why_stopped(stop, write) for stop in stops))
            return f"Blocked: {why}. {who} {does('lead')} again."
        case WentOut(points=points):
            return f"{who} {does('go')} out and {does('score')} {counted(points, 'point')}."


def why_stopped(stop: Stop, write: CardWriter = _symbol) -> str:
    """Why a pile stopped, as a clause: "the 8♥ is gone"."""
    following = stop.top.next
    if following is None:
        return "nothing follows a king" if stop.reason is BlockReason.KING else f"nothing follows the {write(stop.top)}"
    return f"the {write(following)} is {'gone' if stop.reason is BlockReason.GONE else 'in no hand'}"


def arithmetic(hand: Sequence[Card], rules: Rules) -> str:
    """How a hand adds up: "13 + 18 = 31"."""
    total = hand_points(hand, rules)
    if len(hand) < 2:
        return str(total)
    return f"{' + '.join(str(card_points(card, rules)) for card in hand)} = {total}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Iterable[str]) -> str:
    """Words as a list in a sentence: "North, East and South"."""
    *rest, last = words
    return f"{', '.join(rest)} and {last}" if rest else last
