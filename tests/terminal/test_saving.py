import platformdirs
import pytest

from comet_cards import RecordError, Rules, load_record
from comet_cards.terminal.saving import SaveFile
from tests.helpers import played_match

FIRST, LATER = (played_match(Rules(), 1, moves=moves) for moves in (1, 2))


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")


def test_matches_started_together_get_a_file_each():
    assert len({SaveFile.create(FIRST, None).path for _ in range(3)}) == 3


def test_a_file_that_something_else_has_changed_is_left_alone(tmp_path):
    file = SaveFile.create(FIRST, tmp_path / "match.json")
    assert file.write(FIRST) is None
    (tmp_path / "match.json").write_text("mine")
    assert "something else has changed it" in file.write(LATER)
    assert ((tmp_path / "match.json").read_text(), load_record(file.path)) == ("mine", LATER)
    assert file.write(LATER) is None


def test_play_goes_on_in_the_data_folder_when_the_file_cannot_be_written(tmp_path):
    (tmp_path / "stick").mkdir()
    file = SaveFile.create(FIRST, tmp_path / "stick" / "match.json")
    (tmp_path / "stick").rename(tmp_path / "unplugged")
    assert "cannot write it" in file.write(LATER)
    assert load_record(file.path) == LATER


def test_a_data_folder_that_cannot_be_made_asks_for_a_file(tmp_path):
    (tmp_path / "data").write_text("")
    with pytest.raises(RecordError, match="name a file with --save"):
        SaveFile.create(FIRST, None)
