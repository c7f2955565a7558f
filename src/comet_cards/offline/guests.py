"""What a guest may reach on this phone: the one table or pad to which it was invited."""

from contextlib import suppress
from dataclasses import dataclass

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.pads.calls import read_pad
from comet_cards.game import CometError

_PATHS = {"t": {"tables/-/socket", "tables/-/rounds"}, "pad": {"pads/-", "pads/-/news", "pads/-/sheet"}}
"""By the kind of page. A guest names nothing, and the dash stands for the invitation's own code."""


@dataclass(frozen=True, slots=True)
class Guest:
    page: str
    """What the invitation is to, such as `t/BCDFGH`."""
    device: str
    """A digest of the key that the guest has proved to hold."""

    @property
    def caller(self) -> Caller:
        return Caller(self.device, address=self.device)

    def resolve(self, app: Application, path: str, query: dict[str, str]) -> tuple[str, dict[str, str]]:
        """The application's path and query for a guest's. What the guest may not reach has the empty path."""
        kind, code = self.page.split("/")
        if path not in _PATHS.get(kind, ()):
            return "", {}
        if kind == "pad":  # The link follows "Play again" to another pad, whose revisions are not this one's.
            code, query = self._latest_pad(app, code), {"revision": "-1"}
        return path.replace("-", code), query

    def _latest_pad(self, app: Application, code: str) -> str:
        passed = {code}
        with suppress(CometError):
            while (successor := read_pad(app, self.caller, code).successor) and successor not in passed:
                passed.add(code := successor)
        return code
