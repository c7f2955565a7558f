"""Telling a player what they lost when a damaged database was repaired."""

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.game.text import t, tn
from comet_cards.storage.losses import forget_losses, losses_of
from comet_cards.storage.salvage import Loss
from comet_cards.wire import Words


def list_losses(app: Application, caller: Caller) -> list[Words]:
    """A sentence for each kind of thing that is missing."""
    return [_said(kind, count) for kind, count in losses_of(app.database, caller.device)]


def dismiss_losses(app: Application, caller: Caller) -> None:
    forget_losses(app.database, caller.device)


def _said(kind: Loss, count: int) -> Words:
    match kind:
        case "matches":
            return tn("{count} game is missing.", "{count} games are missing.", count)
        case "tables":
            return tn("{count} unfinished game cannot go on.", "{count} unfinished games cannot go on.", count)
        case "moves":
            return t("An unfinished game may have lost moves of its latest round.")
        case "pads":
            return tn("{count} score pad is missing.", "{count} score pads are missing.", count)
        case "tries":
            return tn(
                "{count} daily deal or challenge is missing.", "{count} daily deals and challenges are missing.", count
            )
