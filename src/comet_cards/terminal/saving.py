"""The file that a match in play is saved to."""

import itertools
import os
import shlex
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from comet_cards.game import Match
from comet_cards.game.text import message_of, t
from comet_cards.records.errors import RecordError
from comet_cards.records.folder import data_folder
from comet_cards.records.matches import save_record


class SaveFile:
    """It writes only over what it wrote itself, or over the record that it was opened on."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp = _stamp(path)

    @classmethod
    def create(cls, match: Match, path: Path | None) -> "SaveFile":
        """Save to a new file: `path`, or else one in the user's data folder."""
        if path is None:
            path = _fresh_path()
        elif os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
            raise RecordError(
                t("{path} exists already; go on with it with --resume, or --save to a new file", path=path)
            )
        save_record(match, path, overwrite=False)
        return cls(path)

    def write(self, match: Match) -> str | None:
        """Save `match`. If the file cannot be used any more, move to a fresh one and return why."""
        try:
            if _stamp(self.path) not in (self._stamp, None):
                raise RecordError(t("{path}: something else has changed it, so it was left as it is", path=self.path))
            save_record(match, self.path)
            problem = None
        except RecordError as error:
            try:
                self.path, problem = self.create(match, None).path, message_of(error)
            except RecordError:
                raise error from None
        self._stamp = _stamp(self.path)
        return problem

    @property
    def argument(self) -> str:
        """The path as it is typed in a shell."""
        return shell_word(str(self.path.absolute() if str(self.path).startswith("-") else self.path))


def shell_word(text: str) -> str:
    return subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text)


def _stamp(path: Path) -> tuple[int, int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


def _fresh_path() -> Path:
    folder = data_folder() / "matches"
    now = time.strftime("%Y%m%d-%H%M%S")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"{now}{f'-{number}' if number > 1 else ''}.json" for number in itertools.count(1))
        return next(path for path in paths if not path.exists())
    except OSError as error:
        raise RecordError(
            t("cannot save in {folder}: {reason}; name a file with --save", folder=folder, reason=error.strerror)
        ) from error
