"""Where Comet keeps what its users store, unless they name a place."""

from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return platformdirs.user_data_path("comet-cards", appauthor=False)
