from comet_cards.api.endpoint import Routes
from comet_cards.app.backup.restoring import restore_backup
from comet_cards.app.backup.saving import save_backup

ROUTES: Routes = {"POST backup": save_backup, "POST restore": restore_backup}
