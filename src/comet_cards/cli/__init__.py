"""The `comet` command."""

from comet_cards.cli.app import main

__all__ = ["main"]
