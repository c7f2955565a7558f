from comet_cards.api.endpoint import Routes
from comet_cards.app import challenges, comparisons, daily, tries

ROUTES: Routes = {
    "GET daily": daily.calendar,
    "GET deals/{code}": comparisons.deals_to_play,
    "POST deals/{code}/tables": tries.play_deals,
    "POST deals/{code}/challenges": challenges.challenge_with_try,
    "GET tables/{code}/comparison": comparisons.table_comparison,
    "POST games/{match_id}/challenges": challenges.challenge_with_match,
}
