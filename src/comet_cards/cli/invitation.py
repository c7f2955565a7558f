"""How the terminal tells a family where to point their phones."""

import sys

import segno


def print_invitation(urls: list[str], code: str | None) -> None:
    """The likeliest address with its QR code, and then the others."""
    if not urls:
        print("This machine is on no network, so phones cannot reach it yet.", flush=True)
        return
    likeliest, *others = urls
    print(f"\nPhones join at {likeliest}")
    if code:
        print(f"The table's code is {code[:3]} {code[3:]}.")
    if "utf" in (sys.stdout.encoding or "").lower():
        segno.make_qr(likeliest).terminal(compact=True, border=2)
    if others:
        print("If phones cannot open that, try one of these. The table's Invite panel has a QR code for each.")
        print(*(f"  {url}" for url in others), sep="\n")
    sys.stdout.flush()
