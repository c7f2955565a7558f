"""People's turns. Among several people, who is asked and in what words depends on public knowledge alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from comet_cards.game import COMET, IllegalMoveError, Move
from comet_cards.game.text import t
from comet_cards.table import closed_stack
from comet_cards.table.automatic import Plan, automatic_move, comet_goes_out, could_choose, planned_moves
from comet_cards.terminal import display, keyboard
from comet_cards.terminal.prompt import ask, explain_keeping, wait
from comet_cards.terminal.session import Session
from comet_cards.terminal.typed import moves_meant, pile_meant


def unasked_move(session: Session) -> Move | None:
    """The move that is played for the person on turn, or None if they are asked."""
    view = session.match.view(session.match.round.turn)
    if session.keeping and view.lead_pile is None and keyboard.drop_typed_ahead():
        session.plan = Plan(comet="ask")
    if session.shared and could_choose(closed_stack.shown(session.view), comet_saved=session.keeping):
        return None
    return automatic_move(view, session.plan, private=not session.shared)


def ask_move(session: Session) -> Move | None:
    """The move of the person whose turn it is, or None if a command has overtaken the question."""
    seat = session.match.round.turn
    if not session.shared:
        return _ask_with_hand(session)
    if session.view.lead_pile is None and session.handed_to != seat:
        return _ask_in_the_open(session)
    with _in_private(session, seat):
        move = _ask_with_hand(session)
    if move and (after := session.match.play(move)).round.turn == seat and after.round.lead_pile is not None:
        session.still_private = after
    return move


def show_hands(session: Session) -> None:
    """Let each person see their cards, unless they are about to be shown them anyway."""
    view = session.view
    for step in range(view.rules.players):
        seat = (view.turn + step) % view.rules.players
        if seat not in session.people or (step == 0 and view.lead_pile is not None and could_choose(view)):
            continue
        if session.shared:
            with _in_private(session, seat):
                display.show_hand(session.screen, session.view, session.match.names)
                wait(session, t("Enter hides your cards"))
        else:
            display.show_hand(session.screen, view, session.match.names)
            if session.screen.is_live:
                wait(session, t("Enter starts play"))
            session.screen.say()


@contextmanager
def _in_private(session: Session, seat: int) -> Iterator[None]:
    screen, name = session.screen, session.match.names[seat]
    if session.still_private != session.match:
        if session.view.history:
            screen.say(display.counts(session.view, session.match.names))
        screen.say(t("Pass the keyboard to {name}. Everyone else, look away.", name=name), style="bold cyan")
        keyboard.drop_typed_ahead()
        wait(session, t("Enter shows your cards"))
    session.still_private, was_keeping = None, session.keeping
    with screen.page():
        session.looking = seat
        try:
            view = session.view
            screen.say(t("For {name}'s eyes only", name=name), style="bold cyan")
            display.show_events(screen, display.recap(view), view.rules, session.match.names, seat)
            yield
        finally:
            session.looking = session.handed_to = None
    if session.keeping and not was_keeping:
        explain_keeping(session)


def _ask_with_hand(session: Session) -> Move | None:
    view = session.view
    display.show_hand(session.screen, view, session.match.names)
    session.screen.say(display.choices(view))
    usual, question = None, t("Your lead")
    if view.lead_pile is None:
        if comet_goes_out(view.hand):
            session.screen.say(t("The Comet takes you out."))
        elif COMET in view.hand and not (session.shared or session.keeping):
            session.screen.say(t("Type keep to keep saving the Comet without being asked."), style="dim")
        moves = planned_moves(view, "save")
        usual = moves[0] if len(moves) == 1 else None
        question = t("Your move (Enter: {action})", action=display.action(usual)) if usual else t("Your move")

    def understand(text: str) -> list[Move] | None:
        return moves_meant(text, view, session.screen.catalogue) if text else [usual] if usual else None

    return _one_of(session, ask(session, question, understand), understand)


def _ask_in_the_open(session: Session) -> Move | None:
    seat = session.match.round.turn
    own = session.match.view(seat)

    def understand(text: str) -> list[Move]:
        try:
            return moves_meant(text, own, session.screen.catalogue) if text else [planned_moves(own, "save")[0]]
        except IllegalMoveError:
            raise IllegalMoveError(t("not now: Enter plays your turn, and hand shows your cards in private")) from None

    keyboard.drop_typed_ahead()
    session.open_turn = seat
    meant = ask(session, _open_question(session), understand)
    session.open_turn = None
    return _one_of(session, meant, understand)


def _open_question(session: Session) -> str:
    public = closed_stack.shown(session.view)
    card, *others = (needed.symbol for needed in public.needed if needed)
    if COMET in public.gone:
        offers = t("Enter, hand")
    else:
        offers = t("Enter, comet, hand") if session.keeping else t("Enter, comet, hand, keep")
    return t(
        "{name} ({cards} left): {needed}? [{offers}]",
        name=session.match.names[public.turn],
        cards=public.hand_sizes[public.turn],
        needed=t("{card} or {other}", card=card, other=others[0]) if others else card,
        offers=offers,
    )


def _one_of(session: Session, meant: list[Move] | None, understand: Callable[[str], list[Move] | None]) -> Move | None:
    """The move that was meant, once the Comet has been given a pile or its holder has thought better of it."""

    def with_pile(text: str) -> Move | None:
        pile = pile_meant(text, session.screen.catalogue)
        moves = understand(f"comet@{pile}" if pile else text) if text else None
        return moves[0] if moves and len(moves) == 1 else None

    if meant is None or len(meant) == 1:
        return meant[0] if meant else None
    if session.view.seat is None:
        session.screen.say(*display.piles(session.view))
    return ask(session, t("The Comet on which pile, 1 or 2?"), with_pile)
