"""Importing this registers the game `python_comet` with OpenSpiel. It needs the `openspiel` extra."""

from comet_cards.extras import require

require("pyspiel", extra="openspiel", purpose="The OpenSpiel game")

from comet_cards.adapters.openspiel.game import sample_states  # noqa: E402
from comet_cards.adapters.openspiel.ismcts import ISMCTS  # noqa: E402

__all__ = ["ISMCTS", "sample_states"]
