"""Duplicate play, in which several people get the same cards: the daily deal, and challenge links."""
