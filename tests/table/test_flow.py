"""One person alone with bots: runs that flow, skipping, the Comet's moments, and what a screen reader is told."""

from dataclasses import replace

import pytest

from comet_cards import COMET, Round, Rules
from comet_cards.table.automatic import is_comet_moment
from tests.table.room import Room, dealt

HEARTS = ("8H QH", "9H KH", "10H JH")


def updates(client):
    return [(when, message) for when, message in client.heard if message.type == "update"]


def spoken(client):
    return [line for _, update in updates(client) for line in update.spoken]


def skip(client):
    return client.send("skip", step=client.table.step)


def alone(room, round_, level="medium", **plan):
    """Seat 0 among bots that never play the Comet while they have another move."""
    room.seat(["a", *[None] * (round_.rules.players - 1)], round_)
    live = room.find()
    live.table = replace(live.table, seats=tuple(replace(seat, bot=seat.bot and level) for seat in live.table.seats))
    room.thinker.choose = lambda view: min(view.legal_moves, key=lambda move: move.card == COMET)
    (a,) = room.clients("a")
    a.send("plan", seat=0, **{"autoplay": True, "moments": True, **plan})
    return a


def test_the_cards_of_a_run_fall_evenly_with_no_update_for_a_pass_and_stay_on_the_pile(room):
    room.thinker.seconds = 0
    a = alone(room, dealt("8H QH", "9H KH 9D", "10H JH"))
    a.play("8H")
    room.clock.advance(3)
    shown = [(when, update.table.round.piles[0].cards) for when, update in updates(a) if update.log]
    assert [when for when, _ in shown] == [0, 0.6, 0.96, 1.32, 1.68, 2.04]
    assert shown[-1][1] == ["8H", "9H", "10H", "JH", "QH", "KH"]
    assert [entry.number for _, update in updates(a) for entry in update.log] == list(range(9))


def test_a_searching_bot_has_a_beat_for_each_choice_and_no_pause_shows_which_holds_the_comet(tmp_path):
    heard = []
    for hands in (("8H QH", "9H KH 9D", "10H JH"), ("8H QH", "9H KH", "10H JH 9D")):
        for hurry in (False, True):
            room = Room(tmp_path / f"{len(heard)}")
            room.thinker.seconds = 0.39 if hurry else 0.79
            a = alone(room, dealt(*hands), "expert")
            a.play("8H")
            if hurry:
                skip(a)
            while not a.table.round.blocked:
                room.clock.advance(0.05)
            assert room.match.notes == ()  # No bot was late.
            heard.append([(when, [entry.text for entry in update.log]) for when, update in updates(a)])
            room.close()
    assert heard[:2] == heard[2:]


def test_a_skip_plays_forced_cards_stops_at_the_next_choice_and_says_what_went_by(room):
    room.thinker.seconds = 0
    a = alone(room, dealt("8H JH KH", "9H 9D", "10H QH"), autoplay=False)
    a.play("8H")
    heard, step = len(a.heard), a.table.step
    room.clock.advance(0.6)
    assert a.send("skip", step=step) is None
    room.clock.advance(0)
    (_, update), *more = a.heard[heard + 1 :]
    assert (more, update.table.waiting, update.table.round.lead_pile) == ([], "person", 0)
    assert update.missed == "4 cards went by. Yours: J♥ and K♥."
    moves = room.moves
    assert (skip(a), room.clock.advance(60), room.moves, a.table.plan.autoplay) == (None, None, moves, False)


def test_nobody_skips_once_another_person_is_there(room):
    a = alone(room, dealt(*HEARTS))
    a.play("8H")
    skip(a)
    room.clients("t")
    room.clock.advance(0.7)
    assert room.moves == "8H"
    assert skip(a).startswith("you can only skip ahead when you are alone with bots")


def test_an_undo_that_a_run_has_outrun_still_counts_but_only_once(room):
    a = alone(room, dealt(*HEARTS))
    a.play("8H")
    step = a.table.step
    room.clock.advance(1)
    assert [a.send("undo", step=step), a.send("undo", step=step), room.moves] == [None, "play has moved on", ""]


@pytest.mark.parametrize(("moments", "fewest", "most"), [(True, 1, 3), (False, 6, 30)])
def test_the_comets_holder_is_asked_three_times_at_most_if_their_page_says_so(room, moments, fewest, most):
    round_ = next(each for seed in range(99) if COMET in (each := Round.deal(Rules(), seed)).hands[0])
    a, asked = alone(room, round_, moments=moments), 0
    while a.table.phase == "playing":
        if a.table.waiting == "person":
            moves = a.table.round.hand.moves
            asked += "pass" in moves
            a.play(next(move for move in moves if move != "9D"))
        room.clock.advance(5)
    assert fewest <= asked <= most


@pytest.mark.parametrize(
    ("hand", "others", "expected"),
    [
        ("9D KS KC 2D", "5H 2S 3S 4S 5S", [True, True, True, False]),
        ("9D 2C 6S 2D", "5H 2S 3S 4S 5S", [False] * 4),
        ("9D 2C 6S 2D", "5H 2S", [True, True, False, False]),
        ("9D KS KC 5H", "2S", [False] * 4),
    ],
)
def test_a_moment_is_a_pass_near_anyones_finish(hand, others, expected):
    view = Round.from_hands(Rules(players=2), [f"4H {others}", hand]).play("4H").view(1)
    view = replace(view, gone=())
    assert [is_comet_moment(view, declined) for declined in range(4)] == expected


def test_the_comet_can_be_armed_between_its_moments_and_an_undo_then_asks(room):
    a = alone(room, dealt("8H 9D", "9H KH", "10H JH QH"))
    a.play("8H")
    room.clock.advance(1)
    a.send("plan", seat=0, comet="play")
    room.clock.advance(60)
    assert room.moves == "8H 9H 10H 9D"
    a.send("undo")
    room.clock.advance(60)
    assert (room.moves, a.table.round.hand.moves) == ("8H 9H 10H", ["9D", "pass"])


def test_a_run_is_one_sentence_with_no_passes_after_the_players_own_turn(room):
    a = alone(room, dealt("8H JH KH", "9H", "10H QH"), autoplay=False)
    for card in ("8H", "JH", "KH"):
        a.play(card)
        room.clock.advance(60)
    assert spoken(a) == ["Your lead.", "Play jack of hearts.", "Play king.", "Your lead.", "hearts, 8 to king."]


def test_a_run_is_told_only_from_where_a_listener_came_in(room):
    room.seat("abc", dealt(*HEARTS, open_stack=False))
    a, b, _ = room.clients("abc")
    a.play("8H")
    room.clock.advance(0.8)
    (tv,) = room.clients("t")
    room.clock.advance(60)
    assert (spoken(b), spoken(tv)) == (["Your lead.", "P0: hearts, 8 to king."], ["hearts, 10 to king."])
