"""Score sheets of matches played with real cards, to and from CSV. docs/score-pad.md describes them."""
