from itertools import permutations

import pytest

from comet_cards import CometError
from comet_cards.app.backup.restoring import restore_backup
from comet_cards.app.core.caller import Caller
from comet_cards.app.matches import open_record
from comet_cards.app.pads.calls import import_pad
from comet_cards.records.matches import load_chosen_record
from tests.helpers import ROOT

KINDS = {
    "records/samples/match-v1.json": (open_record, "Open a record"),
    "app/samples/backup-v2.jsonl": (restore_backup, "Restore from a file"),
    "records/sheets/samples/sheet-v1.csv": (import_pad, "Import a sheet"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_opened_as_another_kind_is_pointed_to_its_own_place(room, encoding):
    for sample, other in permutations(KINDS, 2):
        data = (ROOT / "tests" / sample).read_text("utf-8-sig").encode(encoding)
        with pytest.raises(CometError, match=KINDS[sample][1]):
            room.run(KINDS[other][0](room.app, Caller("a", is_local=True), data))


def test_a_sheet_typed_by_hand_is_known_for_one(room):
    with pytest.raises(CometError, match="it is a score sheet"):
        room.run(open_record(room.app, Caller("a"), b"Ann,Bob\n0,12\n7,0\n"))


@pytest.mark.parametrize(("sample", "place"), [*zip([*KINDS][1:], ["Your games", "use comet score"], strict=True)])
def test_a_command_that_wants_a_record_names_the_right_place(sample, place):
    with pytest.raises(CometError, match=place):
        load_chosen_record(ROOT / "tests" / sample, None)
