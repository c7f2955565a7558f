from comet_cards.cli.house_rules import RuleFlags, house_rule_flags
from comet_cards.cli.output import console
from comet_cards.terminal.display import show_rules
from comet_cards.terminal.screen import Screen


@house_rule_flags()
def rules(*, house: RuleFlags) -> None:
    """Learn how to play, under the house rules given."""
    screen = Screen(console())
    show_rules(screen, house.rules())
    screen.say("", "To play: comet play. For the variations: comet rules --help.", style="dim")
