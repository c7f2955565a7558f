from comet_cards.api.endpoint import Routes
from comet_cards.app import lessons

ROUTES: Routes = {
    "POST tutorial": lessons.guided_round,
    "GET puzzles": lessons.list_puzzles,
    "POST puzzles/{number}": lessons.attempt_puzzle,
}
