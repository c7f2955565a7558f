"""People's turns. Among several people, who is asked and in what words depends on public knowledge alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from comet_cards.game import COMET, IllegalMoveError, Move, View
from comet_cards.terminal import display, keyboard
from comet_cards.terminal.prompt import ask, explain_keeping, wait
from comet_cards.terminal.sitting import Sitting
from comet_cards.terminal.typed import moves_meant


def could_choose(view: View, *, keeping: bool = False) -> bool:
    """Whether the seat to move may have a choice, for all that a spectator knows."""
    cards = view.hand_sizes[view.turn]
    if view.lead_pile is not None:
        return cards > 1
    both_piles = cards > 1 and sum(card is not None for card in view.needed) > 1
    return both_piles or not (keeping or COMET in view.gone)


def routine_move(view: View) -> Move:
    """The Comet if it takes the hand out, or else the first next card, or else a pass."""
    comets = [move for move in view.legal_moves if move.card == COMET]
    others = [move for move in view.legal_moves if move.card != COMET]
    return comets[0] if comets and len(view.hand) <= 2 else others[0]


def is_asked(sitting: Sitting) -> bool:
    """Whether the person to move is asked, or has their turn played for them."""
    view = sitting.view
    if sitting.keeping and view.lead_pile is None and keyboard.drop_typed_ahead():
        sitting.keeping = False
    if sitting.shared:
        return could_choose(view, keeping=sitting.keeping)
    if sitting.keeping and view.lead_pile is None and len(view.hand) > 2:
        return sum(move.card != COMET for move in view.legal_moves) > 1
    return len(view.legal_moves) > 1


def ask_move(sitting: Sitting) -> Move | None:
    """The move of the person whose turn it is, or None if a command has overtaken the question."""
    seat = sitting.match.round.turn
    if not sitting.shared:
        return _ask_with_hand(sitting)
    if sitting.view.lead_pile is None and sitting.handed_to != seat:
        return _ask_in_the_open(sitting)
    with _in_private(sitting, seat):
        move = _ask_with_hand(sitting)
    if move and (after := sitting.match.play(move)).round.turn == seat and after.round.lead_pile is not None:
        sitting.still_private = after
    return move


def show_hands(sitting: Sitting) -> None:
    """Let each person see their cards, unless they are about to be shown them anyway."""
    view = sitting.view
    for step in range(view.rules.players):
        seat = (view.turn + step) % view.rules.players
        if seat not in sitting.people or (step == 0 and view.lead_pile is not None and could_choose(view)):
            continue
        if sitting.shared:
            with _in_private(sitting, seat):
                display.show_hand(sitting.screen, sitting.view, sitting.match.names)
                wait(sitting, "Enter hides your cards")
        else:
            display.show_hand(sitting.screen, view, sitting.match.names)
            if sitting.screen.is_live:
                wait(sitting, "Enter starts play")
            sitting.screen.say()


@contextmanager
def _in_private(sitting: Sitting, seat: int) -> Iterator[None]:
    screen, name = sitting.screen, sitting.match.names[seat]
    if sitting.still_private != sitting.match:
        if sitting.view.history:
            screen.say(display.counts(sitting.view, sitting.match.names))
        screen.say(f"Pass the keyboard to {name}. Everyone else, look away.", style="bold cyan")
        keyboard.drop_typed_ahead()
        wait(sitting, "Enter shows your cards")
    sitting.still_private, was_keeping = None, sitting.keeping
    with screen.page():
        sitting.looking = seat
        try:
            view = sitting.view
            screen.say(f"For {name}'s eyes only", style="bold cyan")
            display.show_events(screen, display.recap(view), view.rules, sitting.match.names, seat)
            yield
        finally:
            sitting.looking = sitting.handed_to = None
    if sitting.keeping and not was_keeping:
        explain_keeping(sitting)


def _ask_with_hand(sitting: Sitting) -> Move | None:
    view = sitting.view
    display.show_hand(sitting.screen, view, sitting.match.names)
    sitting.screen.say(display.choices(view))
    usual = None
    if view.lead_pile is None:
        routine = routine_move(view)
        if routine.card == COMET:
            sitting.screen.say("The Comet takes you out.")
        elif COMET in view.hand and not (sitting.shared or sitting.keeping):
            sitting.screen.say("Type keep to keep saving the Comet without being asked.", style="dim")
        if routine.card == COMET or sum(move.card != COMET for move in view.legal_moves) == 1:
            usual = routine

    def understand(text: str) -> list[Move] | None:
        return moves_meant(text, view) if text else [usual] if usual else None

    question = "Your lead" if view.lead_pile is not None else "Your move"
    meant = ask(sitting, f"{question} (Enter: {display.action(usual)})" if usual else question, understand)
    return _one_of(sitting, meant, understand)


def _ask_in_the_open(sitting: Sitting) -> Move | None:
    public, seat = sitting.view, sitting.match.round.turn
    own = sitting.match.view(seat)

    def understand(text: str) -> list[Move]:
        try:
            return moves_meant(text, own) if text else [routine_move(own)]
        except IllegalMoveError:
            raise IllegalMoveError("not now: Enter plays your turn, and hand shows your cards in private") from None

    needed = " or ".join(card.symbol for card in public.needed if card)
    question = f"{sitting.match.names[seat]} ({public.hand_sizes[seat]} left): {needed}?"
    offers = "Enter, hand" if COMET in public.gone else "Enter, comet, hand" + ("" if sitting.keeping else ", keep")
    keyboard.drop_typed_ahead()
    sitting.open_turn = seat
    meant = ask(sitting, f"{question} [{offers}]", understand)
    sitting.open_turn = None
    return _one_of(sitting, meant, understand)


def _one_of(sitting: Sitting, meant: list[Move] | None, understand: Callable[[str], list[Move] | None]) -> Move | None:
    """The move that was meant, once the Comet has been given a pile or its holder has thought better of it."""

    def with_pile(text: str) -> Move | None:
        pile = text.removeprefix("pile").strip("@ ")
        moves = understand(f"comet@{pile}" if pile.isdigit() else text) if text else None
        return moves[0] if moves and len(moves) == 1 else None

    if meant is None or len(meant) == 1:
        return meant[0] if meant else None
    if sitting.view.seat is None:
        sitting.screen.say(*display.piles(sitting.view))
    return ask(sitting, "The Comet on which pile, 1 or 2?", with_pile)
