from dataclasses import replace

import pytest

from comet_cards import SetupError
from comet_cards.table.live import RETURN_SECONDS
from comet_cards.table.requests import EVERYONES_SECONDS, OWNERS_SECONDS
from tests.table.room import Client, dealt


def names(client):
    return [seat.name for seat in client.table.seats]


def test_a_lobby_fills_up_and_any_player_starts_it(room):
    code = room.create(["Zoë", None, None])
    a, b, c, tv = room.clients("abct", code)
    a.leave()
    b.send("sit", name=" zoë ")
    assert (tv.send("start"), b.table.seats[0].away) == ("only the players can do that", True)
    assert "too long" in c.send("sit", name="x" * 33)
    b.send("start")
    assert (names(tv), tv.table.phase, tv.table.round.hand) == (["Zoë", "zoë 2", "Vega"], "playing", None)
    assert c.send("sit", name="Late") == "the match has started"


def test_a_lobby_grows_and_shrinks_within_the_rules(room):
    code = room.create(["A", None, None, "bot:easy"], rules={"stock": 11}, starter=3)
    (a,) = room.clients("a", code)
    assert a.send("remove_seat", seat=0) == "someone is sitting there"
    a.send("remove_seat", seat=1)
    assert (a.table.rules.players, a.table.rules.stock, a.live.table.starter) == (3, 12, 2)
    for seated, name in enumerate("BCD", start=1):
        assert a.send("sit", name=name, seated=seated) is None
        assert a.send("sit", name=name, seated=seated) == "you are seated already"
    assert (a.send("sit", name="E", seated=4), names(a)) == (None, ["A", "B", "E", "C", "D"])
    assert "the table is full" in a.send("sit", name="F", seated=5)
    assert "no bot 'genius'" in a.send("set_seat", seat=2, bot="genius")


def test_house_rules_can_be_changed_until_the_match_starts(room):
    (a,) = room.clients("a", room.create(["A", None, None]))
    assert a.send("set_rules", rules={"stock": 21}, hints=False) == "stock must be 0 to 20 cards, not 21"
    assert a.send("set_rules", rules={"sequences": 2}, hints=False).startswith("two sequences need four")
    a.send("set_rules", rules={"runs": True}, hints=True)
    a.send("start")
    assert (a.table.rules.runs, a.table.rules.players, a.table.hints) == (True, 3, True)
    assert a.send("set_rules", rules={}, hints=False) == "the match has started"


def test_a_table_must_have_a_seat_for_each_player(room):
    with pytest.raises(SetupError, match="4 players need 4 seats"):
        room.create(["A", None], rules={"players": 4})


def test_a_stand_in_plays_for_an_absent_player_who_gets_the_seat_back(room):
    room.seat("ab", dealt("", ""))
    a, b = room.clients("ab")
    assert b.send("stand_in", seat=0) == "that player is here"
    a.leave()
    b.send("stand_in", seat=0)
    room.clock.advance(2)
    a.connect()
    made = len(room.match.round.moves)
    assert (made, b.table.seats[0].stand_in, b.table.seats[0].away) == (1, False, False)
    assert [room.match.mover(0, 0, moves).bot for moves in (0, made)] == ["medium", None]


def test_a_latecomer_takes_over_a_bot_if_a_player_agrees(room):
    room.seat(["a", "b", None], dealt("", "", ""))
    a, b, late, tv = room.clients("ablt")
    late.send("ask_for_seat", seat=2, name="P0")
    (request,) = a.table.requests
    assert tv.send("answer", request=request.id, agree=True) == "that is for the players to decide"
    assert late.send("answer", request=request.id, agree=True) == "that is for the players to decide"
    assert late.table.round.hand is None
    b.send("answer", request=request.id, agree=True)
    assert (late.table.round.hand.seat, room.match.names, a.table.requests) == (2, ("P0", "P1", "P0 2"), [])


def test_a_stand_in_can_be_taken_over_only_between_rounds(room):
    room.seat("ab", dealt("", "", target=9999))
    b, late = room.clients("bl")
    b.send("stand_in", seat=0)
    assert late.send("ask_for_seat", seat=0, name="Late") == "those are P0's cards until this round is over"
    assert late.send("ask_for_seat", seat=1, name="Late") == "P1 is playing that seat"
    room.finish_round(b)
    late.send("ask_for_seat", seat=0, name="Late")
    b.send("deal")
    assert (b.table.requests, "until this round is over" in late.heard[-2][1].text) == ([], True)
    room.finish_round(b)
    late.send("ask_for_seat", seat=0, name="Late")
    b.send("answer", request=b.table.requests[0].id, agree=True)
    assert names(b) == ["Late", "P1"]


def test_a_seat_moves_to_another_device_when_its_player_agrees(room):
    room.seat("ab", dealt("", ""))
    a, b, new = room.clients("abn")
    new.send("ask_for_seat", seat=0)
    assert [client.table.requests[0].to_answer for client in (a, b)] == [True, False]
    a.send("answer", request=1, agree=True)
    assert (new.table.round.hand.seat, a.table.round.hand, a.play("AC")) == (0, None, "it is not your turn")
    assert [room.games(device)[0].seat for device in "nab"] == [0, None, 1]


def test_an_absent_players_seat_is_reclaimed_only_if_everyone_there_agrees(room):
    room.seat("abc", dealt("", "", ""))
    b, c, new = room.clients("bcn")
    new.send("ask_for_seat", seat=0)
    b.send("answer", request=1, agree=True)
    c.send("answer", request=1, agree=False)
    assert (new.heard[-2][1].text, new.table.round.hand) == ("the table said no", None)
    new.send("ask_for_seat", seat=0)
    for judge in (b, c):
        judge.send("answer", request=2, agree=True)
    assert new.table.round.hand.seat == 0


def test_with_no_player_there_only_the_servers_own_machine_can_agree(room):
    room.seat("bc", dealt("", ""))
    (new,) = room.clients("n")
    new.send("ask_for_seat", seat=0)
    assert new.send("answer", request=1, agree=True)
    Client(room, "machine", trusted=True).send("answer", request=1, agree=True)
    assert new.table.round.hand.seat == 0


def test_the_next_round_waits_for_those_who_are_there_and_the_table_plays_again(room):
    room.seat("abc", dealt("", "", "", rounds=2))
    a, b, c = room.clients("abc")
    room.finish_round(a, b, c)
    b.send("ready")
    c.send("ready")
    assert b.table.phase == "round_over"
    a.leave()
    room.clock.advance(RETURN_SECONDS)
    assert b.table.match.round_number == 2
    b.send("stand_in", seat=0)
    room.finish_round(b, c)
    finished = b.table
    assert (finished.phase, len(finished.match.progress)) == ("match_over", 2)
    c.send("again")
    assert b.send("again", step=finished.step) == "play has moved on"
    b.send("start")
    assert (names(b), b.table.match.totals, b.table.seats[0].stand_in) == (["P0", "P1", "P2"], [0, 0, 0], True)
    assert len(room.games("b")) == 2


def test_a_player_cannot_agree_to_their_own_request_while_another_is_there(room):
    room.seat(["b", "c", None], dealt("", "", ""))
    b, c = room.clients("bc")
    b.send("ask_for_seat", seat=2, name="Peek")
    assert b.send("answer", request=1, agree=True) == "that is for the players to decide"
    c.leave()
    b.send("ask_for_seat", seat=1)
    Client(room, "machine", trusted=True).send("answer", request=2, agree=True)
    assert [seat.mine for seat in b.table.seats] == [True, True, False]


def test_taking_a_seat_after_a_match_leaves_that_match_to_those_who_played_it(room):
    room.seat("ab", dealt("", "", rounds=1))
    a, late = room.clients("al")
    a.send("stand_in", seat=1)
    room.finish_round(a)
    late.send("ask_for_seat", seat=1, name="Late")
    a.send("answer", request=1, agree=True)
    assert (names(a), a.table.match.names) == (["P0", "Late"], ("P0", "P1"))
    assert [[listed.seat for listed in room.games(device)] for device in "bl"] == [[1], []]
    late.send("again")
    late.send("start")
    assert room.match.names == ("P0", "Late")


def test_play_again_goes_by_the_lobby_so_that_a_latecomer_can_join_a_table_without_bots(room):
    room.seat("ab", dealt("", "", rounds=1))
    a, b, late = room.clients("abl")
    room.finish_round(a, b)
    a.send("again")
    room.restart()
    a, late = room.clients("al")
    late.send("sit", name="Late")
    assert a.send("start") is None
    assert (room.match.names, late.table.round.hand.seat) == (("P0", "P1", "Late"), 2)
    assert [bool(game.summary.winners) for game in room.games("b")].count(True) == 1


@pytest.mark.parametrize("message", ["again", "ready"])
def test_alone_play_again_deals_at_once(room, message):
    room.seat(["a", None], dealt("", "", rounds=1))
    (a,) = room.clients("a")
    room.finish_round(a)
    a.send(message)
    assert a.table.phase == "playing"


def test_a_player_whose_seat_was_taken_is_told_and_their_round_keeps_their_name(room):
    room.seat("ab", dealt("", "", target=9999))
    a, b, late = room.clients("abl")
    room.finish_round(a, b)
    seat = a.table.round.result.winner
    winner, other = (a, b) if seat == 0 else (b, a)
    winner.leave()
    other.send("stand_in", seat=seat)
    late.send("ask_for_seat", seat=seat, name="Late")
    other.send("answer", request=1, agree=True)
    room.restart()
    winner, late = room.clients([winner.device, "l"])
    assert winner.table.unseated == [f"Late has taken over P{seat}’s seat, with its points."]
    for client in (winner, late):
        assert client.table.match.names == ("P0", "P1")
        assert client.heard[0][1].log[-1].text.startswith(f"P{seat} goes out")
    winner.send("dismiss")
    late.send("deal")
    assert (winner.table.unseated, late.table.unseated, late.table.match.names[seat]) == ([], [], "Late")


def test_a_player_is_told_when_a_host_with_no_seat_has_given_itself_theirs(room):
    room.seat("cb", dealt("", ""))
    (host,) = room.clients("a")
    host.send("ask_for_seat", seat=1)
    host.send("answer", request=1, agree=True)
    (b,) = room.clients("b")
    assert b.table.unseated == ["P1’s seat was moved to another device. If that was not you, ask for it back."]
    b.send("ask_for_seat", seat=1)
    host.send("answer", request=2, agree=True)
    assert (b.table.round.hand.seat, b.table.unseated, host.table.unseated) == (1, [], [])


def test_a_player_is_told_when_their_seat_in_the_lobby_was_freed(room):
    a, b = room.clients("ab", room.create(["A", None]))
    b.send("sit", name="B")
    b.leave()
    a.send("set_seat", seat=1)
    b.connect()
    assert b.table.unseated == ["B’s seat was freed while you were away."]


def test_in_the_lobby_a_seat_moves_to_its_players_new_device(room):
    a, old, new = room.clients("aon", room.create(["A", None]))
    old.send("sit", name="B")
    old.leave()
    new.send("ask_for_seat", seat=1)
    a.send("answer", request=1, agree=True)
    a.send("start")
    assert (names(new), new.table.round.hand.seat) == (["A", "B"], 1)


@pytest.mark.parametrize("trusted", [False, True], ids=["it set the table up", "it also runs Comet"])
@pytest.mark.parametrize("wanted", [{"seat": 1}, {"seat": 2, "name": "Peek"}], ids=["a person's", "a bot's"])
def test_a_host_who_plays_cannot_give_itself_a_second_hand_while_the_other_player_is_away(room, trusted, wanted):
    room.seat(["a", "b", None], dealt("", "", ""))
    host = Client(room, "a", trusted=trusted)
    host.send("ask_for_seat", **wanted)
    for wait in (0, OWNERS_SECONDS, EVERYONES_SECONDS):
        room.clock.advance(wait)
        assert host.send("answer", request=1, agree=True) == "that is for the players to decide"
    (request,) = host.table.requests
    assert (request.to_answer, "cannot agree to your own request" in request.text) == (False, True)
    Client(room, "b").send("answer", request=1, agree=True)
    assert host.table.seats[wanted["seat"]].mine


def test_a_player_who_is_alone_with_bots_may_seat_a_friend_on_the_same_device(room):
    room.seat(["a", None], dealt("", ""))
    (a,) = room.clients("a")
    a.send("ask_for_seat", seat=1, name="Friend")
    a.send("answer", request=1, agree=True)
    assert names(a) == ["P0", "Friend"]


@pytest.mark.parametrize("trusts_machine", [False, True])
@pytest.mark.parametrize("there", ["n", "an"], ids=["old device gone", "old device there"])
def test_a_lone_player_is_sent_to_the_servers_machine_only_if_it_could_agree(room, trusts_machine, there):
    room.app.tables.services = replace(room.app.tables.services, trusts_machine=trusts_machine)
    room.seat(["a", None], dealt("", ""))
    new = room.clients(there)[-1]
    new.send("ask_for_seat", seat=0)
    assert ("the machine that runs Comet" in new.table.requests[0].text) == trusts_machine


def test_the_final_result_stays_until_everyone_there_would_play_again(room):
    room.seat("abc", dealt("", "", "", rounds=1))
    a, b, c = room.clients("abc")
    room.finish_round(a, b, c)
    a.send("ready")
    c.leave()
    b.send("ready")
    room.clock.advance(RETURN_SECONDS - 1)
    c.connect()
    room.clock.advance(600)
    assert (c.table.phase, [seat.ready for seat in c.table.seats]) == ("match_over", [True, True, False])
    c.send("ready")
    assert (a.table.phase, a.send("ready")) == ("lobby", "no round is waiting to be dealt")


def test_deals_that_are_given_cannot_be_played_again_by_being_ready(room):
    room.seat(["a", None], dealt("", "", rounds=1), duplicate="2027-03-15")
    (a,) = room.clients("a")
    room.finish_round(a)
    assert (a.send("ready"), a.table.phase) == ("no round is waiting to be dealt", "match_over")
