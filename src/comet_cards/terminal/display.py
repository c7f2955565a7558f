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
)
from comet_cards.game.narration import arithmetic, counted, listed, tell, why_stopped
from comet_cards.game.outlook import run_from
from comet_cards.game.rulebook import house_rules, how_to_play
from comet_cards.game.scoring import hand_points
from comet_cards.terminal.screen import Screen

HELPED = "It was played with help: a hint, a move taken back, or a deal seen before."
_RECAP = 6


def symbols(cards: Iterable[Card]) -> str:
    return " ".join(card.symbol for card in cards)


def introduced(player: Player) -> str:
    return f"{player.name} ({player.bot} bot)" if player.bot else player.name


def show_table(screen: Screen, rules: Rules, players: Sequence[Player], you: int | None = None) -> None:
    screen.say(f"Comet: {'; '.join(house_rules(rules))}", style="bold")
    for seat, player in enumerate(players):
        screen.say(f"{player.name} (you)" if seat == you else introduced(player), indent=2)


def round_title(rules: Rules, number: int) -> str:
    return f"Round {number} of {rules.rounds}" if rules.rounds else f"Round {number}"


def show_rules(screen: Screen, rules: Rules) -> None:
    screen.say("How to play Comet", style="bold")
    screen.say(f"{rules.players} players; {'; '.join(house_rules(rules))}.")
    for section in how_to_play(rules):
        screen.heading(section.title)
        for number, paragraph in enumerate(section.paragraphs):
            screen.say(*([""] if number else []), paragraph)


def show_events(screen: Screen, events: Iterable[Event], rules: Rules, names: Sequence[str], you: int | None) -> None:
    for event in events:
        style = "" if isinstance(event, Played) else "yellow" if isinstance(event, Blocked) else "dim"
        screen.say(tell(event, rules, names, you), style=style, indent=2)


def latest(view: View) -> tuple[Event, ...]:
    """The history from the last card on."""
    cards = [index for index, event in enumerate(view.history) if isinstance(event, Played)]
    return view.history[cards[-1] :] if cards else ()


def recap(view: View) -> tuple[Event, ...]:
    """What someone who has just looked up may be told."""
    return view.history[-_RECAP:] if view.rules.open_stack else latest(view)


def counts(view: View, names: Sequence[str]) -> str:
    sizes = (f"{'you' if seat == view.seat else names[seat]} {size}" for seat, size in enumerate(view.hand_sizes))
    return f"Cards: {', '.join(sizes)}." + (f" Stock: {view.stock_size}." if view.rules.stock else "")


def piles(view: View) -> list[str]:
    """What each started pile needs."""
    lines = []
    for pile, (top, needed) in enumerate(zip(view.tops, view.needed, strict=True)):
        if top and top != COMET:
            state = f"the {needed.symbol} is needed" if needed else "it has stopped"
            lines.append(f"Pile{f' {pile + 1}' if len(view.tops) > 1 else ''}: {top.symbol} on top, {state}.")
    return lines


def show_hand(screen: Screen, view: View, names: Sequence[str]) -> None:
    screen.say()
    screen.say(*(_suit_row(view, suit) for suit in Suit), indent=2)
    screen.say()
    drawn = [card for card in view.drawn if card in view.hand]
    screen.say(*([f"Drawn from the stock: {symbols(drawn)}."] if drawn else []), counts(view, names), *piles(view))


def _suit_row(view: View, suit: Suit) -> str:
    """Ranks keep their columns, so that runs and gaps show. The Comet also takes the column of the missing 8♦."""
    gone = view.gone if view.rules.open_stack else ()
    cells = (
        (card.symbol if card in view.hand else " " if card in gone else ". ").rjust(8 if card == COMET else 4)
        for card in PACK
        if card.suit == suit
    )
    return suit.name.title().ljust(9) + "".join(cells)


def choices(view: View) -> str:
    """The legal moves of the seat to move."""
    two_piles = view.rules.sequences > 1
    if view.lead_pile is not None:
        on_comet = " on top of the Comet" if view.tops[view.lead_pile] == COMET else ""
        return f"Lead any card{on_comet or (f' on pile {view.lead_pile + 1}' if two_piles else '')}."
    return f"You may {' or '.join(dict.fromkeys(map(action, view.legal_moves)))}."


def action(move: Move) -> str:
    return f"play the {move.card.symbol}" if move.card else "pass"


def stack(view: View) -> list[str]:
    """The played cards, a sequence to a line."""
    sequences: list[list[Card]] = []
    on_pile: dict[int, list[Card]] = {}
    for event in view.history:
        if isinstance(event, Played):
            if event.lead:
                on_pile[event.pile] = []
                sequences.append(on_pile[event.pile])
            on_pile[event.pile].append(event.card)
    return [symbols(cards) for cards in sequences if cards]


def leads(view: View) -> list[str]:
    """How far the lowest card held in each run would go. A closed stack is not remembered for the player."""
    lines, covered = [], {COMET}
    for card in view.hand:
        if card not in covered:
            run = run_from(view, card, remember=view.rules.open_stack)
            covered.update(run.cards)
            why = why_stopped(Stop(0, run.cards[-1], run.reason))
            ending = "; the last card is yours" if run.regains_lead else ""
            lines.append(f"{symbols(run.own)}: to the {run.cards[-1].symbol} ({why}){ending}")
    return lines


def show_score(screen: Screen, round_: Round, names: Sequence[str]) -> None:
    """The arithmetic of a finished round."""
    screen.say()
    hands = [(name, hand) for name, hand in zip(names, round_.hands, strict=True) if hand]
    for name, hand in hands:
        screen.say(f"Left with {name}: {symbols(hand)}", indent=2)
        screen.say(arithmetic(hand, round_.rules), indent=4)
    if len(hands) > 1:
        sums = " + ".join(str(hand_points(hand, round_.rules)) for _, hand in hands)
        screen.say(f"In all: {sums} = {round_.points}", style="bold", indent=2)


def show_totals(screen: Screen, match: Match) -> None:
    screen.heading(f"Totals ({house_rules(match.rules)[0]})")
    width = max(map(cell_len, match.names))
    for seat, (name, total) in enumerate(zip(match.names, match.totals, strict=True)):
        points = match.round.points
        gain = f"  ({total - points} + {points})" if seat == match.round.winner and total > points else ""
        screen.say(f"{set_cell_size(name, width)} {total:4}{gain}", indent=2)


def verdict(match: Match, you: int | None = None) -> str:
    winners = ["You" if seat == you else match.names[seat] for seat in match.winners]
    verb = "share" if len(winners) > 1 else "win" if match.winners == (you,) else "wins"
    prize = "the win" if len(winners) > 1 else "the match"
    return f"{listed(winners)} {verb} {prize} with {counted(max(match.totals), 'point')}."
