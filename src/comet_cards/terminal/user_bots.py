"""A user's own bot at the table. It may fail, hang or cheat, and the match must go on."""

import queue
import threading

from comet_cards.arena.entrants import Entrant, describe
from comet_cards.game import CometError, Move, SetupError, View
from comet_cards.game.moves import as_move
from comet_cards.game.refusals import why_not
from comet_cards.game.text import t

TIME_LIMIT = 20.0


class BotError(CometError):
    """A user's bot has not made a legal move."""


class UserBot:
    """It thinks on a thread that can be left behind."""

    def __init__(self, entrant: Entrant, seed: int) -> None:
        try:
            self._bot = entrant.maker()(seed)
        except (Exception, SystemExit) as error:
            raise SetupError(f"cannot make the bot {entrant.name}: {describe(error)}") from error

    def choose(self, view: View) -> Move:
        answers: queue.SimpleQueue[Move | BaseException] = queue.SimpleQueue()

        def think() -> None:
            try:
                answers.put(as_move(self._bot.choose(view)))
            except BaseException as error:
                answers.put(error)

        threading.Thread(target=think, daemon=True).start()
        try:
            answer = answers.get(timeout=TIME_LIMIT)
        except queue.Empty:
            raise BotError(t("it has not moved in {seconds:g} seconds", seconds=TIME_LIMIT)) from None
        if isinstance(answer, BaseException):
            raise BotError("".join(letter if letter.isprintable() else " " for letter in describe(answer)))
        if answer not in view.legal_moves:
            raise BotError(t("{move} is illegal: {reason}", move=str(answer), reason=why_not(view, answer)))
        return answer
