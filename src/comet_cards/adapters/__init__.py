"""Comet for game-AI libraries. Importing this package needs no extra: each module asks for its own."""
