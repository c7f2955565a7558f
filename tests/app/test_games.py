from datetime import date

import pytest

from comet_cards import Rules
from comet_cards.app import games, tables
from comet_cards.app.core.caller import Caller
from comet_cards.app.tries import TrySetup, play_deals
from comet_cards.table.messages import TableSetup
from tests.table.room import Client

ME, OTHER = Caller("me"), Caller("other")


@pytest.fixture
def codes(room):
    """Three matches, begun a second apart."""
    setup = TableSetup(rules=Rules(players=2), seats=[{"name": "Me"}, {"bot": "easy"}], starter=0)
    made = []
    for _ in range(3):
        made.append(tables.create_table(room.app, ME, setup).code)
        room.clock.advance(1)
    return made


def listed(room, **choice):
    return room.run(games.list_games(room.app, ME, **choice))


def test_games_come_a_page_at_a_time_and_the_last_played_first(room, codes):
    player = Client(room, "me", codes[0])
    assert player.play(player.table.round.hand.moves[0]) is None
    pages = [listed(room, over=False, offset=offset, limit=2) for offset in (0, 2)]
    assert [[game.code for game in page] for page in pages] == [[codes[0], codes[2]], [codes[1]]]
    assert listed(room, over=True) == []


def test_a_game_is_removed_only_from_the_callers_own_list(room, codes):
    newest = listed(room)[0]
    games.remove_game(room.app, OTHER, newest.id)
    assert len(listed(room)) == 3
    games.remove_game(room.app, ME, newest.id)
    assert [game.code for game in listed(room)] == [codes[1], codes[0]]


def test_a_removed_game_is_put_back_as_it_was(room, codes):
    before = listed(room)
    games.remove_game(room.app, ME, before[1].id)
    room.restart()
    for caller in (ME, OTHER, ME):
        games.put_back_game(room.app, caller, before[1].id)
    assert (listed(room), room.games("other")) == (before, [])


def test_the_work_of_listing_a_page_does_not_grow_with_the_games(room, codes):
    def steps():
        counted = []
        room.database.connection.set_progress_handler(lambda: counted.append(1), 1)
        assert len(listed(room, over=False, limit=2)) == 2
        return len(counted)

    few = steps()
    for day in range(1, 9):
        room.run(play_deals(room.app, OTHER, f"2027-01-0{day}", date(2027, 2, 1), TrySetup(name="Me")))
        room.run(play_deals(room.app, ME, f"2027-01-0{day}", date(2027, 2, 1), TrySetup(name="Me")))
    room.clock.advance(1)
    for _ in range(2):
        room.create(["Me", "bot:easy"], creator="me")
    assert steps() <= few * 1.1
