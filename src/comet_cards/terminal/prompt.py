"""Asking a question, and the commands that may be typed in place of an answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from comet_cards.game import COMET, IllegalMoveError, NotationError
from comet_cards.game.text import message_of, t, tc
from comet_cards.table import closed_stack
from comet_cards.table.automatic import Plan
from comet_cards.terminal import coaching, display
from comet_cards.terminal.session import Session
from comet_cards.terminal.typed import first_spelling, says, spelling, tidy

T = TypeVar("T")


class Quit(Exception):  # noqa: N818 - a request, not an error
    """The players want to stop."""


@dataclass(frozen=True)
class Command:
    """`run` returns True if it has changed things so that the question may no longer stand."""

    words: str
    """Its spellings, with / between them. The first is the one that is shown."""
    summary: str
    run: Callable[[Session], bool | None]


def ask(session: Session, question: str, understand: Callable[[str], T | None]) -> T | None:
    """Ask until `understand` makes an answer of a line. None if a command has overtaken the question.

    No line is remembered where Up would show one player what another typed, or the cards of a closed stack.
    """
    screen, position = session.screen, session.match.round
    while True:
        line = screen.read(question, completions(session), remember=position.rules.open_stack and not session.shared)
        try:
            text = tidy(line)
            if command := next((command for command in COMMANDS if says(text, command.words, screen.catalogue)), None):
                if command.run(session) or session.match.round is not position:
                    return None
            elif (answer := understand(text)) is not None:
                return answer
        except (NotationError, IllegalMoveError) as error:
            screen.say(screen.capitalised(message_of(error)) + ".", style="yellow")


def wait(session: Session, question: str) -> None:
    """Ask for Enter, unless a move is taken back."""
    position = session.match.round
    while not ask(session, question, lambda _: True) and session.match.round is position:
        pass


def completions(session: Session) -> list[str]:
    """What Tab offers: the commands, and the legal moves of a hand that the screen may show."""
    catalogue = session.screen.catalogue
    moves = (spelling(move, catalogue) for move in session.view.legal_moves)
    return [*moves, *(first_spelling(command.words, catalogue) for command in COMMANDS)]


def _help(session: Session) -> None:
    screen, rules = session.screen, session.match.rules
    screen.say(t("Type a card as you like: 10h, TH, h10, ten of hearts, comet. Or: pass."))
    if rules.sequences > 1:
        screen.say(t("A card finds its own pile. For the Comet, name one: comet 2."))
    screen.say(
        t("In your hand, a dot is a card that you lack, and a gap is one that is gone.")
        if rules.open_stack
        else t("In your hand, a dot is a card that you lack.")
    )
    names = [first_spelling(command.words, screen.catalogue) for command in COMMANDS]
    for name, command in zip(names, COMMANDS, strict=True):
        screen.say(name.ljust(max(map(len, names)) + 2) + screen.words(command.summary), indent=2)


def _rules(session: Session) -> None:
    if not session.screen.on_page:
        display.show_rules(session.screen, session.match.rules)
        session.screen.say()
        return
    with session.screen.off_page():
        looking, asked, session.looking, session.open_turn = session.looking, session.open_turn, None, None
        _rules(session)
        wait(session, t("Enter goes back to the table") if looking is None else t("Enter goes back to your hand"))
        session.looking, session.open_turn = looking, asked


def _hand(session: Session) -> bool:
    view = session.view
    if view.seat is not None:
        display.show_hand(session.screen, view, session.match.names)
    elif session.open_turn is None:
        session.screen.say(t("A hand is shown only to its owner, on their turn."))
    else:
        session.handed_to = session.open_turn
        return True
    return False


def _leads(session: Session) -> None:
    view = session.view
    if view.seat is None:
        session.screen.say(t("That would show cards, so ask while your hand is on the screen."))
    elif lines := display.leads(view):
        session.screen.say(t("Your cards in each run, and how far it can go at most:"))
        session.screen.say(*lines, indent=2)
    else:
        session.screen.say(t("You hold no card that starts a run."))


def _stack(session: Session) -> None:
    view = closed_stack.shown(session.view)
    if not view.history:
        session.screen.say(t("No card has been played yet."))
    elif view.rules.open_stack:
        session.screen.say(t("Played so far: {cards}", cards=display.stack(view)))
    else:
        session.screen.say(t("At this table only the latest card may be seen."))
        display.show_events(session.screen, view.history[:1], view.rules, session.match.names, view.seat)


def _scores(session: Session) -> None:
    display.show_totals(session.screen, session.match)
    session.screen.say(display.counts(session.view, session.match.names))


def _keep(session: Session) -> bool:
    view = closed_stack.shown(session.view)
    if view.winner is not None or COMET in view.gone:
        session.screen.say(t("There is no Comet to keep now."))
        return False
    session.plan = Plan(comet="save")
    explain_keeping(session)
    return view.lead_pile is None


def explain_keeping(session: Session) -> None:
    session.screen.say(
        t("This round nobody is asked about the Comet, and it plays itself when it takes its holder out.")
        if session.shared
        else t("This round you are not asked about the Comet, and it plays itself when it takes you out."),
        t("To be asked again, press Enter during play, or type ask."),
    )


def _ask_again(session: Session) -> None:
    session.plan = Plan(comet="ask")
    session.screen.say(t("The Comet will be offered on every turn."))


def _save(session: Session) -> None:
    session.screen.say(t("To keep saving the Comet, type keep. The match is saved after every move, in:"))
    session.screen.say_whole(f"  {session.file.path}")


def _quit(session: Session) -> None:
    raise Quit


COMMANDS = (
    # Translators: a command's spellings have / between them. Other sentences name the first, so keep them in step.
    Command(tc("command", "hand/look"), t("see your cards"), _hand),
    Command(tc("command", "leads"), t("see how far each of your cards can run"), _leads),
    Command(tc("command", "stack"), t("look through the played cards"), _stack),
    Command(tc("command", "scores/score"), t("see the totals"), _scores),
    Command(
        tc("command", "keep/keep it/keep saving/keep saving it/save it"), t("keep saving the Comet, unasked"), _keep
    ),
    Command(tc("command", "ask"), t("be asked about the Comet again"), _ask_again),
    Command(tc("command", "hint"), t("see the best moves, and why"), coaching.give_hint),
    Command(tc("command", "undo/back"), t("take back your last choice, against bots"), coaching.undo),
    Command(tc("command", "save"), t("see where the match is saved"), _save),
    Command(tc("command", "rules"), t("read how to play"), _rules),
    Command(tc("command", "help/?"), t("see this list"), _help),
    Command(tc("command", "quit/q/exit"), t("stop for now; nothing is lost"), _quit),
)
