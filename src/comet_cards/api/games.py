from comet_cards.api.endpoint import Routes
from comet_cards.app import games, losses

ROUTES: Routes = {
    "GET games": games.list_games,
    "POST games/{match_id}/remove": games.remove_game,
    "POST games/{match_id}/put-back": games.put_back_game,
    "GET matches/{match_id}/record": games.download_record,
    "GET losses": losses.list_losses,
    "POST losses/dismiss": losses.dismiss_losses,
}
