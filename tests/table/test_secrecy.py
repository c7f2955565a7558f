"""All that a seat or a spectator is sent, and when, is the same when cards that it cannot see are swapped."""

import random
import re
from dataclasses import replace
from itertools import zip_longest

import pytest
from pydantic_core import to_json

from comet_cards import COMET, PACK, Round, Rules
from comet_cards.game.events import moves_in
from comet_cards.table import bot_moves, pacing
from comet_cards.table.snapshots import round_snapshot
from comet_cards.table.state import Presence
from tests.helpers import twin
from tests.table.room import CODE, Room, dealt

TABLES = [
    (Rules(players=3), ["a", "b", "c"]),
    (Rules(players=3, stock=12, runs=True), ["a", None, "c"]),
    (Rules(players=4, sequences=2, open_stack=False), ["a", "b", None, "d"]),
    (Rules(players=5, sequences=2, stock=11, runs=True), ["a", "b", "c", None, None]),
    (Rules(players=3), [None, "b", None]),
]


def overheard(folder, round_, devices, observer, pace):
    """What `observer` hears while the round is played, as it pries, reconnects, and others plan in private."""
    room = Room(folder)
    room.seat(devices, round_, pace=pace)
    script = round_.moves
    room.thinker.choose = lambda view: (*script, *view.legal_moves[:1] * 9)[len(list(moves_in(view.history)))]
    room.thinker.seconds = 0.75 if pace == "normal" else 0.1
    clients = {device: room.clients([device])[0] for device in dict.fromkeys([*filter(None, devices), observer])}
    spy, rng = clients[observer], random.Random(1)
    for made, move in enumerate(script):
        now = room.match.round
        for seat, device in enumerate(devices):
            if device and device != observer and COMET in now.hands[seat]:
                clients[device].send("plan", seat=seat, comet="play")
                clients[device].send("plan", seat=seat, comet="ask")
        if devices[now.turn] != observer:
            spy.play(str(rng.choice(PACK)))
            spy.send("plan", seat=now.turn, comet="play")
            spy.send("look", seat=now.turn)
            spy.send("hint")
        if made % 9 == 4:
            spy.leave()
            spy.connect()
        room.clock.advance(0.1)
        if not devices[now.turn]:
            next(iter(clients.values())).send("next")
        elif (
            pace == "tap"
            or now.lead_pile is not None
            or move.card == COMET
            or (move.pile and move != now.legal_moves()[0])
        ):
            assert clients[devices[now.turn]].play(str(move)) is None
        while len(room.match.round.moves) == made:
            room.clock.advance(0.05)
            assert room.clock.now < 1000, "the table is waiting for someone"
    assert room.match.round.moves == script
    room.close()
    return spy.heard


def compare(tmp_path, rules, devices, observer, pace, seed, comet_first=False):
    rng, seat = random.Random(seed), devices.index(observer) if observer in devices else None
    round_ = Round.deal(rules, seed)
    for _ in range(30):
        legal = round_.legal_moves()
        round_ = round_.play(rng.choice([move for move in legal if (move.card == COMET) == comet_first] or legal))
    assert (COMET in round_.view(None).gone) == comet_first
    twins = [other for other in (twin(round_, seat, rng) for _ in range(30)) if other]
    holder = [COMET in hand for hand in round_.hands]
    other = max(twins, key=lambda other: [COMET in hand for hand in other.hands] != holder)
    heard = [
        overheard(tmp_path / f"{seed}-{name}", each, devices, observer, pace)
        for name, each in (("a", round_), ("b", other))
    ]
    is_same = heard[0] == heard[1]
    assert is_same, f"the transcripts differ: {next(pair for pair in zip_longest(*heard) if pair[0] != pair[1])}"
    return len(heard[0])


@pytest.mark.slow
@pytest.mark.parametrize("pace", ["normal", "tap"])
@pytest.mark.parametrize(("rules", "devices"), TABLES)
def test_swapping_unseen_cards_changes_nothing_that_is_sent_nor_its_timing(tmp_path, rules, devices, pace):
    observers = [next(filter(None, devices)), "television"] if sum(map(bool, devices)) > 1 else ["television"]
    messages = [compare(tmp_path, rules, devices, observers[seed % len(observers)], pace, seed) for seed in range(4)]
    assert sum(messages) > 100


def test_that_check_catches_a_table_that_waits_for_the_comets_holder(tmp_path, monkeypatch):
    monkeypatch.setattr(Presence, "is_private", lambda *_: True)
    with pytest.raises(AssertionError, match="waiting for someone"):
        compare(tmp_path, *TABLES[0], "television", "normal", seed=2)


@pytest.mark.parametrize("leak", ["in a message", "in a pause"])
def test_that_check_catches_a_leak_by_comparing_what_was_heard(tmp_path, monkeypatch, leak):
    def holder(table):
        return next(seat for seat, hand in enumerate(table.match.round.hands) if COMET in hand)

    def telling_follow(pacer, table, presence):
        monkeypatch.setitem(pacing.BEATS, "normal", 0.8 + holder(table) / 100)
        follow(pacer, table, presence)
        monkeypatch.setitem(pacing.BEATS, "normal", 0.8)

    follow = pacing.Pacer.follow
    if leak == "in a pause":
        monkeypatch.setattr(pacing.Pacer, "follow", telling_follow)
    else:
        monkeypatch.setattr(Presence, "spectators", lambda _, table: 1 + holder(table))
    with pytest.raises(AssertionError, match="the transcripts differ"):
        compare(tmp_path, *TABLES[0], "television", "normal", seed=2)


def test_that_check_catches_a_bot_that_starts_to_think_only_when_a_sweep_reaches_it(tmp_path, monkeypatch):
    think = bot_moves.BotMoves.think
    monkeypatch.setattr(bot_moves.BotMoves, "think", lambda bots, table, ahead: think(bots, table, ahead=False))
    monkeypatch.setattr(pacing.Pacer, "_may_run_over", lambda _: True)
    with pytest.raises(AssertionError, match="the transcripts differ"):
        compare(tmp_path, *TABLES[4], "television", "normal", seed=2)


@pytest.mark.parametrize(("rules", "devices"), TABLES[:4])
def test_swapping_unseen_cards_changes_nothing_once_the_comet_is_gone_either(tmp_path, rules, devices):
    assert compare(tmp_path, rules, devices, "a", "normal", seed=5, comet_first=True) > 25


def test_nobody_can_move_for_a_seat_that_is_not_theirs(room):
    room.seat(["a", "b", None], dealt("2H 9D", "", ""))
    _, b, tv = room.clients("abt")
    before = room.find(CODE).table
    for intruder in (b, tv):
        assert intruder.play("2H") == "it is not your turn"
        assert intruder.send("plan", seat=0, comet="play") == "that is not your seat"
        assert intruder.send("look", seat=0) == "that is not your seat"
        assert intruder.send("stand_in", seat=0)
        assert intruder.send("next")
        intruder.send("call_comet")
    assert room.find(CODE).table is before


def test_with_a_closed_stack_no_message_names_an_earlier_card(room):
    room.seat("ab", dealt("2H 4H 6H", "3H 5H 7H", open_stack=False))
    a, _ = room.clients("ab")
    a.play("2H")
    room.clock.advance(3 * 0.8)
    a.leave()
    a.connect()
    for _, message in a.heard[-2:]:
        sent = to_json(replace(message, table=message.table.round)).decode()
        assert set(re.findall(r"\b([2-5])(?:H|♥| of hearts)", sent)) == {"5"}


def test_with_a_closed_stack_a_pile_does_not_say_that_its_next_card_is_gone():
    for open_stack, shown in ((True, (None, "the 3♥ is gone")), (False, ("3H", None))):
        rules = Rules(sequences=2, open_stack=open_stack)
        round_ = Round.from_hands(rules, ["5S 5C", "2H 6C", "AD", "6S"]).play("5S").play("2H@2")
        pile = round_snapshot(round_.view(None)).piles[1]
        assert (pile.needed, pile.stopped) == shown
