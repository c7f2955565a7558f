"""A match at this terminal, and what the people there have asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from comet_cards.game import Match, View
from comet_cards.game.text import t
from comet_cards.table import assistance
from comet_cards.table.automatic import Plan
from comet_cards.terminal.saving import SaveFile
from comet_cards.terminal.screen import Screen


@dataclass
class Session:
    match: Match
    file: SaveFile
    screen: Screen
    pace: float
    hints: bool = False
    """Whether several people have agreed to hints."""
    bot_arguments: Sequence[str] = ()
    """The user's own bots, as they must be typed again to resume."""
    bot_faults: list[str] = field(default_factory=list)
    """What went wrong in those bots. It shows their cards, so it is kept until the players leave."""
    looking: int | None = None
    """Among several people, the one who has the screen to themselves."""
    open_turn: int | None = None
    """Among several people, the one whose turn is being asked for in front of the others."""
    handed_to: int | None = None
    """Among several people, the one who has asked to see their hand on this turn."""
    still_private: Match | None = None
    """The position in which someone who has just moved in private leads again at once, with no hand-over."""
    plan: Plan = field(default_factory=Plan)
    """Several people have one plan between them, because a plan of one's own would show who holds the Comet."""

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.match.owners) if player.bot is None]

    @property
    def shared(self) -> bool:
        return len(self.people) > 1

    @property
    def keeping(self) -> bool:
        return self.plan.comet == "save"

    @property
    def allows_hints(self) -> bool:
        return assistance.allows_hints(len(self.people), agreed=self.hints)

    @property
    def you(self) -> int | None:
        """The only person at the table, if there is just one."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def view(self) -> View:
        """All that the screen may show now."""
        return self.match.view(self.looking if self.shared else self.you)

    def advance(self, match: Match) -> None:
        """Go on to `match`, saving it before anything of it is shown."""
        problem = self.file.write(match)
        self.match = match
        if problem:
            self.screen.say(t("{problem}. From here the match is saved in:", problem=problem), style="yellow")
            self.screen.say_whole(f"  {self.file.path}")
