"""What a repair could not recover, until each device has been told."""

from comet_cards.storage.database import Database
from comet_cards.storage.salvage import Loss


def losses_of(database: Database, device: str) -> list[tuple[Loss, int]]:
    return database.query("SELECT kind, count FROM losses WHERE device = ?", device)


def forget_losses(database: Database, device: str) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM losses WHERE device = ?", (device,))
