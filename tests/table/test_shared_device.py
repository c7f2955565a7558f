"""On a device that people share, a hand shows only to the player who has uncovered it."""

import random

import pytest

from comet_cards import Round, Rules
from tests.table.room import Client, dealt


def test_play_waits_from_the_first_tap_on_see_my_cards(room):
    room.seat("aa", dealt("QH", "KH"))
    (a,) = room.clients("a")
    a.send("look", seat=0)
    a.play("QH")
    a.send("look", choosing=True)
    room.clock.advance(60)
    a.send("look", seat=0)
    assert (room.moves, a.table.round.hand.seat, a.table.hand_over) == ("QH", 0, None)


def test_a_look_that_comes_just_after_anothers_lead_is_due_lifts_the_curtain_until_it_ends(room):
    room.seat("aa", dealt("", ""))
    (a,) = room.clients("a")
    a.send("look", seat=1)
    assert (a.table.round.hand.seat, a.table.hand_over, a.table.waiting) == (1, None, "held")
    a.send("look")
    assert (a.table.round.hand, a.table.hand_over) == (None, 0)


def test_the_last_hand_on_a_device_stays_covered_until_its_player_uncovers_it(room):
    room.seat("aa", dealt("", ""))
    a, phone = room.clients("ap")
    phone.send("ask_for_seat", seat=0)
    a.send("answer", request=1, agree=True)
    assert (a.table.round.hand, phone.table.round.hand.seat) == (None, 0)
    room.restart()
    (a,) = room.clients("a")
    assert a.table.round.hand is None
    a.send("look", seat=1)
    assert (a.table.round.hand.seat, a.table.shared) == (1, False)


class Walk:
    """Does whatever people can do, and keeps its own account of who has asked to see what."""

    def __init__(self, room, seed):
        self.room, self.rng = room, random.Random(seed)
        rules = Rules(players=4, sequences=1 + seed % 2, target=9999)
        room.seat(["a", "a", "a", "b"], Round.deal(rules, seed))
        self.pages = [Client(room, device) for device in "aabp"]
        self.uncovered = dict.fromkeys(self.pages)
        self.own = {"b": 3}
        """The devices that are one person's own, and show that hand unasked."""
        self.seen = set()

    def step(self):
        page, rng = self.rng.choice(self.pages), self.rng
        before, table = self.room.find().table, page.table
        mine = before.seats_of(page.device)
        held = any(each.table.choosing or each.table.looking is not None for each in self.pages)
        action = rng.choice(
            ["look", "hide", "play", "wait"] * 4 + ["choose", "pause", "reload", "move", "answer", "go"]
        )
        if action == "look" and mine:
            self.uncovered[page] = seat = rng.choice([*mine, *[table.hand_over] * 5 * (table.hand_over is not None)])
            page.send("look", seat=seat)
            if len(mine) == 1:
                self.own[page.device] = seat
        elif action in ("hide", "choose"):
            self.uncovered[page] = None
            page.send("look", choosing=action == "choose")
        elif action == "play" and table.round.hand and table.round.hand.moves:
            page.play(rng.choice(table.round.hand.moves))
        elif action == "wait":
            self.room.clock.advance(rng.choice([0.2, 1, 5, 40]))
            assert not held or self.room.find().table.step == before.step, "play went on during a look"
        elif action == "pause":
            page.send("pause", paused=rng.random() < 0.2)
        elif action == "reload":
            self.uncovered[page] = None
            page.leave()
            page.connect()
        elif action == "move":
            page.send("ask_for_seat", seat=rng.randrange(4))
        elif action == "answer" and table.requests:
            page.send("answer", request=table.requests[0].id, agree=True)
        elif action == "go":
            page.send(rng.choice(["deal", "call_comet", "back"]))
            page.send("stand_in", seat=table.round.turn)
        self.note_moved_seats(before, self.room.find().table)

    def note_moved_seats(self, before, after):
        for device in "abp":
            had, has = before.seats_of(device), after.seats_of(device)
            if had != has:
                self.seen.add("a seat moved")
                self.own[device] = has[0] if not had and len(has) == 1 else None

    def check(self):
        for page in self.pages:
            table, hand = page.table, page.table.round.hand
            if table.hand_over is not None:
                self.seen.add("a curtain")
                assert hand is None, "there are cards behind a curtain"
            if hand and hand.seat != self.own.get(page.device):
                self.seen.add("a look")
                assert table.seats[hand.seat].mine
                assert hand.seat == self.uncovered[page], "a hand shows that nobody has uncovered"
                assert not table.paused
            elif not hand:
                self.uncovered[page] = None


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_whatever_people_do_a_hand_shows_only_when_its_player_has_uncovered_it(room, seed):
    walk = Walk(room, seed)
    for _ in range(700):
        walk.step()
        walk.check()
    assert walk.seen == {"a seat moved", "a curtain", "a look"}
    assert sum(len(round_.moves) for round_ in room.match.rounds) > 15
