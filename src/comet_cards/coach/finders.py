"""The kinds of difference between two moves. A finder gives nothing unless its kind explains the gap."""

from collections.abc import Callable

from comet_cards.coach import claims
from comet_cards.coach.claims import After, Reason
from comet_cards.coach.ideas import IdeaKey
from comet_cards.coach.move_pair import CLEARLY_MORE_OFTEN, Both, MovePair
from comet_cards.coach.values import Playout, Worth
from comet_cards.coach.ways_out import fewest_cards, way_out
from comet_cards.game import COMET, Card, Move, View
from comet_cards.game.outlook import run_from
from comet_cards.game.scoring import hand_points
from comet_cards.game.text import t, tn

NEARLY_OUT = 2
"""A hand of so many cards, or fewer, is a threat."""
_CLEARLY_MORE_POINTS, _CLEARLY_MORE_CARDS = 3, 0.75

Finder = Callable[[MovePair], Reason | None]


def first_found(moves: MovePair, finders: tuple[Finder, ...]) -> Reason | None:
    # A sure way out that the playouts fail to find would make their account of the worse move false.
    if moves.goes_out.worse == 1 or way_out(moves.view, moves.worse) is None:
        for find in finders:
            if reason := find(moves):
                return reason._replace(kind=find.__name__.replace("_", " ").strip())
    return None


def sure_way_out(view: View, worth: Worth) -> str | None:
    """Nothing unless the playouts find it too, since their figure stands beside the sentence."""
    leads = way_out(view, worth.move) if round(worth.win_chance, 9) == 1 else None
    return None if leads is None else claims.way_out(claims.after(worth.move, view.rules), leads)


def _way_out(moves: MovePair) -> Reason | None:
    sure = sure_way_out(moves.view, moves.worths[0])
    if not sure or moves.goes_out.worse >= 0.95 or not moves.explained_by(lambda _, worse: not worse.goes_out):
        return None
    return Reason(None, sure, claims.goes_out(_subjects(moves)[1], moves.goes_out.worse))


def _opponent_nearly_out(moves: MovePair) -> Reason | None:
    if (fewest := fewest_cards(moves.view)) > NEARLY_OUT:
        return None
    threat = tn("An opponent is down to {count} card.", "An opponent is down to {count} cards.", fewest)
    return _told(moves, claims.shut_out, moves.risk(_is_shut_out), threat)


def _comet_caught(moves: MovePair) -> Reason | None:
    return _caught(moves, COMET) if COMET in moves.view.hand else None


def _stopper_made(moves: MovePair) -> Reason | None:
    card = _card_below(moves.view, moves.better)
    if card is None or _card_below(moves.view, moves.worse):
        return None

    def is_used(playout: Playout) -> bool:
        return card in playout.led or card in playout.won_lead

    if moves.mean(is_used).better < CLEARLY_MORE_OFTEN or not moves.explained_by(lambda better, _: is_used(better)):
        return None
    better, worse = _names(moves)
    return Reason(
        None,
        t("After {move}, your {card} is a stopper: nothing can follow it any more.", move=better, card=card.symbol),
        t("After {move}, you get no new stopper.", move=worse),
    )


def _stopper_spent(moves: MovePair) -> Reason | None:
    card = moves.worse.card
    if card is None or not _is_stopper(moves.view, card) or moves.view.lead_pile is None:
        return None
    if not (chances := moves.gain(lambda playout: card in playout.won_lead)):
        return None
    spent = t("After {move}, that stopper is spent on a lead that you already had.", move=_names(moves)[1])
    return Reason(None, claims.wins_lead(_subjects(moves)[0], chances.better, card), spent)


def _card_stranded(moves: MovePair) -> Reason | None:
    view, card = moves.view, moves.better.card
    if card is None or card == COMET or card in (*view.needed, *(other.next for other in view.hand + view.unseen)):
        return None
    return _caught(moves, card, t("No run can reach your {card}, so it can only be led.", card=card.symbol))


def _stopper_not_led(moves: MovePair) -> Reason | None:
    card = moves.better.card
    if card is None or not _is_stopper(moves.view, card):
        return None
    return _caught(moves, card, t("Your {card} is a stopper: nothing can follow it.", card=card.symbol))


def _next_lead(moves: MovePair) -> Reason | None:
    reason = _told(moves, claims.leads_next, moves.gain(lambda playout: playout.leads_next))
    card = moves.better.card
    if reason and card and (card == COMET or (moves.view.rules.sequences == 1 and _is_stopper(moves.view, card))):
        return reason._replace(better=claims.leads_next(After(_names(moves)[0], exact=True), 1))
    return reason


def _cards_shed(moves: MovePair) -> Reason | None:
    shed = moves.mean(lambda playout: len(playout.shed))
    is_clear = shed.better - shed.worse >= _CLEARLY_MORE_CARDS and round(shed.better) > round(shed.worse)
    explains = is_clear and moves.explained_by(lambda better, worse: len(better.shed) > len(worse.shed))
    return _told(moves, claims.sheds, shed) if explains else None


def _shut_out(moves: MovePair) -> Reason | None:
    return _told(moves, claims.shut_out, moves.risk(_is_shut_out))


def _points_scored(moves: MovePair) -> Reason | None:
    wins = moves.mean(lambda playout: playout.goes_out)
    if min(wins) < 0.5 or not moves.explained_by(lambda better, worse: better.goes_out and worse.goes_out):
        return None
    won = moves.mean(lambda playout: max(playout.margin, 0))
    points = Both(won.better / wins.better, won.worse / wins.worse)
    is_clear = points.better - points.worse >= (1 if moves.exact else _CLEARLY_MORE_POINTS)
    return _told(moves, claims.scores, points) if is_clear else None


def _points_caught(moves: MovePair) -> Reason | None:
    losses = moves.mean(lambda playout: not playout.goes_out)
    if min(losses) < 0.5 or not moves.explained_by(lambda better, worse: bool(better.left and worse.left)):
        return None
    held = moves.mean(lambda playout: hand_points(playout.left, moves.view.rules))
    points = Both(held.better / losses.better, held.worse / losses.worse)
    is_clear = points.worse - points.better >= (1 if moves.exact else _CLEARLY_MORE_POINTS)
    return _told(moves, claims.caught_holding, points) if is_clear else None


def _chance_to_go_out(moves: MovePair) -> Reason | None:
    is_clear = moves.goes_out.better - moves.goes_out.worse >= CLEARLY_MORE_OFTEN
    explains = is_clear and moves.explained_by(lambda better, worse: better.goes_out != worse.goes_out)
    return _told(moves, claims.goes_out, moves.goes_out) if explains else None


# In each group the most telling finder comes first.
WAY_OUT = (_way_out,)
OF_IDEA: dict[IdeaKey, tuple[Finder, ...]] = {
    "follow-the-run": (_cards_shed,),
    "make-a-stopper": (_stopper_made,),
    "give-none-away": (_stopper_spent, _next_lead),
    "keep-the-lead": (_next_lead, _stopper_not_led, _card_stranded),
    "time-the-comet": (_chance_to_go_out, _comet_caught),
}
STOPPERS = (_stopper_spent, _stopper_made, _stopper_not_led)
"""These sound like advice, so they are used only where no lesson says otherwise."""
SEQUELS = (_card_stranded, _next_lead, _cards_shed)
OUTCOMES = (_opponent_nearly_out, _comet_caught, _shut_out, _points_scored, _points_caught, _chance_to_go_out)
"""These tell how the round ends, and nothing of how a run goes."""


def _told(
    moves: MovePair, claim: Callable[[After, float], str], figures: Both | None, why: str | None = None
) -> Reason | None:
    better, worse = _subjects(moves)
    return figures and Reason(why, claim(better, figures.better), claim(worse, figures.worse))


def _caught(moves: MovePair, card: Card, why: str | None = None) -> Reason | None:
    chances = moves.risk(lambda playout: card in playout.left)
    reason = _told(moves, lambda move, chance: claims.caught_with(move, chance, card), chances, why)
    if reason and card == moves.better.card:
        return reason._replace(better=t("After {move}, you are rid of that card.", move=_names(moves)[0]))
    return reason


def _names(moves: MovePair) -> list[str]:
    return [claims.after(move, moves.view.rules) for move in (moves.better, moves.worse)]


def _subjects(moves: MovePair) -> list[After]:
    return [claims.after_best_play(name) if moves.exact else After(name) for name in _names(moves)]


def _is_shut_out(playout: Playout) -> bool:
    return not (playout.goes_out or playout.led)


def _is_stopper(view: View, card: Card) -> bool:
    return card != COMET and len(run_from(view, card).cards) == 1


def _card_below(view: View, move: Move) -> Card | None:
    return next((card for card in view.hand if move.card and card.next == move.card), None)
