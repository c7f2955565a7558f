"""Comet in a terminal: playing a match, and reading one back."""
