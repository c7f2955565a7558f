from dataclasses import replace

import pytest

from comet_cards import CometError, Player, Rules
from comet_cards.app import reviews
from comet_cards.app.core.caller import Caller
from comet_cards.app.matches import open_record
from comet_cards.app.reviews import PracticeStart, RetriedMove
from comet_cards.records.writing import record_text
from tests.helpers import played_match

MATCH = played_match(Rules(players=2, rounds=2), seed=2)
CALLER = Caller("a")


def opened(room, match=MATCH):
    return room.run(open_record(room.app, CALLER, record_text(match).encode("utf-16"))).id


def ask(room, call, *arguments):
    return room.run(call(room.app, CALLER, *arguments))


def test_an_unfinished_round_of_a_record_stays_hidden(room):
    with pytest.raises(CometError, match="no round in it is finished"):
        opened(room, MATCH.rewind(0, 9))
    match_id = opened(room, MATCH.rewind(1, 9))
    found = ask(room, reviews.match_to_review, match_id)
    assert (found.rounds, found.table) == (1, None)
    with pytest.raises(CometError, match="no such finished round"):
        room.run(reviews.replay(room.app, match_id, 2, 0))
    for call, *rest in (
        (reviews.review,),
        (reviews.better_line, 0),
        (reviews.retry_mistake, RetriedMove(after_moves=0, move="pass")),
        (reviews.practise, PracticeStart(after_moves=0)),
    ):
        with pytest.raises(CometError, match="no such finished round"):
            ask(room, call, match_id, 2, 0, *rest)


def test_what_does_not_exist_is_refused_with_its_cause(room):
    match_id = opened(room)
    mistake = next(one for one in ask(room, reviews.review, match_id, 1, 0).decisions if one.points_lost).after_moves
    for cause, *call in (
        ("open its file again", reviews.match_to_review, "file-00"),
        ("no such match", reviews.match_to_review, "00"),
        ("no such finished round", reviews.review, match_id, 0, 0),
        ("the seat must be 0 to 1", reviews.review, match_id, 1, 3),
        ("practice can start after 0 to", reviews.practise, match_id, 1, 0, PracticeStart(after_moves=-1)),
        ("practice can start after 0 to", reviews.practise, match_id, 1, 0, PracticeStart(after_moves=999)),
        ("no mistake at that move", reviews.better_line, match_id, 1, 0, 999),
        ("is not a card", reviews.retry_mistake, match_id, 1, 0, RetriedMove(after_moves=mistake, move="x")),
        ("pile", reviews.retry_mistake, match_id, 1, 0, RetriedMove(after_moves=mistake, move="9D@3")),
    ):
        with pytest.raises(CometError, match=cause):
            ask(room, *call)


def test_a_better_line_ends_at_the_solvers_value_and_only_best_moves_solve_a_retry(room):
    match_id = opened(room)
    mistake = next(one for one in ask(room, reviews.review, match_id, 1, 0).decisions if one.points_lost)
    line = ask(room, reviews.better_line, match_id, 1, 0, mistake.after_moves)
    assert (line.moves[0], len(line.replay.frames)) == (mistake.rival.move, len(line.moves) + 1)
    assert f"Your margin is {mistake.rival.margin}," in line.ending

    def retried(move):
        return ask(room, reviews.retry_mistake, match_id, 1, 0, RetriedMove(after_moves=mistake.after_moves, move=move))

    right, wrong = retried(mistake.rival.move), retried(mistake.played.move)
    assert (right.is_right, right.text, wrong.is_right) == (True, mistake.why, False)
    assert "After" not in wrong.text


def test_practice_keeps_every_name_in_its_seat(room):
    players = (Player("Vega", "easy"), Player("North"), Player("Zoë"), Player("Altair", "hard"))
    match_id = opened(room, replace(played_match(Rules(rounds=1), seed=1), players=players))
    table = room.find(ask(room, reviews.practise, match_id, 1, 2, PracticeStart(after_moves=3)).code).table
    assert [(seat.name, seat.bot, seat.device) for seat in table.seats] == [
        ("Vega", "easy", None),
        ("North", "medium", None),
        ("Zoë", None, "a"),
        ("Altair", "hard", None),
    ]
