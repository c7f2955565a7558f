"""Cards as a notebook shows them."""

import re

_CARD = re.compile(r"\b(10|[2-9AJQK])([CDHS])\b")
_SUITS = {"C": ("♣", "#1b1b1b"), "D": ("♦", "#b3202a"), "H": ("♥", "#b3202a"), "S": ("♠", "#1b1b1b")}
_FACE = "display:inline-block;margin:1px 0;padding:.3em .25em;border:1px solid #888;border-radius:.3em;background:#fff"


def with_card_faces(text: str) -> str:
    """HTML of a text in card notation, with each card drawn as a small face."""
    return _CARD.sub(_face, text).replace("\n", "<br>")


def _face(card: re.Match[str]) -> str:
    suit, colour = _SUITS[card[2]]
    return f'<span style="{_FACE};color:{colour}">{"☄" if card[0] == "9D" else ""}{card[1]}{suit}</span>'
