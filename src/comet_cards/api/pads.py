from comet_cards.api.endpoint import Routes
from comet_cards.app.pads import calls
from comet_cards.app.pads.disputes import disputes

ROUTES: Routes = {
    "GET pads": calls.list_pads,
    "POST pads": calls.create_pad,
    "POST pads/import": calls.import_pad,
    "GET pads/{code}": calls.read_pad,
    "GET pads/{code}/news": calls.pad_news,
    "GET pads/{code}/sheet": calls.export_pad,
    "POST pads/{code}/sum": calls.add_up,
    "POST pads/{code}/rounds/{index}": calls.put_round,
    "POST pads/{code}/rounds/{index}/remove": calls.remove_round,
    "POST pads/{code}/starter": calls.choose_starter,
    "POST pads/{code}/setup": calls.change_setup,
    "POST pads/{code}/again": calls.play_again,
    "POST pads/{code}/delete": calls.delete_pad,
    "POST disputes": disputes,
}
