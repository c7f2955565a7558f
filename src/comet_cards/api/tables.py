from comet_cards.api.endpoint import Routes
from comet_cards.app import rules, tables

ROUTES: Routes = {
    "POST welcome": rules.welcome,
    "POST rules": rules.rules_in_words,
    "POST tables": tables.create_table,
}
