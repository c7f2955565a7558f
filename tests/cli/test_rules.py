from typer.testing import CliRunner

from comet_cards.cli.app import app


def rules(*flags):
    return CliRunner().invoke(app, ["rules", *flags], catch_exceptions=False).output


def test_the_rules_are_a_two_minute_read_with_the_origin():
    text = rules()
    assert len(text.split()) < 450
    assert max(map(len, text.splitlines())) <= 80
    assert "Comète" in text
    assert "stock" not in text


def test_the_rules_follow_the_flags():
    text = " ".join(rules("--draw-on-pass", "--comet-penalty", "--multiple-sequences", "--rounds", "3").split())
    for phrase in ("11 cards go face down", "Comet 36", "Two piles", "The match lasts 3 rounds"):
        assert phrase in text
