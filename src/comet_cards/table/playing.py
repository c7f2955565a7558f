"""How a table's match goes forward, or back."""

import secrets
from dataclasses import replace

from comet_cards.bots import make_bot
from comet_cards.coach.undo import take_back
from comet_cards.duplicate.deal_set import deal_set
from comet_cards.errors import RefusedError
from comet_cards.game import COMET, Deal, Match, Move, Round
from comet_cards.game.text import t
from comet_cards.table import seating
from comet_cards.table.automatic import comet_goes_out, is_comet_moment
from comet_cards.table.messages import SetPlan
from comet_cards.table.state import Table


def start(table: Table, seed: int | None) -> Table:
    """Begin a match, the table's first or another with the same people."""
    if table.phase not in ("lobby", "match_over"):
        raise RefusedError(t("a match is being played"))
    if table.duplicate and table.match:
        raise RefusedError(t("these deals have been played"))
    table = seating.fill_with_bots(table)
    people = [replace(seat, bot=None) if seat.has_stand_in else seat for seat in table.seats]
    players = [seating.player(seat, number, seed) for number, seat in enumerate(people)]
    given = _given_deal(table, 0)
    match = (
        Match.from_deal(table.rules, players, given)
        if given
        else Match.start(table.rules, players, seed, table.starter)
    )
    absent = [number for number, seat in enumerate(table.seats) if seat.has_stand_in]
    table = _with_new_match(replace(table, seats=tuple(people)), match)
    for number in absent:
        table = seating.put_in_stand_in(table, number, idle=table.seats[number].idle)
    return table


def play_again(table: Table, seed: int | None, *, by_the_lobby: bool) -> Table:
    """Practice begins again where it began. The lobby lets latecomers sit down before the next match."""
    if table.phase == "match_over" and table.practice:
        return start_practice(table, table.started().round.rewind(table.practice.move))
    if table.phase == "match_over" and by_the_lobby and not table.duplicate:
        return _without_round_plans(replace(table, match=None, match_id=None, epoch=table.epoch + 1, paused=False))
    return start(table, seed)


def start_practice(table: Table, round_: Round) -> Table:
    """Begin a match of one round, from a position that the player has seen before."""
    players = [seating.player(seat, number, None) for number, seat in enumerate(table.seats)]
    match = Match.from_deal(table.rules, players, round_.dealt)
    for move in round_.moves:
        match = match.play(move)
    return _with_new_match(
        table, match.noted("practice", [seat.device is not None for seat in table.seats].index(True))
    )


def play(table: Table, move: Move | str) -> Table:
    before = table.started()
    match, mover = before.play(move), before.round.turn
    seat, hand = table.seats[mover], match.round.hands[mover]
    if seat.move is not None:
        table = table.with_seat(mover, move=None)
    if seat.moments and COMET in hand and is_comet_moment(before.view(mover), seat.declined):
        table = table.with_seat(mover, declined=seat.declined + 1)
    if comet_goes_out(hand) and seat.comet != "play":
        table = table.with_seat(mover, comet="play")
    return replace(table, match=match)


def play_for_bot(table: Table) -> Table:
    """A stand-in makes this one move for a bot that is late or has failed, and the record says so."""
    match = table.started()
    seat = match.round.turn
    bot, stand_in = match.mover(seat, len(match.rounds), 0), seating.stand_in(seat, match.seed)
    move = make_bot(seating.DEFAULT_BOT, stand_in.bot_seed).choose(match.view(seat))
    played = match.noted("stand_in", seat, stand_in).play(move)
    return replace(table, match=played.noted("takeover" if bot == match.owners[seat] else "stand_in", seat, bot))


def deal(table: Table) -> Table:
    match = table.started()
    return _without_round_plans(replace(table, match=match.next_round(_given_deal(table, len(match.rounds)))))


def plan(table: Table, command: SetPlan) -> Table:
    changes = command.model_dump(include={"comet", "pile", "autoplay", "moments"}, exclude_none=True)
    if "comet" in changes and COMET not in table.started().round.hands[command.seat]:
        raise RefusedError(t("you do not hold the Comet"))
    return table.with_seat(command.seat, move=None, **changes)


def call_comet(table: Table, device: str) -> Table:
    for number in table.seats_of(device):
        if COMET in table.started().round.hands[number]:
            return table.with_seat(number, comet="play", move=None)
    return table


def undo(table: Table, device: str) -> Table:
    """Go back to the player's last real choice in this round. They are asked it again, even about the Comet."""
    match, seats = table.started(), table.seats_of(device)
    if table.first_try:
        raise RefusedError(t("the first try counts, so it has no hints and no undo"))
    if not table.may_undo(device):
        raise RefusedError(t("moves can only be taken back in a game against bots"))
    table = table.with_seat(seats[0], moments=False)
    return _without_round_plans(replace(table, match=take_back(match, seats[0]), epoch=table.epoch + 1))


def _given_deal(table: Table, index: int) -> Deal | None:
    return deal_set(table.duplicate).deal(index) if table.duplicate else None


def _with_new_match(table: Table, match: Match) -> Table:
    table = replace(table, match=match, match_id=secrets.token_hex(12), epoch=table.epoch + 1, paused=False)
    return _without_round_plans(table)


def _without_round_plans(table: Table) -> Table:
    return replace(table, seats=tuple(replace(seat, comet="ask", declined=0, move=None) for seat in table.seats))
