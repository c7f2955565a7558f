"""Score sheets of matches played with real cards, to and from CSV. docs/players/score-pad.md describes them."""
