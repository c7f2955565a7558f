import json

import pytest

from comet_cards.app import games, guests, results
from comet_cards.app.core.caller import Caller
from comet_cards.errors import NotFoundError, RefusedError
from comet_cards.game import Round, Rules
from comet_cards.storage.games import set_removed
from tests.table.room import CODE, Room

B = Caller("b")
OWNER = Caller("this-browser", is_local=True)


@pytest.fixture
def phone(tmp_path_factory):
    phone = Room(tmp_path_factory.mktemp("phone"))
    yield phone
    phone.close()


def play_a_round(room, rounds=3):
    room.seat(["a", "b", None], Round.deal(Rules(players=3, rounds=rounds), seed=4))
    clients = room.clients("ab")
    room.finish_round(*clients)
    return clients


def copy(room, phone):
    given = room.run(guests.give_rounds(room.app, B, CODE)).backup
    return given, phone.run(guests.keep_rounds(phone.app, OWNER, given.encode())).ids


def carry_on(phone, match_id, **setup):
    return phone.run(guests.carry_on(phone.app, OWNER, match_id, guests.CarryingOn(**setup))).code


def test_a_guest_gets_each_finished_round_once_and_no_card_in_play(room, phone):
    a, b = play_a_round(room)
    a.send("deal", step=a.table.step)
    given, ids = copy(room, phone)
    record = json.loads(json.loads(given.splitlines()[1])["record"])
    assert (len(record["rounds"]), "seed" in given, ids) == (1, False, {CODE.lower(): CODE.lower()})

    room.finish_round(a, b)
    copy(room, phone), copy(room, phone)
    (game,) = phone.run(games.list_games(phone.app, OWNER))
    assert (game.seat, game.summary.totals, len(game.summary.round_winners)) == (1, room.match.totals, 2)


def test_a_match_that_a_guest_has_removed_does_not_come_back_by_itself(room, phone):
    play_a_round(room, rounds=1)
    (match_id,) = copy(room, phone)[1].values()
    set_removed(phone.database, OWNER.device, match_id, removed=True)
    copy(room, phone)
    assert phone.games(OWNER.device) == []


def test_a_guest_who_slept_through_the_end_still_gets_the_match_and_its_result(room, phone):
    a, _ = play_a_round(room, rounds=1)
    a.send("again", step=a.table.step)
    assert a.table.phase == "lobby"
    copy(room, phone)
    assert phone.run(results.results(phone.app, OWNER)).unaided[0].matches.played == 1
    with pytest.raises(RefusedError, match="cannot be carried on"):
        carry_on(phone, CODE.lower())


def test_a_match_is_carried_on_with_its_scores_and_the_others_come_back_to_their_seats(room, phone):
    play_a_round(room)
    copy(room, phone)
    code = carry_on(phone, CODE.lower())
    assert carry_on(phone, CODE.lower()) == code

    owner, a = phone.clients([OWNER.device, "a"], code)
    assert tuple(owner.table.match.totals) == room.match.totals
    assert [(seat.mine, seat.bot) for seat in owner.table.seats] == [(False, None), (True, None), (False, "medium")]
    a.send("ask_for_seat", seat=0)
    owner.send("answer", request=1, agree=True)
    owner.send("deal", step=owner.table.step)
    phone.finish_round(owner, a)
    assert (a.table.match.round_number, a.table.seats[0].mine) == (2, True)
    assert len(phone.stored(code).match.rounds) == 2


def test_a_stand_in_is_carried_on_too_and_its_player_has_the_rounds_after_their_return(room, phone):
    a, b = play_a_round(room)
    a.send("deal", step=a.table.step)
    b.leave()
    a.send("stand_in", seat=1)
    room.finish_round(a)
    copy(room, phone)
    code = carry_on(phone, CODE.lower(), shared=True)
    phone.clients([OWNER.device], code)
    match = phone.stored(code).match
    assert (match.mover(1, 1, 5).bot, match.mover(1, 2, 0)) == ("medium", match.owners[1])


def test_with_no_relay_it_is_carried_on_at_a_shared_phone_and_only_by_whoever_has_it(room, phone):
    play_a_round(room)
    copy(room, phone)
    with pytest.raises(NotFoundError):
        phone.run(guests.carry_on(phone.app, B, CODE.lower(), guests.CarryingOn()))
    assert phone.stored(carry_on(phone, CODE.lower(), shared=True)).seats_of(OWNER.device) == (0, 1)
