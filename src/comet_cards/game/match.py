"""A match: its rules, its players, and its rounds so far."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import TYPE_CHECKING

from comet_cards.game.deal import Deal, cut, stream
from comet_cards.game.drafts import draft_of
from comet_cards.game.errors import IllegalMoveError, SetupError, quoted
from comet_cards.game.moves import Move
from comet_cards.game.notes import HELP, Note, NoteKind
from comet_cards.game.numbers import checked_seed, how_many, whole_number
from comet_cards.game.players import Player, check_distinct
from comet_cards.game.round import Round
from comet_cards.game.rules import Rules, check_rules
from comet_cards.game.scoring import add_round, match_winners
from comet_cards.game.text import t
from comet_cards.game.view import View


class _WorkedOutOnce:
    """Slots that are filled when first read. So a move need not copy the earlier rounds, or add them up again."""

    __slots__ = ("_earlier", "_progress", "round")

    round: Round
    """The round in play, or the one just finished."""
    _earlier: tuple[Round, ...]
    _progress: tuple[tuple[int, ...], ...]

    if not TYPE_CHECKING:  # Or any misspelt attribute would pass.

        def __getattr__(self, name: str) -> object:
            if name not in _WORK_OUT:
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}", name=name, obj=self)
            object.__setattr__(self, name, value := _WORK_OUT[name](self))
            return value


@dataclass(frozen=True, slots=True, kw_only=True)
class Match(_WorkedOutOnce):
    """It never changes: `play` and `next_round` return a new one."""

    rules: Rules
    players: tuple[Player, ...]
    """Who sat in each seat at the start. `owners` and `mover` allow for later changes."""
    seed: int | None
    rounds: tuple[Round, ...] = field(repr=False)
    totals: tuple[int, ...]
    notes: tuple[Note, ...] = ()

    @classmethod
    def start(
        cls, rules: Rules, names: Sequence[str | Player], seed: int | None = None, starter: int | None = None
    ) -> Match:
        """Deal the first round. With no starter agreed, a cut finds one."""
        check_rules(rules)
        if starter is None:
            starter = cut(rules.players, stream(seed, "cut", 0))
        return cls.from_deal(rules, names, Deal.shuffled(rules, starter, stream(seed, "deal", 0)), seed)

    @classmethod
    def from_deal(cls, rules: Rules, names: Sequence[str | Player], deal: Deal, seed: int | None = None) -> Match:
        """Start with a given deal of the whole pack."""
        if (given := how_many(names)) != rules.players:
            raise SetupError(
                t("{players} players need {players} names, not {given}", players=rules.players, given=given)
            )
        seed = None if seed is None else checked_seed(seed)
        players = tuple(name if isinstance(name, Player) else Player(name) for name in names)
        check_distinct(player.name for player in players)
        deal.check_full(rules)
        first = Round.begin(rules, deal)
        return cls(rules=rules, players=players, seed=seed, rounds=(first,), totals=(0,) * rules.players)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won, or none while the match goes on."""
        if self.round.winner is None:
            return ()
        return match_winners(self.rules, self.totals, len(self.rounds))

    @property
    def progress(self) -> list[tuple[int, ...]]:
        """The totals before the first round, and then after each finished one."""
        return list(self._progress)

    def view(self, seat: int | None) -> View:
        return self.round.view_in_match(seat, self.totals, len(self._earlier) + 1)

    def play(self, move: Move | str) -> Match:
        return self.advanced_to(self.round.play(move))

    def advanced_to(self, round_: Round) -> Match:
        """This match once the round in play has gone on to `round_`."""
        totals = self.totals if round_.winner is None else add_round(self.totals, round_.winner, round_.points)
        if type(self) is not Match:
            return replace(self, rounds=(*self._earlier, round_), totals=totals)
        after = _MatchDraft()
        after.rules, after.players, after.seed, after.notes = self.rules, self.players, self.seed, self.notes
        after._earlier, after.round, after.totals = self._earlier, round_, totals
        after.__class__ = Match
        return after  # type: ignore[no-any-return]

    def next_round(self, deal: Deal | None = None) -> Match:
        """Shuffle and deal the next round, or begin it with the given deal."""
        if self.round.winner is None:
            raise IllegalMoveError(t("the round is not over yet"))
        if self.winners:
            raise IllegalMoveError(t("the match is over"))
        number = len(self.rounds)
        rotates = self.rules.first_lead == "rotate"
        in_turn = self.rules.left_of(self.round.starter)
        if deal is None:
            starter = in_turn if rotates else cut(self.rules.players, stream(self.seed, "cut", number))
            deal = Deal.shuffled(self.rules, starter, stream(self.seed, "deal", number))
        elif not isinstance(deal, Deal):
            raise SetupError(f"{quoted(deal)} is not a deal; leave it out to have the pack shuffled")
        elif rotates and deal.starter != in_turn:
            raise SetupError(
                t("the start moves left, so it is seat {due}'s and not seat {given}'s", due=in_turn, given=deal.starter)
            )
        deal.check_full(self.rules)
        return replace(self, rounds=(*self.rounds, Round.begin(self.rules, deal)))

    def rewind(self, round_index: int, moves: int) -> Match:
        """This match as it stood in round `round_index` (from 0), after `moves` moves of it."""
        if whole_number(round_index) is None or whole_number(moves) is None:
            raise SetupError(f"a round and a move are whole numbers, not {quoted(round_index)} and {quoted(moves)}")
        if round_index not in range(len(self.rounds)) or not 0 <= moves <= len(self.rounds[round_index].moves):
            raise SetupError(f"the match has no move {moves} in round {round_index + 1}")
        rounds = (*self.rounds[:round_index], self.rounds[round_index].rewind(moves))
        totals = self.progress[round_index + (rounds[-1].winner is not None)]
        notes = tuple(note for note in self.notes if (note.round, note.move) <= (round_index, moves))
        return replace(self, rounds=rounds, totals=totals, notes=notes)

    def noted(self, kind: NoteKind, seat: int, player: Player | None = None) -> Match:
        """This match with a note made at its present point."""
        seat = self.rules.check_seat(seat)
        note = Note(kind, len(self.rounds) - 1, len(self.round.moves), seat, player)
        match = replace(self, notes=(*self.notes, note))
        if kind == "takeover":
            check_distinct(match.names)
        return match

    def notes_in(self, round_index: int) -> tuple[Note, ...]:
        """The notes of one round, counted from 0."""
        first, end = (
            bisect_left(self.notes, index, key=attrgetter("round")) for index in (round_index, round_index + 1)
        )
        return self.notes[first:end]

    @property
    def assisted(self) -> bool:
        """Whether anyone had a hint, took a move back, or knew a deal."""
        return any(note.kind in HELP for note in self.notes)

    @property
    def owners(self) -> tuple[Player, ...]:
        """Whose seat each one is now."""
        return self._owners_after(self.notes)

    def owners_in(self, round_index: int) -> tuple[Player, ...]:
        """Whose seat each one was when the latest move of that round (from 0) was made."""
        end = round_index, len(self.rounds[round_index].moves)
        return self._owners_after(self.notes[: bisect_left(self.notes, end, key=attrgetter("round", "move"))])

    def _owners_after(self, notes: tuple[Note, ...]) -> tuple[Player, ...]:
        owners = list(self.players)
        for note in notes:
            if note.kind == "takeover" and note.player:
                owners[note.seat] = note.player
        return tuple(owners)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([player.name for player in self.owners])

    def mover(self, seat: int, round_index: int, moves: int) -> Player:
        """Who moved for `seat` in round `round_index`, once `moves` moves had been made in it."""
        for note in reversed(self.notes):
            if note.player and note.seat == seat and (note.round, note.move) <= (round_index, moves):
                return note.player
        return self.players[seat]


def _progress_of(match: Match) -> tuple[tuple[int, ...], ...]:
    rows = [(0,) * match.rules.players]
    for round_ in match.rounds:
        if round_.winner is not None:
            rows.append(add_round(rows[-1], round_.winner, round_.points))
    return tuple(rows)


_MatchDraft = draft_of(Match)
_WORK_OUT: dict[str, Callable[[Match], object]] = {
    "rounds": lambda match: (*match._earlier, match.round),
    "_earlier": lambda match: match.rounds[:-1],
    "round": lambda match: match.rounds[-1],
    "_progress": _progress_of,
}
