"""Checks a reason's English sentences with the referee alone. It shares no code with `coach/`.

It takes from the engine only what a reason assumes: which deals fit the view, and how everyone plays on.
"""

import random
import re
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import reduce

from comet_cards import Card, Move, Round, solve
from comet_cards.bots import sample_rounds
from comet_cards.engine.bits import card_of, cards_of
from comet_cards.engine.position import Hands, Stock, draw, hand
from comet_cards.engine.search.determinization import Determinizer
from comet_cards.engine.search.traces import policy_move
from comet_cards.engine.solver import solvable
from comet_cards.game import COMET, PASS, Blocked, Event, Played
from comet_cards.game.scoring import hand_points

DEALS = (24, 160, 1500)
"""A reason that does not plainly hold on so many deals is tried on the next number, and the last decides."""


class FalseClaimError(AssertionError):
    pass


@dataclass(frozen=True)
class Sequel:
    """A round from one seat's move to the end."""

    seat: int
    events: tuple[Event, ...]
    end: Round

    def own(self, events: tuple[Event, ...]) -> list[Played]:
        return [event for event in events if isinstance(event, Played) and event.seat == self.seat]

    @property
    def sequence(self) -> tuple[Event, ...]:
        """The events up to the first block or Comet, or all of them."""
        ends = (at for at, event in enumerate(self.events, 1) if _gives_lead(event))
        return self.events[: next(ends, None)]

    def goes_out(self) -> bool:
        return self.end.winner == self.seat

    def leads_next(self) -> bool:
        return self.sequence[-1].seat == self.seat and len(self.events) > len(self.sequence) + 1

    def is_shut_out(self) -> bool:
        return not self.goes_out() and not any(event.lead for event in self.own(self.events[1:]))

    def holds(self, card: str) -> bool:
        return Card.parse(card) in self.end.hands[self.seat]

    def wins_lead_with(self, card: str) -> bool:
        pairs = zip(self.events[1:], self.events[2:], strict=False)
        return any(
            isinstance(then, Blocked) and isinstance(laid, Played) and laid.card == Card.parse(card) and not laid.lead
            for laid, then in pairs
        )

    def sheds(self) -> int:
        return len(self.own(self.sequence))

    def score(self) -> int | None:
        return self.end.points if self.goes_out() else None

    def loss(self) -> int | None:
        return None if self.goes_out() else hand_points(self.end.hands[self.seat], self.end.rules)


_CARD = r"(?P<card>\w+[♣♦♥♠]|Comet)"
_AFTER = r"After (passing|the \S+?)(?: on pile (\d))?( and best play)?, "
_OFTEN = r"(?: (?P<often>almost every time|only rarely|about \d times? in 10))?"
_ABOUT = r"(?P<about>about )?(?P<count>\d+)"
_MEASURES: dict[str, tuple[Callable[..., float | None], int, float]] = {
    f"you go out{_OFTEN}": (Sequel.goes_out, 1, 1),
    "you (?P<often>rarely) go out against good play": (Sequel.goes_out, 1, 0),
    "an opponent goes out first": (Sequel.goes_out, 1, 0),
    f"the next lead is yours{_OFTEN}": (Sequel.leads_next, 1, 1),
    "you do not get the next lead": (Sequel.leads_next, 1, 0),
    f"an opponent goes out before you lead again{_OFTEN}": (Sequel.is_shut_out, -1, 1),
    "no opponent goes out before you lead again": (Sequel.is_shut_out, -1, 0),
    f"you are caught with the {_CARD}{_OFTEN}": (Sequel.holds, -1, 1),
    f"you are not caught with the {_CARD}": (Sequel.holds, -1, 0),
    f"your {_CARD} wins you the lead later{_OFTEN}": (Sequel.wins_lead_with, 1, 1),
    f"you shed {_ABOUT} cards? before the next lead": (Sequel.sheds, 1, 0),
    f"going out scores you {_ABOUT} points?": (Sequel.score, 1, 0),
    f"you are caught with {_ABOUT} points? when you lose": (Sequel.loss, -1, 0),
}
"""What each wording measures, whether more of it is good (1) or bad (-1), and its figure if it states none."""


@dataclass
class Audit:
    """One reason in one position. `check` raises FalseClaimError unless it is true and favours the better move."""

    round: Round
    better: Move
    worse: Move
    then: tuple[Move, ...] = ()
    """The leads that the reason assumes after the worse move."""
    _sequels: dict[tuple[Move, int], list[Sequel]] = field(default_factory=dict)

    def check(self, reason: str) -> None:
        named = set(map(Card.parse, re.findall(_CARD, reason)))
        self._require(named <= set(self._hand), "it names a card that is not in the hand", reason)
        for sentence in re.findall(r"\S.*?\.(?= |$)", reason):
            found = re.fullmatch(rf"{_AFTER}(.*)\.", sentence)
            is_true = (
                self._follows(moves_named(sentence)[0], found[4], best_play=bool(found[3]))
                if found
                else self._is_so(sentence)
            )
            self._require(is_true, "it is not so", sentence)
        about = moves_named(reason)
        contrasts = about in ([self.better, self.worse], [], [self.worse] if reason.startswith("No run") else [])
        self._require(contrasts, "it does not set the better move against the worse", reason)

    @property
    def _hand(self) -> tuple[Card, ...]:
        return self.round.hands[self.round.turn]

    @property
    def _in_play(self) -> set[Card]:
        return set(self.round.stock).union(*self.round.hands)

    def _is_so(self, sentence: str) -> bool:
        """Whether a sentence about the position is true."""
        if found := re.fullmatch(r"An opponent is down to (\d) cards?\.", sentence):
            return any(len(cards) == int(found[1]) for cards in self.round.hands if cards != self._hand)
        if found := re.fullmatch(rf"No run can reach your {_CARD}, so it can only be led\.", sentence):
            return all(card.next != Card.parse(found[1]) for card in (*self._in_play, *filter(None, self.round.tops)))
        if found := re.fullmatch(rf"Your {_CARD} is a stopper: nothing can follow it\.", sentence):
            return Card.parse(found[1]).next not in self._in_play
        return sentence.startswith(("Nothing simple explains", "This is an exception")) or self._is_lesson(sentence)

    def _is_lesson(self, sentence: str) -> bool:
        """Whether a sentence in a lesson's words is true, and speaks for the better move."""
        better, worse, hand_ = self.better.card, self.worse.card, self._hand
        losing = len({self._run(card)[-1] for card in hand_ if card != COMET}.difference(hand_))
        may_pass = PASS in self.round.legal_moves()
        truths = {
            "The Comet takes you out now.": better == COMET and len(hand_) <= 2,
            "It is too soon for the Comet while you can lead or follow.": worse == COMET and not may_pass,
            f"It is time for the Comet, with {losing} losing run in your hand.": better == COMET and losing <= 1,
            f"It is too soon for the Comet, with {losing} losing run in your hand.": worse == COMET and losing > 1,
            f"You have {losing} losing run, so the finish has begun.": losing <= 1 + (COMET in hand_),
        }
        if better and worse:
            own, other = (sum(1 if card in hand_ else -1 for card in self._run(lead)) for lead in (better, worse))
            reaching = [self._run(card) for card in self._in_play.difference(hand_)]
            truths |= {
                f"The run from the {better.symbol} counts {own} for you, "
                f"and that from the {worse.symbol} counts {other}.": own > other,
                f"The {better.symbol} makes a stopper that another player’s lead can reach.": any(
                    better in run and run[run.index(better) - 1] in hand_ for run in reaching
                ),
                f"The {worse.symbol} gives a stopper away: the card just below it is not yours.": any(
                    run[1:2] == [worse] for run in reaching
                ),
            }
        return truths.get(sentence.replace("runs", "run").replace("−", "-"), False)

    def _run(self, lead: Card) -> list[Card]:
        return [lead, *self._run(lead.next)] if lead.next and lead.next in self._in_play else [lead]

    def _follows(self, move: Move, claim: str, *, best_play: bool) -> bool:
        """Whether a claim about what follows a move is true, and speaks for the better move."""
        after, seat = self.round.play(move), self.round.turn
        in_play = set(after.stock).union(*after.hands)
        made = {card for card in after.hands[seat] if card.next in self._in_play and card.next not in in_play}
        if claim.startswith("nobody can stop you"):
            leads = tuple(map(Card.parse, re.findall(_CARD, claim)))
            deals = [self.round, *sample_rounds(self.round.view(seat), 8, seed=0)]
            return move == self.better and all(goes_out_by_force(deal.play(move), seat, leads) for deal in deals)
        if found := re.fullmatch(rf"your {_CARD} is a stopper: nothing can follow it any more", claim):
            return move == self.better and Card.parse(found[1]) in made
        if claim == "you get no new stopper":
            return move == self.worse and not made
        if claim == "you are rid of that card":
            return move == self.better and move.card is not None
        if claim == "that stopper is spent on a lead that you already had":
            is_stopper = move.card is not None and move.card.next not in self._in_play
            return move == self.worse and is_stopper and self.round.lead_pile is not None
        if claim == "the next lead is yours" and not best_play:
            return move == self.better and after.turn == seat and after.lead_pile is not None
        if best_play == bool(re.search("about|almost|rarely", claim)):
            return False  # What the rules do not make certain is either the solver's or a guess, and says which.
        for wording, (measure, sign, figure) in _MEASURES.items():
            if found := re.fullmatch(wording, claim):
                card = [found["card"]] if "card" in found.groupdict() else []
                return self._measures(move, lambda sequel: measure(sequel, *card), sign, *_stated(found, figure))  # noqa: B023
        return False

    def _measures(
        self, move: Move, measure: Callable[[Sequel], float | None], sign: int, stated: float, rounding: float
    ) -> bool:
        for deals in (1,) if solvable(self.round) else DEALS:
            values = {
                one: [value for sequel in self._played(one, deals) if (value := measure(sequel)) is not None]
                for one in (self.better, self.worse)
            }
            if not all(values.values()):
                continue
            means = {one: statistics.fmean(some) for one, some in values.items()}
            # Four standard errors: the coach's figure comes from a sample too.
            noise = 0.2 * statistics.pstdev(values[move]) + 0.01 if deals > 1 else 0
            if abs(means[move] - stated) <= rounding + noise and sign * (means[self.better] - means[self.worse]) > 0:
                return True
        return False

    def _played(self, move: Move, deals: int) -> list[Sequel]:
        if (move, deals) not in self._sequels:
            starts = [self.round] if deals == 1 else _deals(self.round, deals)
            line = (move, *self.then) if move == self.worse else (move,)
            self._sequels[move, deals] = [_sequel(start, line, exact=deals == 1) for start in starts]
        return self._sequels[move, deals]

    def _require(self, holds: bool, fault: str, words: str) -> None:
        if not holds:
            raise FalseClaimError(f"{fault}: {words!r}, for {self.better} against {self.worse} in {self.round}")


def moves_named(reason: str) -> list[Move]:
    found = re.findall(_AFTER, reason)
    return [Move.parse("pass" if move == "passing" else f"{move}@{pile or 1}") for move, pile, _ in found]


def _stated(found: re.Match[str], figure: float) -> tuple[float, float]:
    """The figure in a claim, and how far its rounding may take it from the truth."""
    parts = found.groupdict()
    if "count" in parts:
        return int(parts["count"]), 0.5 if parts["about"] else 0
    if often := parts.get("often"):
        ends = {"almost every time": 1.0, "only rarely": 0.0, "rarely": 0.0}
        return ends[often] if often in ends else int(often.split()[1]) / 10, 0.05
    return figure, 0


def _gives_lead(event: Event) -> bool:
    return isinstance(event, Blocked) or (isinstance(event, Played) and event.card == COMET)


def goes_out_by_force(round_: Round, seat: int, leads: tuple[Card, ...]) -> bool:
    """Whether the seat wins by these leads and by following suit, against every move that the others have."""
    if round_.winner is not None:
        return round_.winner == seat and not leads
    moves = round_.legal_moves()
    if round_.turn != seat:
        return all(goes_out_by_force(round_.play(move), seat, leads) for move in moves)
    if round_.lead_pile is None:
        return goes_out_by_force(round_.play(next(move for move in moves if move.card != COMET)), seat, leads)
    return any((move.card,) == leads[:1] and goes_out_by_force(round_.play(move), seat, leads[1:]) for move in moves)


def _deals(round_: Round, count: int) -> Iterator[Round]:
    """The round with the unseen cards dealt afresh, as likely as the engine finds each deal."""
    worlds = Determinizer(round_.view(round_.turn), seed=count).sample(max(8 * count, 500))
    for cards in random.Random(0).choices(worlds.cards.tolist(), worlds.weights.tolist(), k=count):
        hands = tuple(cards_of(hand(Hands(*cards[:4]), seat)) for seat in range(round_.rules.players))
        rest, stock = Stock(*cards[4:]), []
        while rest.cards:
            rest, card = draw(rest)
            stock.append(card_of(card))
        yield replace(round_, hands=hands, stock=tuple(stock))


def _sequel(start: Round, line: tuple[Move, ...], *, exact: bool) -> Sequel:
    round_ = reduce(Round.play, line, start)
    for best in solve(round_).line if exact else ():
        round_ = round_.play(best)
    while moves := round_.legal_moves():
        round_ = round_.play(moves[0] if len(moves) == 1 else policy_move(round_))
    return Sequel(start.turn, round_.history[len(start.history) :], round_)
