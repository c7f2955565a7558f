"""A score sheet as CSV."""

import re

from comet_cards.records.sheets.cells import NOT_COUNTED, write_hand, write_name
from comet_cards.records.sheets.sheet import Sheet
from comet_cards.records.sheets.version import version_cells


def sheet_bytes(sheet: Sheet) -> bytes:
    """UTF-8 with a BOM, without which Excel garbles names."""
    rows = [version_cells(sheet), ["Round", *map(write_name, sheet.names)]]
    for number, hands in enumerate(sheet.rounds, start=1):
        label = str(number) if number <= len(sheet.progress) else f"{number} {NOT_COUNTED}"
        rows.append([label, *map(write_hand, hands)])
    return "".join(",".join(map(_field, row)) + "\r\n" for row in rows).encode("utf-8-sig")


def _field(cell: str) -> str:
    """Unlike the csv module, this also quotes semicolons, at which some spreadsheets split too."""
    return '"' + cell.replace('"', '""') + '"' if re.search('[,;|"]', cell) else cell
