import pickle

from comet_cards.game import CometError
from comet_cards.game.text import Catalogue, listed, message_of, t, tc, tn, translate


class German(Catalogue):
    def gettext(self, message):
        return {"{name} lost {points:,.1f} with {cards}.": "Mit {cards} verlor {name} {points:,.1f}."}[message]

    def ngettext(self, singular, plural, n):
        return "{count} Karte" if n == 1 else "{count} Karten"

    def pgettext(self, context, message):
        return {".": ",", ",": ".", "Q": "D", "{first} and {last}": "{first} und {last}"}.get(message, message)


def sentence(name):
    cards = listed([tc("court letter", "Q"), tn("{count} card", "{count} cards", 1), tn("{count} x", "{count} y", 2)])
    return t("{name} lost {points:,.1f} with {cards}.", name=name, points=1234.56, cards=cards)


def test_a_text_is_english_until_it_is_translated():
    assert sentence("Ann") == "Ann lost 1,234.6 with Q, 1 card and 2 y."
    assert translate(sentence("Ann"), German()) == "Mit D, 1 Karte und 2 Karten verlor Ann 1.234,6."


def test_a_name_is_never_translated_or_read_as_a_placeholder():
    assert "verlor Q {points}. 1.234,6" in translate(sentence("Q {points}."), German())


def test_an_error_keeps_its_text_across_processes():
    error = pickle.loads(pickle.dumps(CometError(sentence("Ann"))))
    assert str(error) == sentence("Ann")
    assert translate(message_of(error), German()).startswith("Mit D")
