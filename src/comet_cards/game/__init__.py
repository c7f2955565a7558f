"""The rule book as code: the standard library only, and no input or output."""

from comet_cards.game.cards import COMET, PACK, Card, Suit, parse_cards, write_cards
from comet_cards.game.deal import Deal
from comet_cards.game.errors import CometError, IllegalMoveError, NotationError, SetupError
from comet_cards.game.events import Blocked, BlockReason, Event, Passed, Played, Stop, WentOut
from comet_cards.game.match import Match
from comet_cards.game.moves import PASS, Move
from comet_cards.game.notes import Note
from comet_cards.game.players import Player
from comet_cards.game.round import Round
from comet_cards.game.rules import Rules
from comet_cards.game.view import View

__all__ = [
    "COMET",
    "PACK",
    "PASS",
    "BlockReason",
    "Blocked",
    "Card",
    "CometError",
    "Deal",
    "Event",
    "IllegalMoveError",
    "Match",
    "Move",
    "NotationError",
    "Note",
    "Passed",
    "Played",
    "Player",
    "Round",
    "Rules",
    "SetupError",
    "Stop",
    "Suit",
    "View",
    "WentOut",
    "parse_cards",
    "write_cards",
]
