from pathlib import Path

import pytest

from comet_cards import Match, Player, Rules, SetupError, load_record
from comet_cards.terminal.seats import find_seat, seat_players, seated_bots, table_size, with_owners_back

SAMPLE = Path(__file__).parent.parent / "records" / "samples" / "match-v1.json"


@pytest.mark.parametrize(
    ("seats", "players", "table"),
    [
        ([], None, "North East:medium South:medium West:medium"),
        ([], 2, "North East:medium"),
        (["Zoë"], None, "Zoë East:medium South:medium West:medium"),
        (["bot:hard"], 3, "North East:hard South:hard"),
        (["Zoë", "zoë"], None, "Zoë zoë 2"),
        (["BOT:Easy", "North", "bot"], None, "North 2:easy North South:medium"),
        (["A", "bot:easy"], 3, "A East:easy South:easy"),
    ],
)
def test_the_table_is_filled(seats, players, table):
    seated = seat_players(seats, table_size(seats, players), None, {})
    assert " ".join(f"{player.name}:{player.bot}" if player.bot else player.name for player in seated) == table


def test_bots_have_seeds_of_their_own_which_only_a_given_seed_fixes():
    def seeds(seed):
        return [player.bot_seed for player in seat_players([], 4, seed, {})[1:]]

    assert seeds(7) == seeds(7)
    assert len({7, *seeds(7), *seeds(8), *seeds(None), *seeds(None)}) == 13


def test_the_starter_is_found_by_name_before_place():
    players = [Player("Zoë"), Player("1"), Player("South")]
    assert [find_seat(typed, players, "--starter") for typed in ("ZOË", "1", "3")] == [0, 1, 2]
    with pytest.raises(SetupError, match="one of Zoë, 1, South, or 1 to 3"):
        find_seat("0", players, "--starter")


def test_a_stand_in_hands_the_seat_back():
    match = with_owners_back(load_record(SAMPLE))
    assert match.mover(3, 1, len(match.round.moves)) == Player("West")
    assert with_owners_back(match) == match
    assert list(seated_bots(match)) == [2]


def test_a_bot_with_no_seed_resumes_alike_and_an_unknown_one_is_named():
    match = Match.start(Rules(players=2), ["North", Player("East", "random")], seed=1, starter=1)
    assert len({seated_bots(match)[1].choose(match.view(1)) for _ in range(9)}) == 1
    with pytest.raises(SetupError, match=r"East is played by the bot 'mine\.py:Bot'"):
        seated_bots(Match.start(Rules(players=2), ["North", Player("East", "mine.py:Bot")]))
