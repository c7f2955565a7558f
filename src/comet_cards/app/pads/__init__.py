"""Score pads, for matches played with real cards."""
