"""Judging moves from one seat's view: imagine deals that fit it, and play each move out on all of them."""
