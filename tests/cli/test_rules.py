import pytest
from typer.testing import CliRunner

from comet_cards import SetupError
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


@pytest.mark.parametrize(
    ("env", "flags", "title"),
    [
        ({"LANG": "de_DE.UTF-8"}, [], "So spielt man Comet"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "ja:es"}, [], "Cómo se juega a Comet"),
        ({"LANGUAGE": "es", "LC_ALL": "C"}, [], "How to play Comet"),
        ({"LANG": "ja_JP.UTF-8"}, [], "How to play Comet"),
        ({"LANG": "de_DE.UTF-8"}, ["--language", "Français"], "Comment jouer à Comet"),
    ],
)
def test_the_language_is_the_flags_or_else_the_systems(monkeypatch, env, flags, title):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, env.get(name, ""))
    assert rules(*flags).startswith(title)


def test_errors_are_in_the_language_and_an_unknown_one_is_refused():
    with pytest.raises(SetupError, match="vier oder fünf Spieler"):
        rules("--language", "de", "--players", "2", "--multiple-sequences")
    with pytest.raises(SetupError, match=r"no language 'tlh'; give one of en \(English\), de \(Deutsch\)"):
        rules("--language", "tlh")
