"""A live match: seats, pacing and storage. It knows no HTTP."""
