"""Play in few words: what a screen reader is told, and what a player missed by skipping.

The player's own turn comes first. A run is one sentence, said once it has ended, and passes are left out.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from comet_cards.game import COMET, PASS, Blocked, Card, Event, Move, Played, View, WentOut
from comet_cards.game.cards import RANK_NAMES, SUIT_NAMES
from comet_cards.game.narration import SPOKEN, tell
from comet_cards.game.text import joined, listed, sentences, t, tc, tn
from comet_cards.table.updates import TableSnapshot


class Speaker:
    """Remembers what one connection has been told. It tells of no card that was played before it came."""

    def __init__(self) -> None:
        self._round: str | None = None
        self._told = 0
        """How many of the round's events have been dealt with."""
        self._seen = 0
        """How many have come. None of those beyond `_told` ends a run."""
        self._called_at: str | None = None
        """The step at which the player was last called on."""
        self._called_for: Card | None = None
        """The card that they were last told to play, in the run that is going down."""

    def news(self, table: TableSnapshot, view: View, names: Sequence[str], you: int | None) -> list[str]:
        if table.round_key != self._round:
            self._round, self._called_for = table.round_key, None
            self._told = self._seen = len(view.history)
        moves = _offered(table, view) if table.waiting == "person" else ()
        cannot_wait = table.pace == "tap" or len(moves) > 1
        ends = [at + 1 for at in range(self._seen, len(view.history)) if _ends_a_run(view.history[at])]
        end, lines = len(view.history) if cannot_wait else max(ends, default=self._told), []
        if end > self._told:
            lines, self._called_for = list(_told(view.history[self._told : end], view, names, you)), None
        self._told, self._seen = end, len(view.history)
        if moves and table.step != self._called_at:
            lines.insert(0, self._call(view, moves))
        self._called_at = table.step if moves else None
        return lines

    def _call(self, view: View, moves: Sequence[Move]) -> str:
        if view.lead_pile is not None:
            pile = view.lead_pile + 1
            return t("Your lead on pile {pile}.", pile=pile) if view.rules.sequences > 1 else t("Your lead.")
        cards = list(dict.fromkeys(move.card for move in moves if move.card))
        if not cards:
            return t("You must pass.")
        if PASS in moves:
            return t("Comet, or pass?")
        if len(moves) > 1:
            # Translators: a screen reader asks this. {cards} is like "6 of spades, Comet".
            return t("Your choice: {cards}.", cards=joined(", ", (card.name for card in cards)))
        card, earlier, self._called_for = cards[0], self._called_for, cards[0]
        # Translators: a screen reader says this often, so keep it short. {card} is like "6 of spades", or just "6".
        return t("Play {card}.", card=_rank(card) if earlier and earlier.suit == card.suit else card.name)


def missed(events: Sequence[Event], view: View, names: Sequence[str]) -> str:
    """What went by in a skip: how many cards, which of them were the player's own, and who played the Comet."""
    plays = [event for event in events if isinstance(event, Played)]
    if not plays:
        return ""
    own = [play.card.symbol for play in plays if play.seat == view.seat]
    comets = [names[play.seat] for play in plays if play.card == COMET and play.seat != view.seat]
    return sentences(
        tn("{count} card went by.", "{count} cards went by.", len(plays)),
        t("Yours: {cards}.", cards=listed(own)) if own else t("None was yours."),
        t("{name} played the Comet.", name=comets[0]) if comets else None,
    )


def _offered(table: TableSnapshot, view: View) -> tuple[Move, ...]:
    """The moves that the player is asked to choose among. The Comet is not put forward beside a forced card."""
    moves = view.legal_moves
    is_quiet = table.plan and table.plan.comet == "ask" and table.pace != "tap" and view.lead_pile is None
    return tuple(move for move in moves if move.card != COMET) if is_quiet and PASS not in moves else moves


def _ends_a_run(event: Event) -> bool:
    return isinstance(event, (Blocked, WentOut)) or (isinstance(event, Played) and event.card == COMET)


def _told(events: Sequence[Event], view: View, names: Sequence[str], you: int | None) -> Iterator[str]:
    """Each run in a sentence. The Comet and the end of the round have their own."""
    for ends, group in groupby(events, _ends_a_run):
        if ends:
            yield from (tell(end, view.rules, names, you, SPOKEN) for end in group if not isinstance(end, Blocked))
            continue
        plays = [event for event in group if isinstance(event, Played)]
        for pile in dict.fromkeys(play.pile for play in plays):
            yield _run([play for play in plays if play.pile == pile], names, you)


def _run(plays: Sequence[Played], names: Sequence[str], you: int | None) -> str:
    """As in "Vega: spades, 4 to 9." The name is that of another player who led it."""
    first, last = plays[0], plays[-1].card
    ends = {"low_card": _rank(first.card), "high_card": _rank(last)}
    # Translators: a run, for a screen reader. {low_card} and {high_card} are ranks, like "4" and "queen".
    span = tc("a run", "{suit}, {low_card} to {high_card}", suit=SUIT_NAMES[last.suit], **ends)
    cards = span if len(plays) > 1 else last.name
    if first.lead and first.seat != you:
        return tc("a run", "{name}: {cards}.", name=names[first.seat], cards=cards)
    return tc("a run", "{cards}.", cards=cards)


def _rank(card: Card) -> str:
    return RANK_NAMES.get(card.rank, str(card.rank))
