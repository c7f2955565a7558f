from comet_cards.cli.house_rules import RuleFlags, house_rule_flags
from comet_cards.cli.output import console
from comet_cards.game.rulebook import how_to_play


@house_rule_flags()
def rules(*, house: RuleFlags) -> None:
    """Learn how to play, under the house rules given."""
    for section in how_to_play(house.rules()):
        console().print(section.title, *section.paragraphs, sep="\n")
