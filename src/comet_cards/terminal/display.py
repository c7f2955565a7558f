"""What the terminal shows. All that it says of a round in play comes from a View."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from comet_cards.game import (
    COMET,
    PACK,
    Blocked,
    Card,
    Event,
    Match,
    Move,
    Played,
    Player,
    Round,
    Rules,
    Stop,
    Suit,
    View,
    narration,
)
from comet_cards.game.cards import SUIT_NAMES
from comet_cards.game.narration import arithmetic, tell, why_stopped
from comet_cards.game.outlook import run_from
from comet_cards.game.rulebook import house_rules, how_to_play
from comet_cards.game.scoring import hand_points
from comet_cards.game.text import joined, sentences, t, tc, tn
from comet_cards.table import closed_stack
from comet_cards.terminal.screen import Screen

HELPED = t("It was played with help: a hint, a move taken back, or a deal seen before.")

_RECAP = 6
_LEVELS = {
    "random": tc("bot level", "random"),
    "easy": tc("bot level", "easy"),
    "medium": tc("bot level", "medium"),
    "hard": tc("bot level", "hard"),
    "expert": tc("bot level", "expert"),
}


def symbols(cards: Iterable[Card]) -> str:
    return joined(" ", (card.symbol for card in cards))


def level_name(level: str) -> str:
    return _LEVELS.get(level, level)


def addressed(names: Sequence[str], reader: int | None = None) -> int | None:
    """The seat that is told of as "You": the reader's, unless a player has that name and so needs its verbs."""
    return names.index("You") if "You" in names else reader


def introduced(player: Player) -> str:
    return t("{name} ({level} bot)", name=player.name, level=level_name(player.bot)) if player.bot else player.name


def show_table(screen: Screen, rules: Rules, players: Sequence[Player], you: int | None = None) -> None:
    screen.say(t("Comet: {rules}", rules=joined("; ", house_rules(rules))), style="bold")
    for seat, player in enumerate(players):
        screen.say(t("{name} (you)", name=player.name) if seat == you else introduced(player), indent=2)


def round_title(rules: Rules, number: int) -> str:
    if rules.rounds:
        return t("Round {number} of {rounds}", number=number, rounds=rules.rounds)
    return t("Round {number}", number=number)


def show_rules(screen: Screen, rules: Rules) -> None:
    screen.say(t("How to play Comet"), style="bold")
    phrases = joined("; ", house_rules(rules))
    screen.say(tn("{count} player; {rules}.", "{count} players; {rules}.", rules.players, rules=phrases))
    for section in how_to_play(rules):
        screen.heading(section.title)
        for number, paragraph in enumerate(section.paragraphs):
            screen.say(*([""] if number else []), paragraph)


def show_events(screen: Screen, events: Iterable[Event], rules: Rules, names: Sequence[str], you: int | None) -> None:
    for event in events:
        style = "" if isinstance(event, Played) else "yellow" if isinstance(event, Blocked) else "dim"
        screen.say(tell(event, rules, names, you), style=style, indent=2)


def recap(view: View) -> tuple[Event, ...]:
    """What someone who has just looked up may be told."""
    return view.history[-_RECAP:] if view.rules.open_stack else closed_stack.shown(view).history


def counts(view: View, names: Sequence[str]) -> str:
    sizes = (
        tc("cards held", "you {cards}", cards=size) if seat == view.seat else f"{names[seat]} {size}"
        for seat, size in enumerate(view.hand_sizes)
    )
    stock = t("Stock: {cards}.", cards=view.stock_size) if view.rules.stock else None
    return sentences(t("Cards: {counts}.", counts=joined(", ", sizes)), stock)


def piles(view: View) -> list[str]:
    """What each started pile needs."""
    lines: list[str] = []
    for number, (top, pile) in enumerate(zip(view.tops, closed_stack.piles(view), strict=True), start=1):
        name = t("Pile {number}", number=number) if len(view.tops) > 1 else t("Pile")
        if top and pile.needed:
            lines.append(
                t("{pile}: {top} on top, the {card} is needed.", pile=name, top=top.symbol, card=pile.needed.symbol)
            )
        elif top and pile.stop:
            lines.append(t("{pile}: {top} on top, it has stopped.", pile=name, top=top.symbol))
    return lines


def show_hand(screen: Screen, view: View, names: Sequence[str]) -> None:
    screen.say()
    screen.say(*(_suit_row(screen, closed_stack.shown(view), suit) for suit in Suit), indent=2)
    screen.say()
    if drawn := [card for card in view.drawn if card in view.hand]:
        screen.say(t("Drawn from the stock: {cards}.", cards=symbols(drawn)))
    screen.say(counts(view, names), *piles(view))


def _suit_row(screen: Screen, view: View, suit: Suit) -> str:
    """Ranks keep their columns, so that runs and gaps show. The Comet also takes the column of the missing 8♦."""
    row = screen.words(SUIT_NAMES[suit]).capitalize().ljust(max(9, *(len(screen.words(name)) for name in SUIT_NAMES)))
    for card in PACK:
        if card.suit == suit:
            cell = screen.words(card.symbol) if card in view.hand else " " if card in view.gone else ". "
            row += cell.rjust(8 if card == COMET else 4)
    return row


def choices(view: View) -> str:
    """The legal moves of the seat to move."""
    if view.lead_pile is None:
        first, *others = dict.fromkeys(map(action, view.legal_moves))
        for other in others:
            first = t("{action} or {other_action}", action=first, other_action=other)
        return t("You may {actions}.", actions=first)
    if view.tops[view.lead_pile] == COMET:
        return t("Lead any card on top of the Comet.")
    if view.rules.sequences > 1:
        return t("Lead any card on pile {pile}.", pile=view.lead_pile + 1)
    return t("Lead any card.")


def action(move: Move) -> str:
    if move.card is None:
        return tc("action", "pass")
    return (
        tc("action", "play the Comet") if move.card == COMET else tc("action", "play the {card}", card=move.card.symbol)
    )


def move_name(move: Move, rules: Rules) -> str:
    if move.card is None:
        return tc("action", "pass")
    if rules.sequences > 1:
        return t("{card} on pile {pile}", card=move.card.symbol, pile=move.pile + 1)
    return move.card.symbol


def stack(view: View) -> str:
    """The played cards, with a stroke between sequences."""
    sequences: list[list[Card]] = []
    on_pile: dict[int, list[Card]] = {}
    for event in view.history:
        if isinstance(event, Played):
            if event.lead:
                on_pile[event.pile] = []
                sequences.append(on_pile[event.pile])
            on_pile[event.pile].append(event.card)
    return joined(" / ", map(symbols, sequences))


def leads(view: View) -> list[str]:
    """How far the lowest card held in each run would go."""
    lines: list[str] = []
    covered = {COMET}
    for card in view.hand:
        if card not in covered:
            run = run_from(closed_stack.shown(view), card)
            covered.update(run.cards)
            last = run.cards[-1]
            values = {"cards": symbols(run.own), "card": last.symbol, "reason": why_stopped(Stop(0, last, run.reason))}
            lines.append(
                t("{cards}: to the {card} ({reason}); the last card is yours", **values)
                if run.regains_lead
                else t("{cards}: to the {card} ({reason})", **values)
            )
    return lines


def show_score(screen: Screen, round_: Round, names: Sequence[str]) -> None:
    """The arithmetic of a finished round."""
    screen.say()
    hands = [(name, hand) for name, hand in zip(names, round_.hands, strict=True) if hand]
    for name, hand in hands:
        screen.say(t("Left with {name}: {cards}", name=name, cards=symbols(hand)), indent=2)
        screen.say(arithmetic(hand, round_.rules), indent=4)
    if len(hands) > 1:
        sums = " + ".join(str(hand_points(hand, round_.rules)) for _, hand in hands)
        screen.say(t("In all: {sum} = {points}", sum=sums, points=round_.points), style="bold", indent=2)


def show_totals(screen: Screen, match: Match) -> None:
    screen.heading(t("Totals ({rules})", rules=house_rules(match.rules)[0]))
    width = max(map(cell_len, match.names))
    for seat, (name, total) in enumerate(zip(match.names, match.totals, strict=True)):
        points = match.round.points
        gain = f"  ({total - points} + {points})" if seat == match.round.winner and total > points else ""
        screen.say(f"{set_cell_size(name, width)} {total:4}{gain}", indent=2)


def verdict(match: Match, you: int | None = None) -> str:
    return narration.verdict(match.names, match.totals, match.winners, you)
