"""A round as a browser shows it, drawn from a View. With a closed stack, earlier cards are left out."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from comet_cards.coach.hints import Hint
from comet_cards.game import COMET, PACK, Blocked, Card, Event, Passed, Played, Round, Stop, View, WentOut
from comet_cards.game.events import stop_reason
from comet_cards.game.narration import arithmetic, tell, why_stopped
from comet_cards.game.outlook import run_from
from comet_cards.game.scoring import hand_points
from comet_cards.table.messages import (
    Advice,
    AdvisedMove,
    HandLeft,
    HandSnapshot,
    LogEntry,
    PileSnapshot,
    ResultSnapshot,
    RoundSnapshot,
    RunSnapshot,
)

_CARDS_SHOWN_ON_A_PILE = 4
_NOTATION = {card: str(card) for card in PACK}


def round_snapshot(view: View, result: ResultSnapshot | None = None) -> RoundSnapshot:
    block = view.history[-1] if view.history and isinstance(view.history[-1], Blocked) else None
    return RoundSnapshot(
        dealer=view.rules.dealer_for(view.starter),
        turn=view.turn,
        lead_pile=view.lead_pile,
        piles=[_pile(view, pile, block) for pile in range(view.rules.sequences)],
        blocked=block is not None,
        hand_sizes=list(view.hand_sizes),
        stock=view.stock_size if view.rules.stock else None,
        gone=notation(view.gone) if view.rules.open_stack else None,
        hand=None if view.seat is None else _hand(view, view.seat),
        result=result,
    )


def result_snapshot(round_: Round) -> ResultSnapshot | None:
    """The hands left, which are shown to all once the round is over."""
    if round_.winner is None:
        return None
    rules = round_.rules
    hands = [HandLeft(notation(hand), hand_points(hand, rules), arithmetic(hand, rules)) for hand in round_.hands]
    return ResultSnapshot(round_.winner, round_.points, hands)


def log_entries(view: View, names: Sequence[str], start: int = 0, you: int | None = None) -> list[LogEntry]:
    """The history from event `start`, or with a closed stack, from the latest card played."""
    if not view.rules.open_stack:
        start = max((number for number, event in enumerate(view.history) if isinstance(event, Played)), default=0)
    return [_entry(number, event, view, names, you) for number, event in enumerate(view.history[start:], start)]


def advice(hint: Hint, step: str) -> Advice:
    moves = [AdvisedMove(str(rated.move), rated.win_chance, rated.margin) for rated in hint.moves]
    return Advice(step, moves, hint.why, hint.exact)


def _entry(number: int, event: Event, view: View, names: Sequence[str], you: int | None) -> LogEntry:
    words = tell(event, view.rules, names, you), tell(event, view.rules, names, you, attrgetter("name"))
    match event:
        case Played():
            return LogEntry(number, "played", event.seat, str(event.card), event.pile, *words)
        case Passed():
            return LogEntry(number, "drew" if event.drew else "passed", event.seat, None, 0, *words)
        case Blocked():
            return LogEntry(number, "blocked", event.seat, None, 0, *words)
        case WentOut():
            return LogEntry(number, "out", event.seat, None, 0, *words)


def _pile(view: View, pile: int, block: Blocked | None) -> PileSnapshot:
    shown = _CARDS_SHOWN_ON_A_PILE if view.rules.open_stack else 1
    cards: list[Card] = []
    for event in reversed(view.history[:-1] if block else view.history):
        if isinstance(event, Blocked) or len(cards) == shown:
            break
        if isinstance(event, Played) and event.pile == pile:
            cards.insert(0, event.card)
    top, needed = view.tops[pile], view.needed[pile]
    stop = next((stop for stop in block.stops if stop.pile == pile), None) if block else None
    if top and not view.rules.open_stack:
        needed = top.next  # That it is gone is for the players to remember.
    if top and top != COMET and needed is None and view.winner is None:
        stop = Stop(pile, top, stop_reason(top, next_is_gone=True))
    wanted = str(needed) if needed and view.winner is None else None
    return PileSnapshot(notation(cards), wanted, why_stopped(stop) if stop else None)


def _hand(view: View, seat: int) -> HandSnapshot:
    leads = view.hand if view.legal_moves and view.lead_pile is not None else ()
    runs = {str(card): _run(view, card) for card in leads if card != COMET}
    return HandSnapshot(seat, notation(view.hand), [str(move) for move in view.legal_moves], runs)


def _run(view: View, lead: Card) -> RunSnapshot:
    remember = view.rules.open_stack
    run = run_from(view, lead, remember=remember)
    last = run.cards[-1]
    if last == lead:
        text = f"The {lead.symbol} stops at once: {why_stopped(Stop(0, lead, run.reason))}."
    else:
        certain = remember and not view.stock_size
        text = (
            f"{'Runs' if certain else 'May run'} to the {last.symbol}. You hold {len(run.own)} of the {len(run.cards)}"
        )
        text += (
            (", and would lead again." if view.rules.sequences == 1 else ", the last too.") if run.regains_lead else "."
        )
    return RunSnapshot(notation(run.cards), notation(run.own), text)


def notation(cards: Iterable[Card]) -> list[str]:
    return [_NOTATION[card] for card in cards]
