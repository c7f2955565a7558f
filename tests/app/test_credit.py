"""A result belongs to whoever played it: in a match whose seats change hands, and in a challenge."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from comet_cards import CometError, Rules
from comet_cards.app import challenges, games, matches
from comet_cards.app.core.caller import Caller
from comet_cards.app.luck import luck_and_skill
from comet_cards.app.results import results, review_one_more
from comet_cards.app.reviews import match_to_review
from comet_cards.duplicate.links import read_payload
from comet_cards.records.writing import record_text
from comet_cards.storage.played import devices_in
from comet_cards.storage.schema import migrate
from comet_cards.table import playing, seating
from comet_cards.table.state import Seat, Table
from tests.app.test_duplicate import DAY, calendar, finish, quick_par, shown, start  # noqa: F401
from tests.table.room import Client, Room


class Family:
    """Ann and Ben against a bot, with each change stored as a live table stores it."""

    def __init__(self, room, rounds):
        seats = Seat("Ann", "a"), Seat("Ben", "b"), Seat("Vega", None, "medium")
        self.room, self.table = room, None
        self.become(
            playing.start(Table(code="BCDFGH", creator="a", rules=Rules(players=3, rounds=rounds), seats=seats), 1)
        )
        self.id = self.table.match_id

    def become(self, table):
        self.room.app.tables.services.save(table, self.table)
        self.table = table

    def change(self, how, *arguments):
        self.become(how(self.table, *arguments))

    def play_round(self):
        if self.table.phase == "round_over":
            self.change(playing.deal)
        table = self.table
        while table.phase == "playing":
            table = playing.play(table, table.match.round.legal_moves()[0])
        self.become(table)


@pytest.fixture
def family(room):
    """Ben plays rounds 1 to 3, his stand-in round 4, and Cy, a latecomer, round 5."""
    family = Family(room, rounds=5)
    for _ in range(3):
        family.play_round()
    family.change(seating.put_in_stand_in, 1)
    family.play_round()
    family.change(seating.hand_over, 1, "c", "Cy")
    family.play_round()
    return family


def counted(room, device):
    found = room.run(results(room.app, Caller(device)))
    return [(each.matches.played, each.rounds.played, each.rounds.won) for each in found.unaided], found.to_review


def send(room, match_id, device="a", name="Player", seat=0, round_=None):
    sent = challenges.RoundsToSend(name=name, seat=seat, round=round_)
    return room.run(challenges.challenge_with_match(room.app, Caller(device), match_id, sent)).code


def answer(room, code, device, name="Player"):
    sender = challenges.Challenger(name=name)
    return room.run(challenges.challenge_with_try(room.app, Caller(device), code, sender)).code


def test_rounds_stay_with_whoever_played_them_and_a_match_with_whoever_played_most(room, family):
    winners = [round_.winner for round_ in family.table.match.rounds]
    assert counted(room, "a") == ([(1, 5, winners.count(0))], 5)
    assert counted(room, "b") == ([(1, 3, winners[:3].count(1))], 3)
    assert counted(room, "c") == ([(0, 1, winners[4:].count(1))], 1)
    ben, cy = (room.run(match_to_review(room.app, Caller(device), family.id)) for device in "bc")
    assert (ben.seat, ben.own_seats, cy.own_seats) == (1, [1, 1, 1, None, None], [None] * 4 + [1])
    assert [names[1] for names in cy.round_names] == ["Ben"] * 4 + ["Cy"]


def test_mistakes_and_luck_are_not_put_down_to_a_latecomer(room, family):
    found = room.run(review_one_more(room.app, Caller("b")))
    assert (found.to_review, len(found.costs), room.run(results(room.app, Caller("c"))).costs) == (2, 1, [])
    seats = room.run(luck_and_skill(room.app, Caller("c"), family.id))
    assert [seat.name for seat in seats] == ["Ann", "Ben → Cy", "Vega"]


def test_a_bots_rounds_are_nobodys_and_a_person_takes_their_own_to_another_device(room):
    family = Family(room, rounds=3)
    family.play_round()
    family.change(seating.hand_over, 2, "c", "Cy")
    family.play_round()
    family.change(seating.hand_over, 1, "tablet")
    assert devices_in(room.database, family.id) == {
        **{(index, seat): device for index in (0, 1) for seat, device in enumerate(["a", "tablet"])},
        (1, 2): "c",
    }


@pytest.mark.parametrize("seatless", [[], ["a television"]])
def test_schema_version_2_is_credited_from_its_records_and_nobody_is_guessed(room, family, seatless):
    expected = devices_in(room.database, family.id)
    with closing(sqlite3.connect(":memory:")) as old:
        migrate(old, 2)
        members = room.database.query("SELECT device, match_id, seat FROM members")
        with old:
            old.executemany("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", room.database.query("SELECT * FROM matches"))
            old.executemany("INSERT INTO members VALUES (?, ?, ?)", members + [(d, family.id, None) for d in seatless])
        migrate(old)
        found = {(index, seat): device for _, index, seat, device in old.execute("SELECT * FROM played")}
    assert found == {place: device for place, device in expected.items() if not (seatless and device == "b")}


def test_a_challenge_holds_the_senders_own_play_whichever_seat_is_on_show(room, family):
    assert [read_payload(send(room, family.id, device, seat=2, round_=1)).seat for device in "ab"] == [0, 1]
    for device, seat, round_ in [("c", 1, 1), ("c", 1, None), ("b", 1, 5), ("stranger", 0, 1), ("stranger", 2, 1)]:
        with pytest.raises(CometError, match="you did not play those cards"):
            send(room, family.id, device, seat=seat, round_=round_)
    opened = room.run(matches.open_record(room.app, Caller("d"), record_text(family.table.match).encode())).id
    assert read_payload(send(room, opened, "d", seat=0)).seat == 0
    with pytest.raises(CometError, match="you did not play those cards"):
        send(room, opened, "d", seat=2)


@pytest.mark.parametrize("same_host", [True, False])
def test_a_friend_with_the_same_name_and_play_is_a_friend_whose_result_comes_back(room, tmp_path, same_host):
    sender = Client(room, "a", room.create(["Player", "bot:easy"]))
    finish(sender, rounds=1)
    code = send(room, sender.table.match.id, round_=1)
    (tmp_path / "other").mkdir()
    with closing(Room(tmp_path / "other")) as other:
        theirs = room if same_host else other
        finish(start(theirs, code, device="b", name="Player"))
        seen = shown(theirs, code, device="b")
        assert (seen.own_challenge, [row.mine for row in seen.standings]) == (False, [True, False])
        reply = answer(theirs, code, "b")
        assert [shown(theirs, each, device="b").own_challenge for each in (code, reply)] == [False, True]
    assert (shown(room, reply).own_challenge, shown(room, reply).challenger) == (False, "Player 2")

    room.restart()
    (game,) = room.run(games.list_games(room.app, Caller("a")))
    back = shown(room, *game.challenges)
    assert (back.code, back.own_challenge) == (code, True)
    assert [(row.name, row.code) for row in back.standings] == [("Player", None), ("Player 2", reply)]


def test_a_challenge_from_a_daily_deals_review_is_that_days_deal(room):
    client = start(room, name="Player")
    finish(client, rounds=1)
    with pytest.raises(CometError, match="finish your first try"):
        send(room, client.table.match.id, round_=1)
    match = finish(client)
    code = send(room, client.table.match.id, round_=2, seat=3)
    practice = start(room)
    finish(practice, rounds=1)
    assert {send(room, client.table.match.id), send(room, practice.table.match.id, round_=1)} == {code}
    room.epoch = datetime(DAY.year, DAY.month, DAY.day, tzinfo=UTC).timestamp()
    opened = room.run(matches.open_record(room.app, Caller("a"), record_text(replace(match, seed=None)).encode())).id
    assert send(room, opened, round_=5) == code

    finish(start(room, code, device="b", name="Player"))
    assert (shown(room, device="b").progress, calendar(room, DAY, "b").streak) == ("finished", 1)
    assert (shown(room, code).own_challenge, shown(room, code, device="b").own_challenge) == (True, False)
