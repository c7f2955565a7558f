"""A user's bot at a table with people. It runs in processes of its own, so it can fail or hang without harm."""

import multiprocessing
import threading
from collections.abc import Hashable
from concurrent.futures import Future
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, Self

from cachetools import LRUCache

from comet_cards.arena.entrants import Entrant, entrant, traceback_of
from comet_cards.arena.runners import become_worker, deaf_to_ctrl_c, end_this_worker, kill_worker
from comet_cards.bots import LEVELS, Bot
from comet_cards.game import CometError, Move, SetupError, View
from comet_cards.game.errors import quoted
from comet_cards.game.moves import as_move
from comet_cards.game.text import t

MOVE_SECONDS = 10
LOAD_SECONDS = 120
MAX_PROCESSES = 8
_MAX_INSTANCES = 32


class BotError(CometError):
    """A bot made no move. The message is for players, and `details` for the bot's author."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details


class _Failure(NamedTuple):
    details: str
    illegal: bool = False


class IsolatedBot:
    """The bot that `text` names, as in the arena. None of its code runs in this process.

    Any thread may ask for a move. Each question has a process to itself, which is ended if it takes too long.
    """

    def __init__(self, text: str, move_seconds: float = MOVE_SECONDS) -> None:
        """Load the bot, or raise SetupError."""
        self._move_seconds, self._lock = move_seconds, threading.Lock()
        first = _Worker(text)
        try:
            self._entrant = first.loaded()
            if self._entrant.label in LEVELS:
                raise SetupError(f"{quoted(self._entrant.label)} is the name of a built-in bot, and not of your own")
        except BaseException:
            first.stop()
            raise
        self._workers, self._idle, self._closed = {first}, [first], False

    @property
    def name(self) -> str:
        """The class and its arguments, for `Player.bot`. It is never a level, and nothing is ever loaded from it."""
        return self._entrant.label

    def choose(self, view: View, seed: int) -> Move:
        """Wait for a legal move, or raise BotError. A seat's instance, made from `seed`, lasts for a round."""
        worker = self._take(_instance_key(view, seed))
        try:
            worker.loaded()
            answer = worker.ask(view, seed, self._move_seconds)
        except BaseException as error:
            self._discard(worker)
            if isinstance(error, TimeoutError):
                raise BotError(t("the bot {bot} took too long", bot=self.name), _shown(str(error), view)) from None
            if not isinstance(error, (EOFError, OSError, SetupError)):
                raise
            answer = _Failure(str(error) if isinstance(error, SetupError) else "Its process ended")
        else:
            with self._lock:
                self._idle.append(worker)
        if isinstance(answer, Move):
            return answer
        if answer.illegal:
            raise BotError(t("the bot {bot} chose an illegal move", bot=self.name), _shown(answer.details, view))
        raise BotError(t("the bot {bot} failed", bot=self.name), _shown(answer.details, view))

    def submit(self, view: View, seed: int) -> Future[Move]:
        """`choose` on a thread of its own, so that a bot that hangs takes none from a pool."""
        future: Future[Move] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self.choose(view, seed))
                except Exception as error:
                    future.set_exception(error)

        threading.Thread(target=run, name="comet-user-bot", daemon=True).start()
        return future

    def close(self) -> None:
        with self._lock:
            workers, self._workers, self._idle, self._closed = self._workers, set(), [], True
        for worker in workers:
            worker.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take(self, key: Hashable) -> "_Worker":
        """An idle worker, by preference the one that has the instance, or else a new one."""
        with self._lock:
            if self._closed or (not self._idle and len(self._workers) >= MAX_PROCESSES):
                raise BotError(t("the bot {bot} is busy", bot=self.name), "It has no process free")
            if self._idle:
                worker = next((worker for worker in self._idle if key in worker.asked), self._idle[-1])
                self._idle.remove(worker)
                return worker
            try:
                self._workers.add(worker := _Worker(self._entrant))
            except OSError as error:
                raise BotError(t("the bot {bot} failed", bot=self.name), f"It has no process: {error}") from error
            return worker

    def _discard(self, worker: "_Worker") -> None:
        with self._lock:
            self._workers.discard(worker)
        worker.stop()


class _Worker:
    def __init__(self, bot: str | Entrant) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, bot), name="comet-user-bot", daemon=True)
        with theirs, deaf_to_ctrl_c():
            self._process.start()
        self._entrant: Entrant | None = None
        self.asked = LRUCache[Hashable, None](_MAX_INSTANCES)

    def loaded(self) -> Entrant:
        if self._entrant is None:
            try:
                answer = self._answer(LOAD_SECONDS)
            except TimeoutError:
                raise SetupError(f"the bot did not load within {LOAD_SECONDS} seconds") from None
            except (EOFError, OSError):
                raise SetupError("the bot's process ended while it was loading") from None
            if isinstance(answer, _Failure):
                raise SetupError(answer.details)
            self._entrant = answer
        return self._entrant

    def ask(self, view: View, seed: int, seconds: float) -> Move | _Failure:
        self.asked[_instance_key(view, seed)] = None
        self._pipe.send((view, seed))
        answer: Move | _Failure = self._answer(seconds)
        return answer

    def stop(self) -> None:
        kill_worker(self._process)
        self._process.join()

    def _answer(self, seconds: float) -> Any:
        if not self._pipe.poll(seconds):
            raise TimeoutError(f"It made no move in {seconds:g} seconds, and its process was ended")
        return self._pipe.recv()


def _instance_key(view: View, seed: int) -> Hashable:
    return seed, view.seat, view.round_number


def _shown(problem: str, view: View) -> str:
    return f"{problem.rstrip()}\n{view}"


def _serve(pipe: Connection, bot: str | Entrant) -> None:
    become_worker()
    try:
        found = entrant(bot) if isinstance(bot, str) else bot
        found.maker()
    except CometError as error:
        pipe.send(_Failure(str(error)))
        return
    pipe.send(found)
    instances = LRUCache[Hashable, Bot](_MAX_INSTANCES)
    while True:
        try:
            view, seed = pipe.recv()
        except EOFError:
            end_this_worker()
        pipe.send(_answer(found, instances, view, seed))


def _answer(bot: Entrant, instances: LRUCache[Hashable, Bot], view: View, seed: int) -> Move | _Failure:
    key = _instance_key(view, seed)
    try:
        instances[key] = instances[key] if key in instances else bot.make(seed)
        chosen = instances[key].choose(view)
    except (Exception, SystemExit) as error:
        return _Failure(traceback_of(error))
    try:
        return view.legal_moves[view.legal_moves.index(as_move(chosen))]
    except ValueError:
        return _Failure(f"It chose {quoted(str(chosen))}, which is illegal", illegal=True)
