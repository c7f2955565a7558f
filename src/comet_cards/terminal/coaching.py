"""Hints and undo at the prompt. The record notes both."""

from comet_cards.coach.hints import hint
from comet_cards.coach.review_text import signed
from comet_cards.coach.undo import take_back
from comet_cards.game import IllegalMoveError
from comet_cards.game.text import t, tc
from comet_cards.table.assistance import allows_undo, with_hint_noted
from comet_cards.table.automatic import Plan
from comet_cards.terminal import display
from comet_cards.terminal.session import Session


def give_hint(session: Session) -> None:
    screen, view, match = session.screen, session.view, session.match
    if not session.allows_hints:
        raise IllegalMoveError(t("this table has not agreed to hints; to agree, start or resume with --hints"))
    if view.seat is None:
        raise IllegalMoveError(t("a hint would show cards, so ask while your hand is on the screen"))
    noted = with_hint_noted(match, view.seat)
    if not any(note.kind == "hint" for note in match.notes):
        screen.say(t("The first hint can take a while, and the record notes each one."), style="dim")
    advice = hint(view)
    if noted is not match:
        session.advance(noted)
    best = advice.moves[0].move
    order = t("Play this one: {move}", move=display.move_name(best, view.rules)) if best.card else tc("hint", "Pass")
    screen.say(order, style="bold")
    screen.say(advice.why)
    basis = t("With best play on both sides:") if advice.exact else t("Over deals that fit what you have seen:")
    screen.say(basis, style="dim")
    moves = [screen.words(display.move_name(option.move, view.rules)) for option in advice.moves]
    for move, option in zip(moves, advice.moves, strict=True):
        worth = t(
            "{chance:4.0%} to win, margin {margin}",
            chance=option.win_chance,
            margin=signed(option.margin, 0 if advice.exact else 1),
        )
        screen.say(move.ljust(max(5, *map(len, moves)) + 1) + screen.words(worth), style="dim", indent=2)


def undo(session: Session) -> None:
    if not allows_undo(len(session.people)):
        raise IllegalMoveError(t("moves can only be taken back by one person playing against bots"))
    session.advance(take_back(session.match, session.people[0]))
    session.plan = Plan()
    screen, view = session.screen, session.view
    screen.wipe_page()
    screen.say(t("Back to your last choice."), style="bold cyan")
    display.show_events(screen, display.recap(view), view.rules, session.match.names, session.you)
