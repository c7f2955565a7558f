from comet_cards.app.core.caller import Caller
from comet_cards.app.tables import create_practice
from comet_cards.coach.hints import Hint
from comet_cards.table.messages import TableSetup
from tests.table.room import dealt


def test_hints_and_undo_are_refused_at_a_table_that_does_not_allow_them(room):
    room.seat("ab", dealt("KH", ""))
    a, _ = room.clients("ab")
    a.play("KH")
    assert (a.table.may_hint, a.table.may_undo) == (False, False)
    assert a.send("hint") == "this table has not agreed to hints"
    assert a.send("undo") == "moves can only be taken back in a game against bots"
    assert (room.thinker.advised, room.match.notes, room.moves) == ([], (), "KH")


def test_an_agreed_hint_is_worked_out_from_the_seats_view_and_noted_once(room):
    room.seat("ab", dealt("", ""), hints=True)
    a, b = room.clients("ab")
    heard = len(b.heard)
    assert (a.send("hint"), a.send("hint"), len(b.heard)) == (None, None, heard)
    assert b.send("hint") == "it is not your turn"
    assert room.thinker.advised == [room.match.view(0)]
    assert [note.kind for note in room.match.notes] == ["hint"]
    assert room.games("a")[0].summary.assisted


def test_undo_goes_back_to_the_last_choice_and_is_noted(room):
    room.seat(["a", None], dealt("KH 2H 9D", "3H"))
    (a,) = room.clients("a")
    assert "no choice" in a.send("undo")
    a.play("KH")
    before = a.table.step
    a.play("2H")
    room.clock.advance(0.8)
    a.send("undo")
    assert (room.moves, [note.kind for note in room.match.notes]) == ("KH", ["undo"])
    assert a.send("play", move="2H", step=before) == "play has moved on"
    assert [entry.number for entry in a.heard[-2][1].log] == [0, 1]
    assert room.stored(a.code) == a.live.table


def test_practice_goes_on_from_a_position_as_a_match_of_one_round(room):
    round_ = dealt("KH", "").play("KH")
    setup = TableSetup(rules=round_.rules, seats=[{"name": "Me"}, {"bot": "easy"}])
    match = room.find(create_practice(room.app, Caller("a"), setup, round_).code).table.match
    assert (match.round.hands, match.rules.rounds, match.assisted) == (round_.hands, 1, True)


def test_practice_says_so_keeps_each_name_in_its_seat_and_plays_again_as_practice(room):
    round_ = dealt("KH", "", "").play("KH")
    seats = [{"name": "Mira"}, {"name": "Zoë", "bot": "easy"}, {"name": "Vega", "bot": "easy"}]
    code = create_practice(room.app, Caller("a"), TableSetup(rules=round_.rules, seats=seats), round_).code
    a, _ = room.clients("at", code)
    for _ in range(2):
        assert (a.table.practice, a.table.match.names) == (True, ("Mira", "Zoë", "Vega"))
        assert a.live.table.match.round.hands == round_.hands
        room.finish_round(a)
        a.send("again")
    assert [(game.summary.practice, game.summary.assisted) for game in room.games()] == [(True, True)] * 3


def test_a_hint_is_worked_out_once_for_all_who_ask_and_one_that_fails_says_so(room):
    room.seat(["a", None], dealt("KH", ""))
    a, second_tab = room.clients("aa")
    a.send("hint")
    room.clock.advance(1)
    assert a.heard[-1][1].text == "the hint could not be worked out"
    room.thinker.hint = Hint((), "Why not?", exact=False)
    for client in (a, second_tab, a):
        client.send("hint")
    room.clock.advance(1)
    a.send("hint")
    assert [[message.type for _, message in client.heard].count("advice") for client in (a, second_tab)] == [2, 1]
    assert len(room.thinker.advised) == 2


def test_a_table_has_only_its_latest_hint_waiting(room):
    room.seat(["a", None], dealt("KH KS", ""))
    room.thinker.hint = Hint((), "Why not?", exact=False)
    (a,) = room.clients("a")
    for move in ("KH", "KS"):
        a.send("hint")
        a.play(move)
    a.send("hint")
    room.clock.advance(1)
    assert [message.step for _, message in a.heard if message.type == "advice"] == [a.table.step]


def test_a_hint_is_not_sent_once_another_player_has_the_shared_device(room):
    room.seat("aa", dealt("KH", ""), hints=True)
    room.thinker.hint = Hint((), "Why not?", exact=False)
    (a,) = room.clients("a")
    a.send("look", seat=0)
    assert a.send("hint") is None
    a.send("look", seat=1)
    room.clock.advance(1)
    assert "advice" not in [message.type for _, message in a.heard]


def test_undo_stops_at_the_start_of_practice(room):
    round_ = dealt("KH KS", "").play("KH")
    setup = TableSetup(rules=round_.rules, seats=[{"name": "Me"}, {"bot": "easy"}])
    (a,) = room.clients("a", create_practice(room.app, Caller("a"), setup, round_).code)
    a.play("KS")
    assert (a.send("undo"), "no choice" in a.send("undo"), a.table.practice) == (None, True, True)
