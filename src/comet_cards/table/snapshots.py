"""A round as a browser shows it, drawn from a View. With a closed stack, earlier cards are left out."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate

from comet_cards.game import COMET, PACK, Blocked, Card, Event, Passed, Played, Round, View, WentOut
from comet_cards.game.narration import SPOKEN, arithmetic, tell, tell_run, why_stopped
from comet_cards.game.outlook import run_from
from comet_cards.game.scoring import hand_points
from comet_cards.table import closed_stack
from comet_cards.table.updates import (
    HandLeft,
    HandSnapshot,
    LogEntry,
    PileSnapshot,
    ResultSnapshot,
    RoundSnapshot,
    RunSnapshot,
)

_CARDS_SHOWN_ON_A_PILE = 13
_NOTATION = {card: str(card) for card in PACK}


def round_snapshot(view: View, result: ResultSnapshot | None = None) -> RoundSnapshot:
    return round_for_all(view, result)(hand=hand_snapshot(view))


def round_for_all(view: View, result: ResultSnapshot | None) -> Callable[..., RoundSnapshot]:
    """Makes a snapshot, given its `hand`. Nothing else differs between seats."""
    return partial(
        RoundSnapshot,
        dealer=view.rules.dealer_for(view.starter),
        turn=view.turn,
        lead_pile=view.lead_pile,
        piles=[_pile(pile) for pile in closed_stack.piles(view, _CARDS_SHOWN_ON_A_PILE)],
        blocked=bool(view.history) and isinstance(view.history[-1], Blocked),
        hand_sizes=list(view.hand_sizes),
        stock=view.stock_size if view.rules.stock else None,
        gone=notation(view.gone) if view.rules.open_stack else None,
        result=result,
    )


def result_snapshot(round_: Round) -> ResultSnapshot | None:
    """The hands left, which are shown to all once the round is over."""
    if round_.winner is None:
        return None
    rules = round_.rules
    hands = [HandLeft(notation(hand), hand_points(hand, rules), arithmetic(hand, rules)) for hand in round_.hands]
    return ResultSnapshot(round_.winner, round_.points, hands)


def last_choice(rounds: Sequence[Round], seat: int) -> int:
    """The number, from 1, of the latest round in which a seat had more than one legal move. 0 if there is none."""
    for number in range(len(rounds), 0, -1):
        round_ = rounds[number - 1]
        positions = accumulate(round_.moves, Round.play, initial=round_.rewind(0))
        if any(position.turn == seat and len(position.legal_moves()) > 1 for position in positions):
            return number
    return 0


def log_entries(view: View, names: Sequence[str], start: int = 0, you: int | None = None) -> list[LogEntry]:
    """The history from event `start`, or with a closed stack, from the latest card played."""
    events = closed_stack.shown(view).history if not view.rules.open_stack else view.history[start:]
    numbered = enumerate(events, len(view.history) - len(events))
    return [_entry(number, event, view, names, you) for number, event in numbered]


def _entry(number: int, event: Event, view: View, names: Sequence[str], you: int | None) -> LogEntry:
    written = tell(event, view.rules, names, you)
    words = written, written if isinstance(event, Passed) else tell(event, view.rules, names, you, SPOKEN)
    match event:
        case Played():
            return LogEntry(number, "played", event.seat, str(event.card), event.pile, *words)
        case Passed():
            return LogEntry(number, "drew" if event.drew else "passed", event.seat, None, 0, *words)
        case Blocked():
            return LogEntry(number, "blocked", event.seat, None, 0, *words)
        case WentOut():
            return LogEntry(number, "out", event.seat, None, 0, *words)


def _pile(pile: closed_stack.Pile) -> PileSnapshot:
    return PileSnapshot(
        notation(pile.cards), pile.needed and _NOTATION[pile.needed], why_stopped(pile.stop) if pile.stop else None
    )


def hand_snapshot(view: View) -> HandSnapshot | None:
    if (seat := view.seat) is None:
        return None
    view = closed_stack.shown(view)
    leads = view.hand if view.legal_moves and view.lead_pile is not None else ()
    runs = {str(card): _run(view, card) for card in leads if card != COMET}
    return HandSnapshot(seat, notation(view.hand), [str(move) for move in view.legal_moves], runs)


def _run(view: View, lead: Card) -> RunSnapshot:
    run = run_from(view, lead)
    return RunSnapshot(notation(run.cards), notation(run.own), tell_run(run, view))


def notation(cards: Iterable[Card]) -> list[str]:
    return list(map(_NOTATION.__getitem__, cards))
