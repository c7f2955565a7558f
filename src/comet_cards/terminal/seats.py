"""Who sits where: the seats typed on the command line, and those of a record that is resumed."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from comet_cards.arena.isolation import IsolatedBot
from comet_cards.bots import Bot, make_bot
from comet_cards.bots.levels import BUILT_IN
from comet_cards.game import Match, Move, Player, Rules, SetupError, View
from comet_cards.game.errors import quoted
from comet_cards.game.players import clean_name, distinct_name
from comet_cards.game.rules import MAX_PLAYERS
from comet_cards.game.text import ENGLISH, Catalogue, t, tc, translate
from comet_cards.locales import in_every_language
from comet_cards.table.assistance import bot_seed
from comet_cards.table.seating import DEFAULT_BOT

_PLACES = (tc("seat", "North"), tc("seat", "East"), tc("seat", "South"), tc("seat", "West"), tc("seat", "Centre"))
_PYTHON_FILE = re.compile(r"\.py\b", re.IGNORECASE)


class _UserBot(NamedTuple):
    bot: IsolatedBot
    seed: int

    def choose(self, view: View) -> Move:
        return self.bot.choose(view, self.seed)


def table_size(seats: Sequence[str], players: int | None) -> int:
    """How many play, given the seats that were typed and any --players."""
    if len(seats) > MAX_PLAYERS:
        raise SetupError(t("a table has at most {limit} players, not {given}", limit=MAX_PLAYERS, given=len(seats)))
    if players is None:
        return len(seats) if len(seats) > 1 else Rules().players
    return max(players, len(seats))


@contextmanager
def user_bots(seats: Sequence[str]) -> Iterator[dict[str, IsolatedBot]]:
    """Load the user's own bots, by the seats that name them. Nothing but the command line ever names code."""
    named = {seat: bot for seat in seats if (bot := _bot_named(seat)) is not None and bot not in BUILT_IN}
    with ExitStack() as loaded:
        yield {seat: loaded.enter_context(IsolatedBot(bot)) for seat, bot in named.items()}


def seat_players(
    seats: Sequence[str], size: int, seed: int | None, own: Mapping[str, IsolatedBot], catalogue: Catalogue = ENGLISH
) -> list[Player]:
    """The players for seats such as `Zoë`, `bot:easy`, or one of the user's `own` bots. Bots fill the rest."""
    places = [translate(place, catalogue) for place in _PLACES]
    bots = [own[seat].name if seat in own else _bot_named(seat) for seat in seats]
    if not seats or (len(seats) == 1 and bots[0]):
        seats, bots = [places[0], *seats], [None, *bots]
    filler = next((bot for bot in reversed(bots) if bot), DEFAULT_BOT)
    bots += [filler] * (size - len(bots))

    names: dict[int, str] = {}
    for seat in sorted(range(size), key=lambda seat: bots[seat] is not None):
        names[seat] = distinct_name(clean_name(places[seat] if bots[seat] else seats[seat]), names.values())
    return [Player(names[seat], bot, bot_seed(seed, seat) if bot else None) for seat, bot in enumerate(bots)]


def find_seat(typed: str, players: Sequence[Player], flag: str) -> int:
    """The seat with this name, or in this place counting from 1. North is found by its name in any language."""
    names, tidied = [player.name for player in players], clean_name(typed).casefold()
    if typed in names:
        return names.index(typed)
    for labels in ([name.casefold() for name in names], [str(place) for place in range(1, len(players) + 1)]):
        if tidied in labels:
            return labels.index(tidied)
    for seat, (name, place) in enumerate(zip(names, _PLACES, strict=False)):
        if {tidied, name.casefold()} <= {word.casefold() for word in in_every_language(place)}:
            return seat
    raise SetupError(
        t(
            "{flag} {typed} is not at the table; give one of {names}, or 1 to {last}",
            flag=flag,
            typed=quoted(typed),
            names=", ".join(names),
            last=len(players),
        )
    )


def with_owners_back(match: Match) -> Match:
    """`match` with every seat that a stand-in was playing handed back to its owner."""
    for seat, owner in enumerate(match.owners):
        if match.mover(seat, len(match.rounds) - 1, len(match.round.moves)) != owner:
            match = match.noted("takeover", seat, owner)
    return match


def seated_bots(match: Match, own: Collection[IsolatedBot] = ()) -> dict[int, Bot]:
    """The bot of each seat that has one. A record without bots' seeds gets fixed ones, so it resumes alike."""
    by_name = {bot.name: bot for bot in own}
    if len(by_name) < len(own):
        raise SetupError("two of your bots have one name; type one bot the same way each time, or rename a class")
    if spare := by_name.keys() - {player.bot for player in match.owners}:
        raise SetupError(f"no seat of this match is played by the bot {quoted(min(spare))}")
    bots: dict[int, Bot] = {}
    for seat, player in enumerate(match.owners):
        seed = bot_seed(0, seat) if player.bot_seed is None else player.bot_seed
        if player.bot in by_name:
            bots[seat] = _UserBot(by_name[player.bot], seed)
        elif player.bot in BUILT_IN:
            bots[seat] = make_bot(player.bot, seed)
        elif player.bot is not None:
            raise SetupError(
                f"this match cannot go on here: {player.name} is played by the bot {quoted(player.bot)}, and the "
                f"built-in ones are {', '.join(BUILT_IN)}; if it is your own, add bot:FILE.py to this command"
            )
    return bots


def _bot_named(seat: str) -> str | None:
    """The level, file or class that a seat names, or None for a person."""
    kind, colon, named = (part.strip() for part in seat.partition(":"))
    if kind.lower() == "bot":
        return DEFAULT_BOT if not colon else named.lower() if named.lower() in BUILT_IN else named
    if _PYTHON_FILE.search(seat):
        raise SetupError(f"{quoted(seat)} looks like a bot's file, not a name; to seat that bot, put bot: before it")
    return None
