"""Hints and undo at the prompt. The record notes both."""

from comet_cards.coach.hints import hint
from comet_cards.coach.review_text import signed
from comet_cards.coach.undo import take_back
from comet_cards.game import IllegalMoveError
from comet_cards.terminal import display
from comet_cards.terminal.sitting import Sitting


def give_hint(sitting: Sitting) -> None:
    screen, view = sitting.screen, sitting.view
    if sitting.shared and not sitting.hints:
        raise IllegalMoveError("this table has not agreed to hints; to agree, start or resume with --hints")
    if view.seat is None:
        raise IllegalMoveError("a hint would show cards, so ask while your hand is on the screen")
    if not view.legal_moves:
        raise IllegalMoveError("a hint is for your own turn")
    if not any(note.kind == "hint" for note in sitting.match.notes):
        screen.say("The first hint can take a while, and the record notes each one.", style="dim")
    advice, noted = hint(view), sitting.match.noted("hint", view.seat)
    if noted.notes[-1] not in sitting.match.notes:
        sitting.advance(noted)
    screen.say("With best play on both sides:" if advice.exact else "Over deals that fit what you have seen:")
    for option in advice.moves:
        pile = f" on pile {option.move.pile + 1}" if option.move.card and view.rules.sequences > 1 else ""
        move = option.move.card.symbol + pile if option.move.card else "pass"
        margin = signed(option.margin, 0 if advice.exact else 1)
        screen.say(
            f"{move:{16 if view.rules.sequences > 1 else 6}}{option.win_chance:4.0%} to win, margin {margin}", indent=2
        )
    screen.say(advice.why)


def undo(sitting: Sitting) -> None:
    if sitting.you is None:
        raise IllegalMoveError("moves can only be taken back by one person playing against bots")
    sitting.advance(take_back(sitting.match, sitting.you))
    sitting.keeping = False
    screen, view = sitting.screen, sitting.view
    screen.wipe_page()
    screen.say("Back to your last choice.", style="bold cyan")
    display.show_events(screen, display.recap(view), view.rules, sitting.match.names, sitting.you)
