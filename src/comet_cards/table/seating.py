"""Who sits where: setting a table up, its lobby, stand-ins, and seats that change hands."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from comet_cards.bots.levels import LEVELS, checked_level
from comet_cards.errors import RefusedError, StaleError
from comet_cards.game import Player, Rules, SetupError
from comet_cards.game.players import clean_name, distinct_name
from comet_cards.game.rules import MAX_PLAYERS
from comet_cards.game.text import t
from comet_cards.table.assistance import bot_seed
from comet_cards.table.limits import check_length
from comet_cards.table.messages import TableSetup
from comet_cards.table.state import Seat, Table, Unseated

DEFAULT_BOT = "medium"
_UNSEATED_KEPT = 10
_STARS = ("Vega", "Rigel", "Mira", "Altair", "Deneb", "Sirius")


def set_up(code: str, device: str, setup: TableSetup, levels: Collection[str] = LEVELS) -> Table:
    if len(setup.seats) != setup.rules.players:
        raise SetupError(f"{setup.rules.players} players need {setup.rules.players} seats, not {len(setup.seats)}")
    if setup.starter is not None:
        setup.rules.check_seat(setup.starter, "starter")
    check_length(setup.rules)
    seats = (Seat(),) * setup.rules.players
    table = Table(
        code=code,
        creator=device,
        rules=setup.rules,
        seats=seats,
        starter=setup.starter,
        pace=setup.pace,
        hints=setup.hints,
    )
    for number, seat in enumerate(setup.seats):
        if seat.name is not None:
            owner = None if seat.bot else device
            table = table.with_seat(number, name=_name(table, seat.name), device=owner, autoplay=setup.autoplay)
    for number, seat in enumerate(setup.seats):
        if seat.bot is not None:
            table = _with_bot(table, number, seat.bot, levels)
    return table


def sit(table: Table, device: str, name: str, seated: int) -> Table:
    """Take the first open seat, or pull up another chair. If there is no room for one, the last bot gives way."""
    _check_lobby(table)
    if len(table.seats_of(device)) != seated:
        raise StaleError(t("you are seated already"))
    if not any(seat.is_open for seat in table.seats):
        bots = [number for number, seat in enumerate(table.seats) if seat.device is None]
        table = set_seat(table, bots[-1], None) if bots and len(table.seats) == MAX_PLAYERS else add_seat(table)
    number = [seat.is_open for seat in table.seats].index(True)
    return forget_unseated(table, device).with_seat(number, name=_name(table, name), device=device)


def set_seat(table: Table, number: int, bot: str | None, levels: Collection[str] = LEVELS) -> Table:
    _check_lobby(table)
    table.seat(number)
    table = replace(table, seats=(*table.seats[:number], Seat(), *table.seats[number + 1 :]))
    return table if bot is None else _with_bot(table, number, bot, levels)


def add_seat(table: Table) -> Table:
    _check_lobby(table)
    if len(table.seats) == MAX_PLAYERS:
        raise RefusedError(t("the table is full: it seats {most} at most", most=MAX_PLAYERS))
    return _resized(table, (*table.seats, Seat()))


def remove_seat(table: Table, number: int) -> Table:
    _check_lobby(table)
    if table.seat(number).device:
        raise RefusedError(t("someone is sitting there"))
    if table.starter is not None and table.starter >= number:
        table = replace(table, starter=None if table.starter == number else table.starter - 1)
    return _resized(table, table.seats[:number] + table.seats[number + 1 :])


def set_rules(table: Table, rules: Rules, *, hints: bool) -> Table:
    _check_lobby(table)
    check_length(rules)
    return replace(table, rules=replace(rules, players=len(table.seats)), hints=hints)


def fill_with_bots(table: Table) -> Table:
    for number, seat in enumerate(table.seats):
        if seat.is_open:
            table = set_seat(table, number, DEFAULT_BOT)
    return table


def player(seat: Seat, number: int, seed: int | None) -> Player:
    """Who moves for a seat, as the record has it."""
    return Player(seat.name or "", seat.bot, bot_seed(seed, number) if seat.bot else None)


def put_in_stand_in(table: Table, number: int, *, idle: bool = False) -> Table:
    match, seat = table.started(), table.seat(number)
    if seat.bot:
        raise RefusedError(t("a bot plays that seat already"))
    _check_not_duplicate(table)
    noted = match.noted("stand_in", number, stand_in(number, match.seed))
    return replace(table.with_seat(number, bot=DEFAULT_BOT, move=None, idle=idle), match=noted)


def stand_in(number: int, seed: int | None) -> Player:
    return Player("Stand-in", DEFAULT_BOT, bot_seed(seed, number))


def welcome_back(table: Table, device: str, *, in_person: bool) -> Table:
    """End a device's stand-ins. A page connects by itself, so that alone does not bring an idle player back."""
    for number in table.seats_of(device):
        if table.seats[number].has_stand_in and (in_person or not table.seats[number].idle):
            table = hand_over(table, number, device)
    return table


def check_may_take(table: Table, number: int, name: str | None) -> None:
    """Refuse a seat that a latecomer called `name`, or with None the seat's own player, cannot have."""
    seat = table.seat(number)
    if name is None:
        if seat.device is None:
            raise RefusedError(t("that seat is not a person's"))
        return
    clean_name(name)
    table.started()
    _check_not_duplicate(table)
    if seat.bot is None:
        raise RefusedError(t("{name} is playing that seat", name=seat.name))
    if seat.has_stand_in and table.phase == "playing":
        raise RefusedError(t("those are {name}'s cards until this round is over", name=seat.name))


def hand_over(table: Table, number: int, device: str, name: str | None = None) -> Table:
    """Give a seat to `device`: to the same person, or to a latecomer called `name`."""
    check_may_take(table, number, name)
    before = table.seats[number]
    if name is not None:
        table = table.with_seat(number, name=None, pile=None, move=None)
        table = table.with_seat(number, name=_name(table, name))
    table = table.with_seat(number, device=device, bot=None, idle=False)
    if before.device != device:
        table = forget_unseated(table, device).with_seat(number, covered=False)
        if table.match and len(left := table.seats_of(before.device)) == 1:
            table = table.with_seat(left[0], covered=True)
    if table.match is None or table.match.winners or before.bot is None:
        return table
    return replace(table, match=table.match.noted("takeover", number, player(table.seats[number], number, None)))


def note_unseated(table: Table, number: int, successor: str | None) -> Table:
    """Keep the news for the person who is about to lose a seat without having agreed to it."""
    seat = table.seat(number)
    if seat.device is None or seat.name is None:
        return table
    return replace(table, unseated=(*table.unseated, Unseated(seat.device, seat.name, successor))[-_UNSEATED_KEPT:])


def forget_unseated(table: Table, device: str) -> Table:
    kept = tuple(news for news in table.unseated if news.device != device)
    return table if kept == table.unseated else replace(table, unseated=kept)


def _with_bot(table: Table, number: int, bot: str, levels: Collection[str]) -> Table:
    """A bot that has no name yet is called after a star."""
    taken = list(_names(table))
    name = table.seats[number].name or next(star for star in _STARS if distinct_name(star, taken) == star)
    return table.with_seat(number, name=name, bot=bot if bot in levels else checked_level(bot))


def _resized(table: Table, seats: tuple[Seat, ...]) -> Table:
    return replace(table, seats=seats, rules=table.rules.for_players(len(seats)))


def _name(table: Table, typed: str) -> str:
    return distinct_name(clean_name(typed), _names(table))


def _names(table: Table) -> Iterable[str]:
    return (seat.name for seat in table.seats if seat.name)


def _check_not_duplicate(table: Table) -> None:
    if table.duplicate:
        raise RefusedError(t("these deals are for one person against the same bots throughout"))


def _check_lobby(table: Table) -> None:
    if table.match is not None:
        raise RefusedError(t("the match has started"))
