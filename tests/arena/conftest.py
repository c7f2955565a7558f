import sys

import pytest

from comet_cards.cli import main


@pytest.fixture
def run(monkeypatch, capfd, tmp_path):
    """Run the command in this process and in an empty folder. It gives the status, the output and the errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def command(*args):
        monkeypatch.setattr(sys, "argv", ["comet", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capfd.readouterr()

    return command
