"""Looking back at finished rounds: replays, reviews and results."""
