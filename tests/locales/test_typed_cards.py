from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from comet_cards import PACK, NotationError, locales
from comet_cards.game import parse_cards, write_cards
from comet_cards.game.text import translate
from comet_cards.locales.typed_cards import read_card, read_cards
from comet_cards.terminal.prompt import COMMANDS
from comet_cards.terminal.typed import says

PIECES = [*"acdhjkpqrstvb279♥♦ ,-'", "10", " de ", "as", "dame", "cœur", "herz", "comète", "l\u2019", "\u0301", "of "]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("dame de cœur", "QH"),
        ("Dame de COEUR, l\u2019as de pique et le 7 trefle", "QH AS 7C"),
        ("Herz Dame Pik 7", "QH 7S"),
        ("Kreuz-König und der Komet", "KC 9D"),
        ("reina de corazones y as de tréboles", "QH AC"),
        ("R♠ D♦ V♣ B♥", "KS QD JC JH"),
        ("DP 7co 7ca", "QS 7H 7D"),
        ("7C DK DT AS D7", "7C KD 10D AS 7D"),
    ],
)
def test_cards_are_read_in_any_language(text, cards):
    assert write_cards(read_cards(text)) == cards


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("DC", "'DC' could be the Q♣ or the Q♥"),
        ("7K", "could be the 7♣ or the 7♦"),
        ("R♠ 9C", "'9C' could be"),
        ("huit de carreau", "not in the pack"),
        ("dame de Herzog", "'DAME' is not a card"),
        ("dame de cœur " * 500, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_nothing_is_guessed(text, reason):
    with pytest.raises(NotationError, match=reason):
        read_cards(text)


@pytest.mark.parametrize("tag", locales.languages())
def test_whatever_a_language_shows_can_be_typed(tag):
    catalogue = locales.catalogue(tag)
    for card in PACK:
        assert read_card(translate(card.symbol, catalogue)) == read_card(translate(card.name, catalogue)) == card
    for command in COMMANDS:
        for word in translate(command.words, catalogue).split("/"):
            assert [other for other in COMMANDS if says(word, other.words, catalogue)] == [command]
            with pytest.raises(NotationError):
                read_card(word)


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_any_text_is_cards_or_refused_and_english_keeps_its_meaning(text):
    english = read = None
    with suppress(NotationError):
        english = parse_cards(text)
    with suppress(NotationError):
        read = read_cards(text)
    assert english in (None, read)
    assert set(read or ()) <= set(PACK)
