"""Match records and score sheets, to and from text."""
