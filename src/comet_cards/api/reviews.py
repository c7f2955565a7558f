from comet_cards.api.endpoint import Routes
from comet_cards.app import matches, reviews

_ROUND = "reviews/{match_id}/rounds/{number}/seats/{seat}"

ROUTES: Routes = {
    "POST reviews": matches.open_record,
    "GET reviews/{match_id}": reviews.match_to_review,
    f"GET {_ROUND}/replay": reviews.replay,
    f"GET {_ROUND}/review": reviews.review,
    f"GET {_ROUND}/lines/{{after_moves}}": reviews.better_line,
    f"POST {_ROUND}/retry": reviews.retry_mistake,
    f"POST {_ROUND}/practice": reviews.practise,
}
