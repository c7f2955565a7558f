import hashlib
import sqlite3
from contextlib import closing
from dataclasses import replace

from playwright.sync_api import expect

from comet_cards import Player, Rules
from comet_cards.coach.ideas import IDEAS
from comet_cards.coach.review import review_round
from comet_cards.server.context import COOKIE
from comet_cards.storage.file import FILE_NAME, DatabaseFile
from comet_cards.storage.tables import save_table
from comet_cards.table.state import Seat, Table
from tests.browser.browsing import PHONE, SIDEWAYS, assert_accessible, call, new_table, skip_round
from tests.browser.served import Served
from tests.helpers import NAMES, played_match

TOKEN = "t" * 43
DEVICE = hashlib.sha256(TOKEN.encode()).hexdigest()[:32]


def against(*others, seed, rounds=2):
    """A match of North's against bots of these levels, or for None, a person."""
    match = played_match(Rules(players=1 + len(others), rounds=rounds), seed)
    return replace(match, players=tuple(map(Player, NAMES, (None, *others))))


def keep(folder, matches):
    with closing(DatabaseFile(folder)) as database:
        for number, match in enumerate(matches):
            devices = [DEVICE, *(None if player.bot else "another" for player in match.players[1:])]
            seats = tuple(
                Seat(name=player.name, bot=player.bot, device=device)
                for player, device in zip(match.players, devices, strict=True)
            )
            table = Table(code=f"T{number}", creator=DEVICE, rules=match.rules, seats=seats)
            save_table(database, replace(table, match=match, match_id=f"match{number}"), None, 1_800_000_000 + number)


def won(matches):
    rounds = [round_.winner for match in matches for round_ in match.rounds if round_.winner is not None]
    over = [match for match in matches if match.winners]
    return [f"{sum(0 in match.winners for match in over)} of {len(over)}", f"{rounds.count(0)} of {len(rounds)}"]


def with_a_bot_of_the_hosts(route):
    welcome = route.fetch().json()
    route.fulfill(json=welcome | {"levels": [*welcome["levels"], "Lowest"]})


def test_results_go_by_opponents_with_help_apart_and_reviews_are_worked_out_once(tmp_path, visit):
    easy = [against("easy", seed=1), against("easy", seed=2), against("easy", seed=3).rewind(1, 5)]
    hard, people = [against("easy", "hard", seed=4, rounds=1)], [against(None, seed=5)]
    helped = [against("easy", seed=6).noted("hint", 0)]
    keep(tmp_path, [*easy, *hard, *people, *helped, against("expert", seed=7)])
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE matches SET record = 'damaged' WHERE id = 'match6'")
    reviews = [
        review_round(match, index, 0)
        for match in (*easy, *hard, *people)
        for index, round_ in enumerate(match.rounds)
        if round_.winner is not None
    ]
    decisions = sum(len(review.decisions) for review in reviews)
    costliest = IDEAS[max(IDEAS, key=lambda key: sum(review.lost_by_idea.get(key, 0) for review in reviews))]
    headline = f"{sum(review.points_lost for review in reviews) / decisions:.1f} over {decisions} decisions"

    with Served(tmp_path) as server:
        page = visit(PHONE)
        page.route("**/api/welcome", with_a_bot_of_the_hosts)
        page.goto(f"{server.url}#/results")
        expect(page.get_by_role("heading", name="Nothing yet")).to_be_visible()
        page.context.add_cookies([{"name": COOKIE, "value": TOKEN, "url": server.url}])
        page.reload()
        for table, name, matches in (
            ("Won without help", "Easy", easy),
            ("Won without help", "Hard", hard),
            ("Won without help", "People", people),
            ("Won with help", "Easy", helped),
        ):
            row = page.get_by_role("table", name=table).get_by_role("row", name=name)
            expect(row.get_by_role("cell")).to_contain_text(won(matches))
        expect(page.locator(".headline")).to_contain_text(headline, timeout=200_000)
        expect(page.locator(".under-way")).to_have_count(0)
        expect(page.locator(".trend .dot")).to_have_count(5)
        expect(page.locator(".level")).to_have_text("You play like the random bot.")
        expect(page.locator(".named")).to_have_text(costliest.name)
        assert_accessible(page)
        page.set_viewport_size(SIDEWAYS["viewport"])
        expect(page.locator(".level")).to_be_visible()
        page.get_by_role("link", name="Practise").tap()
        expect(page).to_have_url(f"{server.url}#/lessons/{costliest.key}/1")
        page.go_back()
        expect(page.get_by_text("You have beaten the expert")).to_be_visible()
        expect(page.locator(".rungs li")).to_have_text(["✓ easy", "✓ medium", "✓ hard", "✓ expert"])
        page.get_by_role("button", name="Play against expert bots").tap()
        page.wait_for_selector(".felt")
        assert {None, "expert"} in [set(game["summary"]["bots"]) for game in call(page, "games?over=false")]
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        stored = connection.execute("SELECT count(*), sum(decisions) FROM reviews").fetchone()
    assert stored == (len(reviews), decisions)


def test_a_match_played_here_is_split_into_cards_and_play_and_reaches_the_results(host, visit):
    page = visit(PHONE)
    new_table(page, host.url, ["Ann", "bot:easy", "bot:medium"], {"rounds": 1, "target": None}, pace="fast")
    skip_round(page)
    (game,) = call(page, "games")
    page.goto(f"{host.url}#/review/{game['id']}")
    players = page.locator(".luck").get_by_role("listitem")
    expect(page.locator(".luck .own")).to_contain_text("The cards were", timeout=200_000)
    expect(players).to_have_count(0)
    page.locator(".luck summary").tap()
    expect(players).to_have_count(3)
    expect(players.first).to_contain_text("Ann The cards were")
    assert_accessible(page)
    page.goto(f"{host.url}#/results")
    expect(page.get_by_role("table", name="Won without help").get_by_role("row", name="Medium")).to_contain_text("of 1")
    expect(page.get_by_text("Play 4 more rounds")).to_be_visible(timeout=200_000)
