from comet_cards.cli.house_rules import RuleFlags, house_rule_flags
from comet_cards.cli.language import LanguageOption, screen_in
from comet_cards.game.text import t
from comet_cards.terminal.display import show_rules


@house_rule_flags()
def rules(language: LanguageOption = None, *, house: RuleFlags) -> None:
    """Learn how to play, under the house rules given."""
    with screen_in(language) as screen:
        show_rules(screen, house.rules())
        screen.say("", t("To play: comet play. For the variations: comet rules --help."), style="dim")
