"""Asking a question, and the commands that may be typed in place of an answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from comet_cards.game import COMET, IllegalMoveError, NotationError
from comet_cards.terminal import coaching, display
from comet_cards.terminal.sitting import Sitting
from comet_cards.terminal.typed import tidy

Answer = TypeVar("Answer")


class Quit(Exception):  # noqa: N818 - a request, not an error
    """The players want to stop."""


@dataclass(frozen=True)
class Command:
    """`run` returns True if it has changed things so that the question may no longer stand."""

    words: tuple[str, ...]
    summary: str
    run: Callable[[Sitting], bool | None]


def ask(sitting: Sitting, question: str, understand: Callable[[str], Answer | None]) -> Answer | None:
    """Ask until `understand` makes an answer of a line. None if a command has overtaken the question."""
    position = sitting.match.round
    while True:
        line = sitting.screen.read(question)
        try:
            text = tidy(line)
            if command := next((command for command in COMMANDS if text in command.words), None):
                if command.run(sitting) or sitting.match.round is not position:
                    return None
            elif (answer := understand(text)) is not None:
                return answer
        except (NotationError, IllegalMoveError) as error:
            reason = str(error)
            sitting.screen.say(f"{reason[0].upper()}{reason[1:]}.", style="yellow")


def wait(sitting: Sitting, question: str) -> None:
    """Ask for Enter, unless a move is taken back."""
    position = sitting.match.round
    while not ask(sitting, question, lambda _: True) and sitting.match.round is position:
        pass


def _help(sitting: Sitting) -> None:
    screen = sitting.screen
    screen.say("Type a card as you like: 10h, TH, h10, ten of hearts, comet. Or: pass.")
    if sitting.match.rules.sequences > 1:
        screen.say("A card finds its own pile. For the Comet, name one: comet 2.")
    played = ", and a gap is one that is gone" if sitting.match.rules.open_stack else ""
    screen.say(f"In your hand, a dot is a card that you lack{played}.")
    screen.say(*(f"{command.words[0]:8}{command.summary}" for command in COMMANDS), indent=2)


def _rules(sitting: Sitting) -> None:
    if not sitting.screen.on_page:
        display.show_rules(sitting.screen, sitting.match.rules)
        sitting.screen.say()
        return
    with sitting.screen.off_page():
        looking, asked, sitting.looking, sitting.open_turn = sitting.looking, sitting.open_turn, None, None
        _rules(sitting)
        wait(sitting, "Enter goes back to " + ("the table" if looking is None else "your hand"))
        sitting.looking, sitting.open_turn = looking, asked


def _hand(sitting: Sitting) -> bool:
    view = sitting.view
    if view.seat is not None:
        display.show_hand(sitting.screen, view, sitting.match.names)
    elif sitting.open_turn is None:
        sitting.screen.say("A hand is shown only to its owner, on their turn.")
    else:
        sitting.handed_to = sitting.open_turn
        return True
    return False


def _leads(sitting: Sitting) -> None:
    view = sitting.view
    if view.seat is None:
        sitting.screen.say("That would show cards, so ask while your hand is on the screen.")
    elif lines := display.leads(view):
        sitting.screen.say("Your cards in each run, and how far it can go at most:")
        sitting.screen.say(*lines, indent=2)
    else:
        sitting.screen.say("You hold no card that starts a run.")


def _stack(sitting: Sitting) -> None:
    view = sitting.view
    if not view.history:
        sitting.screen.say("No card has been played yet.")
    elif view.rules.open_stack:
        sitting.screen.say(f"Played so far: {' / '.join(display.stack(view))}")
    else:
        sitting.screen.say("At this table only the latest card may be seen.")
        display.show_events(sitting.screen, display.latest(view)[:1], view.rules, sitting.match.names, view.seat)


def _scores(sitting: Sitting) -> None:
    display.show_totals(sitting.screen, sitting.match)
    sitting.screen.say(display.counts(sitting.view, sitting.match.names))


def _keep(sitting: Sitting) -> bool:
    view = sitting.view
    if view.winner is not None or COMET in view.gone:
        sitting.screen.say("There is no Comet to keep now.")
        return False
    sitting.keeping = True
    explain_keeping(sitting)
    return view.lead_pile is None


def explain_keeping(sitting: Sitting) -> None:
    sitting.screen.say(
        "This round nobody is asked about the Comet, and it plays itself when it takes its holder out."
        if sitting.shared
        else "This round you are not asked about the Comet until it can take you out.",
        "To be asked again, press Enter during play, or type ask.",
    )


def _ask_again(sitting: Sitting) -> None:
    sitting.keeping = False
    sitting.screen.say("The Comet will be offered on every turn.")


def _save(sitting: Sitting) -> None:
    sitting.screen.say("To keep saving the Comet, type keep. The match is saved after every move, in:")
    sitting.screen.say_whole(f"  {sitting.file.path}")


def _quit(sitting: Sitting) -> None:
    raise Quit


COMMANDS = (
    Command(("hand", "look"), "see your cards", _hand),
    Command(("leads",), "see how far each of your cards can run", _leads),
    Command(("stack",), "look through the played cards", _stack),
    Command(("scores", "score"), "see the totals", _scores),
    Command(("keep", "keep it", "keep saving", "keep saving it", "save it"), "keep saving the Comet, unasked", _keep),
    Command(("ask",), "be asked about the Comet again", _ask_again),
    Command(("hint",), "see the best moves, and why", coaching.give_hint),
    Command(("undo", "back"), "take back your last choice, against bots", coaching.undo),
    Command(("save",), "see where the match is saved", _save),
    Command(("rules",), "read how to play", _rules),
    Command(("help", "?"), "see this list", _help),
    Command(("quit", "q", "exit"), "stop for now; nothing is lost", _quit),
)
