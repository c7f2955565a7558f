"""Every call of the application's, by its method and path."""

from collections.abc import Callable
from typing import Any

from comet_cards.app import (
    challenges,
    comparisons,
    daily,
    games,
    guests,
    lessons,
    losses,
    luck,
    matches,
    results,
    reviews,
    rules,
    tables,
    tries,
)
from comet_cards.app.backup.restoring import restore_backup
from comet_cards.app.backup.saving import save_backup
from comet_cards.app.pads import calls as pads
from comet_cards.app.pads.disputes import disputes

_ROUND = "reviews/{match_id}/rounds/{number}/seats/{seat}"

ROUTES: dict[str, Callable[..., Any]] = {
    "POST welcome": rules.welcome,
    "POST rules": rules.rules_in_words,
    "POST tables": tables.create_table,
    "GET games": games.list_games,
    "POST games/{match_id}/remove": games.remove_game,
    "POST games/{match_id}/put-back": games.put_back_game,
    "GET matches/{match_id}/record": games.download_record,
    "GET tables/{code}/rounds": guests.give_rounds,
    "POST rounds": guests.keep_rounds,
    "POST games/{match_id}/carry-on": guests.carry_on,
    "GET losses": losses.list_losses,
    "POST losses/dismiss": losses.dismiss_losses,
    "POST reviews": matches.open_record,
    "GET reviews/{match_id}": reviews.match_to_review,
    f"GET {_ROUND}/replay": reviews.replay,
    f"GET {_ROUND}/review": reviews.review,
    f"GET {_ROUND}/lines/{{after_moves}}": reviews.better_line,
    f"POST {_ROUND}/retry": reviews.retry_mistake,
    f"POST {_ROUND}/practice": reviews.practise,
    "GET results": results.results,
    "POST results/review": results.review_one_more,
    "GET reviews/{match_id}/luck": luck.luck_and_skill,
    "POST tutorial": lessons.guided_round,
    "GET lessons": lessons.list_lessons,
    "POST lessons/{key}/{number}": lessons.attempt_exercise,
    "GET puzzles": lessons.list_puzzles,
    "POST puzzles/{number}": lessons.attempt_puzzle,
    "GET pads": pads.list_pads,
    "POST pads": pads.create_pad,
    "POST pads/import": pads.import_pad,
    "GET pads/{code}": pads.read_pad,
    "GET pads/{code}/news": pads.pad_news,
    "GET pads/{code}/sheet": pads.export_pad,
    "POST pads/{code}/sum": pads.add_up,
    "POST pads/{code}/rounds/{index}": pads.put_round,
    "POST pads/{code}/rounds/{index}/remove": pads.remove_round,
    "POST pads/{code}/starter": pads.choose_starter,
    "POST pads/{code}/setup": pads.change_setup,
    "POST pads/{code}/again": pads.play_again,
    "POST pads/{code}/delete": pads.delete_pad,
    "POST disputes": disputes,
    "GET daily": daily.calendar,
    "GET deals/{label}": comparisons.deals_to_play,
    "POST deals/{label}/tables": tries.play_deals,
    "POST deals/{label}/challenges": challenges.challenge_with_try,
    "GET tables/{code}/comparison": comparisons.table_comparison,
    "POST games/{match_id}/challenges": challenges.challenge_with_match,
    "POST backup": save_backup,
    "POST restore": restore_backup,
}
