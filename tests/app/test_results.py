import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from comet_cards import Player, Rules
from comet_cards.app.core.caller import Caller
from comet_cards.app.luck import luck_and_skill
from comet_cards.app.results import results, review_one_more
from comet_cards.app.reviews import review
from comet_cards.coach.luck import shares_of
from comet_cards.coach.review import review_round
from comet_cards.coach.skill import rounds_needed
from comet_cards.storage.file import FILE_NAME, DatabaseFile
from comet_cards.storage.reviews import costs_of
from comet_cards.table.state import Seat, Table
from tests.helpers import NAMES, ROOT, played_match

ME = Caller("a")


def keep(room, match, *others, name="m"):
    """Store a match as one of North's against these bots."""
    players = tuple(map(Player, NAMES, (None, *others)))
    seats = tuple(Seat(name=player.name, bot=player.bot, device=None if player.bot else "a") for player in players)
    match = replace(match, players=players)
    room.save(Table(code=name.upper(), creator="a", rules=match.rules, seats=seats, match_id=name, match=match))


def caught_up(room):
    found = room.run(results(room.app, ME))
    for _ in range(found.to_review):
        found = room.run(review_one_more(room.app, ME))
    assert found.to_review == 0
    return found


def test_practice_is_counted_apart_and_never_as_a_win(room):
    match = played_match(Rules(players=3, rounds=1), seed=1)
    practice = match.rewind(0, len(match.round.moves) - 1).noted("practice", 0).play(match.round.moves[-1])
    keep(room, practice, "easy", "easy")
    found = room.run(results(room.app, ME))
    assert (found.practice_rounds, found.unaided, found.helped, found.to_review) == (1, [], [], 0)


def test_a_table_with_a_users_bot_has_a_row_of_its_own(room):
    keep(room, played_match(Rules(players=3, rounds=1), seed=1), "expert", "my_bot.py")
    assert [standing.opponents for standing in room.run(results(room.app, ME)).unaided] == ["other_bots"]


def test_the_level_is_stored_and_rounds_reviewed_before_there_was_one_are_reviewed_again(room):
    keep(room, played_match(Rules(players=2, rounds=5), seed=1, levels=["expert", "easy"]), "easy")
    assert room.run(results(room.app, ME)).rating is None
    found = caught_up(room)
    assert (found.rating.level, found.rating.rounds, found.rating.behind_expert) == ("expert", 5, 0)
    room.restart()
    assert room.run(results(room.app, ME)) == found

    with room.database.transaction() as connection:
        connection.execute("UPDATE reviews SET comparison = CASE round WHEN 3 THEN NULL ELSE '[1' END WHERE round > 2")
    older = room.run(results(room.app, ME))
    assert (older.costs, older.to_review, older.rating) == (found.costs, 2, None)
    assert caught_up(room) == found


def test_the_costliest_idea_is_named_and_rounds_reviewed_without_ideas_are_reviewed_again(room):
    match, lost = played_match(Rules(players=2, rounds=3), seed=1), Counter()
    keep(room, match, "easy")
    for index in range(3):
        for mistake in review_round(match, index, 0).mistakes:
            lost[mistake.idea] += mistake.judgement.points_lost
    by_name = {idea.name: round(points) for idea, points in lost.items() if idea}
    found = caught_up(room)
    assert by_name[found.costliest.idea.name] == found.costliest.points_lost == max(by_name.values())
    assert min(by_name.values()) < max(by_name.values())
    assert (found.costliest.rounds, found.rounds_needed) == (3, 2)

    with room.database.transaction() as connection:
        connection.execute("UPDATE reviews SET ideas = CASE round WHEN 0 THEN '{\"luck\": 1}' END")
    older = room.run(results(room.app, ME))
    assert (older.costs, older.to_review, older.costliest) == (found.costs, 3, None)
    assert caught_up(room) == found


def test_reviews_of_schema_2_are_kept_and_only_those_with_a_mistake_lack_their_ideas(tmp_path):
    shutil.copy(ROOT / "tests/storage/samples/tables-v2.sqlite3", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.executemany("INSERT INTO reviews VALUES ('m', ?, 0, 3, ?, '[1,2,3,4,5]')", [(0, 7.5), (1, 0)])
    with closing(DatabaseFile(tmp_path)) as database:
        assert costs_of(database, "m", 0) == {0: (3, 7.5, (1, 2, 3, 4, 5), None), 1: (3, 0, (1, 2, 3, 4, 5), {})}


def test_the_ladder_is_climbed_by_unaided_wins_and_ends_at_expert(room):
    matches = [played_match(Rules(players=2, rounds=1), seed) for seed in range(8)]
    won, lost = (next(match for match in matches if match.winners == (seat,)) for seat in (0, 1))
    for name, match, bot, next_opponent in (
        ("a", won, "random", "easy"),
        ("b", lost, "easy", "easy"),
        ("c", won, "medium", "hard"),
        ("d", won.noted("hint", 0), "hard", "hard"),
        ("e", won, "expert", None),
    ):
        keep(room, match, bot, name=name)
        assert room.run(results(room.app, ME)).next_opponent == next_opponent


def test_more_rounds_are_asked_for_while_most_levels_remain_possible():
    steady, uneven = [[-2, -1, 0, 1, 2]], [[99] * 5, [-99] * 5]
    assert [rounds_needed(steady * count) for count in (0, 4, 5)] == [5, 1, 0]
    assert [rounds_needed(uneven * count) for count in (3, 10, 25)] == [14, 30, 0]


def test_only_the_latest_rounds_are_reviewed(room, monkeypatch):
    monkeypatch.setattr("comet_cards.app.results.ROUNDS_TO_REVIEW", 3)
    for name in "mno":
        keep(room, played_match(Rules(players=2, rounds=2), seed=1), "easy", name=name)
        room.clock.advance(1)
    assert (room.run(results(room.app, ME)).to_review, caught_up(room).unaided[0].rounds.played) == (3, 6)
    assert room.database.query("SELECT match_id, round FROM reviews") == [("n", 1), ("o", 0), ("o", 1)]


def test_luck_covers_the_finished_rounds_in_short_jobs_that_are_done_once(room):
    match = played_match(Rules(players=3, rounds=13), seed=1).rewind(12, 5)
    keep(room, match, "easy", "easy")
    room.clock.time = lambda: 5 * len(room.jobs.done)
    assert room.run(luck_and_skill(room.app, ME, "m")) is None
    seats = room.run(luck_and_skill(room.app, ME, "m"))
    assert [seat.own_play for seat in seats] == [round(share.own_play) for share in shares_of(match, range(12))]
    margins = [total - (sum(match.totals) - total) / 2 for total in match.totals]
    assert [seat.cards + seat.own_play + seat.others_play for seat in seats] == pytest.approx(margins, abs=0.5)
    assert room.run(luck_and_skill(room.app, ME, "m")) == seats
    assert room.jobs.done == ["reviews"] * 2


def test_own_play_is_the_points_that_the_review_says_were_lost(room):
    keep(room, played_match(Rules(players=3, rounds=1), seed=1), "easy", "easy")
    lost = room.run(review(room.app, ME, "m", 1, 0)).points_lost
    own, estimated = (room.run(luck_and_skill(room.app, ME, "m", seat))[0] for seat in (0, None))
    assert own.own_play == -lost < 0
    assert own.cards + own.own_play == estimated.cards + estimated.own_play


def test_no_job_is_begun_while_the_engine_is_compiling(room):
    keep(room, played_match(Rules(players=3, rounds=1), seed=1), "easy", "easy")
    room.jobs.is_ready = lambda: False
    assert room.run(review_one_more(room.app, ME)).to_review == 1
    assert room.run(luck_and_skill(room.app, ME, "m")) is None
    assert room.jobs.done == []
