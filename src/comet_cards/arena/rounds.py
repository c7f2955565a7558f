"""One round between bots, under the referee."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from comet_cards.arena.entrants import Entrant, describe, traceback_of
from comet_cards.game import CometError, Deal, Match, Move, Player, Round, Rules, write_cards
from comet_cards.game.deal import stream
from comet_cards.game.errors import quoted
from comet_cards.game.players import MAX_NAME, distinct_name
from comet_cards.records.writing import record_text


@dataclass(frozen=True, slots=True)
class Fault:
    """A bot raised an error or moved illegally. The record ends where it was to move."""

    bot: str
    seat: int
    deal: int
    """Counted from 1."""
    problem: str
    traceback: str | None
    record: str
    hand: str
    legal_moves: str
    view: str


@dataclass(frozen=True, slots=True)
class PlayedRound:
    """A round, finished unless there is a fault, with each seat's real decisions and its time in `choose`."""

    round: Round
    players: tuple[Player, ...]
    decisions: tuple[int, ...]
    seconds: tuple[float, ...]
    fault: Fault | None = None

    @property
    def record(self) -> str:
        return _record(self.round, self.players)


def distinct_names(wanted: Iterable[str]) -> list[str]:
    names: list[str] = []
    for name in wanted:
        names.append(distinct_name(_shortened(name), names))
    return names


def _shortened(name: str) -> str:
    """Checkpoints differ at the end of their names, so it is the middle that goes."""
    half = MAX_NAME // 2
    return name if len(name) <= MAX_NAME else f"{name[: half - 3]}...{name[-half:]}"


def play_round(rules: Rules, seated: Sequence[Entrant], names: Sequence[str], seed: int, number: int) -> PlayedRound:
    """Play deal `number` of a seed, which seat 0 starts. The cards and each seat's seed do not depend on the bots."""
    round_ = Round.begin(rules, Deal.shuffled(rules, 0, stream(seed, "deal", number)))
    seeds = stream(seed, "bots", number)
    players = tuple(Player(name, bot.label, seeds.getrandbits(32)) for name, bot in zip(names, seated, strict=True))
    makers = [bot.maker() for bot in seated]
    decisions, seconds = [0] * rules.players, [0.0] * rules.players

    def ended(problem: str | None = None, trace: str | None = None) -> PlayedRound:
        fault = None
        if problem:
            view = round_.view(seat)
            seen = write_cards(view.hand), " ".join(map(str, view.legal_moves)), str(view)
            fault = Fault(names[seat], seat, number + 1, problem, trace, _record(round_, players), *seen)
        return PlayedRound(round_, players, tuple(decisions), tuple(seconds), fault)

    bots = []
    try:
        for seat, player in enumerate(players):
            bots.append(makers[seat](player.bot_seed or 0))
        while moves := round_.legal_moves():
            seat = round_.turn
            move: Move | str = moves[0]
            if len(moves) > 1 or not seated[seat].built_in:
                view = round_.view(seat)
                began = time.perf_counter()
                move = bots[seat].choose(view)
                seconds[seat] += time.perf_counter() - began
                decisions[seat] += len(moves) > 1
            try:
                round_ = round_.play(move)
            except CometError as error:
                return ended(f"chose {quoted(str(move))}, which is illegal: {error}")
    except (Exception, SystemExit) as error:
        return ended(f"raised {describe(error)}", traceback_of(error))
    return ended()


def _record(round_: Round, players: Sequence[Player]) -> str:
    totals = tuple(round_.points if seat == round_.winner else 0 for seat in range(len(players)))
    match = Match(rules=round_.rules, players=tuple(players), seed=None, rounds=(round_,), totals=totals)
    return record_text(match, one_line=True)
