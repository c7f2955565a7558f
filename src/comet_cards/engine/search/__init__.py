"""Judging moves from one seat's view: sample deals that fit it, and roll each move out on all of them."""
