"""Comet, a shedding card game for two to five players."""

from comet_cards.bots import Bot, make_bot
from comet_cards.engine.solver import solve
from comet_cards.game import (
    COMET,
    PACK,
    PASS,
    Blocked,
    BlockReason,
    Card,
    CometError,
    IllegalMoveError,
    Match,
    Move,
    NotationError,
    Passed,
    Played,
    Player,
    Round,
    Rules,
    SetupError,
    Suit,
    View,
    WentOut,
)
from comet_cards.records.errors import RecordError
from comet_cards.records.matches import load_record, load_records, save_record

__version__ = "3.0.0"

__all__ = [
    "COMET",
    "PACK",
    "PASS",
    "BlockReason",
    "Blocked",
    "Bot",
    "Card",
    "CometError",
    "IllegalMoveError",
    "Match",
    "Move",
    "NotationError",
    "Passed",
    "Played",
    "Player",
    "RecordError",
    "Round",
    "Rules",
    "SetupError",
    "Suit",
    "View",
    "WentOut",
    "load_record",
    "load_records",
    "make_bot",
    "save_record",
    "solve",
]
