"""Who makes a call."""

from dataclasses import dataclass

from comet_cards.errors import RefusedError
from comet_cards.game.text import t


@dataclass(frozen=True, slots=True)
class Caller:
    known_device: str | None
    """What holds a browser's seats, games and pads. None if the browser keeps no cookie."""
    address: str = ""
    is_local: bool = False
    """Whether the browser is on the machine that runs Comet."""

    @property
    def device(self) -> str:
        if self.known_device is None:
            raise RefusedError(t("Comet keeps your seat in a cookie: allow cookies for this address, then reload"))
        return self.known_device
