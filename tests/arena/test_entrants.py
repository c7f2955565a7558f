import contextlib
import pickle
import random
import sys

import pytest

from comet_cards import SetupError
from comet_cards.arena.arguments import parse_arguments
from comet_cards.arena.entrants import MAX_SOURCE_BYTES, Entrant, entrant
from tests.arena.helpers import BOTS

SOURCE = "class Mine:\n    word = 'café'\n    def choose(self, view):\n        return view.legal_moves[0]\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def test_a_level_is_read_however_it_is_typed():
    assert {entrant(text) for text in ("easy", " Easy ", "bot:easy")} == {Entrant("easy")}


def test_a_seed_goes_only_to_a_class_that_takes_one():
    assert entrant(f"{BOTS}:Seeded").maker()(7).seed == 7
    assert entrant("comet_cards.bots.simple:EasyBot").maker()(8).seed == 8
    assert vars(entrant(f"{BOTS}:First").maker()(7)) == {}


@pytest.mark.parametrize(("file", "typed"), [("a.py", "a.py"), ("b.py", "b:Mine"), ("my bot.py", "my bot.py:Mine")])
def test_a_file_travels_with_its_entrant(tmp_path, file, typed):
    (tmp_path / file).write_text(SOURCE, encoding="utf-8-sig", newline="\r\n")
    sent = pickle.loads(pickle.dumps(entrant(typed)))
    assert (sent.name, sent.source) == ("Mine", (tmp_path / file).read_bytes())
    assert Entrant("Mine", "no/such/folder.py", sent.source).maker()(0).word == "café"


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("3", 3),
        (" -0.5 ,", -0.5),
        ("false", False),
        ("[1, (2, 3)]", [1, (2, 3)]),
        ("runs/Zoë's best (1).py", "runs/Zoë's best (1).py"),
        (r"'C:\new, old\1.zip'", r"C:\new, old\1.zip"),
        ("1#2", "1#2"),
        ("exit(1)", "exit(1)"),
    ],
)
def test_arguments_reach_the_constructor(typed, value):
    found = pickle.loads(pickle.dumps(entrant(f"bot:{BOTS}:Needy(weights={typed})")))
    assert found.make(0).weights == value
    assert found.label == f"Needy(weights={typed})"


def test_a_seed_that_is_given_wins_and_instances_share_no_argument():
    assert entrant("bot:comet_cards.bots.simple:EasyBot(seed=3)").make(8).seed == 3
    found = entrant(f"{BOTS}:Needy(weights=[])")
    assert found.make(0).weights is not found.make(0).weights


def test_any_arguments_are_read_or_refused():
    rng, pieces = random.Random(0), [*"a=,()[]{}'\"\\ :#-.1é\0", "a=", "b=", "9" * 5000, "(" * 300, "-" * 3000]
    read = 0
    for _ in range(500):
        with contextlib.suppress(SetupError):
            read += len(parse_arguments("a=" + "".join(rng.choices(pieces, k=rng.randrange(8)))))
    assert read > 250


def test_a_file_may_import_its_neighbours_and_hides_no_module(tmp_path):
    (tmp_path / "team").mkdir()
    (tmp_path / "team" / "neighbour.py").write_text(SOURCE, encoding="utf-8")
    (tmp_path / "team" / "pickle.py").write_text("from neighbour import Mine\nclass Heir(Mine): pass")
    assert entrant("team/pickle.py").name == "Heir"
    assert sys.modules["pickle"] is pickle


@pytest.mark.parametrize(
    ("typed", "source", "cause"),
    [
        ("genius", "", "there is no bot 'genius'; give a built-in one"),
        ("bad.py(depth=1)", SOURCE, "Mine got an unexpected keyword argument 'depth'; it takes none"),
        ("bad.py(3)", SOURCE, "as name=value, and not as '3'"),
        ("bad.py(a=1, a=2)", SOURCE, "'a' is given twice"),
        ("bad.py(a=\x1b)", SOURCE, "control character"),
        pytest.param(".py(" * 2000, "", "too long", id="long"),
        ("absent.py", "", "absent.py: cannot read it"),
        ("absent:Bot", "", "No module named 'absent'"),
        ("bad.py", "x = 1", "defines no class"),
        ("bad.py:x", "x = 1", "has no class x"),
        ("bad.py", "\ndef", r"SyntaxError.*bad.py, line 2"),
        ("bad.py", "\n1 / 0", r"ZeroDivisionError.*\(bad.py, line 2\)"),
        ("bad.py", SOURCE + "class Other(Mine): pass", "defines Mine, Other; name one"),
        pytest.param("bad.py", "#" * (MAX_SOURCE_BYTES + 1), "too large", id="large"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused_with_the_cause(tmp_path, typed, source, cause):
    (tmp_path / "bad.py").write_text(source, encoding="utf-8")
    with pytest.raises(SetupError, match=cause):
        entrant(typed)
