"""Score sheets of matches played with real cards, to and from CSV. docs/programmers/sheets.md describes them."""
