import pytest

from comet_cards import COMET, PACK, Match, Round, Rules
from comet_cards.table.pacing import unasked_move
from comet_cards.table.state import Seat, Table
from tests.table.room import CODE, Client, dealt

BEAT = 0.8
TWO_PILES = ("2H", "5S 9D", "3H 6S", "7S 4H")


def test_alone_with_bots_passes_play_themselves_and_cards_wait_for_a_tap(room):
    room.seat(["a", None], dealt("2H 5H", "3H 4H 9D"), pace="steady")
    room.thinker.choose = lambda view: next(move for move in view.legal_moves if move.card != COMET)
    (a,) = room.clients("a")
    a.play("2H")
    room.clock.advance(60)
    assert (room.moves, a.table.waiting) == ("2H 3H pass 4H", "person")
    a.send("plan", seat=0, autoplay=True)
    room.clock.advance(BEAT)
    assert room.moves.endswith("4H 5H")


def test_alone_with_bots_the_comets_holder_is_asked_until_they_keep_saving_it(room):
    room.seat(["a", None], dealt("2H 9D", "3H 4H 5H"), pace="steady")
    (a,) = room.clients("a")
    a.play("2H")
    room.clock.advance(60)
    assert a.table.round.hand.moves == ["9D", "pass"]
    a.send("plan", seat=0, comet="save")
    room.clock.advance(2.5 * BEAT)
    assert room.moves == "2H 3H pass 4H pass 5H"


def test_a_spectator_makes_a_game_against_bots_keep_the_beat(room):
    room.seat(["a", None], dealt("2H 9D", "3H 4H 5H"))
    a, tv = room.clients("at")
    a.play("2H")
    room.clock.advance(2 * BEAT)
    assert room.moves == "2H 3H pass"
    assert tv.table.round.hand is None


def test_among_people_a_tap_takes_effect_only_when_the_beat_is_up(room):
    room.seat("ab", dealt("2H 4H", "3H 9D"))
    a, b = room.clients("ab")
    a.play("2H")
    room.clock.advance(0.3)
    heard = len(a.heard)
    assert b.play("9D") is None
    room.clock.advance(BEAT - 0.301)
    assert (room.moves, len(a.heard), b.table.plan.move) == ("2H", heard, "9D")
    room.clock.advance(0.001)
    assert room.moves == "2H 9D"


def test_the_comet_can_be_armed_in_advance_by_its_holder_alone(room):
    room.seat("ab", dealt("2H 4H", "3H 9D"))
    a, b = room.clients("ab")
    assert a.send("plan", seat=0, comet="play") == "you do not hold the Comet"
    b.send("plan", seat=1, comet="play")
    a.play("2H")
    room.clock.advance(60)
    assert room.moves == "2H 9D"


def test_the_comet_is_armed_by_default_as_a_last_card(room):
    spades_and_hearts = [str(card) for card in reversed(PACK)][:25]
    room.seat("ab", dealt(" ".join([*spades_and_hearts, "9D"]), ""))
    a, b = room.clients("ab")
    a.send("plan", seat=0, comet="save")
    for card in spades_and_hearts:
        assert a.play(card) is None
    assert a.table.plan.comet == "play"
    room.clock.advance(BEAT)
    assert b.table.round.result.winner == 0


def test_a_choice_of_pile_is_made_in_advance_or_asked_for(room):
    for code, plan, played in (("B", {}, "3H"), ("C", {"pile": 1}, "6S@2"), ("D", {"pile": "ask"}, "5S@2")):
        room.seat("abcd", dealt(*TWO_PILES, sequences=2), code=code)
        a, b, c, _ = room.clients("abcd", code)
        c.send("plan", seat=2, **plan)
        a.play("2H")
        b.play("5S@2")
        room.clock.advance(BEAT)
        assert str(a.live.table.match.round.moves[-1]) == played


def test_with_tap_every_turn_nothing_is_timed(room):
    room.seat(["a", "b", None], dealt("2H 9D", "KS", "3H"), pace="tap")
    a, b = room.clients("ab")
    a.play("2H")
    room.clock.advance(3600)
    assert (room.moves, a.send("next")) == ("2H", "that is not your seat")
    b.send("next")
    room.clock.advance(3600)
    assert (room.moves, a.table.waiting) == ("2H pass", "tap")
    a.send("next")
    room.clock.advance(0)
    assert room.moves == "2H pass 3H"


def test_a_bot_that_thinks_too_long_does_not_show_that_it_has_a_choice(room):
    room.thinker.seconds = 5
    room.seat(["a", None, None], dealt("2H", "9D", "3H"), pace="steady")
    (a,) = room.clients("a")
    a.play("2H")
    room.clock.advance(BEAT)
    assert room.moves in ("2H pass", "2H 9D")
    assert [room.stored().match.mover(1, 0, made).name for made in range(3)] == ["P1", "Stand-in", "P1"]


def test_a_bot_may_think_long_over_a_lead_and_says_when_it_is_warming_up(room):
    room.thinker.seconds, room.thinker.ready = 5, False
    room.seat([None, "a"], dealt("", ""))
    (a,) = room.clients("a")
    room.clock.advance(30)
    assert (room.moves, a.table.waiting) == ("", "warming")
    room.thinker.ready = True
    room.clock.advance(5)
    assert (room.moves, a.table.waiting) == ("", "beat")
    room.clock.advance(0.5)
    assert room.moves


def test_play_stops_for_a_pause_and_when_every_player_has_gone(room):
    room.seat("ab", dealt("2H 4H", "3H"))
    a, b, tv = room.clients("abt")
    a.play("2H")
    assert tv.send("pause", paused=True) == "only the players can do that"
    b.send("pause", paused=True)
    room.clock.advance(60)
    assert (room.moves, b.play("3H")) == ("2H", "the table is paused")
    a.send("pause", paused=False)
    a.leave()
    b.leave()
    room.clock.advance(60)
    assert (room.moves, tv.table.waiting) == ("2H", "held")


def test_a_shared_device_is_handed_over_only_for_leads_and_pile_choices(room):
    room.seat("aaaa", dealt(*TWO_PILES, sequences=2))
    a = Client(room, "a", CODE)
    assert (a.table.hand_over, a.table.round.hand, a.play("2H")) == (0, None, "uncover your cards first")
    for seat, move in enumerate(["2H", "5S@2", "3H"]):
        assert (a.table.hand_over, a.table.round.hand) == (seat, None)
        a.send("look", seat=seat)
        assert a.play(move) is None
    assert (a.table.hand_over, a.table.round.hand, a.table.waiting) == (None, None, "beat")


def test_the_comet_control_of_a_shared_device_looks_the_same_whoever_holds_it(room):
    room.seat(["a", "a", "b"], dealt("2H", "9D", "3H"))
    a, b = room.clients("ab")
    a.send("look", seat=0)
    a.play("2H")
    heard = len(a.heard), len(b.heard)
    assert (b.send("call_comet"), a.send("call_comet"), (len(a.heard), len(b.heard))) == (None, None, heard)
    room.clock.advance(BEAT)
    assert (room.moves, a.table.hand_over) == ("2H 9D", 1)


def test_play_waits_while_someone_looks_at_their_cards_on_a_shared_device(room):
    room.seat("aa", dealt("2H", "3H"))
    (a,) = room.clients("a")
    a.send("look", seat=0)
    a.play("2H")
    a.send("look", seat=0)
    room.clock.advance(60)
    a.send("look")
    assert room.moves == "2H"
    room.clock.advance(BEAT)
    assert room.moves == "2H 3H"


def test_another_player_can_end_a_look_that_was_left_open(room):
    room.seat("baa", dealt("2H", "3H", ""))
    a, b = room.clients("ab")
    a.send("look", seat=2)
    b.play("2H")
    b.send("pause", paused=False)
    room.clock.advance(BEAT)
    assert (room.moves, a.table.round.hand) == ("2H 3H", None)


def test_a_comet_that_goes_out_needs_no_choice_of_pile():
    round_ = Round.from_hands(Rules(sequences=2), ["2H 5C", "5S 6C", "9D", "3H 6S"]).play("2H").play("5S@2")
    match = Match(rules=round_.rules, players=(), seed=None, rounds=(round_,), totals=(0,) * 4)
    table = Table(code=CODE, creator="a", rules=round_.rules, seats=(Seat("P", "a", comet="play"),) * 4, match=match)
    assert {str(unasked_move(table, private=private)) for private in (False, True)} == {"9D"}


def beats(room, turns):
    """How many beats each of the next turns takes."""
    taken = []
    for _ in range(turns):
        made, began = len(room.match.round.moves), room.clock.now
        while len(room.match.round.moves) == made and room.clock.now < 100:
            room.clock.advance(BEAT / 8)
        taken.append(round((room.clock.now - began) / BEAT, 2))
    return taken


@pytest.mark.parametrize(
    ("devices", "comet", "expected"),
    [
        (["a", None, None, None], "held by seat 2", [1, 0.25, 0.25, 1, 0.25]),
        (["a", None, "c", None], "held by seat 2", [1, 1, 0.25, 1, 0.25]),
        ("abcd", "held by seat 2", [1, 1, 1, 1, 1]),
        ("abcd", "gone", [1, 0.25, 0.25, 1, 0.25]),
        (["a", None, None, None], "saved by the person", [1, 0.25, 0.25, 1, 0.25]),
    ],
)
def test_after_a_pass_only_a_turn_that_a_person_might_use_takes_a_whole_beat(room, devices, comet, expected):
    own = comet != "held by seat 2"
    room.seat(
        devices, dealt("2H" + " 9D" * own, "4H", "9D" * (not own), "3H"), pace="normal" if "c" in devices else "steady"
    )
    room.thinker.seconds = 0.9 * BEAT
    room.thinker.choose = lambda view: next(move for move in view.legal_moves if move.card != COMET)
    a, *_ = room.clients(filter(None, devices))
    if comet == "gone":
        a.play("9D")
    elif own:
        a.send("plan", seat=0, comet="save")
    a.play("2H")
    assert beats(room, 5) == expected
    assert room.moves.endswith("2H pass pass 3H pass 4H")
    assert room.match.notes == ()


def test_alone_with_bots_a_sweep_leaves_a_whole_beat_to_someone_who_is_saving_the_comet(room):
    room.seat(["a", None, None], dealt("2H 9D 3H", "", ""), pace="steady")
    (a,) = room.clients("a")
    a.send("plan", seat=0, comet="save", autoplay=True)
    a.play("2H")
    assert beats(room, 3) == [1, 0.25, 1]


def test_with_the_comet_gone_a_choice_of_pile_still_has_its_whole_beat(room):
    room.seat("abcd", dealt("9D 2H 3H 6S", "5S", "", "", sequences=2))
    a, b, *_ = room.clients("abcd")
    a.play("9D")
    a.play("2H")
    b.play("5S@2")
    assert beats(room, 3) == [1, 0.25, 1]


@pytest.mark.parametrize("seats", [["Me", "bot:expert"], ["Me", None, "bot:expert"]], ids=["first lead", "lobby"])
def test_a_bot_gets_ready_before_its_first_turn(room, seats):
    asked = set()
    room.thinker.is_ready = asked.add
    room.clients("a", room.create(seats, starter=0))
    assert asked == {"expert"}


def test_whoever_laid_the_card_is_told_first(room):
    room.seat("ab", dealt("2H 4H", "3H"))
    order, clients = [], room.clients("tba")
    for client in clients:
        client.watcher.send = lambda _, device=client.device: order.append(device)
    clients[-1].play("2H")
    assert order == ["a", "t", "b"]
