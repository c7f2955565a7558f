"""An open socket is not a person who is there, and a closed one is not a person who has gone."""

from comet_cards.table.live import GATHERING_SECONDS, RETURN_SECONDS
from comet_cards.table.pacing import NUDGE_SECONDS, STAND_IN_SECONDS
from comet_cards.table.requests import EVERYONES_SECONDS, OWNERS_SECONDS
from tests.table.room import Client, dealt


def nudges(client):
    return [message.text for _, message in client.heard if message.type == "nudge"]


def asked(*clients):
    return [any(request.to_answer for request in client.table.requests) for client in clients]


def test_a_player_who_never_leads_is_nudged_then_stood_in_for_and_can_come_back(room):
    room.seat("abc", dealt("2H", "", ""))
    a, b, c, tv = room.clients("abct")
    room.clock.advance(NUDGE_SECONDS)
    assert (b.table.delay, b.send("stand_in", seat=0)) == ("long", "that player is here")
    assert [client.send("nudge") for client in (b, c, tv)] == [None, None, "only the players can do that"]
    assert (nudges(a), nudges(b)) == (["The table is waiting for P0."], [])
    room.clock.advance(STAND_IN_SECONDS - NUDGE_SECONDS)
    assert (b.table.delay, b.send("stand_in", seat=2)) == ("too_long", "that player is here")
    assert b.send("stand_in", seat=0) is None
    assert "take your seat back first" in a.play("2H")
    room.clock.advance(1.6)
    a.send("back")
    assert [room.match.mover(0, 0, made).name for made in (0, 1)] == ["Stand-in", "P0"]
    assert (b.table.seats[0].stand_in, b.table.delay) == (False, "none")


def test_an_idle_players_stand_in_outlasts_new_connections_a_restart_and_the_match(room):
    room.seat("ab", dealt("", "", rounds=1))
    idle, b = room.clients("ab")
    room.clock.advance(STAND_IN_SECONDS)
    b.send("stand_in", seat=0)
    idle.leave()
    idle.connect()
    room.restart()
    idle, b = room.clients("ab")
    room.finish_round(b)
    b.send("ready")
    b.send("start")
    assert Client(room, "a").table.seats[0].stand_in
    idle.send("back")
    assert not b.table.seats[0].stand_in


def test_a_pause_does_not_count_against_the_player_on_turn_and_nor_does_playing_alone(room):
    room.seat("ab", dealt("", ""))
    room.seat(["a", None], dealt("", ""), code="C")
    (_, b), (alone,) = room.clients("ab"), room.clients("a", "C")
    b.send("pause", paused=True)
    room.clock.advance(600)
    b.send("pause", paused=False)
    assert (b.table.delay, alone.table.delay) == ("none", "none")


def test_the_next_deal_does_not_wait_for_a_player_whose_stand_in_is_playing(room):
    room.seat("ab", dealt("", "", target=9999))
    _, b = room.clients("ab")
    room.clock.advance(STAND_IN_SECONDS)
    b.send("stand_in", seat=0)
    room.finish_round(b)
    b.send("ready")
    assert b.table.match.round_number == 2


def test_when_the_old_page_does_not_answer_the_others_are_asked_and_at_last_any_one_of_them(room):
    room.seat("abc", dealt("", "", ""))
    old, b, asleep, new = room.clients("abcn")
    new.send("ask_for_seat", seat=0)
    assert (asked(old, b, asleep, new), b.send("answer", request=1, agree=True) is None) == ([1, 0, 0, 0], False)
    room.clock.advance(OWNERS_SECONDS)
    assert asked(old, b, asleep, new) == [1, 1, 1, 0]
    b.send("answer", request=1, agree=True)
    assert new.table.round.hand is None
    room.clock.advance(EVERYONES_SECONDS)
    assert (new.table.round.hand.seat, len(old.table.unseated)) == (0, 1)


def test_with_only_the_old_page_there_the_servers_machine_is_asked_but_never_an_opponent_who_asks(room):
    room.seat("bc", dealt("", ""))
    old, opponent, machine = Client(room, "b"), Client(room, "c", trusted=True), Client(room, "m", trusted=True)
    opponent.send("ask_for_seat", seat=0)
    room.clock.advance(OWNERS_SECONDS)
    assert asked(old, opponent, machine) == [1, 0, 1]
    room.clock.advance(EVERYONES_SECONDS)
    assert (asked(old, opponent, machine), old.table.round.hand.seat) == ([1, 0, 1], 0)


def test_the_next_deal_waits_for_a_player_whose_page_is_reloading(room):
    room.seat("ab", dealt("", "", target=9999))
    a, b = room.clients("ab")
    room.finish_round(a, b)
    a.send("ready")
    b.leave()
    room.clock.advance(RETURN_SECONDS - 1)
    b.connect()
    room.clock.advance(600)
    assert a.table.phase == "round_over"
    b.send("ready")
    assert a.table.match.round_number == 2


def test_after_a_restart_play_waits_a_few_seconds_for_the_others(room):
    room.seat("abc", dealt("2H", "3H", "4H"))
    room.clients("abc")[0].play("2H")
    room.restart()
    a, _ = room.clients("ab")
    room.clock.advance(GATHERING_SECONDS - 0.1)
    assert (room.moves, a.table.waiting) == ("2H", "held")
    room.clock.advance(0.9)
    assert room.moves == "2H 3H"
    room.restart()
    assert room.clients("abc")[0].table.waiting == "beat"
