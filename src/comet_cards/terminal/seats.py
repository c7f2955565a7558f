"""Who sits where: the seats typed on the command line, and those of a record that is resumed."""

from collections.abc import Sequence

from comet_cards.bots import LEVELS, Bot, make_bot
from comet_cards.bots.levels import checked_level
from comet_cards.game import Match, Player, Rules, SetupError
from comet_cards.game.deal import stream
from comet_cards.game.errors import quoted
from comet_cards.game.players import clean_name, distinct_name
from comet_cards.game.rules import MAX_PLAYERS

USUAL_LEVEL = "medium"
_PLACES = ("North", "East", "South", "West", "Centre")


def table_size(seats: Sequence[str], players: int | None) -> int:
    """How many play, given the seats that were typed and any --players."""
    if len(seats) > MAX_PLAYERS:
        raise SetupError(f"a table has at most {MAX_PLAYERS} players, not {len(seats)}")
    if players is None:
        return len(seats) if len(seats) > 1 else Rules().players
    return max(players, len(seats))


def seat_players(seats: Sequence[str], size: int, seed: int | None) -> list[Player]:
    """The players for seats such as `Zoë` or `bot:easy`. Bots fill the rest of the table."""
    levels = [_level(seat) for seat in seats]
    if not seats or (len(seats) == 1 and levels[0]):
        seats, levels = [_PLACES[0], *seats], [None, *levels]
    filler = next((level for level in reversed(levels) if level), USUAL_LEVEL)
    levels += [filler] * (size - len(levels))

    names: dict[int, str] = {}
    for seat in sorted(range(size), key=lambda seat: levels[seat] is not None):
        names[seat] = distinct_name(_PLACES[seat] if levels[seat] else clean_name(seats[seat]), names.values())
    return [Player(names[seat], level, _bot_seed(seed, seat) if level else None) for seat, level in enumerate(levels)]


def find_seat(typed: str, players: Sequence[Player], flag: str) -> int:
    """The seat with this name, or in this place counting from 1."""
    names, tidied = [player.name for player in players], clean_name(typed).casefold()
    if typed in names:
        return names.index(typed)
    for labels in ([name.casefold() for name in names], [str(place) for place in range(1, len(players) + 1)]):
        if tidied in labels:
            return labels.index(tidied)
    choices = ", ".join(names)
    raise SetupError(f"{flag} {quoted(typed)} is not at the table; give one of {choices}, or 1 to {len(players)}")


def with_owners_back(match: Match) -> Match:
    """`match` with every seat that a stand-in was playing handed back to its owner."""
    for seat, owner in enumerate(match.owners):
        if match.mover(seat, len(match.rounds) - 1, len(match.round.moves)) != owner:
            match = match.noted("takeover", seat, owner)
    return match


def seated_bots(match: Match) -> dict[int, Bot]:
    """The bot of each seat that has one. A record without bots' seeds gets fixed ones, so it resumes alike."""
    bots = {}
    for seat, player in enumerate(match.owners):
        if player.bot is None:
            continue
        if player.bot not in LEVELS:
            raise SetupError(
                f"this match cannot go on here: {player.name} is played by the bot {quoted(player.bot)}, "
                f"and the built-in ones are {', '.join(LEVELS)}"
            )
        bots[seat] = make_bot(player.bot, _bot_seed(0, seat) if player.bot_seed is None else player.bot_seed)
    return bots


def _level(seat: str) -> str | None:
    kind, colon, level = (part.strip() for part in seat.lower().partition(":"))
    if kind != "bot":
        return None
    return checked_level(level) if colon else USUAL_LEVEL


def _bot_seed(seed: int | None, seat: int) -> int:
    """53 bits, which any JSON reader keeps exactly."""
    return stream(seed, "bot", seat).getrandbits(53)
