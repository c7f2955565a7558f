import pytest
from hypothesis import given
from hypothesis import strategies as st

from comet_cards import COMET, PACK, PASS, Card, Move, NotationError, Suit
from comet_cards.game import parse_cards, write_cards


@pytest.mark.parametrize(
    "text",
    ["10h", "TH", "h10", "hT", "10♥", "♥10", "10♡", "10♥️", "10❤️", "ten of hearts", " The  Ten Of Hearts. ", "10 h",
     "10 of hearts", "hearts 10", "10-H", "\uff11\uff10\uff28", "\ufeff10H\r\n"],
)  # fmt: skip
def test_a_card_is_read_as_people_type_it(text):
    assert Card.parse(text) == Card(Suit.HEARTS, 10)


@pytest.mark.parametrize("text", ["comet", "The COMET", "9d", "nine of diamonds", "☄️"])
def test_the_comet_has_its_own_name(text):
    assert Card.parse(text) == COMET


@pytest.mark.parametrize("text", ["", "10", "h", "11H", "1H", "0S", "10X", "KH QH", "comets", "10hh", "K" * 5000])
def test_what_is_not_one_card_is_refused(text):
    with pytest.raises(NotationError):
        Card.parse(text)


def test_the_eight_of_diamonds_is_refused_with_the_reason():
    with pytest.raises(NotationError, match="8♦ is not in the pack"):
        Card.parse("8d")


def test_every_card_reads_back_from_every_way_it_is_written():
    assert len(set(PACK)) == 51
    for card in PACK:
        assert {Card.parse(text) for text in (str(card), card.symbol, card.name)} == {card}


@pytest.mark.parametrize("text", ["KH 9D 3c", "kh,9d;3C", "K♥9♦3♣", "♥K ♦9 ♣3", "king of hearts, comet and 3 of clubs"])
def test_several_cards_are_read_in_order(text):
    assert write_cards(parse_cards(text)) == "KH 9D 3C"


def test_nothing_follows_a_king_the_seven_of_diamonds_or_the_comet():
    assert write_cards(card for card in PACK if card.next is None) == "KC 7D 9D KD KH KS"
    assert Card.parse("10D") not in {card.next for card in PACK}


def test_moves_read_and_write_their_notation():
    assert Move.parse(" PASS ") == PASS
    assert str(Move.parse("ten of hearts @ 2")) == "10H@2"
    assert str(Move.parse("10h@1")) == "10H"
    for text in ("10H@3", "10H@", "pass@2"):
        with pytest.raises(NotationError):
            Move.parse(text)


@pytest.mark.slow
@given(st.text() | st.text("0123456789ajqktcdhsomefp♥@ ,-\x1b", max_size=12))
def test_any_text_is_a_move_or_a_clear_error(text):
    try:
        outcome = str(Move.parse(text))
    except NotationError as error:
        outcome = str(error)
    assert outcome.isprintable()
