from comet_cards.api.endpoint import Routes
from comet_cards.app import luck, results

ROUTES: Routes = {
    "GET results": results.results,
    "POST results/review": results.review_one_more,
    "GET reviews/{match_id}/luck": luck.luck_and_skill,
}
